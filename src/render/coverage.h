/* A rough depth buffer in plain memory, which tells whether a triangle or a point may show in a
   picture that has one sample for each pixel. When in doubt, it may. */
#pragma once

#include "core/memory.h"

/* Pixels, whose centres are at whole numbers, and a positive number that grows towards the eye. */
typedef struct {
    float x, y, nearness;
} pl_screen_point;

/* The pixels round a triangle or a point, and the nearest that it gets. */
typedef struct {
    uint16_t left, bottom, right, top;
    float nearness;
} pl_footprint;

typedef struct {
    int width, height;
    float *cells;  /* At each pixel, the surface is at least this near. */
    size_t effort; /* Grows with the pixels that are looked at. */
} pl_coverage;

pl_coverage pl_coverage_make(pl_arena *arena, int width, int height);

typedef enum {
    PL_COVERS_NOTHING, /* It lies between the pixels' centres, or outside, or is a hidden back. */
    PL_COVERS_PIXELS,
    PL_COVERS_UNKNOWN /* Finding out would cost more than drawing it. */
} pl_cover;

typedef struct {
    bool occludes;
    float hidden_side; /* 1 or -1 for the sign of the area of faces that are culled, or else 0. */
} pl_cover_rules;

/* Adds a triangle. Fills in `footprint` if it covers pixels. */
pl_cover pl_coverage_add(pl_coverage *coverage, const pl_screen_point *a, const pl_screen_point *b,
                         const pl_screen_point *c, pl_cover_rules rules, pl_footprint *footprint);

/* Call it once all triangles are in. */
void pl_coverage_finish(pl_coverage *coverage, pl_arena *arena);

bool pl_coverage_hides(const pl_coverage *coverage, pl_footprint footprint);

/* A point is a square at one depth, so a coverage of points needs no slack and no finishing. */

/* Adds a point. Gives whether it is in front of all before it at some pixel of its `footprint`. */
bool pl_coverage_add_point(pl_coverage *coverage, pl_screen_point point, float size,
                           pl_footprint *footprint);

bool pl_coverage_hides_point(const pl_coverage *coverage, pl_footprint footprint);
