#pragma once

#include "mesh/mesh.h"

/* Sorts the elements by region, and then so that those that look alike are one draw call, and those
   of one part one span. Within that they keep their order if it suits the GPU's vertex cache, and
   else follow a space-filling curve. */
void pl_order_elements(pl_mesh *mesh);
