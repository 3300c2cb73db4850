/* Chunks with different origins round a vertex that they share differently. Written out like that,
   a closed surface would have cracks, so each such vertex is given one position for all of them. */
#pragma once

#include "analysis/sites.h"

/* Each chunk is added to the census, then each is gathered, and then it is finished. */
typedef struct {
    pl_arena arena;
    pl_census census;
    pl_welder welder;
} pl_stitches;

void pl_stitches_gather(pl_stitches *stitches, pl_chunk chunk);
void pl_stitches_finish(pl_stitches *stitches);

/* For a vertex that the census calls shared. */
pl_site pl_stitched_site(pl_stitches *stitches, pl_chunk chunk, uint32_t vertex);
