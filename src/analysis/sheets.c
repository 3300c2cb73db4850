#include "analysis/sheets.h"

void pl_remnants_add(pl_remnants *remnants, pl_chunk chunk, const pl_patchwork *work) {
    pl_arena *arena = &remnants->arena;
    uint32_t first_patch = (uint32_t)remnants->patches.count;
    for (size_t i = 0; i < work->patches.count; i++)
        *PL_PUSH(arena, remnants->patches) = work->patches.items[i];
    uint32_t *numbers = PL_NEW_NONES(arena, chunk.header->vertex_count);
    for (size_t i = 0; i < work->unsettled_count; i++) {
        pl_edge_use use = work->unsettled[i];
        uint32_t ends[] = {use.low, use.high};
        for (int k = 0; k < 2; k++)
            if (numbers[ends[k]] == PL_NONE)
                numbers[ends[k]] = pl_welder_add(arena, &remnants->welder, chunk, ends[k]);
        *PL_PUSH(arena, remnants->uses) = pl_edge_use_of(numbers[use.low], numbers[use.high],
                                                         first_patch + use.face, use.runs_down);
    }
    pl_arena_free(arena, numbers);
}

static void weld_uses(pl_remnants *remnants, const pl_census *census) {
    const uint32_t *firsts = pl_welder_finish(&remnants->arena, &remnants->welder, census);
    pl_edge_use *uses = PL_RESERVE(&remnants->arena, remnants->uses, 0) - remnants->uses.count;
    size_t kept = 0;
    for (size_t i = 0; i < remnants->uses.count; i++) {
        pl_edge_use use = uses[i];
        if (firsts[use.low] != firsts[use.high])
            uses[kept++] =
                pl_edge_use_of(firsts[use.low], firsts[use.high], use.face, use.runs_down);
    }
    remnants->uses.count = kept;
    pl_edges_sort(uses, kept, remnants->welder.sites.count);
}

/* The open edges, as a graph. */
typedef struct {
    pl_link *links;
    enum rim_state { OFF_RIM, ON_RIM, CLOSES_LOOP } * states; /* By vertex. */
    uint32_t loops;
} rims;

static void add_to_rims(rims *found, pl_edge_use edge) {
    bool closes = pl_sets_root(found->links, edge.low) == pl_sets_root(found->links, edge.high);
    pl_sets_join(found->links, edge.low, edge.high, false);
    found->loops += closes;
    found->states[edge.low] = PL_MAX(found->states[edge.low], closes ? CLOSES_LOOP : ON_RIM);
}

/* Each loop is a hole, even where two touch. So is a rim without one, as round a fin. */
static uint32_t count_holes(rims *found, size_t vertex_count) {
    for (uint32_t i = 0; i < vertex_count; i++)
        if (found->states[i] == CLOSES_LOOP)
            found->states[pl_sets_root(found->links, i)] = CLOSES_LOOP;
    uint32_t holes = found->loops;
    for (uint32_t i = 0; i < vertex_count; i++)
        holes += found->states[i] == ON_RIM && pl_sets_root(found->links, i) == i;
    return holes;
}

/* Gives the sets of patches that are sheets, and notes the patches that leave theirs open. */
static pl_link *walk_edges(pl_remnants *remnants, bool *open, pl_findings *findings) {
    pl_arena *arena = &remnants->arena;
    const pl_site *sites = remnants->welder.sites.items;
    size_t patch_count = remnants->patches.count, vertex_count = remnants->welder.sites.count;
    pl_link *sheets = pl_sets_make(arena, patch_count), *shells = pl_sets_make(arena, patch_count);
    rims found = {pl_sets_make(arena, vertex_count),
                  PL_NEW_ZEROED(arena, enum rim_state, vertex_count)};
    const pl_edge_use *use = remnants->uses.items, *end = use + remnants->uses.count;
    for (size_t valence; use < end; use += valence) {
        valence = pl_edge_valence(use, end);
        for (size_t i = 1; i < valence; i++) pl_sets_join(shells, use->face, use[i].face, false);
        pl_fault fault = PL_NO_FAULT;
        if (valence == 1) {
            fault = PL_FAULT_HOLE;
            open[use->face] = true;
            findings->open_edges++;
            add_to_rims(&found, *use);
        } else if (valence > 2) {
            fault = PL_FAULT_NON_MANIFOLD;
            findings->faults[fault].count++;
        } else if (!pl_sets_join(sheets, use[0].face, use[1].face, pl_edge_is_disputed(use))) {
            findings->one_sided = open[use->face] = true;
        }
        if (fault != PL_NO_FAULT)
            pl_mark_segment(findings, fault, sites[use->low].point, sites[use->high].point);
    }
    findings->faults[PL_FAULT_HOLE].count = count_holes(&found, vertex_count);
    for (uint32_t i = 0; i < patch_count; i++) findings->shells += pl_sets_root(shells, i) == i;
    return sheets;
}

/* At a non-manifold edge, a sheet is closed only if its own faces there come in pairs. */
static void open_unpaired(pl_remnants *remnants, pl_sheets *sheets) {
    bool *odd = PL_NEW_ZEROED(&remnants->arena, bool, sheets->all.count);
    const pl_edge_use *use = remnants->uses.items, *end = use + remnants->uses.count;
    for (size_t valence; use < end; use += valence) {
        valence = pl_edge_valence(use, end);
        if (valence <= 2) continue;
        for (size_t i = 0; i < valence; i++) odd[sheets->of_patch[use[i].face] >> 1] ^= true;
        for (size_t i = 0; i < valence; i++) {
            uint32_t number = sheets->of_patch[use[i].face] >> 1;
            sheets->all.items[number].open |= odd[number];
            odd[number] = false;
        }
    }
}

pl_sheets pl_join_patches(pl_arena *arena, pl_remnants *remnants, const pl_census *census,
                          pl_findings *findings) {
    size_t count = remnants->patches.count;
    bool *open = PL_NEW_ZEROED(&remnants->arena, bool, count);
    weld_uses(remnants, census);
    pl_link *links = walk_edges(remnants, open, findings);

    pl_sheets sheets = {.of_patch = PL_NEW(arena, pl_link, count)};
    (void)PL_RESERVE(arena, sheets.all, 1);
    for (uint32_t i = 0; i < count; i++) {
        const pl_patch *patch = &remnants->patches.items[i];
        pl_link root = pl_sets_find(links, i);
        if (root >> 1 == i) {
            sheets.of_patch[i] = (uint32_t)sheets.all.count << 1;
            *PL_PUSH(arena, sheets.all) = (pl_sheet){*patch, open[i], {PL_NO_FAULT, PL_NO_FAULT}};
            continue;
        }
        sheets.of_patch[i] = sheets.of_patch[root >> 1] | (root & 1);
        pl_sheet *sheet = &sheets.all.items[sheets.of_patch[i] >> 1];
        pl_patch_join(&sheet->whole, patch, root & 1);
        sheet->open |= open[i];
    }
    open_unpaired(remnants, &sheets);
    pl_arena_release(&remnants->arena);
    *remnants = (pl_remnants){};
    return sheets;
}
