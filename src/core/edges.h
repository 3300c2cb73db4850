/* The edges of a chunk's polygons, without the diagonals that cut them into triangles. */
#pragma once

#include "core/chunk.h"

typedef struct {
    uint16_t from, to;
} pl_edge;

typedef struct {
    pl_arena *arena;
    pl_chunk chunk;
    PL_ARRAY(pl_edge) list;
    struct pl_neighbours *neighbours;
} pl_edges;

/* Starts with none. Borrows `chunk`. */
pl_edges pl_edges_open(pl_arena *arena, pl_chunk chunk);

/* Adds those of one of the chunk's spans of triangles. An edge that faces share is listed once,
   except at a vertex where very many meet. */
void pl_edges_add(pl_edges *edges, const pl_span *span);
