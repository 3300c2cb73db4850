#include "scene/pick.h"

#include "core/sort.h"
#include "scene/profile.h"

/* How near, in pixels, the pointer must be to a line or a point. */
constexpr int MARK_PIXELS = 5;
/* Between such marks, a pixel off the pointer counts as this many pixels of depth. So the near wall
   of a point cloud wins over the far one that shows through it. */
constexpr int DEPTH_PER_PIXEL = 8;
/* A corner this close is as good as any other vertex. */
constexpr double CLOSE_PIXELS = 1.5;
/* Snapping gives up after about this many tests of whether a triangle hides a vertex. */
constexpr int MOST_SIGHT_TESTS = 200'000;

typedef struct {
    pl_search search;
    pl_beam beam;
    pl_pick face, mark;
    double face_t, mark_score;
} picking;

typedef struct {
    pl_search search;
    pl_arena arena;
    PL_ARRAY(pl_find) finds;
    size_t blocker; /* The last find that hid a vertex, and the likeliest to hide the next. */
    size_t tests;
} gathering;

/* Through the place on screen and all of `scene`, one pixel in radius. */
static pl_beam beam_of(const pl_pick_desc *desc, pl_box scene) {
    const pl_camera *camera = &desc->camera;
    pl_basis basis = pl_camera_basis(camera);
    double distance = pl_camera_distance(camera), pixel = pl_camera_span(camera) / desc->viewport.y;
    double reach = pl_box_distance(scene, camera->eye) + pl_box_diagonal(scene) + distance;
    pl_point aside = pl_step(pl_scale(basis.right, (desc->at.x - desc->viewport.x / 2) * pixel),
                             basis.up, (desc->viewport.y / 2 - desc->at.y) * pixel);
    /* An orthographic view also shows what is behind the eye. */
    if (camera->orthographic)
        return (pl_beam){pl_step(pl_add(camera->eye, aside), basis.back, reach),
                         pl_scale(basis.back, -2 * reach), pixel, pixel};
    return (pl_beam){camera->eye, pl_scale(pl_step(aside, basis.back, -distance), reach / distance),
                     0, pixel * reach / distance};
}

static pl_beam widened(pl_beam beam, double factor) {
    return (pl_beam){beam.start, beam.way, beam.start_radius * factor, beam.end_radius * factor};
}

static double depth_of(pl_beam beam, pl_point point) {
    return pl_dot(pl_sub(point, beam.start), beam.way) / pl_dot(beam.way, beam.way);
}

static double pixel_at(pl_beam beam, double t) {
    return beam.start_radius + (beam.end_radius - beam.start_radius) * t;
}

static pl_point offset_of(pl_beam beam, pl_point point) {
    return pl_step(pl_sub(point, beam.start), beam.way, -depth_of(beam, point));
}

/* From the pointer. Infinity for what is behind the eye or cut away. */
static double pixels_to(const pl_world *world, pl_beam beam, pl_point point) {
    double t = depth_of(beam, point);
    if (t <= 0 || pl_world_lacks(world, point)) return INFINITY;
    return pl_length(offset_of(beam, point)) / pixel_at(beam, t);
}

static pl_point nearest_on_mark(pl_beam beam, const pl_find *find) {
    pl_point from = find->corners[0], to = find->corners[find->primitive - 1];
    pl_point offset = offset_of(beam, from), change = pl_sub(offset_of(beam, to), offset);
    double squared = pl_dot(change, change);
    double share = squared > 0 ? -pl_dot(offset, change) / squared : 0;
    return pl_step(from, pl_sub(to, from), PL_CLAMP(share, 0, 1));
}

static pl_pick pick_of(pl_beam beam, const pl_find *find, pl_point point) {
    pl_point normal = find->primitive == PL_TRIANGLES ? pl_find_normal(find) : (pl_point){};
    if (pl_dot(normal, beam.way) > 0) normal = pl_scale(normal, -1);
    return (pl_pick){.found = true, .point = point, .normal = normal, .find = *find};
}

static void consider(pl_search *search, const pl_find *find) {
    picking *state = (picking *)search;
    pl_beam beam = state->beam;
    double per_pixel = DEPTH_PER_PIXEL / pl_length(beam.way);
    if (find->opacity <= 0) return;
    if (find->primitive == PL_TRIANGLES) {
        double t = pl_beam_meets(search->world, beam, find);
        if (t >= state->face_t) return;
        state->face_t = t;
        state->face = pick_of(beam, find, pl_step(beam.start, beam.way, t));
        search->reach = PL_MIN(search->reach, t + MARK_PIXELS * pixel_at(beam, t) * per_pixel);
        return;
    }
    pl_point point = nearest_on_mark(beam, find);
    double pixels = pixels_to(search->world, beam, point), t = depth_of(beam, point);
    double score = t + pixels * pixel_at(beam, t) * per_pixel;
    if (pixels > MARK_PIXELS || score >= state->mark_score) return;
    state->mark_score = score;
    state->mark = pick_of(beam, find, point);
    search->reach = PL_MIN(search->reach, score);
}

static pl_pick pick_nearest(const pl_world *world, pl_beam beam) {
    picking state = {.search = {.world = world, .visit = consider, .reach = 1},
                     .beam = beam,
                     .mark_score = INFINITY};
    pl_find cap;
    state.face_t = pl_beam_meets_caps(world, beam, &cap);
    if (state.face_t <= 1) {
        state.face = pick_of(beam, &cap, pl_step(beam.start, beam.way, state.face_t));
        state.face.on_cap = true;
        state.search.reach = state.face_t;
    }
    pl_search_beam(&state.search, widened(beam, MARK_PIXELS));
    if (!state.face.found || !state.mark.found) return state.face.found ? state.face : state.mark;
    /* A line that lies on a face wins. */
    double height =
        pl_plane_height((pl_plane){state.face.point, state.face.normal}, state.mark.point);
    bool shows = depth_of(beam, state.mark.point) <= state.face_t ||
                 height > -0.1 * pixel_at(beam, state.face_t);
    return shows ? state.mark : state.face;
}

static void gather(pl_search *search, const pl_find *find) {
    gathering *state = (gathering *)search;
    if (find->opacity > 0) *PL_PUSH(&state->arena, state->finds) = *find;
}

static bool is_hidden(gathering *near, pl_beam beam, pl_point vertex) {
    double t = depth_of(beam, vertex);
    pl_point eye = beam.start_radius > 0 ? pl_step(vertex, beam.way, -t) : beam.start;
    pl_point way = pl_sub(vertex, eye);
    /* It stops short of the faces that the vertex belongs to. */
    pl_beam sight = {eye, pl_step(way, pl_unit(way), -0.1 * pixel_at(beam, t))};
    for (size_t i = 0; i < near->finds.count; i++, near->tests++) {
        size_t at = (near->blocker + i) % near->finds.count;
        const pl_find *find = &near->finds.items[at];
        if (find->primitive != PL_TRIANGLES || pl_beam_meets(near->search.world, sight, find) > 1)
            continue;
        near->blocker = at;
        return true;
    }
    const pl_world *world = near->search.world;
    for (uint32_t i = 0; i < world->cuts.count; i++)
        near->tests += world->profiles[i].solid.edges.count / 10;
    pl_find cap;
    return pl_beam_meets_caps(world, sight, &cap) <= 1;
}

/* The corners of a section's outline are vertices too. */
static void gather_outlines(gathering *near, pl_beam beam, double pixels) {
    const pl_world *world = near->search.world;
    for (uint32_t i = 0; i < world->cuts.count; i++) {
        const pl_profile *profile = &world->profiles[i];
        if (!pl_profile_fits(profile, world->cuts.planes[i])) continue;
        for (size_t k = 0; k < 2 * profile->outline.count; k++) {
            const pl_segment *segment = &profile->outline.items[k / 2];
            pl_point point = pl_profile_point(profile, k % 2 ? segment->to : segment->from);
            if (pixels_to(world, beam, point) < pixels)
                *PL_PUSH(&near->arena, near->finds) =
                    (pl_find){{point}, segment->object, segment->part, .primitive = PL_POINTS};
        }
    }
}

/* The nearest on screen that is within `pixels` and can be seen, or else `pick` as it is. */
static pl_pick nearest_vertex(gathering *near, pl_beam beam, pl_pick pick, double pixels) {
    const pl_world *world = near->search.world;
    pl_plane cap = {pick.point, pick.on_cap ? pick.normal : (pl_point){}};
    PL_ARRAY(uint32_t) corners = {}, keys = {};
    for (uint32_t i = 0; i < near->finds.count; i++) {
        const pl_find *find = &near->finds.items[i];
        for (uint32_t k = 0; k < find->primitive; k++) {
            double distance = pixels_to(world, beam, find->corners[k]);
            if (distance > pixels || pl_plane_height(cap, find->corners[k]) < -world->slack)
                continue;
            *PL_PUSH(&near->arena, corners) = i * PL_TRIANGLES + k;
            *PL_PUSH(&near->arena, keys) = pl_sort_key((float)distance);
        }
    }
    const uint32_t *order =
        keys.count ? pl_sort_order(&near->arena, keys.items, keys.count) : nullptr;
    for (size_t i = 0; i < keys.count && near->tests < MOST_SIGHT_TESTS; i++) {
        uint32_t corner = corners.items[order[i]];
        const pl_find *find = &near->finds.items[corner / PL_TRIANGLES];
        if (is_hidden(near, beam, find->corners[corner % PL_TRIANGLES])) continue;
        pick = pick_of(beam, find, find->corners[corner % PL_TRIANGLES]);
        pick.snapped = true;
        break;
    }
    return pick;
}

static pl_pick snap(const pl_world *world, pl_beam beam, pl_pick pick, double pixels) {
    bool has_corners = pick.found && !pick.on_cap;
    double close = pick.find.primitive == PL_POINTS ? pixels : PL_MIN(CLOSE_PIXELS, pixels);
    for (uint32_t k = 0; has_corners && k < pick.find.primitive; k++) {
        double distance = pixels_to(world, beam, pick.find.corners[k]);
        if (distance > close) continue;
        close = distance;
        pick.point = pick.find.corners[k];
        pick.snapped = true;
    }
    if (pick.snapped) return pick;

    gathering near = {.search = {.world = world, .visit = gather, .reach = 1}};
    /* Of the primitives that share a vertex, the first wins. */
    if (has_corners) *PL_PUSH(&near.arena, near.finds) = pick.find;
    pl_search_beam(&near.search, widened(beam, pixels));
    gather_outlines(&near, beam, pixels);
    pick = nearest_vertex(&near, beam, pick, pixels);
    pl_arena_release(&near.arena);
    return pick;
}

pl_pick pl_pick_at(const pl_world *world, const pl_pick_desc *desc) {
    pl_box bounds = pl_scene_bounds(world->scene);
    if (pl_box_is_empty(bounds)) return (pl_pick){};
    pl_beam beam = beam_of(desc, bounds);
    pl_pick pick = pick_nearest(world, beam);
    return desc->snap > 0 ? snap(world, beam, pick, desc->snap) : pick;
}
