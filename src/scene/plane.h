/* Planes, and what section planes leave of the scene. */
#pragma once

#include "core/point.h"

/* shaders/cuts.glsl has the same number. */
constexpr int PL_MAX_CUTS = 6;

/* `normal` has unit length. */
typedef struct {
    pl_point point, normal;
} pl_plane;

/* Each plane takes away what is on the side that its normal points to. */
typedef struct {
    pl_plane planes[PL_MAX_CUTS];
    uint32_t count;
} pl_cuts;

/* Convex, or a segment or a point. It has room for a triangle after every cut and two more. */
typedef struct {
    pl_point corners[PL_MAX_CUTS + 5];
    uint32_t count;
} pl_polygon;

static inline double pl_plane_height(pl_plane plane, pl_point point) {
    return pl_dot(pl_sub(point, plane.point), plane.normal);
}

/* Where the segment passes the plane; its ends must lie on either side. */
pl_point pl_plane_crossing(pl_plane plane, pl_point from, pl_point to);

/* How far the box reaches from its centre along a unit `direction`. */
double pl_box_reach(pl_box box, pl_point direction);

/* A unit vector that is square to `direction`, and along an axis if that is. */
pl_point pl_across(pl_point direction);

/* Takes away what is on the side that the normal points to. */
void pl_polygon_clip(pl_polygon *polygon, pl_plane plane);
