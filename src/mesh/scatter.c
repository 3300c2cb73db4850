#include "mesh/scatter.h"

#include <string.h>

enum { BIN_POSITIONS = 1 << 15, MAX_BINS = 1 << 12, HEADER_WORDS = 3, CORNER_WORDS = 3 };

static uint32_t bin_of(const pl_draft *draft, size_t corner) {
    return draft->vertices.items[draft->corners.items[corner]].position / BIN_POSITIONS % MAX_BINS;
}

bool pl_draft_is_scattered(const pl_draft *draft) {
    /* An ordered mesh has a vertex for every six corners, and four with hard edges. */
    if (draft->corners.count < 3000 || draft->vertices.count < draft->corners.count / 2)
        return false;
    size_t elements = 0, jumps = 0, corner = 0;
    uint32_t previous = 0;
    for (const pl_run *run = draft->runs.items; run < draft->runs.items + draft->runs.count;
         run++) {
        for (uint32_t i = 0; i < run->elements; i++, elements++, corner += run->corners_each) {
            jumps += bin_of(draft, corner) != previous;
            previous = bin_of(draft, corner);
        }
    }
    return jumps >= elements / 3;
}

pl_scattered pl_draft_scatter(pl_arena *arena, const pl_draft *draft) {
    const pl_run *runs = draft->runs.items, *runs_end = runs + draft->runs.count;
    pl_scattered out = {.bin_ends = PL_NEW_ZEROED(arena, uint32_t, MAX_BINS)};
    uint32_t *next = out.bin_ends; /* Sizes, then starts, then ends. */
    size_t corner = 0;
    for (const pl_run *run = runs; run < runs_end; run++)
        for (uint32_t i = 0; i < run->elements; i++, corner += run->corners_each)
            next[bin_of(draft, corner)] += HEADER_WORDS + CORNER_WORDS * run->corners_each;
    for (size_t bin = 0; bin < MAX_BINS; bin++) {
        uint32_t size = next[bin];
        if (size) out.bin_count = bin + 1;
        next[bin] = (uint32_t)out.word_count;
        out.word_count += size;
    }

    out.words = PL_NEW(arena, uint32_t, out.word_count);
    corner = 0;
    for (const pl_run *run = runs; run < runs_end; run++) {
        for (uint32_t i = 0; i < run->elements; i++) {
            uint32_t bin = bin_of(draft, corner), *word = out.words + next[bin];
            *word++ = run->corners_each;
            *word++ = run->style;
            *word++ = run->line + i;
            for (uint32_t k = 0; k < run->corners_each; k++, word += CORNER_WORDS)
                memcpy(word, &draft->vertices.items[draft->corners.items[corner++]],
                       sizeof(pl_citation));
            next[bin] = (uint32_t)(word - out.words);
        }
    }
    return out;
}

void pl_draft_regroup(pl_draft *draft, const uint32_t *words, size_t word_count,
                      uint32_t style_base) {
    for (const uint32_t *word = words; word < words + word_count;
         word += HEADER_WORDS + CORNER_WORDS * word[0])
        pl_draft_add(draft, (const pl_citation *)(word + HEADER_WORDS), word[0],
                     word[1] + style_base, word[2]);
}
