/* Pictures are drawn off screen, over as many frames as they need, and shown when whole. */
#pragma once

#include "core/memory.h"

/* Colour and 24-bit depth and, in the full engine, a stencil. A zeroed target has no size yet. */
typedef struct {
    uint32_t framebuffer, renderbuffers[2];
    int width, height;
} pl_target;

/* A target is always antialiased, or never. */
void pl_target_resize(pl_target *target, int width, int height, bool antialiased);
void pl_target_release(pl_target *target);

/* Copies it to the canvas, which is of the same size. */
void pl_target_present(const pl_target *target);

/* Gives `count` RGBA rows from the `first` below the top, not premultiplied, in `arena`. Rows are
   to be read in order, and the last one releases the target. */
pl_bytes pl_target_read(pl_arena *arena, pl_target *target, int first, int count);
