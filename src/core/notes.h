/* What went wrong in a file, by code. The shell words each code (web/loader/problems.js). */
#pragma once

#include "core/memory.h"

typedef struct {
    const char *code;
    uint32_t line; /* The earliest, from 1; 0 where lines do not apply. */
    uint32_t count;
    uint32_t detail_size;
    char detail[80]; /* The start of the text at fault on that line. */
} pl_note;

typedef struct {
    pl_note items[24];
    size_t count;
    const pl_note *refusal; /* Set once the file cannot be read on. */
} pl_notes;

/* `code` is a string literal. `detail` may be null. */
pl_note *pl_note_add(pl_notes *notes, const char *code, uint32_t line, const char *detail,
                     size_t detail_size);

/* Notes why the file is refused; the first refusal stands. Gives false, for `return`. */
bool pl_refuse(pl_notes *notes, const char *code, uint32_t line, const char *detail,
               size_t detail_size);
