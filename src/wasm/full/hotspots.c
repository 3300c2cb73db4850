/* engine-full.wasm: where the request's `point` of its `object` is in a view, and whether it is
 * hidden.
 */
#include "scene/sight.h"
#include "wasm/bridge.h"
#include "wasm/engine/engine.h"
#include "wasm/full/world.h"

static const pl_object *requested_object() {
    return pl_scene_object(&engine.scene, pl_request_index("object"));
}

static pl_point requested_point() {
    return pl_transform_point(&requested_object()->transform,
                              *PL_REQUEST("point", pl_point, nullptr));
}

PL_EXPORT void pl_locate_point() {
    pl_camera camera = pl_request_camera();
    pl_point at = pl_sight_project(
        &camera, pl_request_number("width") / pl_request_number("height"), requested_point());
    pl_reply_number("x", at.x);
    pl_reply_number("y", at.y);
    pl_reply_number("inView", requested_object()->visible && (at.z > 0 || camera.orthographic) &&
                                  fabs(at.x - 0.5) <= 0.5 && fabs(at.y - 0.5) <= 0.5);
}

/* Pages in one chunk at most, going on `from` the last reply's `next`. Replies whether the point is
   `blocked`, and else with a `next` unless the line is clear. */
PL_EXPORT void pl_trace_sight() {
    pl_camera camera = pl_request_camera();
    pl_world world = pl_request_world();
    pl_point point = requested_point();
    uint32_t step = pl_request_index("from");
    if (pl_sight_is_blocked(&world, &camera, point, &step))
        pl_reply_number("blocked", true);
    else
        pl_reply_number("next", step);
}
