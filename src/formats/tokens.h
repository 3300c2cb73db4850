/* Steps through the words and numbers of STL and PLY text, where it lies. */
#pragma once

#include "formats/lines.h"

/* A copy of `bytes` in `arena` that ends in line feeds, so that no step can run past it. */
static inline pl_text pl_text_copy(pl_arena *arena, pl_bytes bytes) {
    char *copy = PL_NEW(arena, char, bytes.size + PL_TEXT_PADDING);
    if (bytes.size) memcpy(copy, bytes.data, bytes.size);
    memset(copy + bytes.size, '\n', PL_TEXT_PADDING);
    return (pl_text){copy, copy + bytes.size};
}

PL_INLINE char *pl_skip_blanks(char *at) {
    while (pl_is_blank(*at)) at++;
    return at;
}

/* The first byte that is no more than a space. It tests eight at a time. */
PL_INLINE char *pl_word_end(char *at) {
    for (;; at += 8) {
        uint64_t word;
        memcpy(&word, at, sizeof word);
        uint64_t low = (word - 0x2121212121212121U) & ~word & 0x8080808080808080U;
        if (low) return at + __builtin_ctzll(low) / 8;
    }
}

PL_INLINE char *pl_line_end(char *at) {
    for (;; at++) {
        at = pl_word_end(at);
        if (pl_is_line_end(*at)) return at;
    }
}

/* Reads the next word of the line as a number, and gives its end; or null if it is no number.
   Programs that follow the user's locale write decimal commas, which become points in place. */
PL_INLINE char *pl_scan_value(char *at, double *value) {
    at = pl_skip_blanks(at);
    const char *end = pl_scan_number(at, value);
    if (end && *end == ',' && (uint8_t)end[1] > ' ') {
        at[end - at] = '.';
        end = pl_scan_any_number(at, value);
    }
    if (end && *end == ',') end++;
    return end && (uint8_t)*end <= ' ' ? at + (end - at) : nullptr;
}
