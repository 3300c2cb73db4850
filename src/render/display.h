/* The ways of drawing faces that show how a model is made, in place of how it looks. */
#pragma once

#include "render/renderer.h"

/* In the order of the option's values. */
typedef enum {
    PL_DISPLAY_SHADED,
    PL_DISPLAY_UNLIT,
    PL_DISPLAY_WIREFRAME,
    PL_DISPLAY_EDGES,
    PL_DISPLAY_NORMALS,
    PL_DISPLAY_UV,
    PL_DISPLAY_FACING
} pl_display;

/* Lines and points look the same in all of them. */
void pl_add_display_passes(pl_renderer *renderer, pl_display display);
