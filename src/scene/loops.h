/* Joins the segments in which a plane meets triangles into closed loops. */
#pragma once

#include "core/point.h"

/* In the plane, so z is 0. */
typedef struct {
    pl_point from, to;
    uint32_t object, part;
} pl_segment;

/* A run of `edges`. */
typedef struct {
    uint32_t first, count;
    double length;
} pl_loop;

typedef struct {
    PL_ARRAY(pl_segment) edges; /* End to end in each loop, the way that most of its length ran. */
    PL_ARRAY(pl_loop) loops;
} pl_loops;

/* Segments meet where their ends are equal, and loose ends within `gap` are bridged. What closes
   no loop is left out. The result is in `arena`. */
pl_loops pl_find_loops(pl_arena *arena, const pl_segment *segments, size_t count, double gap);
