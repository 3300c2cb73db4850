#pragma once

#include "core/memory.h"

/* Reorders triangles, in linear time, so that the GPU finds most of their vertices in its cache.
   Leaves them be if there is little to gain. */
void pl_order_for_vertex_cache(uint16_t *indices, size_t index_count, size_t vertex_count);
