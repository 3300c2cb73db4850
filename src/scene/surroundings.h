/* The surfaces round a walker, kept from frame to frame. They are measured in eye heights from
   `origin`, with z up. */
#pragma once

#include "core/map.h"
#include "scene/search.h"

typedef struct {
    pl_point corners[PL_TRIANGLES];
    pl_box bounds;
    double upness; /* The z of its normal. A point of a cloud has 1. */
} pl_obstacle;

/* Zeroed, it holds nothing. */
typedef struct {
    pl_arena arena;
    pl_point origin, x, y, up;
    double unit;
    double reach; /* It has all that is this near the upright line through `origin`. */
    PL_ARRAY(pl_obstacle) obstacles;
    pl_map cells;
} pl_surroundings;

/* `up` has unit length, and `unit` is the eye height. */
void pl_surroundings_gather(pl_surroundings *near, const pl_world *world, pl_point origin,
                            pl_point up, double unit, double reach);
void pl_surroundings_clear(pl_surroundings *near);

pl_point pl_surroundings_from_scene(const pl_surroundings *near, pl_point point);
pl_point pl_surroundings_to_scene(const pl_surroundings *near, pl_point point);

/* The height of the obstacle, if it is level enough to stand on and under a foot at `at`; else NAN.
   Sets `squarely` if it is under the foot's very middle. */
double pl_obstacle_floor(const pl_obstacle *obstacle, pl_point at, bool *squarely);

/* The highest floor under a foot at `at` that is no higher than `at`, or minus infinity. */
double pl_floor_below(const pl_surroundings *near, pl_point at);

/* The level way to `at` from the nearest surface within `radius`, from its height up to `top`. It
   is `radius` long if there is none, and zero under a ceiling. */
pl_point pl_way_from_wall(const pl_surroundings *near, pl_point at, double top, double radius);
