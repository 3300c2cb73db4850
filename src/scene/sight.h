/* Where a point appears, and whether anything stands between it and the eye. */
#pragma once

#include "scene/camera.h"
#include "scene/scene.h"

/* From a point towards the eye: start + way * t, for t from 0 to 1. */
typedef struct {
    pl_point start, way;
} pl_sight;

/* x and y run from 0 to 1 across and down a view of this `aspect`; z is the distance ahead. */
pl_point pl_sight_project(const pl_camera *camera, double aspect, pl_point point);

/* Starts a little way off `point`, so that the surface that it lies on does not hide it. */
pl_sight pl_sight_make(const pl_camera *camera, pl_point point, double scene_size);

/* The same line, in the coordinates that `transform` is applied to. */
pl_sight pl_sight_untransform(pl_sight sight, const pl_transform *transform);

bool pl_sight_crosses(pl_sight sight, pl_box box);

/* Whether a triangle of `chunk`, which is part of `object`, is in the way. Translucent materials
   are not. */
bool pl_sight_is_blocked(pl_sight sight, const pl_object *object, pl_chunk chunk,
                         bool cull_back_faces);
