/* engine-full.wasm: eased moves of the camera, and what the axis gizmo needs. */
#include "scene/glide.h"
#include "wasm/bridge.h"
#include "wasm/engine/engine.h"

static pl_camera start, end;

/* A move from the request's `camera` to the present one. */
PL_EXPORT void pl_begin_glide(void) {
    start = pl_request_camera();
    end = engine.camera;
}

PL_EXPORT void pl_continue_glide(void) {
    engine.camera = pl_glide(&start, &end, pl_request_number("fraction"));
}

PL_EXPORT void pl_view_from(void) {
    engine.camera.up = *PL_REQUEST("up", pl_point, NULL);
    pl_camera_view_from(&engine.camera, *PL_REQUEST("side", pl_point, NULL));
}

PL_EXPORT void pl_pivot_on(void) {
    pl_camera_pivot_on(&engine.camera, *PL_REQUEST("pivot", pl_point, NULL));
}

/* Replies with the view's `axes`: right, up and back. */
PL_EXPORT void pl_get_view_axes(void) {
    pl_basis basis = pl_camera_basis(&engine.camera);
    PL_REPLY("axes", &basis, 1);
}
