/* glTF's accessors: strided arrays of scalars or vectors. No count is taken on trust, because the
   bytes alone say how many items there are. */
#pragma once

#include "core/memory.h"

/* Numbered as in glTF. */
typedef enum {
    PL_INT8 = 5120,
    PL_UINT8 = 5121,
    PL_INT16 = 5122,
    PL_UINT16 = 5123,
    PL_UINT32 = 5125,
    PL_FLOAT32 = 5126,
    PL_FLOAT64 = 5130
} pl_component_type;

typedef struct {
    pl_bytes bytes; /* From the first item on, at any alignment. */
    uint32_t type;  /* A pl_component_type. */
    uint32_t width; /* Components in an item. */
    uint32_t stride;
    bool normalized;
} pl_accessor;

/* Zero for a layout that makes no sense. */
size_t pl_accessor_count(const pl_accessor *accessor);

/* Adds `weight` times each of the `items` to a row of `sums`, whose rows are `width` long. Items
   and components that the accessor lacks add nothing. */
void pl_accessor_add(const pl_accessor *accessor, const uint32_t *items, size_t count,
                     double weight, double *sums, uint32_t width);

/* The first component of every item. */
uint32_t *pl_accessor_indices(pl_arena *arena, const pl_accessor *accessor);

/* `count` rows of `base->width`: those of `base`, or zeros, and over them the sparse `values` at
   their `indices`. Null if an index is not below `count`. */
double *pl_accessor_unpack(pl_arena *arena, const pl_accessor *base, size_t count,
                           const pl_accessor *indices, const pl_accessor *values);
