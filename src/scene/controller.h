/* Turns gestures into camera moves. */
#pragma once

#include "scene/camera.h"
#include "scene/input.h"

constexpr double PL_LOOK_PER_PIXEL = 0.003;
constexpr double PL_AUTO_ROTATE_PER_SECOND = 0.5;

typedef struct {
    bool first_person; /* The primary drag and the arrows look round, and do not orbit. */
    double speed;      /* 1 flies half the model's diagonal in a second. */
    double model_size; /* Its diagonal; 0 if it has none. */
    pl_pixels viewport;
} pl_controller;

/* Gives whether there was anything to do. */
bool pl_control(pl_camera *camera, const pl_controller *controller, const pl_gestures *gestures);
