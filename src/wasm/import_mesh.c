/* import.wasm: the second stage, from drafts to chunks, and work on finished chunks. */
#include "mesh/builder.h"
#include "mesh/coarsen.h"
#include "mesh/measure.h"
#include "wasm/bridge.h"

static void reply_chunk(void *context, pl_chunk chunk, const pl_seam *seams, size_t seam_count) {
    (void)context;
    uint32_t primitives[PL_TRIANGLES + 1] = {0};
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
    pl_reply_number("mapped", chunk.uvs != NULL);
    pl_reply_close();
}

static void build(pl_build_desc *desc) {
    pl_notes notes = {0};
    desc->colors = PL_REQUEST("colors", pl_raw_color, NULL);
    desc->color_traits = pl_request_index("colorTraits");
    pl_build(&pl_call_arena, desc, (pl_chunk_output){.take = reply_chunk}, &notes);
    pl_reply_notes(&notes);
}

PL_EXPORT void pl_build_draft(void) {
    pl_build_desc desc = {.defined = *PL_REQUEST("defined", pl_citation, NULL)};
    desc.runs = PL_REQUEST("runs", pl_run, &desc.run_count);
    desc.corners = PL_REQUEST("corners", uint32_t, &desc.corner_count);
    desc.styles = PL_REQUEST("styles", pl_style, &desc.style_count);
    desc.citations = PL_REQUEST("citations", pl_citation, &desc.vertex_count);
    desc.positions = PL_REQUEST("positions", pl_point, NULL);
    desc.uvs = PL_REQUEST("uvs", pl_uv, NULL);
    desc.normals = PL_REQUEST("normals", uint32_t, NULL);
    build(&desc);
}

/* Every position is a point. */
PL_EXPORT void pl_build_cloud(void) {
    size_t count;
    const pl_point *positions = PL_REQUEST("positions", pl_point, &count);
    uint32_t *corners = PL_NEW(&pl_call_arena, uint32_t, count);
    pl_citation *citations = PL_NEW(&pl_call_arena, pl_citation, count);
    for (uint32_t i = 0; i < count; i++) {
        corners[i] = i;
        citations[i] = (pl_citation){i, PL_NONE, PL_NONE};
    }
    build(&(pl_build_desc){.runs = &(pl_run){.elements = (uint32_t)count, .corners_each = 1},
                           .run_count = 1,
                           .corners = corners,
                           .corner_count = count,
                           .styles = &(pl_style){.primitive = PL_POINTS},
                           .style_count = 1,
                           .vertex_count = count,
                           .citations = citations,
                           .positions = positions,
                           .defined.position = (uint32_t)count});
}

PL_EXPORT void pl_mend_seams(void) {
    size_t count;
    const pl_seam *seams = PL_REQUEST("seams", pl_seam, &count);
    PL_REPLY("mends", pl_join_seams(&pl_call_arena, seams, count), count);
}

PL_EXPORT void pl_measure(void) {
    pl_reply_number("area", pl_chunk_area(pl_chunk_open(PL_REQUEST("chunk", uint8_t, NULL))));
}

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

/* The request's `next` gives each of `count` chunks in turn. */
PL_EXPORT void pl_coarsen_chunks(void) {
    size_t count = pl_request_index("count");
    pl_chunk *chunks = PL_NEW(&pl_call_arena, pl_chunk, count);
    for (size_t i = 0; i < count; i++) {
        pl_callback_open();
        pl_callback_call("next");
        chunks[i] = pl_chunk_open(PL_REQUEST("chunk", uint8_t, NULL));
    }
    pl_reply_number("error", pl_coarsen(&pl_call_arena, chunks, count, simplify,
                                        (pl_chunk_output){.take = reply_chunk}));
}
