/* Moves of the camera that are watched, rather than steered. */
#pragma once

#include "scene/camera.h"

/* The camera after a `fraction`, 0 to 1, of the time of an eased move. It turns the short way
   about the up axis, so the horizon stays level, and zooms at an even rate. */
pl_camera pl_glide(const pl_camera *from, const pl_camera *to, double fraction);

/* Looks at the target from that side, and from as far as before. */
void pl_camera_view_from(pl_camera *camera, pl_point side);

/* Slides sideways until `pivot` is in the middle, and makes it the target. Nothing changes size. */
void pl_camera_pivot_on(pl_camera *camera, pl_point pivot);
