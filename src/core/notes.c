#include "core/notes.h"

#include <assert.h>
#include <string.h>

pl_note *pl_note_add(pl_notes *notes, const char *code, uint32_t line, const char *detail,
                     size_t detail_size) {
    pl_note *note = notes->items;
    while (note < notes->items + notes->count && strcmp(note->code, code) != 0) note++;
    if (note == notes->items + notes->count) {
        assert(notes->count < PL_COUNT(notes->items));
        notes->count++;
        *note = (pl_note){.code = code};
    }
    if (note->count++ == 0 || line < note->line) {
        note->line = line;
        note->detail_size = detail ? (uint32_t)PL_MIN(detail_size, sizeof note->detail) : 0;
        if (detail) memcpy(note->detail, detail, note->detail_size);
    }
    return note;
}

bool pl_refuse(pl_notes *notes, const char *code, uint32_t line, const char *detail,
               size_t detail_size) {
    if (!notes->refusal) notes->refusal = pl_note_add(notes, code, line, detail, detail_size);
    return false;
}
