/* Marks in a flat colour on top of the model: bold segments, and triangles. They show faintly
   through whatever hides them, and are no part of the scene. */
#pragma once

#include "render/renderer.h"

typedef struct {
    pl_point origin;
    float color[3];               /* sRGB. */
    pl_bytes segments, triangles; /* Packed xyz floats, from the origin. */
} pl_marks_desc;

/* A zeroed one is empty. */
typedef struct {
    pl_arena arena;
    PL_ARRAY(struct pl_mark_batch) batches;
} pl_marks;

void pl_marks_add(pl_marks *marks, const pl_marks_desc *desc);
void pl_marks_clear(pl_marks *marks);

/* Borrows `marks` until the picture is done. */
void pl_marks_add_passes(const pl_marks *marks, pl_renderer *renderer);
