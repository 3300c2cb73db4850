#include "scene/measurement.h"

#include "scene/plane.h"

pl_extent pl_path_length(const pl_point *points, size_t count, bool closed, pl_point up) {
    pl_extent length = {};
    for (size_t i = 0; i + !closed < count; i++) {
        pl_point way = pl_sub(points[(i + 1) % count], points[i]);
        length.actual += pl_length(way);
        length.plan += pl_length(pl_cross(way, up));
    }
    return length;
}

/* Differences come first: products of survey coordinates would lose square millimetres. */
pl_extent pl_polygon_area(const pl_point *points, size_t count, pl_point up) {
    pl_point sum = {};
    for (size_t i = 2; i < count; i++)
        sum = pl_add(sum, pl_cross(pl_sub(points[i - 1], points[0]), pl_sub(points[i], points[0])));
    return (pl_extent){pl_length(sum) / 2, fabs(pl_dot(sum, up)) / 2};
}

double pl_angle_between(pl_point from, pl_point corner, pl_point to) {
    pl_point a = pl_sub(from, corner), b = pl_sub(to, corner);
    return atan2(pl_length(pl_cross(a, b)), pl_dot(a, b));
}

void pl_angle_arc(pl_point from, pl_point corner, pl_point to, pl_point *arc, size_t count) {
    pl_point a = pl_sub(from, corner), b = pl_sub(to, corner), x = pl_unit(a);
    pl_point y = pl_unit(pl_cross(pl_cross(x, b), x));
    if (pl_length(y) == 0) y = pl_across(x);
    double radius = 0.3 * PL_MIN(pl_length(a), pl_length(b));
    double step = pl_angle_between(from, corner, to) / (double)(count - 1);
    for (size_t i = 0; i < count; i++)
        arc[i] = pl_step(pl_step(corner, x, radius * cos(step * (double)i)), y,
                         radius * sin(step * (double)i));
}
