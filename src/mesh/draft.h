/* Faces, lines and points with their shared corners welded, but whose attributes are still only
   cited by index: the values may lie in ranges that other workers read. */
#pragma once

#include "core/chunk.h"
#include "core/map.h"

constexpr int PL_MAX_CORNERS = 4'000'000;

/* A cited index is PL_NONE, or counts from the start of the file if under PL_CITE_RELATIVE_LEAST,
   or else is PL_CITE_RELATIVE plus an offset from the range's first attribute of its kind.
   web/loader/worker/pages.js settles the last kind. */
constexpr uint32_t PL_CITE_OUT_OF_RANGE = 0x7FFFFFFFU;
constexpr uint32_t PL_CITE_RELATIVE_LEAST = 0x80000000U;
constexpr uint32_t PL_CITE_RELATIVE = 0xC0000000U;

typedef struct {
    uint32_t position, uv, normal;
} pl_citation;

/* Elements of one style and corner count, on consecutive lines. */
typedef struct {
    uint32_t elements, corners_each, style, line;
} pl_run;

enum { PL_SMOOTH_BY_ANGLE = 1, PL_SMOOTH_NEVER = 2, PL_SMOOTH_GROUPS = 3 };

/* What a run's style number stands for, once the ranges before it are known. */
typedef struct {
    uint32_t primitive, material, part;
    uint32_t smoothing; /* A PL_SMOOTH_ value, or PL_SMOOTH_GROUPS + the group. */
    uint32_t lines_before;
} pl_style;

typedef struct {
    pl_arena *arena;
    PL_ARRAY(pl_run) runs;
    PL_ARRAY(uint32_t) corners; /* Indices of `vertices`. */
    PL_ARRAY(pl_citation) vertices;
    uint32_t *first_by_position; /* Finds most corners without hashing. */
    pl_map others;
} pl_draft;

void pl_draft_open(pl_draft *draft, pl_arena *arena);
void pl_draft_clear(pl_draft *draft);
void pl_draft_add(pl_draft *draft, const pl_citation *corners, uint32_t count, uint32_t style,
                  uint32_t line);

/* How many attributes of each kind the file must have for the draft's absolute indices. */
pl_citation pl_draft_needs(const pl_draft *draft);

/* Whether any index is relative, and so means nothing outside its range. */
bool pl_draft_has_relative(const pl_draft *draft);

/* `index` as OBJ writes it: from 1, or negative to count back from the `defined` so far. */
static inline uint32_t pl_cite(double index, size_t defined) {
    if (!(fabs(index) < 1e9) || index != trunc(index)) return PL_CITE_OUT_OF_RANGE;
    int32_t whole = (int32_t)index;
    return whole < 0 ? PL_CITE_RELATIVE + (uint32_t)defined + (uint32_t)whole : (uint32_t)whole - 1;
}
