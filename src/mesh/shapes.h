/* Generates shapes, with normals and UVs. Each is centred on the origin with Y up and faces
   outwards. Vertices that meet at a seam have the very same position, so solids are watertight. */
#pragma once

#include "mesh/pack.h"

typedef struct {
    pl_point size;
    uint32_t subdivisions; /* Cells along each edge. */
} pl_box_desc;

typedef struct {
    double width, depth;
    uint32_t columns, rows;
} pl_grid_desc;

typedef struct {
    double radius;
    uint32_t slices, stacks; /* At least 3 and 2. */
} pl_sphere_desc;

typedef struct {
    double top_radius, bottom_radius, height; /* One radius may be 0, for a cone. */
    uint32_t slices, stacks;
    bool caps;
} pl_cylinder_desc;

/* Working memory comes from `arena`. */
void pl_make_box(pl_arena *arena, const pl_box_desc *desc, pl_chunk_output output);
void pl_make_grid(pl_arena *arena, const pl_grid_desc *desc, pl_chunk_output output);
void pl_make_sphere(pl_arena *arena, const pl_sphere_desc *desc, pl_chunk_output output);
void pl_make_cylinder(pl_arena *arena, const pl_cylinder_desc *desc, pl_chunk_output output);
