/* import.wasm: the second stage, from drafts to chunks. */
#include "mesh/builder.h"
#include "wasm/chunk_reply.h"

static pl_build_desc requested_vertices() {
    pl_build_desc desc = {.colors = PL_REQUEST("colors", pl_raw_color, nullptr),
                          .color_traits = pl_request_index("colorTraits")};
    desc.positions = PL_REQUEST("positions", pl_point, &desc.vertex_count);
    return desc;
}

PL_EXPORT void pl_build_draft() {
    pl_build_desc desc = requested_vertices();
    desc.defined = *PL_REQUEST("defined", pl_citation, nullptr);
    desc.runs = PL_REQUEST("runs", pl_run, &desc.run_count);
    desc.corners = PL_REQUEST("corners", uint32_t, &desc.corner_count);
    desc.styles = PL_REQUEST("styles", pl_style, &desc.style_count);
    desc.citations = PL_REQUEST("citations", pl_citation, &desc.vertex_count);
    desc.uvs = PL_REQUEST("uvs", pl_uv, nullptr);
    desc.normals = PL_REQUEST("normals", uint32_t, nullptr);
    pl_notes notes = {};
    pl_build(&pl_call_arena, &desc, PL_REPLY_CHUNKS, &notes);
    pl_reply_notes(&notes);
}

PL_EXPORT void pl_build_cloud() {
    pl_notes notes = {};
    pl_build_points(&pl_call_arena, requested_vertices(), 0, PL_REPLY_CHUNKS, &notes);
    pl_reply_notes(&notes);
}

PL_EXPORT void pl_mend_seams() {
    size_t count;
    const pl_seam *seams = PL_REQUEST("seams", pl_seam, &count);
    PL_REPLY("mends", pl_join_seams(&pl_call_arena, seams, count), count);
}
