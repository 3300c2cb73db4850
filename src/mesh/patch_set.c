#include "mesh/patch_set.h"

#include "core/chunk.h"
#include "core/sort.h"

#include <string.h>

/* The engine is given a whole batch for each chunk that it makes. */
enum { BATCH_BYTES = 1 << 19 };

pl_patch *pl_patch_scratch(pl_arena *arena) {
    pl_patch largest = {.degree_u = PL_MAX_DEGREE, .degree_v = PL_MAX_DEGREE};
    return pl_arena_filled(arena, 1, pl_patch_size(&largest), 0);
}

bool pl_patch_set_add(pl_patch_set *set, const pl_patch *patch, uint32_t line) {
    set->point_count += pl_patch_point_count(patch);
    if (set->point_count > PL_MAX_CONTROL_POINTS)
        return pl_refuse(set->notes, "too-many-patches", line, nullptr, 0);
    size_t size = pl_patch_size(patch);
    /* NOLINTNEXTLINE(bugprone-sizeof-*, *-pointer-conversion): the items are pointers. */
    *PL_PUSH(set->arena, set->patches) = memcpy(PL_NEW(set->arena, uint8_t, size), patch, size);
    return true;
}

/* Equal points give that very point, so a collapsed edge stays collapsed. */
static pl_control between(pl_control a, pl_control b, double t) {
    double weight = a.weight + (b.weight - a.weight) * t;
    return (pl_control){
        .position = pl_step(a.position, pl_sub(b.position, a.position), t * b.weight / weight),
        .weight = weight,
        .u = a.u + (b.u - a.u) * t,
        .v = a.v + (b.v - a.v) * t};
}

/* De Casteljau's algorithm: keeps the share `t` of the curve that starts at `first`. */
static void keep_start(pl_control *first, ptrdiff_t stride, ptrdiff_t degree, double t) {
    for (ptrdiff_t round = 1; t < 1 && round <= degree; round++)
        for (ptrdiff_t i = degree; i >= round; i--)
            first[i * stride] = between(first[(i - 1) * stride], first[i * stride], t);
}

void pl_patch_narrow(pl_patch *patch, bool along_v, double low, double high) {
    ptrdiff_t row = (ptrdiff_t)patch->degree_u + 1, stride = along_v ? row : 1;
    ptrdiff_t degree = (ptrdiff_t)(along_v ? patch->degree_v : patch->degree_u);
    ptrdiff_t curves = along_v ? row : (ptrdiff_t)patch->degree_v + 1;
    for (ptrdiff_t i = 0; i < curves; i++) {
        pl_control *first = patch->points + i * (along_v ? 1 : row);
        keep_start(first, stride, degree, high);
        keep_start(first + degree * stride, -stride, degree, 1 - low / high);
    }
}

void pl_patch_set_pack(const pl_patch_set *set, void (*take)(pl_bytes batch)) {
    size_t count = set->patches.count;
    if (!count) return;
    pl_box bounds = PL_EMPTY_BOX;
    uint32_t *materials = PL_NEW(set->arena, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        const pl_patch *patch = set->patches.items[i];
        materials[i] = patch->material;
        for (size_t k = 0; k < pl_patch_point_count(patch); k++)
            pl_box_include(&bounds, patch->points[k].position);
    }
    /* Neighbours of one material are one draw call. */
    const uint32_t *order = pl_sort_order(set->arena, materials, count);

    pl_patch_batch header = {pl_chunk_origin(bounds)};
    uint8_t *batch = memcpy(PL_NEW(set->arena, uint8_t, BATCH_BYTES), &header, sizeof header);
    size_t size = sizeof header;
    for (size_t i = 0; i < count; i++) {
        const pl_patch *patch = set->patches.items[order[i]];
        if (size + pl_patch_size(patch) > BATCH_BYTES) {
            take((pl_bytes){batch, size});
            size = sizeof header;
        }
        pl_patch *copy = memcpy(batch + size, patch, pl_patch_size(patch));
        for (size_t k = 0; k < pl_patch_point_count(copy); k++)
            copy->points[k].position = pl_sub(copy->points[k].position, header.origin);
        size += pl_patch_size(patch);
    }
    take((pl_bytes){batch, size});
}
