#include "scene/controller.h"

constexpr double ORBIT_PER_PIXEL = 0.006;
constexpr double TURN_PER_SECOND = 1.5;

static bool turn(pl_camera *camera, bool look, double yaw, double pitch) {
    if (yaw == 0 && pitch == 0) return false;
    (look ? pl_camera_look : pl_camera_orbit)(camera, yaw, pitch);
    return true;
}

static bool drag_to_turn(pl_camera *camera, bool look, pl_pixels drag) {
    double rate = look ? PL_LOOK_PER_PIXEL : ORBIT_PER_PIXEL;
    return turn(camera, look, -drag.x * rate, -drag.y * rate);
}

/* What is at the target's depth stays under the pointer. */
static bool pan(pl_camera *camera, pl_pixels drag, double viewport_height) {
    if (drag.x == 0 && drag.y == 0) return false;
    pl_basis basis = pl_camera_basis(camera);
    double scale = pl_camera_span(camera) / viewport_height;
    pl_camera_move(camera,
                   pl_step(pl_scale(basis.right, -drag.x * scale), basis.up, drag.y * scale));
    return true;
}

static bool zoom(pl_camera *camera, const pl_gestures *gestures, pl_pixels viewport, double size) {
    if (gestures->zoom == 0) return false;
    double distance = pl_camera_distance(camera);
    double nearest = PL_MAX(1e-6 * size, 1e-12 * pl_length(camera->target)), farthest = 1e3 * size;
    double wanted = PL_CLAMP(distance * expf((float)gestures->zoom), PL_MIN(nearest, distance),
                             PL_MAX(farthest, distance));
    pl_camera_zoom(camera, wanted / distance, (gestures->zoom_at.x - viewport.x / 2) / viewport.y,
                   0.5 - gestures->zoom_at.y / viewport.y);
    return true;
}

static bool fly(pl_camera *camera, const double *held, double speed) {
    pl_point seconds = {held[PL_KEY_RIGHT] - held[PL_KEY_LEFT], held[PL_KEY_UP] - held[PL_KEY_DOWN],
                        held[PL_KEY_BACK] - held[PL_KEY_FORWARD]};
    double longest = PL_MAX(fabs(seconds.x), PL_MAX(fabs(seconds.y), fabs(seconds.z)));
    if (longest == 0) return false;
    pl_point way =
        pl_scale(pl_unit(seconds), longest * speed); /* Two keys are no faster than one. */
    pl_basis basis = pl_camera_basis(camera);
    pl_camera_move(camera,
                   pl_step(pl_step(pl_scale(basis.right, way.x), pl_unit(camera->up), way.y),
                           basis.back, way.z));
    return true;
}

bool pl_control(pl_camera *camera, const pl_controller *controller, const pl_gestures *gestures) {
    const double *held = gestures->held;
    double size = controller->model_size > 0 ? controller->model_size : 1;
    /* An arrow moves the eye that way round the model, or turns the head that way. */
    double turn_rate = controller->first_person ? TURN_PER_SECOND : -TURN_PER_SECOND;

    bool moved = drag_to_turn(camera, controller->first_person, gestures->drags[PL_BUTTON_PRIMARY]);
    moved |= drag_to_turn(camera, true, gestures->drags[PL_BUTTON_SECONDARY]);
    moved |= drag_to_turn(camera, true, gestures->locked);
    moved |= turn(camera, controller->first_person,
                  (held[PL_KEY_TURN_LEFT] - held[PL_KEY_TURN_RIGHT]) * turn_rate,
                  (held[PL_KEY_TURN_UP] - held[PL_KEY_TURN_DOWN]) * turn_rate);
    moved |= pan(camera, gestures->drags[PL_BUTTON_MIDDLE], controller->viewport.y);
    moved |= zoom(camera, gestures, controller->viewport, size);
    moved |= fly(camera, held, controller->speed * size / 2);
    return moved;
}
