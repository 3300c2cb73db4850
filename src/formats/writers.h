/* Write one excerpt's share of a file. What goes round these bytes, such as headers and names, is
   the shell's: see web/loader/worker/export. */
#pragma once

#include "analysis/excerpt.h"
#include "formats/output.h"

/* A material for a format that has only colours: sRGB and alpha bytes. */
typedef struct {
    uint32_t alone, under_colors;
} pl_tint;

/* What the whole file has, and how much of it has been written. */
typedef struct {
    uint32_t has_normals, has_uvs, has_colors;
    uint32_t vertices, uvs, normals;
} pl_file_state;

/* The furthest that writing moved a vertex, and that its chunk may have moved one before. */
typedef struct {
    double shift, earlier_shift;
} pl_rounding;

/* Facets, with 15-bit colours as VisCAM has them. */
pl_rounding pl_write_stl(pl_output *facets, const pl_excerpt *excerpt, const pl_file_state *file,
                         pl_tint tint);

/* Binary. A vertex is a position in doubles and, if the file has them, a normal, a UV and RGBA
   bytes. `elements` gets faces, each a byte for its length and three ints, or edges of two ints. */
void pl_write_ply(pl_output *vertices, pl_output *elements, const pl_excerpt *excerpt,
                  pl_file_state *file, pl_tint tint);

/* Attributes and then elements. A vertex without a colour of its own gets `fill`. */
void pl_write_obj(pl_output *text, const pl_excerpt *excerpt, pl_file_state *file, uint32_t fill);

/* Interleaved: a position from the excerpt's origin, a normal for a triangle and a UV if mapped, as
   floats, and linear RGBA in 16 bits if coloured. Then the 16-bit indices, padded to 4 bytes. */
typedef struct {
    uint32_t stride;
    float bounds[2][3];
} pl_glb_primitive;

pl_glb_primitive pl_write_glb(pl_output *buffer, const pl_excerpt *excerpt);
