#pragma once

#include "core/memory.h"

typedef struct {
    double x, y;
} pl_flat_point;

/* Writes count - 2 triangles for a counter-clockwise outline, which may touch itself. Gives false
   if it crosses itself or costs too much to search; the rest is then a fan. */
bool pl_clip_ears(pl_arena *scratch, const pl_flat_point *outline, uint32_t count,
                  uint32_t *triangles);
