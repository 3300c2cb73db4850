/* The key light's shadows, ambient occlusion and the ground's shadow. Each is worked out for the
   whole picture, whatever the tile, so that a screenshot has no seams. */
#pragma once

#include "render/pass.h"
#include "render/sheet.h"

typedef struct {
    pl_sheet guide, light_guide, mask, ground;
    pl_draw_list seen, casters; /* Opaque faces: those in the picture, and all. */
    vec4 mask_place;            /* Takes the tile's pixels to the mask's: x, y and the scale. */
    int width, height;          /* Of the mask. */
    pl_box bounds;
    struct {
        pl_box bounds;
        pl_point up;
    } grounded; /* What `ground` was drawn for. */
} pl_shadows;

/* Adds the passes that the view asks for. Below the best quality, that is at most the ground's
   shadow as it was last worked out, which no move of the camera outdates. */
void pl_add_shadows(pl_renderer *renderer, bool sees_faces);
