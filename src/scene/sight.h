/* Where a point appears, and whether anything stands between it and the eye. */
#pragma once

#include "scene/camera.h"
#include "scene/input.h"
#include "scene/search.h"

/* x and y run from 0 to 1 across and down a view of this `aspect`; z is the distance ahead. */
pl_point pl_sight_project(const pl_camera *camera, double aspect, pl_point point);

/* Likewise, with x and y in pixels. */
pl_point pl_sight_place(const pl_camera *camera, pl_pixels viewport, pl_point point);

/* Whether `point` is cut away or behind a cap, or an opaque triangle hides it in one chunk: the one
   after
   `*step` others. Sets `*step` for the next call, or to 0 if no chunk is left. */
bool pl_sight_is_blocked(const pl_world *world, const pl_camera *camera, pl_point point,
                         uint32_t *step);
