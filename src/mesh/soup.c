#include "mesh/soup.h"

#include <string.h>

/* The default material's grey, for the plain facets among coloured ones. */
constexpr uint32_t PLAIN_COLOR = 0xFFB8B8B8U;

float pl_soup_usual_area(pl_soup soup) {
    double exponents = 0, count = 0;
    for (size_t i = 0; i < soup.count; i++) {
        pl_point apex = pl_soup_corner(soup, i, 0);
        double area = pl_length(pl_cross(pl_sub(pl_soup_corner(soup, i, 1), apex),
                                         pl_sub(pl_soup_corner(soup, i, 2), apex)));
        if (!(area > 1e-30 && area < 1e30)) continue;
        exponents += ilogb(area);
        count++;
    }
    return count ? ldexpf(1, (int)(exponents / count)) : 1;
}

pl_box pl_soup_bounds(pl_soup soup) {
    pl_box bounds = PL_EMPTY_BOX;
    for (size_t i = 0; i < soup.count; i++)
        if (pl_is_usable(pl_soup_corner(soup, i, 0)))
            pl_box_include(&bounds, pl_soup_corner(soup, i, 0));
    return bounds;
}

/* Welding */

PL_INLINE uint64_t bits_of(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

/* Its top bits are the good ones. */
PL_INLINE uint64_t hash_place(pl_point place) {
    uint64_t y = bits_of(place.y), z = bits_of(place.z);
    uint64_t mixed = (bits_of(place.x) + (y >> 21 | y << 43)) * 0x9E3779B97F4A7C15U;
    return ((mixed ^ mixed >> 32) + (z >> 32 | z << 32)) * 0xBF58476D1CE4E5B9U;
}

/* By bits, so that a NaN finds itself too. */
PL_INLINE bool is_same_place(pl_point a, pl_point b) {
    return !((bits_of(a.x) ^ bits_of(b.x)) | (bits_of(a.y) ^ bits_of(b.y)) |
             (bits_of(a.z) ^ bits_of(b.z)));
}

pl_welded pl_soup_weld(pl_arena *arena, pl_soup soup) {
    unsigned bits = 4;
    while ((size_t)1 << bits < 4 * soup.count) bits++;
    uint32_t *slots = PL_NEW_NONES(arena, (size_t)1 << bits), last = (1U << bits) - 1, count = 0;
    uint32_t *corners = PL_NEW(arena, uint32_t, 3 * soup.count);
    PL_ARRAY(pl_point) positions = {};
    (void)PL_RESERVE(arena, positions, soup.count * 2 / 3);
    for (size_t i = 0; i < soup.count; i++) {
        positions.count = count;
        (void)PL_RESERVE(arena, positions, 3);
        for (int k = 0; k < 3; k++) {
            pl_point place = pl_add(pl_soup_corner(soup, i, k), (pl_point){}); /* -0 becomes 0. */
            uint32_t slot = (uint32_t)(hash_place(place) >> (64 - bits));
            while (slots[slot] != PL_NONE && !is_same_place(positions.items[slots[slot]], place))
                slot = (slot + 1) & last;
            if (slots[slot] == PL_NONE) {
                positions.items[count] = place;
                slots[slot] = count++;
            }
            corners[3 * i + k] = slots[slot];
        }
    }
    pl_arena_free(arena, slots);
    return (pl_welded){soup, corners, positions.items, count};
}

bool pl_welded_is_scattered(const pl_welded *welded) {
    /* A whole surface has half as many vertices as triangles, and a heap of boxes two thirds. */
    return welded->soup.count >= 500 && welded->position_count > welded->soup.count * 3 / 4;
}

/* Building */

/* Repeats each position for every colour that meets there. Gives null if there is no colour. */
static const pl_raw_color *split_by_color(pl_arena *arena, pl_welded *welded) {
    const pl_coarse_facet *facets = welded->soup.coarse;
    size_t count = welded->soup.count, plain = 0;
    while (facets && plain < count && facets[plain].color == PL_SOUP_NO_COLOR) plain++;
    if (!facets || plain == count) return nullptr;

    pl_point *positions = PL_NEW(arena, pl_point, 3 * count);
    pl_raw_color *colors = PL_NEW(arena, pl_raw_color, 3 * count);
    pl_map vertices = {};
    pl_map_reserve(arena, &vertices, welded->position_count);
    for (size_t i = 0; i < 3 * count; i++) {
        uint32_t color =
            facets[i / 3].color == PL_SOUP_NO_COLOR ? PLAIN_COLOR : facets[i / 3].color;
        uint32_t position = welded->corners[i];
        uint32_t vertex = welded->corners[i] = pl_map_intern(
            arena, &vertices, pl_hash(0, pl_pair(position, color)), (uint32_t)vertices.count);
        positions[vertex] = welded->positions[position];
        colors[vertex] = (pl_raw_color){color, color};
    }
    welded->positions = positions;
    welded->position_count = vertices.count;
    return colors;
}

/* Fills in the runs and styles. */
static void describe_facets(pl_arena *arena, pl_soup soup, pl_build_desc *desc) {
    PL_ARRAY(pl_run) runs = {};
    PL_ARRAY(pl_style) styles = {};
    (void)PL_RESERVE(arena, runs, soup.fine ? soup.count : 1);
    for (size_t i = 0; i < (soup.fine ? soup.count : 1); i++) {
        uint32_t part = soup.fine ? soup.fine[i].part : 0;
        if (!i || part != soup.fine[i - 1].part)
            *PL_PUSH(arena, styles) = (pl_style){
                .primitive = PL_TRIANGLES, .part = part, .smoothing = PL_SMOOTH_BY_ANGLE};
        *PL_PUSH(arena, runs) = (pl_run){.elements = soup.fine ? 1 : (uint32_t)soup.count,
                                         .corners_each = 3,
                                         .style = (uint32_t)styles.count - 1,
                                         .line = soup.fine ? soup.fine[i].line : 0};
    }
    desc->runs = runs.items;
    desc->run_count = runs.count;
    desc->styles = styles.items;
    desc->style_count = styles.count;
}

void pl_welded_build(pl_arena *arena, pl_welded *welded, float usual_area, pl_chunk_output output,
                     pl_notes *notes) {
    if (!welded->soup.count) return;
    const pl_raw_color *colors = split_by_color(arena, welded);
    pl_citation *citations = PL_NEW(arena, pl_citation, welded->position_count);
    for (uint32_t i = 0; i < welded->position_count; i++)
        citations[i] = (pl_citation){i, PL_NONE, PL_NONE};
    pl_build_desc desc = {.corners = welded->corners,
                          .corner_count = 3 * welded->soup.count,
                          .vertex_count = welded->position_count,
                          .citations = citations,
                          .positions = welded->positions,
                          .colors = colors,
                          .defined.position = (uint32_t)welded->position_count,
                          .usual_area = usual_area};
    describe_facets(arena, welded->soup, &desc);
    pl_build(arena, &desc, output, notes);
}

/* Dealing */

static uint32_t cell_of(double at, double low, double high) {
    double cell = (at - low) / (high - low) * PL_SOUP_CELLS;
    return cell > 0 ? (uint32_t)PL_MIN(cell, PL_SOUP_CELLS - 1) : 0;
}

static uint32_t bin_of(pl_point place, pl_box bounds) {
    uint32_t bin = cell_of(place.x, bounds.low.x, bounds.high.x);
    bin = bin * PL_SOUP_CELLS + cell_of(place.y, bounds.low.y, bounds.high.y);
    return bin * PL_SOUP_CELLS + cell_of(place.z, bounds.low.z, bounds.high.z);
}

pl_bytes pl_soup_deal(pl_arena *arena, pl_soup soup, pl_box bounds, uint32_t ends[PL_SOUP_BINS]) {
    pl_bytes facets = pl_soup_bytes(soup);
    uint32_t size = (uint32_t)pl_soup_facet_size(soup);
    uint32_t *bins = PL_NEW(arena, uint32_t, soup.count), *next = ends; /* Sizes, starts, ends. */
    memset(next, 0, PL_SOUP_BINS * sizeof *next);
    for (size_t i = 0; i < soup.count; i++) {
        bins[i] = bin_of(pl_soup_corner(soup, i, 0), bounds);
        next[bins[i]] += size;
    }
    for (uint32_t bin = 0, start = 0; bin < PL_SOUP_BINS; bin++) {
        start += next[bin];
        next[bin] = start - next[bin];
    }
    uint8_t *dealt = PL_NEW(arena, uint8_t, facets.size);
    for (size_t i = 0; i < soup.count; next[bins[i++]] += size)
        memcpy(dealt + next[bins[i]], facets.data + i * size, size);
    return (pl_bytes){dealt, facets.size};
}
