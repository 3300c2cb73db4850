/* Triangles that each spell out their own corners, as STL has them. */
#pragma once

#include "mesh/builder.h"

constexpr int PL_SOUP_NO_COLOR = 0;

typedef struct {
    float corners[3][3];
    uint32_t color; /* Opaque RGBA bytes, or PL_SOUP_NO_COLOR. */
} pl_coarse_facet;

typedef struct {
    pl_point corners[3];
    uint32_t part, line;
} pl_fine_facet;

/* Binary files have coarse facets and text has fine ones; the other array is null. */
typedef struct {
    pl_coarse_facet *coarse;
    pl_fine_facet *fine;
    size_t count;
} pl_soup;

PL_INLINE pl_point pl_soup_corner(pl_soup soup, size_t facet, int corner) {
    return soup.fine ? soup.fine[facet].corners[corner]
                     : pl_point_from(soup.coarse[facet].corners[corner]);
}

static inline size_t pl_soup_facet_size(pl_soup soup) {
    return soup.fine ? sizeof *soup.fine : sizeof *soup.coarse;
}

static inline pl_bytes pl_soup_bytes(pl_soup soup) {
    const void *facets = soup.fine ? (const void *)soup.fine : soup.coarse;
    return (pl_bytes){facets, soup.count * pl_soup_facet_size(soup)};
}

/* Roughly, and doubled; 1 if no facet has any. */
float pl_soup_usual_area(pl_soup soup);

/* Round the usable first corners. */
pl_box pl_soup_bounds(pl_soup soup);

typedef struct {
    pl_soup soup;
    uint32_t *corners; /* Three for each facet: indices of `positions`. */
    pl_point *positions;
    size_t position_count;
} pl_welded;

/* Makes one of the corners that are at exactly one place. The result lives in `arena`. */
pl_welded pl_soup_weld(pl_arena *arena, pl_soup soup);

/* Whether so few facets meet that their neighbours must be elsewhere in the file. */
bool pl_welded_is_scattered(const pl_welded *welded);

/* Changes `welded`. For `usual_area`, see pl_build_desc. */
void pl_welded_build(pl_arena *arena, pl_welded *welded, float usual_area, pl_chunk_output output,
                     pl_notes *notes);

enum { PL_SOUP_CELLS = 16, PL_SOUP_BINS = PL_SOUP_CELLS * PL_SOUP_CELLS * PL_SOUP_CELLS };

/* The facets in the order of the cells of `bounds` that they start in, in `arena`. Fills in where
   each cell's facets end, in bytes. */
pl_bytes pl_soup_deal(pl_arena *arena, pl_soup soup, pl_box bounds, uint32_t ends[PL_SOUP_BINS]);
