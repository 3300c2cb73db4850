/* What inspecting and exporting read from a request. */
#pragma once

#include "analysis/showing.h"
#include "wasm/bridge.h"

/* From `transform`, which may be absent, and the states `parts` and `materials`. */
static inline pl_showing pl_request_showing() {
    const pl_affine *transform = PL_REQUEST("transform", pl_affine, nullptr);
    return (pl_showing){transform ? *transform : PL_NO_AFFINE,
                        {pl_request_bytes("parts"), pl_request_bytes("materials")}};
}

static inline pl_chunk pl_request_chunk() {
    return pl_chunk_open(PL_REQUEST("chunk", uint8_t, nullptr));
}
