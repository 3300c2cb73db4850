#include "scene/runs.h"

#include <string.h>
#include <wasm_simd128.h>

/* A chunk with fewer indices is quick to search, and one with more runs has no order to use. */
enum { LEAST_INDICES = 3000, MOST_RUNS = 512 };
/* Indices that are tried at once: whole primitives of any kind. */
enum { STRIDE = 192 };
/* A run's longest side, as a share of the chunk's diagonal. */
constexpr double LONGEST_SIDE = 0.08;

typedef struct {
    v128_t low, high;
} extent;

typedef struct {
    v128_t longest;
    extent last;
    uint32_t count;
    extent closed[MOST_RUNS];
} tracing;

static extent joined(extent a, extent b) {
    return (extent){wasm_f32x4_pmin(a.low, b.low), wasm_f32x4_pmax(a.high, b.high)};
}

/* Reads one float past the position, where the chunk has its next one or its normals. */
static extent of_vertex(const pl_chunk *chunk, uint16_t vertex) {
    v128_t position = wasm_v128_load(chunk->positions[vertex]);
    return (extent){position, position};
}

static inline extent of_vertices(const pl_chunk *chunk, const uint16_t *at, uint32_t count) {
    extent box = of_vertex(chunk, *at);
    for (uint32_t i = 1; i < count; i++) box = joined(box, of_vertex(chunk, at[i]));
    return box;
}

/* A function of its own because a browser optimizes a function between its calls. */
[[gnu::noinline]] static extent of_stride(const pl_chunk *chunk, const uint16_t *at) {
    extent box = of_vertex(chunk, *at);
    for (const uint16_t *end = at + STRIDE; at < end; at += 6)
        box = joined(box, joined(of_vertices(chunk, at, 3), of_vertices(chunk, at + 3, 3)));
    return box;
}

static bool extend(tracing *state, extent more) {
    extent both = joined(state->last, more);
    v128_t too_long = wasm_f32x4_gt(wasm_f32x4_sub(both.high, both.low), state->longest);
    if (wasm_i32x4_bitmask(too_long) & 7) return false;
    state->last = both;
    return true;
}

/* Gives false if there are too many runs. */
static bool trace_span(tracing *state, const pl_chunk *chunk, const pl_span *span) {
    const uint16_t *at = chunk->indices + span->first, *end = at + span->count;
    while (at < end) {
        const uint16_t *stop = at + PL_MIN(STRIDE, end - at);
        if (stop - at == STRIDE && extend(state, of_stride(chunk, at))) at = stop;
        for (; at < stop; at += span->primitive) {
            extent primitive = of_vertices(chunk, at, span->primitive);
            if (extend(state, primitive)) continue;
            if (state->count == MOST_RUNS - 1) return false;
            state->closed[state->count++] = state->last;
            state->last = primitive;
        }
    }
    return true;
}

const pl_runs *pl_find_runs(pl_arena *arena, pl_chunk chunk) {
    static const pl_runs none;
    const pl_chunk_header *header = chunk.header;
    if (header->index_count < LEAST_INDICES) return &none;
    tracing state;
    state.longest = wasm_f32x4_splat((float)(LONGEST_SIDE * pl_box_diagonal(header->bounds)));
    state.last = of_vertex(&chunk, chunk.indices[0]);
    state.count = 0;
    for (uint32_t i = 0; i < header->span_count; i++)
        if (!trace_span(&state, &chunk, &chunk.spans[i])) return &none;
    state.closed[state.count++] = state.last;

    size_t size = state.count * sizeof(pl_run);
    pl_runs *runs = (pl_runs *)PL_NEW(arena, uint32_t, (sizeof(pl_runs) + size) / sizeof(uint32_t));
    runs->count = state.count;
    memcpy(runs->items, state.closed, size);
    return runs;
}
