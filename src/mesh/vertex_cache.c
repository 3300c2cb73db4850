/* "Tipsify", from Sander, Nehab and Barczak, Fast Triangle Reordering for Vertex Locality and
   Reduced Overdraw (2007): emit the fan of one vertex, then go on to the neighbour that has been
   in the cache longest and will still be there when its own fan is done. */
#include "mesh/vertex_cache.h"

#include <string.h>

enum { CACHE_SIZE = 16, SAMPLE_INDICES = 12000 };

typedef struct {
    uint32_t loaded_at;
    int32_t triangles_left;
    uint32_t first_corner; /* Heads the list of its corners. */
} vertex;

/* Rows of a grid load each vertex twice, where a good order loads it 1.3 times. */
static bool is_worth_ordering(vertex *vertices, const uint16_t *indices, size_t index_count) {
    uint32_t clock = 2 * CACHE_SIZE, distinct = 0;
    for (size_t i = 0; i < PL_MIN(index_count, SAMPLE_INDICES); i++) {
        vertex *each = &vertices[indices[i]];
        distinct += !each->loaded_at;
        if (clock - each->loaded_at >= 2 * CACHE_SIZE) each->loaded_at = ++clock;
    }
    return clock - 2 * CACHE_SIZE > distinct + distinct / 2;
}

/* Of the vertices just emitted; PL_NONE if none has triangles left. */
PL_INLINE uint32_t best_neighbour(const vertex *vertices, const uint16_t *from, const uint16_t *end,
                                  uint32_t clock) {
    uint32_t best = 0; /* The priority, above the vertex. */
    for (; from < end; from++) {
        vertex each = vertices[*from];
        uint32_t age = clock - each.loaded_at;
        uint32_t priority = 1 + age * (age + 2 * (uint32_t)each.triangles_left <= CACHE_SIZE);
        uint32_t rank = (priority << 16 | *from) * (each.triangles_left > 0);
        best = PL_MAX(best, rank);
    }
    return best ? best & 0xFFFF : PL_NONE;
}

static void tipsify(pl_arena *scratch, vertex *vertices, uint16_t *indices, size_t index_count) {
    uint16_t *source =
        memcpy(PL_NEW(scratch, uint16_t, index_count), indices, index_count * sizeof *indices);
    uint32_t *next_corner = PL_NEW(scratch, uint32_t, index_count);
    bool *emitted = PL_NEW_ZEROED(scratch, bool, index_count / 3);
    for (uint32_t corner = (uint32_t)index_count; corner--;) {
        vertex *each = &vertices[source[corner]];
        next_corner[corner] = each->triangles_left++ ? each->first_corner : PL_NONE;
        each->first_corner = corner;
    }

    uint16_t *out = indices, *dead_ends = PL_NEW(scratch, uint16_t, index_count);
    size_t dead_end_count = 0, unseen = 0;
    for (uint32_t center = source[0], clock = 2 * SAMPLE_INDICES; out < indices + index_count;) {
        const uint16_t *fan = out;
        for (uint32_t corner = vertices[center].first_corner; corner != PL_NONE;
             corner = next_corner[corner]) {
            size_t triangle = corner / 3;
            if (emitted[triangle]) continue;
            emitted[triangle] = true;
            for (size_t k = 0; k < 3; k++) {
                vertex *each =
                    &vertices[ *out++ = dead_ends[dead_end_count++] = source[3 * triangle + k]];
                uint32_t missed = clock - each->loaded_at >= CACHE_SIZE;
                clock += missed;
                each->loaded_at += (clock - each->loaded_at) & (0 - missed);
                each->triangles_left--;
            }
        }
        center = best_neighbour(vertices, fan, out, clock);
        while (center == PL_NONE && (dead_end_count || unseen < index_count)) {
            uint16_t other = dead_end_count ? dead_ends[--dead_end_count] : source[unseen++];
            if (vertices[other].triangles_left) center = other;
        }
    }
}

void pl_order_for_vertex_cache(uint16_t *indices, size_t index_count, size_t vertex_count) {
    /* A short span gains less than the table of all the chunk's vertices costs. */
    if (index_count < 3000 || index_count < vertex_count / 4) return;
    pl_arena scratch = {0};
    vertex *vertices = PL_NEW_ZEROED(&scratch, vertex, vertex_count);
    if (is_worth_ordering(vertices, indices, index_count))
        tipsify(&scratch, vertices, indices, index_count);
    pl_arena_release(&scratch);
}
