/* A grid on the ground under the scene. Its lines lie at round numbers of file coordinates. */
#pragma once

#include "render/renderer.h"

typedef struct {
    bool z_up;
    double height; /* Of the ground. */
    double span;   /* About how much of the ground the view takes in. */
    double step;   /* A power of ten. */
} pl_grid;

/* `bounds` must not be empty. */
pl_grid pl_grid_make(const pl_camera *camera, pl_box bounds, bool z_up);

void pl_add_grid_pass(pl_renderer *renderer, pl_grid grid);
