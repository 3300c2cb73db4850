/* engine.wasm: the camera. Nothing here needs a GPU. */
#include "wasm/bridge.h"
#include "wasm/engine/engine.h"
#include "wasm/engine/input.h"

pl_engine engine;
pl_input *const pl_forwarded_input = &engine.input;

typedef struct {
    pl_point eye, target, up;
    double degrees, orthographic;
} camera_record;

pl_camera pl_request_camera() {
    camera_record given = *PL_REQUEST("camera", camera_record, nullptr);
    return (pl_camera){given.eye, given.target, given.up, given.degrees * PL_PI / 180,
                       given.orthographic != 0};
}

PL_EXPORT void pl_get_camera() {
    const pl_camera *camera = &engine.camera;
    double degrees = round(camera->fov * 180 / PL_PI * 1e10) / 1e10; /* As it was given. */
    camera_record record = {camera->eye, camera->target, camera->up, degrees, camera->orthographic};
    PL_REPLY("camera", &record, 1);
}

PL_EXPORT void pl_set_camera() {
    engine.camera = pl_request_camera();
}

/* Turns to the usual view, keeping the lens. */
PL_EXPORT void pl_reset_camera() {
    pl_camera usual = pl_camera_default(pl_request_index("zUp"));
    if (engine.camera.fov > 0) usual.fov = engine.camera.fov;
    usual.orthographic = engine.camera.orthographic;
    engine.camera = usual;
}

PL_EXPORT void pl_frame_scene() {
    pl_camera_frame(&engine.camera, pl_scene_bounds(&engine.scene), pl_request_number("aspect"));
}

/* Applies the input up to `time`, and `turning` seconds of auto-rotation. */
PL_EXPORT void pl_steer() {
    pl_box bounds = pl_scene_bounds(&engine.scene);
    pl_controller controller = {.first_person = pl_request_index("firstPerson"),
                                .speed = pl_request_number("speed"),
                                .model_size = pl_box_is_empty(bounds) ? 0 : pl_box_diagonal(bounds),
                                .viewport = pl_request_pixels("width", "height")};
    pl_gestures gestures = pl_input_take(&engine.input, pl_request_number("time"));
    if (PL_FULL && pl_steer_walker(&controller, &gestures)) return;
    pl_reply_number("moved", pl_control(&engine.camera, &controller, &gestures));
    pl_reply_number("keysDown", engine.input.keys != 0);
    double turning = engine.input.pointer_count ? 0 : pl_request_number("turning");
    if (turning > 0) pl_camera_orbit(&engine.camera, -turning * PL_AUTO_ROTATE_PER_SECOND, 0);
}
