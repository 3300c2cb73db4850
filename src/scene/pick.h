/* What is under the pointer. */
#pragma once

#include "scene/camera.h"
#include "scene/input.h"
#include "scene/search.h"

typedef struct {
    pl_camera camera;
    pl_pixels at, viewport;
    double snap; /* A visible vertex within this many pixels is taken instead. */
} pl_pick_desc;

typedef struct {
    bool found, snapped, on_cap;
    pl_point point;
    pl_point normal; /* Of the side that is seen. Zero for a line or a point. */
    pl_find find;
} pl_pick;

pl_pick pl_pick_at(const pl_world *world, const pl_pick_desc *desc);
