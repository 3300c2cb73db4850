/* Bézier patches, as the readers hand them to the engine, which makes their triangles. */
#pragma once

#include "core/point.h"

/* The highest that OBJ allows. */
constexpr int PL_MAX_DEGREE = 20;

typedef struct {
    pl_point position; /* Relative to the batch's origin. */
    double weight;     /* Above 0; 1 unless the surface is rational. */
    double u, v;       /* Texture coordinates, which are blended without the weights. */
} pl_control;

/* `points` are degree_v + 1 rows of degree_u + 1. The front is the side of ∂u × ∂v. */
typedef struct {
    uint32_t material, part, degree_u, degree_v;
    pl_control points[];
} pl_patch;

/* A batch is one block of bytes: this, and then patches end to end. All batches of a model have
   the same origin, so that the points that they share round alike. */
typedef struct {
    pl_point origin;
} pl_patch_batch;

static inline size_t pl_patch_point_count(const pl_patch *patch) {
    return (size_t)(patch->degree_u + 1) * (patch->degree_v + 1);
}

static inline size_t pl_patch_size(const pl_patch *patch) {
    return sizeof *patch + pl_patch_point_count(patch) * sizeof(pl_control);
}

static inline bool pl_is_degree(double number) {
    return number >= 1 && number <= PL_MAX_DEGREE && number == trunc(number);
}
