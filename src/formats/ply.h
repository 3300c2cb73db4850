/* Makes vertex attributes and drafts of the records in a piece of a PLY file. */
#pragma once

#include "formats/ply_records.h"
#include "mesh/builder.h"

/* Each array has an item for every vertex, or is null. */
typedef struct {
    size_t count;
    pl_point *positions;
    uint32_t *normals;
    pl_uv *uvs;
    pl_raw_color *colors;
    uint32_t color_traits;
    bool colors_vary;
} pl_ply_vertices;

/* Reads up to `most` records. The result lives in the cursor's arena. */
pl_ply_vertices pl_ply_read_vertices(pl_ply_cursor *cursor, size_t most);

/* One index gives all of a vertex's attributes, which leaves two words of a citation free. They
   carry what a face says of its corner, so that welding keeps apart the corners that differ. */
typedef enum { PL_PLY_CARRIES_NOTHING, PL_PLY_CARRIES_UV, PL_PLY_CARRIES_COLOR } pl_ply_cargo;

/* A draft's style numbers are material numbers: 0 is plain, and 1 has the first texture. */
typedef struct {
    pl_ply_cargo cargo;
    uint32_t texture_count;
    uint32_t color_traits; /* Of the colours that are carried. */
    /* Takes each draft when it is full; one strip may hold a whole model. */
    void (*take)(const pl_draft *draft);
} pl_ply_drafting;

/* Reads up to `most` faces, strips or edges, and gives how many there were. */
size_t pl_ply_read_elements(pl_ply_cursor *cursor, size_t most, pl_ply_drafting *drafting);

/* Fills in the styles and citations of a draft, whose vertices' attributes `desc` has already, and
   unpacks what the citations carry. Changes `citations`. */
void pl_ply_describe(pl_arena *arena, pl_build_desc *desc, pl_citation *citations,
                     pl_primitive primitive, const pl_ply_drafting *drafting);

/* Builds every vertex as a point. */
void pl_ply_build_cloud(pl_arena *arena, const pl_ply_vertices *vertices, uint32_t first_line,
                        pl_chunk_output output, pl_notes *notes);
