#include "scene/plane.h"

pl_point pl_plane_crossing(pl_plane plane, pl_point from, pl_point to) {
    double height = pl_plane_height(plane, from);
    return pl_step(from, pl_sub(to, from), height / (height - pl_plane_height(plane, to)));
}

double pl_box_reach(pl_box box, pl_point direction) {
    pl_point size = pl_sub(box.high, box.low);
    return pl_dot(size, (pl_point){fabs(direction.x), fabs(direction.y), fabs(direction.z)}) / 2;
}

pl_point pl_across(pl_point direction) {
    pl_point unit = pl_unit(direction);
    return pl_unit(pl_cross(fabs(unit.x) < 0.9 ? (pl_point){1, 0, 0} : (pl_point){0, 1, 0}, unit));
}

void pl_polygon_clip(pl_polygon *polygon, pl_plane plane) {
    pl_polygon whole = *polygon;
    polygon->count = 0;
    for (uint32_t i = 0; i < whole.count; i++) {
        pl_point from = whole.corners[i], to = whole.corners[(i + 1) % whole.count];
        bool kept = pl_plane_height(plane, from) <= 0;
        /* Rounding can dent a polygon that lies in the plane, and so add more than one corner. */
        if (kept && polygon->count < PL_COUNT(whole.corners))
            polygon->corners[polygon->count++] = from;
        if (kept != (pl_plane_height(plane, to) <= 0) && polygon->count < PL_COUNT(whole.corners))
            polygon->corners[polygon->count++] = pl_plane_crossing(plane, from, to);
    }
}
