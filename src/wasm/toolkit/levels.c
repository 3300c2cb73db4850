/* toolkit.wasm: coarser levels of finished chunks. */
#include "mesh/coarsen.h"
#include "wasm/chunk_reply.h"

/* meshoptimizer is a module of its own, which the request's `simplify` calls. */
static pl_simplified simplify(const pl_simplify_desc *desc) {
    pl_callback_open();
    PL_REPLY("indices", desc->indices, desc->index_count);
    PL_REPLY("positions", desc->positions, desc->vertex_count);
    PL_REPLY("normals", desc->normals, desc->vertex_count);
    PL_REPLY("locks", desc->locks, desc->vertex_count);
    pl_reply_number("target", (double)desc->target_index_count);
    pl_callback_call("simplify");
    pl_simplified result = {.error = pl_request_number("error")};
    result.indices = PL_REQUEST("indices", uint32_t, &result.index_count);
    return result;
}

static_assert(sizeof(pl_chunk_header) == 88, "web/element/full/levels.js cuts headers off");

/* The request's `next` gives each of `count` chunks in turn. */
PL_EXPORT void pl_coarsen_chunks() {
    size_t count = pl_request_index("count");
    pl_chunk *chunks = PL_NEW(&pl_call_arena, pl_chunk, count);
    for (size_t i = 0; i < count; i++) {
        pl_callback_open();
        pl_callback_call("next");
        chunks[i] = pl_chunk_open(PL_REQUEST("chunk", uint8_t, nullptr));
    }
    pl_coarsen_desc desc = {chunks, count, .simplify = simplify};
    desc.neighbours = PL_REQUEST("neighbours", pl_chunk_header, &desc.neighbour_count);
    pl_reply_number("error", pl_coarsen(&pl_call_arena, &desc, PL_REPLY_CHUNKS));
}
