/* Draws the edges of polygons where they lie in a texture. */
#pragma once

#include "core/material.h"
#include "core/part_states.h"

/* A byte a pixel, top row first: twice how much of it a line covers, from 0 to 127, and 1 more if
   that line is of a selected part. */
typedef struct {
    uint8_t *pixels;
    int width, height;
} pl_layout_image;

typedef struct {
    uint32_t material;
    pl_material_map map; /* What lies outside the image is drawn where its repeats put it. */
    pl_part_states states;
} pl_layout_desc;

/* Adds to `image`. Hidden parts are left out, but not for their material's sake. */
void pl_draw_uv_edges(pl_layout_image image, pl_chunk chunk, const pl_layout_desc *desc);
