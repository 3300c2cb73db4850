/* engine-full.wasm: `controls=walk`. The request's `eyeHeight` is 0 for the usual one. */
#include "scene/walker.h"
#include "wasm/bridge.h"
#include "wasm/engine/engine.h"
#include "wasm/full/world.h"

/* In eye heights: a brisk 2 m a second for a person, and 0.8 m for a notch of the wheel. */
constexpr double PACE = 1.2;
constexpr double STRIDE_PER_ZOOM = 2.7;
constexpr double RUNNING = 2.5;
constexpr double STICK_TURN_PER_SECOND = 2.0;
constexpr double LONGEST_FRAME_SECONDS = 1.0;

static struct {
    pl_walker walker;
    double time; /* Of the last steering. */
    bool busy;   /* Whether time has counted since. */
} walk;

static double eye_height(pl_box bounds) {
    double given = pl_request_number("eyeHeight");
    return given > 0 ? given : pl_usual_eye_height(bounds, pl_unit(engine.camera.up));
}

/* A camera that is `placed` on purpose may stay beside the model. */
PL_EXPORT void pl_enter_walk() {
    pl_box bounds = pl_scene_bounds(&engine.scene);
    pl_walker_clear(&walk.walker);
    walk.busy = false;
    if (pl_box_is_empty(bounds)) return;
    pl_world world = pl_request_world();
    pl_walker_enter(&walk.walker, &engine.camera, &(pl_stride){&world, eye_height(bounds)},
                    pl_request_index("placed"));
}

/* After any change to the scene. */
PL_EXPORT void pl_forget_surroundings() {
    pl_surroundings_clear(&walk.walker.near);
}

/* Adds the keys and the left stick, both as seconds at full pace. */
static void add_steps(pl_stride *stride, const double *held, pl_pixels stick, double speed) {
    double right = held[PL_KEY_RIGHT] - held[PL_KEY_LEFT],
           ahead = held[PL_KEY_FORWARD] - held[PL_KEY_BACK];
    double longest = PL_MAX(fabs(right), fabs(ahead)), share = 0;
    /* Two keys are no faster than one. */
    if (longest > 0)
        share =
            (longest + (RUNNING - 1) * PL_MIN(held[PL_KEY_DOWN], longest)) / hypot(right, ahead);
    stride->right += PACE * speed * (right * share + stick.x * stride->seconds);
    stride->ahead += PACE * speed * (ahead * share - stick.y * stride->seconds);
}

/* The request's `sticks` are the left and the right one, each x and y from -1 to 1. */
bool pl_steer_walker(const pl_controller *controller, const pl_gestures *gestures) {
    pl_box bounds = pl_scene_bounds(&engine.scene);
    if (!pl_request_index("walking") || pl_box_is_empty(bounds)) return false;
    double time = pl_request_number("time"), seconds = walk.busy ? time - walk.time : 0;
    for (int key = 0; key < PL_KEY_COUNT; key++) seconds = PL_MAX(seconds, gestures->held[key]);
    seconds = PL_MIN(seconds, LONGEST_FRAME_SECONDS);
    pl_pixels sticks[2] = {};
    pl_request_copy("sticks", sticks);

    pl_camera *camera = &engine.camera;
    pl_gestures looking = {.drags = {[PL_BUTTON_PRIMARY] = gestures->drags[PL_BUTTON_PRIMARY],
                                     [PL_BUTTON_SECONDARY] = gestures->drags[PL_BUTTON_SECONDARY]},
                           .locked = gestures->locked};
    for (int key = PL_KEY_TURN_LEFT; key <= PL_KEY_TURN_DOWN; key++)
        looking.held[key] = gestures->held[key];
    double stick_pixels = seconds * STICK_TURN_PER_SECOND / PL_LOOK_PER_PIXEL;
    looking.locked.x += sticks[1].x * stick_pixels;
    looking.locked.y += sticks[1].y * stick_pixels;
    bool turned = pl_control(camera, controller, &looking);

    pl_world world = pl_request_world();
    pl_stride stride = {&world, eye_height(bounds), seconds,
                        .ahead = -gestures->zoom * STRIDE_PER_ZOOM,
                        .jumps = gestures->held[PL_KEY_UP] > 0};
    add_steps(&stride, gestures->held, sticks[0], controller->speed);
    pl_point eye = camera->eye;
    bool rests = pl_walker_advance(&walk.walker, camera, &stride);

    walk.time = time;
    walk.busy = !rests || engine.input.keys || hypot(sticks[0].x, sticks[0].y) > 0 ||
                hypot(sticks[1].x, sticks[1].y) > 0;
    pl_reply_number("moved", turned || pl_length(pl_sub(camera->eye, eye)) > 0);
    pl_reply_number("keysDown", walk.busy);
    return true;
}
