/* Where a model stands in the world. The page keeps one for each model that has been placed, as
   the 12 doubles of Model.transform. */
#pragma once

#include "core/point.h"

/* Where the three unit vectors go, and where the origin goes. */
typedef struct {
    pl_point x, y, z, position;
} pl_affine;

#define PL_NO_AFFINE ((pl_affine){.x = {1, 0, 0}, .y = {0, 1, 0}, .z = {0, 0, 1}})

/* Scales, turns about X, Y and then Z, in degrees, and moves. No scale may be zero. */
typedef struct {
    pl_point position, rotation, scale;
} pl_placement;

/* What `inner` and then `placement` do. */
pl_affine pl_affine_place(pl_affine inner, const pl_placement *placement);

static inline pl_point pl_affine_point(const pl_affine *affine, pl_point point) {
    return pl_step(pl_step(pl_step(affine->position, affine->x, point.x), affine->y, point.y),
                   affine->z, point.z);
}
