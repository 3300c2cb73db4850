#include "analysis/findings.h"

#include <string.h>

/* More would only slow the picture down. */
enum { MOST_SEGMENTS = 100000, MOST_TRIANGLES = 400000 };

pl_findings pl_findings_make(pl_arena *arena, pl_affine transform) {
    pl_findings findings = {.arena = arena, .transform = transform, .bounds = PL_EMPTY_BOX};
    for (int fault = 0; fault < PL_FAULT_COUNT; fault++)
        findings.faults[fault].bounds = PL_EMPTY_BOX;
    return findings;
}

static void drop_every_other(pl_mark_list *list, size_t stride) {
    float *coordinates = list->coordinates.items;
    list->coordinates.count /= 2;
    for (size_t at = stride; at < list->coordinates.count; at += stride)
        memcpy(coordinates + at, coordinates + 2 * at, stride * sizeof *coordinates);
    list->thinnings++;
}

static void mark(pl_findings *findings, pl_fault fault, const pl_point *corners, size_t count) {
    pl_fault_record *record = &findings->faults[fault];
    pl_mark_list *list = count == 2 ? &record->segments : &record->triangles;
    size_t stride = 3 * count, most = count == 2 ? MOST_SEGMENTS : MOST_TRIANGLES;
    if (list->coordinates.count == most * stride) drop_every_other(list, stride);
    float *room = PL_RESERVE(findings->arena, list->coordinates, stride);
    for (size_t i = 0; i < count; i++) {
        pl_point placed = pl_affine_point(&findings->transform, corners[i]);
        if (pl_box_is_empty(record->bounds)) record->origin = placed;
        pl_box_include(&record->bounds, placed);
        pl_point_store(pl_sub(placed, record->origin), room + 3 * i);
    }
    if (list->offered++ % (1U << list->thinnings) == 0) list->coordinates.count += stride;
}

void pl_mark_segment(pl_findings *findings, pl_fault fault, pl_point from, pl_point to) {
    mark(findings, fault, (pl_point[]){from, to}, 2);
}

void pl_mark_triangle(pl_findings *findings, pl_fault fault, const pl_point corners[3]) {
    mark(findings, fault, corners, 3);
}
