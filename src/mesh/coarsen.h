/* Makes a coarser level from neighbouring chunks. Whatever border they may share with other chunks
   stays as it is, so the level meets any level of those without cracks. */
#pragma once

#include "mesh/pack.h"

/* As meshoptimizer numbers them. A seam of UVs or materials must survive, but may be simplified. */
enum { PL_LOCK_IN_PLACE = 1, PL_LOCK_SEAM = 2 };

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

typedef struct {
    const pl_chunk *chunks;
    size_t chunk_count;
    const pl_chunk_header *neighbours; /* Of all the rest of the model. */
    size_t neighbour_count;
    pl_simplifier *simplify;
} pl_coarsen_desc;

/* Keeps about a quarter of the primitives. Gives how far the surface may have moved. */
double pl_coarsen(pl_arena *arena, const pl_coarsen_desc *desc, pl_chunk_output output);
