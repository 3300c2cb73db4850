/* How a model is shown: where it is placed, and which of its parts are hidden. */
#pragma once

#include "core/affine.h"
#include "core/part_states.h"

#include <string.h>

typedef struct {
    pl_affine transform;
    pl_part_states states;
} pl_showing;

static inline pl_showing pl_showing_copy(pl_arena *arena, pl_showing showing) {
    pl_bytes *lists[] = {&showing.states.parts, &showing.states.materials};
    for (size_t i = 0; i < PL_COUNT(lists); i++)
        if (lists[i]->size)
            lists[i]->data =
                memcpy(PL_NEW(arena, uint8_t, lists[i]->size), lists[i]->data, lists[i]->size);
    return showing;
}

static inline bool pl_shows(const pl_showing *showing, const pl_span *span) {
    return !pl_span_is_hidden(&showing->states, span);
}
