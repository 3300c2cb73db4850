/* Lengths, angles and areas between points, in doubles. */
#pragma once

#include "core/point.h"

/* As seen from above: without the part along the unit vector `up`. */
typedef struct {
    double actual, plan;
} pl_extent;

pl_extent pl_path_length(const pl_point *points, size_t count, bool closed, pl_point up);

/* Of a polygon that is not flat, the area of its largest shadow. */
pl_extent pl_polygon_area(const pl_point *points, size_t count, pl_point up);

/* At `corner`, in radians. */
double pl_angle_between(pl_point from, pl_point corner, pl_point to);

/* Fills `arc` with `count` points, at least two, that mark that angle. */
void pl_angle_arc(pl_point from, pl_point corner, pl_point to, pl_point *arc, size_t count);
