/* Turns blocks of OBJ or MTL text into statements, wherever the blocks begin and end. */
#pragma once

#include "formats/number.h"

constexpr uint32_t PL_MAX_LINE_BYTES = 64U << 20;
constexpr int PL_MAX_NAME_BYTES = 4096;

typedef struct {
    char *at, *end;
} pl_text;

typedef struct {
    pl_arena *arena;
    PL_ARRAY(char) pending; /* Fed but not yet read. */
    size_t taken;           /* How much of `pending` the last pl_lines_commit gave out. */
    PL_ARRAY(char) statement;
    uint32_t count; /* Line ends passed. */
} pl_lines;

/* Room for the next `size` bytes. Write them there, then commit. */
char *pl_lines_reserve(pl_lines *lines, size_t size);

/* The whole statements among all bytes so far, ending in a line end, and padded for the number
   scanner. With `last`, all that is left. Valid until the next reserve. */
pl_text pl_lines_commit(pl_lines *lines, size_t size, bool last);

/* Whether the statement still incomplete is already past PL_MAX_LINE_BYTES. */
bool pl_lines_overlong(const pl_lines *lines);

/* Removes the first statement from `text` and gives a copy that may be edited: trimmed, with
   continued lines joined, every blank a space, and a line end after it. */
pl_text pl_lines_next(pl_lines *lines, pl_text *text);

/* Control characters count, for files padded with NULs or closed with Ctrl-Z. */
static inline bool pl_is_blank(char c) {
    return (uint8_t)c <= ' ' && c != '\n' && c != '\r';
}

static inline bool pl_is_line_end(char c) {
    return c == '\n' || c == '\r';
}

/* `at` is at a line end. */
static inline size_t pl_line_end_size(const char *at) {
    return at[0] == '\r' && at[1] == '\n' ? 2 : 1;
}

/* The state of a search for a break. Start from 0. */
typedef enum { PL_BREAK_UNSAFE, PL_BREAK_SAFE, PL_BREAK_AFTER_CR } pl_break_search;

/* The offset of the first place that is sure to start a statement, whatever came before the
   search began, or -1. Neighbouring ranges of a file meet there without looking back. */
ptrdiff_t pl_find_break(pl_bytes block, pl_break_search *search);
