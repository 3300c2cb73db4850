/* Makes normals where a file has none. The faces that meet at a site form fans, one for each
   smooth side of it, and each fan has one normal: the mean of its faces', weighted by angle. */
#pragma once

#include "mesh/mesh.h"

/* A chunk's vertex whose fan may go on in another draft. */
typedef struct {
    uint64_t site; /* The same in every draft. */
    float sum[3];  /* Of the fan's weighted normals. */
    uint16_t vertex;
    uint8_t in_group; /* A smoothing group, not the angle, made the fan. */
    uint8_t counts;   /* False if another record has this fan's sum already. */
} pl_seam;

typedef struct {
    uint32_t *fan_of_vertex; /* In `fans`, or PL_NONE. NULL if no fan is open. */
    pl_seam *fans;
} pl_open_fans;

/* Gives a normal to each face corner that has PL_NO_NORMAL, splitting vertices at creases.
   `citations`, by source, tell which vertices are one position to a smoothing group. */
pl_open_fans pl_make_normals(pl_mesh *mesh, const pl_citation *citations);

/* Joins the fans of all of a model's drafts. Gives one mend for each seam, in `arena`. */
pl_mend *pl_join_seams(pl_arena *arena, const pl_seam *seams, size_t count);
