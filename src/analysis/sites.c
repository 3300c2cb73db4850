#include "analysis/sites.h"

#include "analysis/sets.h"

enum { SEEN_ONCE = 1, SEEN_AGAIN = 2, SLOTS_IN_BYTE = 4, SLOTS_FOR_POSITION = 16 };
enum { MOST_CELLS = 8 };

/* A cell is this many rounding errors wide, so that few sites lie on its walls. */
constexpr int CELL_WIDTH = 64;
/* Keeps the search linear where a cell is crowded with detail that floats can barely tell apart. */
constexpr int MOST_NEIGHBOURS = 64;

PL_INLINE uint32_t bits_of(float number) {
    uint32_t bits;
    number += 0.0F; /* Makes -0 into 0. */
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

PL_INLINE double largest_error(const pl_site *site) {
    return PL_MAX(site->error[0], PL_MAX(site->error[1], site->error[2]));
}

uint16_t *pl_weld_chunk(pl_arena *arena, pl_chunk chunk) {
    enum { FREE = 0xFFFF };
    uint32_t count = chunk.header->vertex_count, size = 2;
    while (size < 2 * count) size *= 2;
    uint16_t *firsts = PL_NEW(arena, uint16_t, count);
    uint16_t *table = pl_arena_filled(arena, size, sizeof *table, 255);
    for (uint32_t i = 0; i < count; i++) {
        const float *own = chunk.positions[i];
        uint32_t slot = (uint32_t)pl_hash(pl_pair(bits_of(own[0]), bits_of(own[1])),
                                          bits_of(own[2]) * UINT64_C(0x9E3779B97F4A7C15));
        for (slot &= size - 1; table[slot] != FREE; slot = (slot + 1) & (size - 1)) {
            const float *other = chunk.positions[table[slot]];
            if (own[0] == other[0] && own[1] == other[1] && own[2] == other[2]) break;
        }
        if (table[slot] == FREE) table[slot] = (uint16_t)i;
        firsts[i] = table[slot];
    }
    pl_arena_free(arena, table);
    return firsts;
}

PL_INLINE uint64_t bits_of_double(double number) {
    uint64_t bits;
    number += 0.0; /* Makes -0 into 0. */
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static uint64_t hash_point(pl_point point) {
    return pl_hash(pl_hash(pl_hash(0, bits_of_double(point.x)), bits_of_double(point.y)),
                   bits_of_double(point.z));
}

/* Quicker than hash_point, and good enough where a collision only costs time. */
PL_INLINE uint32_t hash_cell(pl_point cell) {
    uint64_t x = bits_of_double(cell.x), y = bits_of_double(cell.y), z = bits_of_double(cell.z);
    return (uint32_t)pl_hash(x + (y ^ y >> 32) * 0xC2B2AE3D27D4EB4FU,
                             (z ^ z >> 32) * 0x165667B19E3779F9U);
}

/* The walls are offset, since round numbers are where vertices gather. */
PL_INLINE pl_point cell_of(pl_point scaled, double offset) {
    offset += 0.37;
    return (pl_point){floor(scaled.x + offset), floor(scaled.y + offset), floor(scaled.z + offset)};
}

static size_t hash_corners(pl_box cells, uint32_t hashes[MOST_CELLS]) {
    int straddled = (cells.low.x != cells.high.x) | (cells.low.y != cells.high.y) << 1 |
                    (cells.low.z != cells.high.z) << 2;
    size_t count = 0;
    for (int corner = 0; corner <= straddled; corner++)
        if (!(corner & ~straddled)) hashes[count++] = hash_cell(pl_box_corner(cells, corner));
    return count;
}

/* Hashes the cells that the site may be in, and gives their number. */
PL_INLINE size_t find_cells(const pl_site *site, double cell_size, uint32_t hashes[MOST_CELLS]) {
    double scale = 1 / cell_size, margin = PL_MIN(largest_error(site) * scale, 0.5);
    pl_point scaled = pl_scale(site->point, scale);
    pl_box cells = {cell_of(scaled, -margin), cell_of(scaled, margin)};
    pl_point span = pl_sub(cells.high, cells.low);
    if (span.x + span.y + span.z > 0) return hash_corners(cells, hashes);
    hashes[0] = hash_cell(cells.low);
    return 1;
}

pl_census pl_census_make(pl_arena *arena, pl_chunk typical, double position_count) {
    double error = FLT_MIN;
    for (uint32_t i = 0; i < typical.header->vertex_count; i++) {
        pl_site site = pl_site_of(typical, i);
        error = PL_MAX(error, largest_error(&site));
    }
    uint32_t slots = 64;
    while (slots < SLOTS_FOR_POSITION * position_count && slots < 1U << 30) slots *= 2;
    return (pl_census){PL_NEW_ZEROED(arena, uint8_t, slots / SLOTS_IN_BYTE), slots - 1,
                       CELL_WIDTH * error};
}

PL_INLINE bool has_mark(const pl_census *census, uint32_t hash, unsigned mark) {
    return census->slots[(hash & census->mask) / SLOTS_IN_BYTE] >> hash % SLOTS_IN_BYTE * 2 & mark;
}

PL_INLINE void set_mark(pl_census *census, uint32_t hash, unsigned mark) {
    census->slots[(hash & census->mask) / SLOTS_IN_BYTE] |= mark << hash % SLOTS_IN_BYTE * 2;
}

typedef struct {
    uint32_t hash, vertex;
} cell_use;

typedef PL_ARRAY(cell_use) cell_uses;

/* All at once, so that the table is then read in a loop whose cache misses overlap. */
static cell_uses list_cells(pl_arena *arena, pl_chunk chunk, double cell_size) {
    cell_uses uses = {};
    (void)PL_RESERVE(arena, uses, chunk.header->vertex_count * 9 / 8);
    for (uint32_t i = 0; i < chunk.header->vertex_count; i++) {
        pl_site site = pl_site_of(chunk, i);
        uint32_t hashes[MOST_CELLS];
        for (size_t k = find_cells(&site, cell_size, hashes); k--;)
            *PL_PUSH(arena, uses) = (cell_use){hashes[k], i};
    }
    return uses;
}

void pl_census_add(pl_census *census, pl_chunk chunk) {
    pl_arena scratch = {};
    cell_uses uses = list_cells(&scratch, chunk, census->cell_size);
    /* In two rounds, so that the chunk's own repeats do not count. */
    for (const cell_use *use = uses.items; use < uses.items + uses.count; use++)
        set_mark(census, use->hash, has_mark(census, use->hash, SEEN_ONCE) * SEEN_AGAIN);
    for (size_t i = 0; i < uses.count; i++) set_mark(census, uses.items[i].hash, SEEN_ONCE);
    pl_arena_release(&scratch);
}

bool *pl_census_find_shared(pl_arena *arena, const pl_census *census, pl_chunk chunk) {
    bool *shared = PL_NEW_ZEROED(arena, bool, chunk.header->vertex_count);
    cell_uses uses = list_cells(arena, chunk, census->cell_size);
    for (const cell_use *use = uses.items; use < uses.items + uses.count; use++)
        shared[use->vertex] |= has_mark(census, use->hash, SEEN_AGAIN);
    pl_arena_free(arena, uses.items);
    return shared;
}

uint32_t pl_welder_add(pl_arena *arena, pl_welder *welder, pl_chunk chunk, uint32_t vertex) {
    pl_site site = pl_site_of(chunk, vertex);
    pl_point origin = chunk.header->origin, moved = pl_sub(origin, welder->last_origin);
    welder->has_several_origins |= welder->sites.count && pl_dot(moved, moved) > 0;
    welder->last_origin = origin;

    uint32_t fresh = (uint32_t)welder->sites.count;
    uint32_t number = pl_map_intern(arena, &welder->numbers, hash_point(site.point), fresh);
    if (number == fresh) *PL_PUSH(arena, welder->sites) = site;
    float *error = welder->sites.items[number].error;
    for (int axis = 0; axis < 3; axis++) error[axis] = PL_MAX(error[axis], site.error[axis]);
    return number;
}

/* Origins are multiples of powers of two, so the coarser of two roundings is also a rounding of the
   finer. Two floats from one origin are twice that far apart. */
static bool are_one(const pl_site *a, const pl_site *b) {
    pl_point gap = pl_sub(a->point, b->point);
    return fabs(gap.x) <= PL_MAX(a->error[0], b->error[0]) &&
           fabs(gap.y) <= PL_MAX(a->error[1], b->error[1]) &&
           fabs(gap.z) <= PL_MAX(a->error[2], b->error[2]);
}

/* Joins each site whose error is above `least`, and fits the cells, with the finer ones at it. */
static void join_roundings(const pl_welder *welder, pl_link *links, double least,
                           double cell_size) {
    typedef struct {
        uint32_t site, next;
    } entry;
    pl_arena scratch = {};
    const pl_site *sites = welder->sites.items;
    uint32_t size = 1, hashes[MOST_CELLS];
    while (size < welder->sites.count) size *= 2;
    uint32_t *heads = PL_NEW_NONES(&scratch, size);
    PL_ARRAY(entry) entries = {};
    for (uint32_t i = 0; i < welder->sites.count; i++) {
        if (largest_error(&sites[i]) <= least || largest_error(&sites[i]) > cell_size / 2) continue;
        for (size_t k = find_cells(&sites[i], cell_size, hashes); k--;) {
            uint32_t *head = &heads[hashes[k] & (size - 1)];
            *PL_PUSH(&scratch, entries) = (entry){i, *head};
            *head = (uint32_t)entries.count - 1;
        }
    }
    for (uint32_t i = 0; entries.count && i < welder->sites.count; i++) {
        find_cells(&(pl_site){sites[i].point}, cell_size, hashes);
        uint32_t at = heads[hashes[0] & (size - 1)];
        for (int seen = 0; at != PL_NONE && seen < MOST_NEIGHBOURS; seen++) {
            entry other = entries.items[at];
            if (are_one(&sites[i], &sites[other.site])) pl_sets_join(links, i, other.site, false);
            at = other.next;
        }
    }
    pl_arena_release(&scratch);
}

uint32_t *pl_welder_finish(pl_arena *arena, const pl_welder *welder, const pl_census *census) {
    size_t count = welder->sites.count;
    pl_link *links = pl_sets_make(arena, count);
    double coarsest = 0, least = 0, cell_size = census->cell_size;
    for (size_t i = 0; welder->has_several_origins && i < count; i++)
        coarsest = PL_MAX(coarsest, largest_error(&welder->sites.items[i]));
    while (least < coarsest) {
        join_roundings(welder, links, least, cell_size);
        least = cell_size / 2;
        cell_size *= CELL_WIDTH;
    }
    uint32_t *firsts = PL_NEW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) firsts[i] = pl_sets_root(links, i);
    pl_arena_free(arena, links);
    return firsts;
}
