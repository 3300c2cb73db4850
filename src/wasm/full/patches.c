/* engine-full.wasm: the triangles of Bézier patches. */
#include "scene/tessellation.h"
#include "wasm/chunk_reply.h"

/* Replies with the next chunk of `batch`, and with the `done` to ask with next; 0 at its end. */
PL_EXPORT void pl_tessellate_batch() {
    size_t done = pl_request_index("done");
    pl_chunk chunk =
        pl_tessellate(&pl_call_arena, pl_request_bytes("batch"), &done, pl_request_index("level"));
    if (chunk.header->index_count) pl_reply_chunk(nullptr, chunk, nullptr, 0);
    pl_reply_number("done", (double)done);
}
