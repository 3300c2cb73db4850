/* Makes patches of the free-form statements that the OBJ reader set aside. A surface's statements
   may lie in several ranges, and its control points in any. */
#pragma once

#include "formats/obj.h"
#include "mesh/patch_set.h"

/* What the OBJ reader gave of one range, and what the ranges before it add up to. */
typedef struct {
    pl_bytes statements; /* See pl_obj_aside. */
    const pl_obj_weight *weights;
    size_t weight_count;
    const pl_style *styles;
    pl_citation bases;
    uint32_t lines_before;
} pl_free_form_range;

/* One of a surface's two directions. */
typedef struct {
    uint32_t degree;
    double start, end;               /* The parameters to draw. */
    size_t first_break, break_count; /* Where its segments meet, and both ends, in `breaks`. */
} pl_surface_axis;

typedef struct {
    pl_surface_axis u, v;
    uint32_t material, part, line;
    size_t first_point, point_count; /* In `citations`. */
    bool rational;
} pl_free_surface;

/* Zeroed to begin with, but for `set`. */
typedef struct {
    pl_patch_set *set;
    PL_ARRAY(pl_citation) citations; /* Absolute, and without normals. */

    PL_ARRAY(pl_free_surface) surfaces;
    PL_ARRAY(double) breaks;
    PL_ARRAY(pl_obj_weight) weights;
    PL_ARRAY(char) statement;
    char type[24]; /* As the latest cstype spells it. */
    bool rational;
    uint32_t degree_u, degree_v;
    bool in_surface; /* Whether the last of `surfaces` has not come to its `end`. */
} pl_free_form;

/* For each range, in the file's order. */
void pl_free_form_read(pl_free_form *form, const pl_free_form_range *range);

/* Adds the patches to the set. `positions` and `uvs` have an item for each of `citations`, which is
   ignored unless the citation is below `defined`. */
void pl_free_form_finish(pl_free_form *form, const pl_point *positions, const pl_uv *uvs,
                         pl_citation defined);
