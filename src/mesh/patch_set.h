/* Collects a model's patches as a reader finds them, and packs them into batches. */
#pragma once

#include "core/notes.h"
#include "core/patch.h"

/* 125,000 bicubic patches. */
constexpr int PL_MAX_CONTROL_POINTS = 2'000'000;

/* Empty when zeroed, but for the first two. Its patches are in file coordinates. */
typedef struct {
    pl_arena *arena;
    pl_notes *notes;
    PL_ARRAY(pl_patch *) patches;
    size_t point_count;
} pl_patch_set;

/* Room for one patch of any degree, in `arena`. */
pl_patch *pl_patch_scratch(pl_arena *arena);

/* Copies `patch`. Past the limit it refuses the file, at `line`, and gives false. */
bool pl_patch_set_add(pl_patch_set *set, const pl_patch *patch, uint32_t line);

/* Cuts `patch` down to the parameters from `low` to `high`, within 0 to 1, along u or along v. */
void pl_patch_narrow(pl_patch *patch, bool along_v, double low, double high);

/* Gives each batch to `take`; it is gone after the call. */
void pl_patch_set_pack(const pl_patch_set *set, void (*take)(pl_bytes batch));
