/* Makes a coarser level from neighbouring chunks. Their outer border stays as it is, so the level
   meets any level of the chunks around it without cracks. */
#pragma once

#include "mesh/pack.h"

/* As meshoptimizer numbers it: the vertex is on a seam of UVs or materials, which must survive. */
#define PL_LOCK_SEAM 2

typedef struct {
    const uint32_t *indices;
    size_t index_count, target_index_count;
    const float (*positions)[3], (*normals)[3];
    const uint8_t *locks;
    size_t vertex_count;
} pl_simplify_desc;

typedef struct {
    const uint32_t *indices;
    size_t index_count;
    double error; /* In the units of the positions. */
} pl_simplified;

typedef pl_simplified pl_simplifier(const pl_simplify_desc *desc);

/* Keeps about a quarter of the primitives. Gives how far the surface may have moved. */
double pl_coarsen(pl_arena *arena, const pl_chunk *chunks, size_t count, pl_simplifier *simplify,
                  pl_chunk_output output);
