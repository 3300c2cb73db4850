/* What each face brings to the normals at its corners. */
#pragma once

#include "mesh/mesh.h"

typedef struct {
    float xyz[3];
} pl_direction;

/* Gives the face's unit normal, or zero if it has no area, and writes a weight for each corner:
   its angle, so that a normal does not depend on how the surface was cut into faces. */
pl_direction pl_face_angles(const pl_mesh *mesh, pl_element face, float *weights);
