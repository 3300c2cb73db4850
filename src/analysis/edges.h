/* Finds the faces that meet at each edge. */
#pragma once

#include "core/memory.h"

/* One side of a face. */
typedef struct {
    uint32_t low, high; /* Its vertices. */
    uint32_t face : 31, runs_down : 1;
} pl_edge_use;

PL_INLINE pl_edge_use pl_edge_use_of(uint32_t from, uint32_t to, uint32_t face, bool reversed) {
    return (pl_edge_use){PL_MIN(from, to), PL_MAX(from, to), face, (from > to) != reversed};
}

/* Brings the uses of each edge together, in linear time. */
void pl_edges_sort(pl_edge_use *uses, size_t count, size_t vertex_count);

/* How many of the sorted uses from `first` are of its edge. */
PL_INLINE size_t pl_edge_valence(const pl_edge_use *first, const pl_edge_use *end) {
    const pl_edge_use *use = first + 1;
    while (use < end && use->low == first->low && use->high == first->high) use++;
    return (size_t)(use - first);
}

/* Faces that agree run along their common edge in opposite directions. */
PL_INLINE bool pl_edge_is_disputed(const pl_edge_use pair[2]) {
    return pair[0].runs_down == pair[1].runs_down;
}
