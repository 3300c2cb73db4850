/* How both worker modules hand chunks to JavaScript. */
#pragma once

#include "mesh/pack.h"
#include "wasm/bridge.h"

static inline void pl_reply_chunk(void *, pl_chunk chunk, const pl_seam *seams, size_t seam_count) {
    uint32_t primitives[PL_TRIANGLES + 1] = {};
    for (const pl_span *span = chunk.spans; span < chunk.spans + chunk.header->span_count; span++)
        primitives[span->primitive] += span->count / span->primitive;
    pl_reply_open("chunks");
    pl_reply_buffer("bytes", (pl_bytes){(const uint8_t *)chunk.header, chunk.size});
    PL_REPLY("seams", seams, seam_count);
    PL_REPLY("bounds", &chunk.header->bounds, 1);
    pl_reply_number("seamCount", (double)seam_count);
    pl_reply_number("primitives",
                    primitives[PL_POINTS] + primitives[PL_LINES] + primitives[PL_TRIANGLES]);
    pl_reply_number("points", primitives[PL_POINTS]);
    pl_reply_number("lines", primitives[PL_LINES]);
    pl_reply_number("triangles", primitives[PL_TRIANGLES]);
    pl_reply_number("vertices", chunk.header->vertex_count);
    pl_reply_number("mapped", chunk.uvs != nullptr);
    pl_reply_close();
}

#define PL_REPLY_CHUNKS ((pl_chunk_output){.take = pl_reply_chunk})
