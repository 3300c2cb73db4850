#pragma once

#include "mesh/mesh.h"

/* Writes face.count - 2 triangles, wound as the face is, as corner numbers within the face.
   Handles concave faces and bridged holes in about n log n time. Gives false if the outline is so
   tangled that some triangles may lie outside it. */
bool pl_triangulate(const pl_mesh *mesh, pl_element face, uint32_t *triangles);
