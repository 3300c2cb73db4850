#include "scene/sight.h"

#include "scene/profile.h"

/* Of the scene's size. It allows for coordinates that were rounded to three digits. */
constexpr double CLEARANCE = 0.004;

pl_point pl_sight_project(const pl_camera *camera, double aspect, pl_point point) {
    pl_basis basis = pl_camera_basis(camera);
    pl_point way = pl_sub(point, camera->eye);
    double ahead = -pl_dot(way, basis.back);
    double span = camera->orthographic ? pl_camera_span(camera) : 2 * ahead * tan(camera->fov / 2);
    return (pl_point){0.5 + pl_dot(way, basis.right) / (span * aspect),
                      0.5 - pl_dot(way, basis.up) / span, ahead};
}

pl_point pl_sight_place(const pl_camera *camera, pl_pixels viewport, pl_point point) {
    pl_point share = pl_sight_project(camera, viewport.x / viewport.y, point);
    return (pl_point){share.x * viewport.x, share.y * viewport.y, share.z};
}

typedef struct {
    pl_search search;
    pl_beam beam;
    bool blocked;
} tracing;

/* Ends a little way off `point`, so that the surface that it lies on does not hide it. */
static pl_beam line_of_sight(const pl_camera *camera, pl_point point, double scene_size) {
    pl_point back = pl_sub(camera->eye, point);
    /* An orthographic view also shows what is behind the eye. */
    if (camera->orthographic)
        back = pl_scale(pl_camera_basis(camera).back, pl_length(back) + scene_size);
    double skipped = PL_MIN(CLEARANCE * scene_size / pl_length(back), 0.05);
    return (pl_beam){pl_add(point, back), pl_scale(back, skipped - 1)};
}

static void try_to_block(pl_search *search, const pl_find *find) {
    tracing *state = (tracing *)search;
    state->blocked |= find->primitive == PL_TRIANGLES && find->opacity >= 1 &&
                      pl_beam_meets(search->world, state->beam, find) <= 1;
}

bool pl_sight_is_blocked(const pl_world *world, const pl_camera *camera, pl_point point,
                         uint32_t *step) {
    tracing state = {
        .search = {.world = world, .visit = try_to_block, .reach = 1, .skipped = *step, .most = 1},
        .beam = line_of_sight(camera, point, pl_box_diagonal(pl_scene_bounds(world->scene)))};
    pl_find cap;
    if (!*step &&
        (pl_world_lacks(world, point) || pl_beam_meets_caps(world, state.beam, &cap) <= 1))
        return true;
    *step = pl_search_beam(&state.search, state.beam);
    return state.blocked;
}
