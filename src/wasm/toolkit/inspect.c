/* toolkit.wasm: the passes of analysis/inspection.h. */
#include "analysis/inspection.h"
#include "wasm/toolkit/showing.h"

static pl_inspection *requested_inspection() {
    return (pl_inspection *)(uintptr_t)pl_request_index("inspection");
}

/* The request's `chunk` is one of the largest of `count`. */
PL_EXPORT void pl_open_inspection() {
    pl_inspection_desc desc = {.showing = pl_request_showing(),
                               .typical = pl_request_chunk(),
                               .chunk_count = pl_request_index("count"),
                               .triangle_count = pl_request_number("primitives")};
    pl_reply_number("inspection", (double)(uintptr_t)pl_inspection_create(&desc));
}

/* Replies with the numbers of the chunks that are `wanted` in this pass. */
PL_EXPORT void pl_list_wanted() {
    const pl_inspection *inspection = requested_inspection();
    PL_ARRAY(uint32_t) wanted = {};
    for (uint32_t number = 0, count = pl_request_index("count"); number < count; number++)
        if (pl_inspection_wants(inspection, number)) *PL_PUSH(&pl_call_arena, wanted) = number;
    PL_REPLY("wanted", wanted.items, wanted.count);
}

PL_EXPORT void pl_feed_inspection() {
    pl_inspection_feed(requested_inspection(), pl_request_index("number"), pl_request_chunk());
}

PL_EXPORT void pl_advance_inspection() {
    pl_inspection_advance(requested_inspection());
}

static void reply_fault(const pl_fault_record *fault) {
    pl_reply_open("faults");
    pl_reply_number("count", fault->count);
    PL_REPLY("bounds", &fault->bounds, 1);
    PL_REPLY("origin", &fault->origin, 1);
    pl_reply_buffer("segments", PL_ARRAY_BYTES(fault->segments.coordinates));
    pl_reply_buffer("triangles", PL_ARRAY_BYTES(fault->triangles.coordinates));
    pl_reply_close();
}

/* Replies with the findings. */
PL_EXPORT void pl_close_inspection() {
    pl_inspection *inspection = requested_inspection();
    const pl_findings *findings = pl_inspection_findings(inspection);
    PL_REPLY("bounds", &findings->bounds, 1);
    pl_reply_number("area", findings->area);
    pl_reply_number("volume", findings->volume);
    pl_reply_number("triangles", findings->triangles);
    pl_reply_number("shells", findings->shells);
    pl_reply_number("cavities", findings->cavities);
    pl_reply_number("openEdges", findings->open_edges);
    pl_reply_number("oneSided", findings->one_sided);
    pl_reply_number("mayOverlap", findings->may_overlap);
    for (int fault = 0; fault < PL_FAULT_COUNT; fault++) reply_fault(&findings->faults[fault]);
    pl_inspection_destroy(inspection);
}
