/* Points and boxes in doubles, which survey coordinates need and cglm lacks. */
#pragma once

#include "core/memory.h"

#include <math.h>

typedef struct {
    double x, y, z;
} pl_point;

typedef struct {
    pl_point low, high;
} pl_box;

constexpr double PL_PI = 3.14159265358979323846;
#define PL_EMPTY_BOX ((pl_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline pl_point pl_add(pl_point a, pl_point b) {
    return (pl_point){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline pl_point pl_sub(pl_point a, pl_point b) {
    return (pl_point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline pl_point pl_scale(pl_point a, double factor) {
    return (pl_point){a.x * factor, a.y * factor, a.z * factor};
}

/* a + b * factor */
static inline pl_point pl_step(pl_point a, pl_point b, double factor) {
    return pl_add(a, pl_scale(b, factor));
}

static inline double pl_dot(pl_point a, pl_point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline pl_point pl_cross(pl_point a, pl_point b) {
    return (pl_point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double pl_length(pl_point a) {
    return sqrt(pl_dot(a, a));
}

/* Zero stays zero. */
static inline pl_point pl_unit(pl_point a) {
    double length = pl_length(a);
    return length > 0 ? pl_scale(a, 1 / length) : a;
}

static inline pl_point pl_point_from(const float xyz[3]) {
    return (pl_point){xyz[0], xyz[1], xyz[2]};
}

static inline void pl_point_store(pl_point point, float xyz[3]) {
    xyz[0] = (float)point.x;
    xyz[1] = (float)point.y;
    xyz[2] = (float)point.z;
}

static inline bool pl_box_is_empty(pl_box box) {
    return box.low.x > box.high.x;
}

static inline void pl_box_join(pl_box *box, pl_box other) {
    box->low.x = PL_MIN(other.low.x, box->low.x);
    box->low.y = PL_MIN(other.low.y, box->low.y);
    box->low.z = PL_MIN(other.low.z, box->low.z);
    box->high.x = PL_MAX(other.high.x, box->high.x);
    box->high.y = PL_MAX(other.high.y, box->high.y);
    box->high.z = PL_MAX(other.high.z, box->high.z);
}

static inline void pl_box_include(pl_box *box, pl_point point) {
    pl_box_join(box, (pl_box){point, point});
}

static inline pl_point pl_box_center(pl_box box) {
    return pl_scale(pl_add(box.low, box.high), 0.5);
}

static inline double pl_box_diagonal(pl_box box) {
    return pl_length(pl_sub(box.high, box.low));
}

/* `corner` is 0 to 7. */
static inline pl_point pl_box_corner(pl_box box, int corner) {
    return (pl_point){corner & 1 ? box.high.x : box.low.x, corner & 2 ? box.high.y : box.low.y,
                      corner & 4 ? box.high.z : box.low.z};
}

/* Zero inside the box. */
static inline double pl_box_distance(pl_box box, pl_point point) {
    pl_point nearest = {PL_CLAMP(point.x, box.low.x, box.high.x),
                        PL_CLAMP(point.y, box.low.y, box.high.y),
                        PL_CLAMP(point.z, box.low.z, box.high.z)};
    return pl_length(pl_sub(point, nearest));
}
