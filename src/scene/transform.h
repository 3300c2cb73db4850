#pragma once

#include "core/affine.h"

#include <cglm/cglm.h>

/* Scales, then rotates, then moves. The move stays in doubles, for survey coordinates. */
typedef struct {
    mat3 linear;
    pl_point position;
} pl_transform;

#define PL_NO_TRANSFORM ((pl_transform){.linear = GLM_MAT3_IDENTITY_INIT})

pl_transform pl_transform_from(const pl_affine *affine);

pl_point pl_transform_point(const pl_transform *transform, pl_point point);
pl_box pl_transform_box(const pl_transform *transform, pl_box box);

/* Whether it turns counter-clockwise faces into clockwise ones. */
bool pl_transform_mirrors(const pl_transform *transform);

/* For normals: the inverse transpose, which keeps them square to a stretched surface. */
void pl_transform_normal_matrix(const pl_transform *transform, mat3 normal_matrix);
