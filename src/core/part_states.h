/* Which of a model's parts and materials are hidden or selected. */
#pragma once

#include "core/chunk.h"

enum { PL_HIDDEN = 1, PL_SELECTED = 2 };

/* A byte for each part number and each material number; any beyond the end is 0. A zeroed one
   hides nothing. */
typedef struct {
    pl_bytes parts, materials;
} pl_part_states;

/* What holds for its part or its material holds for the span. */
static inline unsigned pl_span_state(const pl_part_states *states, const pl_span *span) {
    return (span->part < states->parts.size ? states->parts.data[span->part] : 0U) |
           (span->material < states->materials.size ? states->materials.data[span->material] : 0U);
}

static inline bool pl_span_is_hidden(const pl_part_states *states, const pl_span *span) {
    return pl_span_state(states, span) & PL_HIDDEN;
}
