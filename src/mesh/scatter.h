/* Faces in shuffled order would make chunks that share no vertices and span the whole model. Such
   drafts are dealt into bins by position index, and each bin, gathered from the whole file, is
   drafted again. */
#pragma once

#include "mesh/draft.h"

typedef struct {
    uint32_t *words; /* For each element: corner count, style, line, then its citations. */
    size_t word_count;
    uint32_t *bin_ends; /* In words. */
    size_t bin_count;
} pl_scattered;

bool pl_draft_is_scattered(const pl_draft *draft);

/* The result lives in `arena`. */
pl_scattered pl_draft_scatter(pl_arena *arena, const pl_draft *draft);

/* Adds the elements in `words`, with `style_base` added to their styles. */
void pl_draft_regroup(pl_draft *draft, const uint32_t *words, size_t word_count,
                      uint32_t style_base);
