/* The part of an inspection that needs only one chunk: it settles the edges that no other chunk
   can have a share in, and sums up the faces that they join into patches. */
#pragma once

#include "analysis/edges.h"
#include "analysis/sets.h"
#include "analysis/showing.h"
#include "analysis/sites.h"

/* Faces joined edge to edge, in file coordinates. Side 0 are those that agree with the first. */
typedef struct {
    pl_box bounds;
    pl_point probe; /* Within the first face. */
    double volume;  /* Six times that of the cone from the apex, signed as side 0 has it. */
    float area[2];
    uint32_t faces[2];
} pl_patch;

typedef struct {
    uint16_t corners[3]; /* The first vertex at each position. */
    bool degenerate;
    pl_link patch; /* PL_NONE if two corners are one: such a face joins nothing. */
} pl_face;

typedef struct {
    PL_ARRAY(pl_face) faces; /* The triangles that are shown. */
    PL_ARRAY(pl_patch) patches;
    pl_edge_use *unsettled; /* Each `face` is a patch, and is turned as its side 0 is. */
    size_t unsettled_count;
    double area; /* As placed. */
} pl_patchwork;

/* The same arguments give the same result, so it need not be kept between passes. */
pl_patchwork pl_find_patches(pl_arena *arena, pl_chunk chunk, const pl_showing *showing,
                             const pl_census *census, pl_point apex);

/* Adds `other` to `patch`, whose sides it has the other way round if `opposite`. */
void pl_patch_join(pl_patch *patch, const pl_patch *other, bool opposite);

/* In file coordinates. */
PL_INLINE void pl_face_corners(pl_chunk chunk, const pl_face *face, pl_point corners[3]) {
    for (int i = 0; i < 3; i++)
        corners[i] = pl_add(chunk.header->origin, pl_point_from(chunk.positions[face->corners[i]]));
}
