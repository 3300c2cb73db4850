#include "core/edges.h"

#include "core/map.h"

enum { MOST_NEIGHBOURS = 7, MOST_CORNERS_TO_SEARCH = 24 };

/* The higher vertices that a vertex has a listed edge to. */
struct pl_neighbours {
    uint16_t count, vertices[MOST_NEIGHBOURS];
};

pl_edges pl_edges_open(pl_arena *arena, pl_chunk chunk) {
    return (pl_edges){arena, chunk,
                      .neighbours =
                          PL_NEW_ZEROED(arena, struct pl_neighbours, chunk.header->vertex_count)};
}

PL_INLINE void add_once(pl_edges *edges, pl_edge edge) {
    struct pl_neighbours *known = &edges->neighbours[PL_MIN(edge.from, edge.to)];
    uint16_t higher = PL_MAX(edge.from, edge.to);
    for (int i = 0; i < known->count; i++)
        if (known->vertices[i] == higher) return;
    if (known->count < MOST_NEIGHBOURS) known->vertices[known->count++] = higher;
    *PL_PUSH(edges->arena, edges->list) = edge;
}

PL_INLINE pl_edge edge_at(const uint16_t *triangles, uint32_t corner) {
    return (pl_edge){triangles[corner], triangles[corner % 3 == 2 ? corner - 2 : corner + 1]};
}

/* A diagonal is an edge that another of the polygon's triangles has the other way round. */
static void add_small_polygon(pl_edges *edges, const uint16_t *triangles, uint32_t corners) {
    for (uint32_t i = 0; i < corners; i++) {
        pl_edge edge = edge_at(triangles, i);
        bool is_diagonal = false;
        for (uint32_t k = 0; corners > 3 && k < corners && !is_diagonal; k++)
            is_diagonal = triangles[k] == edge.to && edge_at(triangles, k).to == edge.from;
        if (!is_diagonal) add_once(edges, edge);
    }
}

static void add_large_polygon(pl_edges *edges, const uint16_t *triangles, uint32_t corners) {
    enum { ABSENT, PRESENT };
    pl_arena scratch = {};
    pl_map directed = {};
    for (uint32_t i = 0; i < corners; i++) {
        pl_edge edge = edge_at(triangles, i);
        pl_map_intern(&scratch, &directed, pl_hash(0, pl_pair(edge.from, edge.to)), PRESENT);
    }
    for (uint32_t i = 0; i < corners; i++) {
        pl_edge edge = edge_at(triangles, i);
        uint64_t reversed = pl_hash(0, pl_pair(edge.to, edge.from));
        if (pl_map_intern(&scratch, &directed, reversed, ABSENT) == ABSENT) add_once(edges, edge);
    }
    pl_arena_release(&scratch);
}

void pl_edges_add(pl_edges *edges, const pl_span *span) {
    const uint8_t *joins = edges->chunk.joins;
    for (uint32_t first = span->first, end = first + span->count, next; first < end; first = next) {
        next = first + 3;
        while (joins && next < end && joins[next / 3 / 8] >> next / 3 % 8 & 1) next += 3;
        (next - first > MOST_CORNERS_TO_SEARCH ? add_large_polygon : add_small_polygon)(
            edges, edges->chunk.indices + first, next - first);
    }
}
