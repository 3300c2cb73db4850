/* Boxes round runs of a chunk's primitives. A scan lists its texture charts in any order, so each
   chunk's own box may span the model; these tell where in it there is nothing. */
#pragma once

#include "core/chunk.h"
#include "core/memory.h"

/* Relative to the chunk's origin. The fourth numbers mean nothing. */
typedef struct {
    float low[4], high[4];
} pl_run;

/* Each primitive lies wholly in one. A count of 0 says only that the chunk's box must do. */
typedef struct {
    uint32_t count;
    pl_run items[];
} pl_runs;

const pl_runs *pl_find_runs(pl_arena *arena, pl_chunk chunk);
