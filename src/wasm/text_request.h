/* Taking a request's buffer as text, without a second copy. */
#pragma once

#include "formats/lines.h"
#include "wasm/bridge.h"

/* In pl_call_arena, and padded as by pl_text_copy. */
static inline pl_text pl_request_text(const char *key) {
    size_t size = pl_request_size(key);
    char *text = PL_NEW(&pl_call_arena, char, size + PL_TEXT_PADDING);
    pl_request_copy(key, text);
    memset(text + size, '\n', PL_TEXT_PADDING);
    return (pl_text){text, text + size};
}

static inline pl_bytes pl_text_bytes(pl_text text) {
    return (pl_bytes){(const uint8_t *)text.at, (size_t)(text.end - text.at)};
}
