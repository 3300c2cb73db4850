/* Joins the patches of all chunks across the edges that were left unsettled. A sheet is all that
   hangs together by edges of two faces, so that one face says which way the others should be. A
   shell is all that hangs together by any edges. */
#pragma once

#include "analysis/findings.h"
#include "analysis/patches.h"

typedef struct {
    pl_patch whole;
    bool open;         /* It does not part an inside from an outside. */
    uint8_t faults[2]; /* The pl_fault of the faces on each side. */
} pl_sheet;

/* What the chunks have left over. A zeroed one is empty. */
typedef struct {
    pl_arena arena;
    pl_welder welder;
    PL_ARRAY(pl_patch) patches;
    PL_ARRAY(pl_edge_use) uses;
} pl_remnants;

typedef struct {
    PL_ARRAY(pl_sheet) all;
    pl_link *of_patch; /* Patches are numbered in the order in which they were added. */
} pl_sheets;

void pl_remnants_add(pl_remnants *remnants, pl_chunk chunk, const pl_patchwork *work);

/* Counts and marks holes and non-manifold edges, and counts shells. Empties `remnants`. */
pl_sheets pl_join_patches(pl_arena *arena, pl_remnants *remnants, const pl_census *census,
                          pl_findings *findings);
