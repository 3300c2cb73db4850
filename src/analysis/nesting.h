/* Which closed sheets lie within others, and so which way their faces should point: the wall of a
   cavity faces inwards, and is not inside out. */
#pragma once

#include "analysis/box_tree.h"
#include "analysis/sheets.h"

typedef struct {
    pl_sheet *sheets;
    size_t count;
    struct pl_nest *nests; /* By sheet. */
    pl_box_tree rays;      /* Along +X, from the sheets that may lie within another. */
} pl_nesting;

/* Goes by the sheets' boxes. Borrows `sheets`. */
pl_nesting pl_nesting_make(pl_arena *arena, pl_sheet *sheets, size_t count, pl_findings *findings);

/* Whether all the faces of this sheet must be crossed with the rays. */
bool pl_nesting_may_enclose(const pl_nesting *nesting, uint32_t sheet);

/* `sheet` includes the face's side. */
void pl_nesting_cross(pl_nesting *nesting, pl_link sheet, const pl_point corners[3]);

/* Sets each sheet's `faults`, and counts those, the cavities and the volume. */
void pl_nesting_judge(const pl_nesting *nesting, pl_findings *findings);
