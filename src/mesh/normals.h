/* Makes normals where a file has none. */
#pragma once

#include "mesh/fans.h"

typedef struct {
    uint32_t *fan_of_vertex; /* In `fans`, or PL_NONE. Null if no fan is open. */
    pl_seam *fans;
} pl_open_fans;

/* Gives a normal to each face corner that has PL_NO_NORMAL, splitting vertices at creases.
   `citations`, by source, tell which vertices are one position to a smoothing group. */
pl_open_fans pl_make_normals(pl_mesh *mesh, const pl_citation *citations);
