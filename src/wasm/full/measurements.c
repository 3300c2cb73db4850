/* engine-full.wasm: measuring between the request's `points`, and finding them on screen. */
#include "scene/measurement.h"
#include "scene/sight.h"
#include "wasm/bridge.h"
#include "wasm/engine/engine.h"
#include "wasm/engine/input.h"

enum { ARC_POINTS = 17 };

/* A segment that passes the eye is drawn back to this share of its far end's depth. */
constexpr double NEAREST_SHARE = 1e-3;

/* Replies with all that any kind of measurement needs. The path is `closed` for an area. */
PL_EXPORT void pl_measure_points() {
    size_t count;
    const pl_point *points = PL_REQUEST("points", pl_point, &count);
    pl_point up = {0, !pl_request_index("zUp"), pl_request_index("zUp")};
    pl_extent length = pl_path_length(points, count, pl_request_index("closed"), up),
              area = pl_polygon_area(points, count, up);
    pl_reply_number("length", length.actual);
    pl_reply_number("planLength", length.plan);
    pl_reply_number("area", area.actual);
    pl_reply_number("planArea", area.plan);

    pl_point delta = pl_sub(points[count - 1], points[0]), middle = points[0];
    for (size_t i = 1; i < count; i++)
        middle = pl_step(middle, pl_sub(points[i], points[0]), 1 / (double)count);
    PL_REPLY("delta", &delta, 1);
    PL_REPLY("middle", &middle, 1);
    if (count != 3) return;
    pl_point arc[ARC_POINTS];
    pl_angle_arc(points[0], points[1], points[2], arc, ARC_POINTS);
    PL_REPLY("arc", arc, ARC_POINTS);
    pl_reply_number("angle", pl_angle_between(points[0], points[1], points[2]) * 180 / PL_PI);
}

static pl_pixels place_of(const pl_camera *camera, pl_pixels viewport, pl_point point) {
    pl_point place = pl_sight_place(camera, viewport, point);
    return place.z > 0 || camera->orthographic ? (pl_pixels){place.x, place.y}
                                               : (pl_pixels){NAN, NAN};
}

/* Replies with the points' `places`, which are NaN behind the eye, and with the `ends` of what lies
   ahead of each segment between them. */
PL_EXPORT void pl_project_points() {
    size_t count;
    const pl_point *points = PL_REQUEST("points", pl_point, &count);
    pl_camera camera = pl_request_camera();
    pl_pixels viewport = pl_request_pixels("width", "height");
    pl_pixels *places = PL_NEW(&pl_call_arena, pl_pixels, count),
              *ends = PL_NEW(&pl_call_arena, pl_pixels, 2 * count), *end = ends;
    for (size_t i = 0; i < count; i++) places[i] = place_of(&camera, viewport, points[i]);

    pl_point back = pl_camera_basis(&camera).back;
    size_t segments = count ? count - !pl_request_index("closed") : 0;
    for (size_t i = 0; i < segments; i++) {
        pl_point pair[] = {points[i], points[(i + 1) % count]};
        pl_plane near = {camera.eye, back};
        double depth = -PL_MIN(pl_plane_height(near, pair[0]), pl_plane_height(near, pair[1]));
        if (depth <= 0 && !camera.orthographic) continue;
        near.point = pl_step(camera.eye, back, -NEAREST_SHARE * depth);
        for (int k = 0; k < 2; k++) {
            bool passes = !camera.orthographic && pl_plane_height(near, pair[k]) > 0;
            *end++ = place_of(&camera, viewport,
                              passes ? pl_plane_crossing(near, pair[0], pair[1]) : pair[k]);
        }
    }
    PL_REPLY("places", places, count);
    PL_REPLY("ends", ends, (size_t)(end - ends));
}
