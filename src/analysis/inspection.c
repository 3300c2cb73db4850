#include "analysis/inspection.h"

struct pl_inspection {
    pl_arena arena;
    pl_inspection_pass pass;
    pl_showing showing;
    pl_box bounds; /* Of all chunks, in file coordinates. */
    pl_census census;
    uint32_t *first_patches; /* By chunk, and one more for the end. */
    pl_remnants remnants;
    pl_sheets sheets;
    pl_nesting nesting;
    pl_findings findings;
};

pl_inspection *pl_inspection_create(const pl_inspection_desc *desc) {
    pl_arena first = {};
    pl_inspection *inspection = PL_NEW(&first, pl_inspection, 1);
    *inspection = (pl_inspection){.arena = first, .bounds = PL_EMPTY_BOX};
    pl_arena *arena = &inspection->arena;
    inspection->showing = pl_showing_copy(arena, desc->showing);
    inspection->census = pl_census_make(arena, desc->typical, desc->triangle_count / 2);
    inspection->first_patches = PL_NEW_ZEROED(arena, uint32_t, desc->chunk_count + 1);
    inspection->findings = pl_findings_make(arena, desc->showing.transform);
    return inspection;
}

void pl_inspection_destroy(pl_inspection *inspection) {
    pl_arena_release(&inspection->remnants.arena);
    pl_arena arena = inspection->arena; /* It holds the inspection itself. */
    pl_arena_release(&arena);
}

/* Lines and points count too. */
static void measure_bounds(pl_inspection *inspection, pl_chunk chunk, pl_arena *scratch) {
    const pl_showing *showing = &inspection->showing;
    bool *shown = PL_NEW_ZEROED(scratch, bool, chunk.header->vertex_count);
    for (const pl_span *span = chunk.spans; span < chunk.spans + chunk.header->span_count; span++)
        for (uint32_t i = 0, count = pl_shows(showing, span) ? span->count : 0; i < count; i++)
            shown[chunk.indices[span->first + i]] = true;
    for (uint32_t i = 0; i < chunk.header->vertex_count; i++)
        if (shown[i])
            pl_box_include(&inspection->findings.bounds,
                           pl_affine_point(&showing->transform, pl_site_of(chunk, i).point));
}

static void mark_outline(pl_findings *findings, pl_fault fault, const pl_point corners[3]) {
    for (int i = 0; i < 3; i++) pl_mark_segment(findings, fault, corners[i], corners[(i + 1) % 3]);
}

static void take_patches(pl_inspection *inspection, pl_chunk chunk, const pl_patchwork *work) {
    pl_findings *findings = &inspection->findings;
    findings->area += work->area;
    findings->triangles += (uint32_t)work->faces.count;
    for (size_t i = 0; i < work->faces.count; i++) {
        if (!work->faces.items[i].degenerate) continue;
        pl_point corners[3];
        pl_face_corners(chunk, &work->faces.items[i], corners);
        findings->faults[PL_FAULT_DEGENERATE].count++;
        mark_outline(findings, PL_FAULT_DEGENERATE, corners);
    }
    pl_remnants_add(&inspection->remnants, chunk, work);
}

/* Now that each face's sheet is known. */
static void revisit_faces(pl_inspection *inspection, pl_chunk chunk, const pl_patchwork *work,
                          uint32_t first_patch) {
    for (size_t i = 0; i < work->faces.count; i++) {
        const pl_face *face = &work->faces.items[i];
        if (face->patch == PL_NONE) continue;
        pl_link sheet =
            inspection->sheets.of_patch[first_patch + (face->patch >> 1)] ^ (face->patch & 1);
        pl_point corners[3];
        pl_face_corners(chunk, face, corners);
        if (inspection->pass == PL_PASS_RAYS) {
            if (pl_nesting_may_enclose(&inspection->nesting, sheet >> 1))
                pl_nesting_cross(&inspection->nesting, sheet, corners);
            continue;
        }
        pl_fault fault = inspection->sheets.all.items[sheet >> 1].faults[sheet & 1];
        if (fault != PL_NO_FAULT) pl_mark_triangle(&inspection->findings, fault, corners);
        /* One small face among millions would cover no pixel. */
        if (fault == PL_FAULT_FLIPPED) mark_outline(&inspection->findings, fault, corners);
    }
}

void pl_inspection_feed(pl_inspection *inspection, uint32_t number, pl_chunk chunk) {
    if (inspection->pass == PL_PASS_CENSUS) {
        pl_box_join(&inspection->bounds, chunk.header->bounds);
        pl_census_add(&inspection->census, chunk);
        return;
    }
    pl_arena scratch = {};
    pl_patchwork work = pl_find_patches(&scratch, chunk, &inspection->showing, &inspection->census,
                                        pl_box_center(inspection->bounds));
    if (inspection->pass == PL_PASS_PATCHES) {
        measure_bounds(inspection, chunk, &scratch);
        take_patches(inspection, chunk, &work);
        inspection->first_patches[number + 1] = (uint32_t)inspection->remnants.patches.count;
    } else {
        revisit_faces(inspection, chunk, &work, inspection->first_patches[number]);
    }
    pl_arena_release(&scratch);
}

bool pl_inspection_wants(const pl_inspection *inspection, uint32_t number) {
    if (inspection->pass < PL_PASS_RAYS) return true;
    const uint32_t *first = &inspection->first_patches[number];
    for (uint32_t patch = first[0]; patch < first[1]; patch++) {
        uint32_t sheet = inspection->sheets.of_patch[patch] >> 1;
        const uint8_t *faults = inspection->sheets.all.items[sheet].faults;
        if (inspection->pass == PL_PASS_RAYS ? pl_nesting_may_enclose(&inspection->nesting, sheet)
                                             : faults[0] != faults[1])
            return true;
    }
    return false;
}

void pl_inspection_advance(pl_inspection *inspection) {
    pl_arena *arena = &inspection->arena;
    pl_findings *findings = &inspection->findings;
    if (inspection->pass == PL_PASS_PATCHES) {
        pl_sheets *sheets = &inspection->sheets;
        *sheets = pl_join_patches(arena, &inspection->remnants, &inspection->census, findings);
        inspection->nesting =
            pl_nesting_make(arena, sheets->all.items, sheets->all.count, findings);
    } else if (inspection->pass == PL_PASS_RAYS) {
        pl_nesting_judge(&inspection->nesting, findings);
    }
    inspection->pass++;
}

const pl_findings *pl_inspection_findings(const pl_inspection *inspection) {
    return &inspection->findings;
}
