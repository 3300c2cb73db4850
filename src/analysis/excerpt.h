/* One span of a chunk as it is shown, with just its own vertices: what the writers write. */
#pragma once

#include "analysis/showing.h"
#include "analysis/stitches.h"

typedef struct {
    pl_site site; /* Placed. */
    pl_uv uv;     /* Zero unless the span is mapped. */
    uint32_t color;
    uint16_t source; /* In the chunk. */
    uint16_t twin;   /* The excerpt's first vertex with its position and colour. */
} pl_excerpt_vertex;

typedef struct {
    const pl_span *span;
    bool colored;    /* If not, its vertices are white. */
    pl_point origin; /* The chunk's, placed. */
    pl_excerpt_vertex *vertices;
    uint32_t vertex_count;
    uint16_t *indices; /* `span->count` of them. A mirror leaves the faces pointing out. */

    /* What it is taken from. */
    pl_chunk chunk;
    const pl_showing *showing;
    pl_stitches *stitches;
    const bool *shared; /* Null without stitches. */
    pl_affine normal_transform;
    const uint16_t *welds;
    uint16_t *numbers, *twins; /* By the chunk's vertices. */
} pl_excerpt;

/* Stands before the first span. Borrows all; `stitches` may be null. */
pl_excerpt pl_excerpt_open(pl_arena *arena, pl_chunk chunk, const pl_showing *showing,
                           pl_stitches *stitches);

/* Moves to the next span that is shown, if there is one. */
bool pl_excerpt_next(pl_excerpt *excerpt);

/* Placed, and of unit length. Only triangles have normals. */
pl_point pl_excerpt_normal(const pl_excerpt *excerpt, uint32_t vertex);
