/* Measures a model and finds the faults of its surface, with one chunk in hand at a time.

   It takes up to four passes: a census of the positions that chunks share; patches, which are then
   joined into sheets; rays that tell cavities from solids; and marks for faces that point the wrong
   way. The last two want only the chunks concerned. */
#pragma once

#include "analysis/nesting.h"

typedef enum { PL_PASS_CENSUS, PL_PASS_PATCHES, PL_PASS_RAYS, PL_PASS_MARKS } pl_inspection_pass;

typedef struct {
    pl_showing showing; /* Copied. */
    pl_chunk typical;   /* One of the largest. */
    uint32_t chunk_count;
    double triangle_count;
} pl_inspection_desc;

typedef struct pl_inspection pl_inspection;

pl_inspection *pl_inspection_create(const pl_inspection_desc *desc);
void pl_inspection_destroy(pl_inspection *inspection);

/* In each pass, it is fed the chunks that it wants, in order, and then advanced. */
bool pl_inspection_wants(const pl_inspection *inspection, uint32_t number);
void pl_inspection_feed(pl_inspection *inspection, uint32_t number, pl_chunk chunk);
void pl_inspection_advance(pl_inspection *inspection);

/* Complete after the last pass. */
const pl_findings *pl_inspection_findings(const pl_inspection *inspection);
