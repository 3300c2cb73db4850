/* How both worker modules hand the results of reading to JavaScript. */
#pragma once

#include "mesh/scatter.h"
#include "wasm/bridge.h"

static inline void pl_reply_draft(const pl_draft *draft) {
    pl_citation needs = pl_draft_needs(draft);
    pl_reply_open("drafts");
    pl_reply_buffer("runs", PL_ARRAY_BYTES(draft->runs));
    pl_reply_buffer("corners", PL_ARRAY_BYTES(draft->corners));
    pl_reply_buffer("citations", PL_ARRAY_BYTES(draft->vertices));
    PL_REPLY("needs", &needs, 1);
    pl_reply_number("relative", pl_draft_has_relative(draft));
    pl_reply_close();
}

static inline void pl_reply_scattered(const pl_draft *draft) {
    pl_scattered scattered = pl_draft_scatter(&pl_call_arena, draft);
    PL_REPLY("scattered", scattered.words, scattered.word_count);
    PL_REPLY("binEnds", scattered.bin_ends, scattered.bin_count);
}

/* As many positions as the request's `samples`, to show while the faces are on their way. */
static inline void pl_reply_samples(const pl_point *positions, size_t total) {
    size_t wanted = pl_request_index("samples"), count = PL_MIN(total, wanted);
    pl_point *samples = PL_NEW(&pl_call_arena, pl_point, count);
    /* Jittered, or a grid would show stripes. */
    for (size_t i = 0; i < count; i++)
        samples[i] = positions[i * total / count + pl_hash(0, i) % (total / count)];
    PL_REPLY("samples", samples, count);
}
