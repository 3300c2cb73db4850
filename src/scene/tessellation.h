/* Makes the triangles of Bézier patches, straight into chunks. WebGL2 has no tessellation stage,
   and triangles that only a vertex shader knew could not be picked, measured or exported. */
#pragma once

#include "core/chunk.h"
#include "core/patch.h"

constexpr int PL_MAX_TESSELLATION = 64;

/* One chunk, in `arena`, of the patches that lie `*done` bytes past the start of a batch's first.
   Adds the bytes of those that fit to `*done`, and makes that 0 after the batch's last.
   A patch becomes `level` by `level` cells of two triangles, less those along a collapsed edge.
   Patches that share an edge's control points, in either order, get the very same points there. */
pl_chunk pl_tessellate(pl_arena *arena, pl_bytes batch, size_t *done, uint32_t level);
