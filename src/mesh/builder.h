/* The mesh builder: every reader's drafts become chunks here. It leaves out what is unusable,
   makes normals, orders, triangulates, recentres and cuts. */
#pragma once

#include "core/notes.h"
#include "mesh/colors.h"
#include "mesh/pack.h"

/* A draft with the values that it cites. Arrays that are not const are changed. */
typedef struct {
    const pl_run *runs;
    size_t run_count;
    uint32_t *corners;
    size_t corner_count;
    const pl_style *styles;
    size_t style_count;

    /* One of each for a vertex. Values whose citation is not below `defined` are ignored. */
    size_t vertex_count;
    const pl_citation *citations; /* Absolute. */
    const pl_point *positions;
    pl_uv *uvs;                 /* May be null. */
    const uint32_t *normals;    /* May be null. */
    const pl_raw_color *colors; /* May be null. */
    pl_citation defined;
    uint32_t color_traits;
    /* If given, a face counts towards normals by its doubled area against this, so that the large
       flat faces of a CAD part stay flat beside its fillets. The same in all drafts of a model. */
    float usual_area;
} pl_build_desc;

/* Working memory comes from `arena`. */
void pl_build(pl_arena *arena, const pl_build_desc *desc, pl_chunk_output output, pl_notes *notes);

/* Makes each vertex a point. Of `desc`, only the vertices' count and values are to be filled in. */
void pl_build_points(pl_arena *arena, pl_build_desc desc, uint32_t first_line,
                     pl_chunk_output output, pl_notes *notes);
