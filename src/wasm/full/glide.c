/* engine-full.wasm: eased moves of the camera, and what the axis gizmo needs. */
#include "scene/glide.h"
#include "wasm/bridge.h"
#include "wasm/engine/engine.h"

static pl_camera start, end;

/* A move from the request's `camera` to the present one. */
PL_EXPORT void pl_begin_glide() {
    start = pl_request_camera();
    end = engine.camera;
}

PL_EXPORT void pl_continue_glide() {
    engine.camera = pl_glide(&start, &end, pl_request_number("fraction"));
}

PL_EXPORT void pl_view_from() {
    engine.camera.up = *PL_REQUEST("up", pl_point, nullptr);
    pl_camera_view_from(&engine.camera, *PL_REQUEST("side", pl_point, nullptr));
}

PL_EXPORT void pl_pivot_on() {
    pl_camera_pivot_on(&engine.camera, *PL_REQUEST("pivot", pl_point, nullptr));
}

/* Replies with the view's `axes`: right, up and back. */
PL_EXPORT void pl_get_view_axes() {
    pl_basis basis = pl_camera_basis(&engine.camera);
    PL_REPLY("axes", &basis, 1);
}
