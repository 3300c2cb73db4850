#include "scene/sight.h"

/* Of the scene's size. It allows for coordinates that were rounded to three digits. */
#define CLEARANCE 0.004

pl_point pl_sight_project(const pl_camera *camera, double aspect, pl_point point) {
    pl_basis basis = pl_camera_basis(camera);
    pl_point way = pl_sub(point, camera->eye);
    double ahead = -pl_dot(way, basis.back);
    double span = camera->orthographic ? pl_camera_span(camera) : 2 * ahead * tan(camera->fov / 2);
    return (pl_point){0.5 + pl_dot(way, basis.right) / (span * aspect),
                      0.5 - pl_dot(way, basis.up) / span, ahead};
}

pl_sight pl_sight_make(const pl_camera *camera, pl_point point, double scene_size) {
    pl_point way = pl_sub(camera->eye, point);
    /* An orthographic view also shows what is behind the eye. */
    if (camera->orthographic)
        way = pl_scale(pl_camera_basis(camera).back, pl_length(way) + scene_size);
    double skipped = PL_MIN(CLEARANCE * scene_size / pl_length(way), 0.05);
    return (pl_sight){pl_step(point, way, skipped), pl_scale(way, 1 - skipped)};
}

/* By Cramer's rule, in doubles: cglm's inverse would misplace survey coordinates. */
static pl_point undo_linear(const pl_transform *transform, pl_point way) {
    pl_point x = pl_point_from(transform->linear[0]), y = pl_point_from(transform->linear[1]),
             z = pl_point_from(transform->linear[2]);
    pl_point solved = {pl_dot(way, pl_cross(y, z)), pl_dot(way, pl_cross(z, x)),
                       pl_dot(way, pl_cross(x, y))};
    return pl_scale(solved, 1 / pl_dot(x, pl_cross(y, z)));
}

pl_sight pl_sight_untransform(pl_sight sight, const pl_transform *transform) {
    return (pl_sight){undo_linear(transform, pl_sub(sight.start, transform->position)),
                      undo_linear(transform, sight.way)};
}

/* Narrows `range` to where the line is between two planes, given as offsets from its start. */
static void clip(double range[2], double low, double high, double way) {
    if (way == 0) {
        if (low > 0 || high < 0) range[1] = -1;
        return;
    }
    range[0] = PL_MAX(range[0], (way > 0 ? low : high) / way);
    range[1] = PL_MIN(range[1], (way > 0 ? high : low) / way);
}

bool pl_sight_crosses(pl_sight sight, pl_box box) {
    pl_point low = pl_sub(box.low, sight.start), high = pl_sub(box.high, sight.start);
    double range[2] = {0, 1};
    clip(range, low.x, high.x, sight.way.x);
    clip(range, low.y, high.y, sight.way.y);
    clip(range, low.z, high.z, sight.way.z);
    return range[0] <= range[1];
}

/* The corners are relative to the line's start. Triangles that share an edge compute the same
   volume for it, so no line slips between them. */
static bool meets(pl_point way, const pl_point corners[3], bool cull_back_faces) {
    pl_point across = pl_cross(corners[1], corners[2]);
    double u = pl_dot(way, across), v = pl_dot(way, pl_cross(corners[2], corners[0])),
           w = pl_dot(way, pl_cross(corners[0], corners[1]));
    bool front = u >= 0 && v >= 0 && w >= 0, back = u <= 0 && v <= 0 && w <= 0;
    if (front == back || (back && cull_back_faces)) return false;
    double along = pl_dot(corners[0], across) / (u + v + w);
    return along >= 0 && along <= 1;
}

bool pl_sight_is_blocked(pl_sight sight, const pl_object *object, pl_chunk chunk,
                         bool cull_back_faces) {
    pl_point offset = pl_sub(chunk.header->origin, sight.start);
    for (const pl_span *span = chunk.spans; span < chunk.spans + chunk.header->span_count; span++) {
        const pl_surface *surface =
            &object->surfaces.items[pl_object_surface(object, span->material)];
        if (span->primitive != PL_TRIANGLES || surface->material.opacity < 1 ||
            pl_span_is_hidden(&object->states, span))
            continue;
        for (uint32_t at = span->first; at < span->first + span->count; at += PL_TRIANGLES) {
            pl_point corners[PL_TRIANGLES];
            for (uint32_t k = 0; k < PL_TRIANGLES; k++)
                corners[k] = pl_add(offset, pl_point_from(chunk.positions[chunk.indices[at + k]]));
            if (meets(sight.way, corners, cull_back_faces)) return true;
        }
    }
    return false;
}
