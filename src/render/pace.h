/* Keeps the page from running ahead of the GPU, and learns how fast the GPU is. Times are in
   milliseconds. */
#pragma once

#include <GLES3/gl3.h>

typedef struct {
    GLsync fence;               /* After the latest work, until that is seen to be done. */
    double started, primitives; /* Of the work before the fence. */
    double primitives_per_ms;
} pl_pace;

pl_pace pl_pace_guess(bool software);

/* Marks the end of some work that drew `primitives`, perhaps none, and sends it off. */
void pl_pace_mark(pl_pace *pace, double primitives, double now);

/* WebGL changes its answer only between tasks, so ask from a timer. */
bool pl_pace_busy(pl_pace *pace, double now);

/* How many primitives take about that long. */
double pl_pace_budget(const pl_pace *pace, double milliseconds);
