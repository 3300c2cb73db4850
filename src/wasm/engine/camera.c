/* engine.wasm: input and the camera. Nothing here needs a GPU. */
#include "wasm/bridge.h"
#include "wasm/engine/engine.h"

pl_engine engine;

typedef struct {
    pl_point eye, target, up;
    double degrees, orthographic;
} camera_record;

pl_camera pl_request_camera(void) {
    camera_record given = *PL_REQUEST("camera", camera_record, NULL);
    return (pl_camera){given.eye, given.target, given.up, given.degrees * PL_PI / 180,
                       given.orthographic != 0};
}

static pl_pixels request_pixels(const char *x, const char *y) {
    return (pl_pixels){pl_request_number(x), pl_request_number(y)};
}

static int32_t request_pointer(void) {
    return (int32_t)pl_request_number("id");
}

PL_EXPORT void pl_get_camera(void) {
    const pl_camera *camera = &engine.camera;
    double degrees = round(camera->fov * 180 / PL_PI * 1e10) / 1e10; /* As it was given. */
    camera_record record = {camera->eye, camera->target, camera->up, degrees, camera->orthographic};
    PL_REPLY("camera", &record, 1);
}

PL_EXPORT void pl_set_camera(void) {
    engine.camera = pl_request_camera();
}

/* Turns to the usual view, keeping the lens. */
PL_EXPORT void pl_reset_camera(void) {
    pl_camera usual = pl_camera_default(pl_request_index("zUp"));
    if (engine.camera.fov > 0) usual.fov = engine.camera.fov;
    usual.orthographic = engine.camera.orthographic;
    engine.camera = usual;
}

PL_EXPORT void pl_frame_scene(void) {
    pl_camera_frame(&engine.camera, pl_scene_bounds(&engine.scene), pl_request_number("aspect"));
}

PL_EXPORT void pl_press_pointer(void) {
    pl_input_press(
        &engine.input,
        (pl_pointer){request_pointer(), pl_request_index("button"), request_pixels("x", "y")},
        pl_request_index("ctrl"));
}

PL_EXPORT void pl_move_pointer(void) {
    pl_input_move(&engine.input, request_pointer(), request_pixels("x", "y"));
}

PL_EXPORT void pl_lift_pointer(void) {
    pl_input_lift(&engine.input, request_pointer());
}

PL_EXPORT void pl_move_locked_pointer(void) {
    pl_input_move_locked(&engine.input, request_pixels("x", "y"));
}

PL_EXPORT void pl_turn_wheel(void) {
    pl_input_wheel(&engine.input, pl_request_number("pixels"), request_pixels("x", "y"));
}

PL_EXPORT void pl_change_key(void) {
    pl_input_key(&engine.input, pl_request_index("key"), pl_request_index("down"),
                 pl_request_number("time"));
}

PL_EXPORT void pl_release_input(void) {
    pl_input_release(&engine.input, pl_request_number("time"));
}

/* Applies the input up to `time`, and `turning` seconds of auto-rotation. */
PL_EXPORT void pl_steer(void) {
    pl_box bounds = pl_scene_bounds(&engine.scene);
    pl_controller controller = {.first_person = pl_request_index("firstPerson"),
                                .speed = pl_request_number("speed"),
                                .model_size = pl_box_is_empty(bounds) ? 0 : pl_box_diagonal(bounds),
                                .viewport = request_pixels("width", "height")};
    pl_gestures gestures = pl_input_take(&engine.input, pl_request_number("time"));
    pl_reply_number("moved", pl_control(&engine.camera, &controller, &gestures));
    pl_reply_number("keysDown", engine.input.keys != 0);
    double turning = engine.input.pointer_count ? 0 : pl_request_number("turning");
    if (turning > 0) pl_camera_orbit(&engine.camera, -turning * PL_AUTO_ROTATE_PER_SECOND, 0);
}
