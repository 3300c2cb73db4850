/* Reads a .bpt file: the number of patches, and for each its two degrees and its control points. */
#pragma once

#include "formats/lines.h"
#include "mesh/patch_set.h"

/* `text` is the whole file, from pl_lines_commit. Problems go to the set's notes. */
void pl_bpt_read(pl_lines *lines, pl_text text, pl_patch_set *set);
