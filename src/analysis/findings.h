/* What an inspection finds, and the marks that show where. */
#pragma once

#include "core/affine.h"

/* web/element/full/inspection/faults.js names them in the same order. */
typedef enum {
    PL_FAULT_HOLE,
    PL_FAULT_NON_MANIFOLD,
    PL_FAULT_FLIPPED,
    PL_FAULT_DEGENERATE,
    PL_FAULT_INSIDE_OUT,
    PL_FAULT_COUNT,
    PL_NO_FAULT = PL_FAULT_COUNT
} pl_fault;

/* Segments or triangles, as packed xyz. Past a limit, it keeps an even sample of them. */
typedef struct {
    PL_ARRAY(float) coordinates;
    uint32_t offered, thinnings;
} pl_mark_list;

/* As placed. */
typedef struct {
    uint32_t count;
    pl_box bounds;
    pl_point origin; /* Of the marks' coordinates. */
    pl_mark_list segments, triangles;
} pl_fault_record;

typedef struct {
    pl_arena *arena;
    pl_affine transform;
    pl_box bounds; /* This and the measures are as placed. */
    double area, volume;
    uint32_t triangles, shells, cavities, open_edges;
    bool one_sided, may_overlap;
    pl_fault_record faults[PL_FAULT_COUNT];
} pl_findings;

pl_findings pl_findings_make(pl_arena *arena, pl_affine transform);

/* These take file coordinates, and count nothing. */
void pl_mark_segment(pl_findings *findings, pl_fault fault, pl_point from, pl_point to);
void pl_mark_triangle(pl_findings *findings, pl_fault fault, const pl_point corners[3]);
