/* engine-full.wasm: where the request's `point` of its `object` is in a view, and whether it is
 * hidden.
 */
#include "scene/sight.h"
#include "wasm/bridge.h"
#include "wasm/engine/engine.h"

static const pl_object *requested_object(void) {
    return pl_scene_object(&engine.scene, pl_request_index("object"));
}

static pl_point requested_point(void) {
    return pl_transform_point(&requested_object()->transform, *PL_REQUEST("point", pl_point, NULL));
}

PL_EXPORT void pl_locate_point(void) {
    pl_camera camera = pl_request_camera();
    pl_point at = pl_sight_project(
        &camera, pl_request_number("width") / pl_request_number("height"), requested_point());
    pl_reply_number("x", at.x);
    pl_reply_number("y", at.y);
    pl_reply_number("inView", requested_object()->visible && (at.z > 0 || camera.orthographic) &&
                                  fabs(at.x - 0.5) <= 0.5 && fabs(at.y - 0.5) <= 0.5);
}

/* Pages in one chunk at most, counting the scene's pieces `from` a number on. Replies that the
   point is `blocked`, or with the `next` number, or with neither if the line is clear. */
PL_EXPORT void pl_trace_sight(void) {
    pl_camera camera = pl_request_camera();
    pl_sight in_scene =
        pl_sight_make(&camera, requested_point(), pl_box_diagonal(pl_scene_bounds(&engine.scene)));
    uint32_t from = pl_request_index("from"), number = 0;
    for (size_t slot = 0; slot < engine.scene.objects.count; slot++) {
        const pl_object *object = &engine.scene.objects.items[slot];
        if (!object->visible) continue;
        pl_sight sight = pl_sight_untransform(in_scene, &object->transform);
        for (size_t i = 0; i < object->pieces.count; i++) {
            const pl_piece *piece = &object->pieces.items[i];
            if (number++ < from || piece->preview || piece->level != PL_NONE ||
                !pl_sight_crosses(sight, piece->header.bounds))
                continue;
            bool blocked = pl_sight_is_blocked(sight, object, pl_page_in(object, piece),
                                               pl_request_index("cullBackFaces"));
            pl_reply_number(blocked ? "blocked" : "next", number);
            return;
        }
    }
}
