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

/* By how much it multiplies volumes; negative if it mirrors. */
static inline double pl_determinant(const pl_affine *transform) {
    return pl_dot(pl_cross(transform->x, transform->y), transform->z);
}

/* Makes the cross product of two placed vectors out of that of the vectors as they were. */
static inline pl_affine pl_cofactors(const pl_affine *transform) {
    return (pl_affine){pl_cross(transform->y, transform->z), pl_cross(transform->z, transform->x),
                       pl_cross(transform->x, transform->y)};
}
