#include "mesh/draft.h"

#include <string.h>

/* Nearby faces cite nearby positions, so a table indexed by the low bits stays in the cache. */
enum { POSITION_SLOTS = 1 << 17 };

void pl_draft_open(pl_draft *draft, pl_arena *arena) {
    *draft = (pl_draft){.arena = arena, .first_by_position = PL_NEW_NONES(arena, POSITION_SLOTS)};
}

void pl_draft_clear(pl_draft *draft) {
    if (draft->vertices.count)
        memset(draft->first_by_position, 255, POSITION_SLOTS * sizeof(uint32_t));
    pl_map_clear(&draft->others);
    draft->runs.count = draft->corners.count = draft->vertices.count = 0;
}

/* Room for one more vertex is reserved. */
PL_INLINE uint32_t weld(pl_draft *draft, pl_citation corner) {
    uint32_t *first = &draft->first_by_position[corner.position % POSITION_SLOTS];
    uint32_t fresh = (uint32_t)draft->vertices.count;
    if (*first == PL_NONE) {
        *first = fresh;
    } else {
        pl_citation known = draft->vertices.items[*first];
        if (!((known.position ^ corner.position) | (known.uv ^ corner.uv) |
              (known.normal ^ corner.normal)))
            return *first;
        uint64_t hash = pl_hash(pl_hash(0, corner.position), pl_pair(corner.uv, corner.normal));
        uint32_t vertex = pl_map_intern(draft->arena, &draft->others, hash, fresh);
        if (vertex != fresh) return vertex;
    }
    draft->vertices.items[draft->vertices.count++] = corner;
    return fresh;
}

void pl_draft_add(pl_draft *draft, const pl_citation *corners, uint32_t count, uint32_t style,
                  uint32_t line) {
    uint32_t *welded = PL_RESERVE(draft->arena, draft->corners, count);
    (void)PL_RESERVE(draft->arena, draft->vertices, count);
    for (uint32_t i = 0; i < count; i++) welded[i] = weld(draft, corners[i]);
    draft->corners.count += count;

    pl_run *run = draft->runs.count ? &draft->runs.items[draft->runs.count - 1] : nullptr;
    if (run && run->corners_each == count && run->style == style &&
        run->line + run->elements == line)
        run->elements++;
    else
        *PL_PUSH(draft->arena, draft->runs) = (pl_run){1, count, style, line};
}

static uint32_t need(uint32_t so_far, uint32_t cited) {
    return cited < PL_CITE_OUT_OF_RANGE ? PL_MAX(so_far, cited + 1) : so_far;
}

pl_citation pl_draft_needs(const pl_draft *draft) {
    pl_citation needs = {};
    for (size_t i = 0; i < draft->vertices.count; i++) {
        pl_citation vertex = draft->vertices.items[i];
        needs = (pl_citation){need(needs.position, vertex.position), need(needs.uv, vertex.uv),
                              need(needs.normal, vertex.normal)};
    }
    return needs;
}

bool pl_draft_has_relative(const pl_draft *draft) {
    const uint32_t *cited = (const uint32_t *)draft->vertices.items;
    bool found = false;
    for (size_t i = 0; i < 3 * draft->vertices.count; i++)
        found |= (cited[i] >= PL_CITE_RELATIVE_LEAST) & (cited[i] != PL_NONE);
    return found;
}
