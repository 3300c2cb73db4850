/* import.wasm: the second stage, from drafts to chunks. */
#include "mesh/builder.h"
#include "wasm/chunk_reply.h"

static void build(pl_build_desc *desc) {
    pl_notes notes = {};
    desc->colors = PL_REQUEST("colors", pl_raw_color, nullptr);
    desc->color_traits = pl_request_index("colorTraits");
    pl_build(&pl_call_arena, desc, PL_REPLY_CHUNKS, &notes);
    pl_reply_notes(&notes);
}

PL_EXPORT void pl_build_draft() {
    pl_build_desc desc = {.defined = *PL_REQUEST("defined", pl_citation, nullptr)};
    desc.runs = PL_REQUEST("runs", pl_run, &desc.run_count);
    desc.corners = PL_REQUEST("corners", uint32_t, &desc.corner_count);
    desc.styles = PL_REQUEST("styles", pl_style, &desc.style_count);
    desc.citations = PL_REQUEST("citations", pl_citation, &desc.vertex_count);
    desc.positions = PL_REQUEST("positions", pl_point, nullptr);
    desc.uvs = PL_REQUEST("uvs", pl_uv, nullptr);
    desc.normals = PL_REQUEST("normals", uint32_t, nullptr);
    build(&desc);
}

/* Every position is a point. */
PL_EXPORT void pl_build_cloud() {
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

PL_EXPORT void pl_mend_seams() {
    size_t count;
    const pl_seam *seams = PL_REQUEST("seams", pl_seam, &count);
    PL_REPLY("mends", pl_join_seams(&pl_call_arena, seams, count), count);
}
