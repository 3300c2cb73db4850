/* A chunk's floats are as fine as its extent allows. Where a draft spans far more than its faces
   measure, as when survey data has a stray vertex at 0 0 0, it is split into regions that do not
   share chunks. */
#pragma once

#include "mesh/mesh.h"

/* A zeroed one has a single region. */
typedef struct {
    pl_point origin;
    double cell_size;
} pl_regions;

pl_regions pl_find_regions(const pl_mesh *mesh);
uint32_t pl_region_of(const pl_regions *regions, const pl_mesh *mesh, pl_element element);
