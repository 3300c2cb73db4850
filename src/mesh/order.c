#include "mesh/order.h"

#include "core/sort.h"
#include "mesh/regions.h"

static void sort_elements(pl_mesh *mesh, const uint32_t *keys) {
    uint32_t *order = pl_sort_order(mesh->arena, keys, mesh->element_count);
    pl_element *sorted = PL_NEW(mesh->arena, pl_element, mesh->element_count);
    for (size_t i = 0; i < mesh->element_count; i++) sorted[i] = mesh->elements[order[i]];
    pl_arena_free(mesh->arena, order);
    pl_arena_free(mesh->arena, mesh->elements);
    mesh->elements = sorted;
}

/* Simulates a small first-in, first-out cache on the first corners. Rows of a grid miss on a third
   of them, and a random order on all. */
static bool thrashes_vertex_cache(const pl_mesh *mesh) {
    enum { CACHE_SIZE = 24, SAMPLE = 30000 };
    size_t corners = PL_MIN(mesh->corner_count, SAMPLE);
    if (mesh->element_count < 256 || mesh->vertices.count > mesh->corner_count / 2) return false;
    uint32_t *loaded_at = PL_NEW_ZEROED(mesh->arena, uint32_t, mesh->vertices.count),
             clock = CACHE_SIZE;
    for (size_t i = 0; i < corners; i++)
        if (clock - loaded_at[mesh->corners[i]] >= CACHE_SIZE)
            loaded_at[mesh->corners[i]] = ++clock;
    pl_arena_free(mesh->arena, loaded_at);
    return clock - CACHE_SIZE > corners * 3 / 5;
}

/* Puts two zero bits after each of ten. */
static uint32_t spread_bits(double level) {
    uint32_t bits = (uint32_t)level;
    bits = (bits | bits << 16) & 0x030000FF;
    bits = (bits | bits << 8) & 0x0300F00F;
    bits = (bits | bits << 4) & 0x030C30C3;
    return (bits | bits << 2) & 0x09249249;
}

static void sort_along_morton_curve(pl_mesh *mesh, uint32_t *keys) {
    pl_box box = PL_EMPTY_BOX;
    for (size_t i = 0; i < mesh->element_count; i++)
        pl_box_include(&box, pl_mesh_position(mesh, mesh->elements[i].first));
    double scale = 1023 / (pl_box_diagonal(box) + 1e-100);
    for (size_t i = 0; i < mesh->element_count; i++) {
        pl_point cell =
            pl_scale(pl_sub(pl_mesh_position(mesh, mesh->elements[i].first), box.low), scale);
        keys[i] = spread_bits(cell.x) | spread_bits(cell.y) << 1 | spread_bits(cell.z) << 2;
    }
    sort_elements(mesh, keys);
}

/* Numbers the styles by primitive, material and part; smoothing makes no difference. */
static uint32_t *rank_styles(const pl_mesh *mesh) {
    size_t count = mesh->style_count;
    uint32_t *keys = PL_NEW(mesh->arena, uint32_t, count),
             *ranks = PL_NEW(mesh->arena, uint32_t, count);
    for (size_t i = 0; i < count; i++) keys[i] = mesh->styles[i].part;
    const uint32_t *by_part = pl_sort_order(mesh->arena, keys, count);
    for (size_t i = 0; i < count; i++)
        keys[i] = mesh->styles[by_part[i]].primitive << 30 | mesh->styles[by_part[i]].material;
    const uint32_t *by_look = pl_sort_order(mesh->arena, keys, count);
    for (uint32_t i = 0, rank = 0; i < count; i++) {
        uint32_t style = by_part[by_look[i]];
        rank += i && (keys[by_look[i]] != keys[by_look[i - 1]] ||
                      mesh->styles[style].part != mesh->styles[by_part[by_look[i - 1]]].part);
        ranks[style] = rank;
    }
    return ranks;
}

static void find_regions(const pl_mesh *mesh, const pl_regions *regions, uint32_t *keys) {
    for (size_t i = 0; i < mesh->element_count; i++)
        keys[i] = pl_region_of(regions, mesh, mesh->elements[i]);
}

void pl_order_elements(pl_mesh *mesh) {
    uint32_t *keys = PL_NEW(mesh->arena, uint32_t, mesh->element_count);
    if (thrashes_vertex_cache(mesh)) sort_along_morton_curve(mesh, keys);

    const uint32_t *ranks = rank_styles(mesh);
    bool in_order = true;
    for (size_t i = 0; i < mesh->element_count; i++) {
        keys[i] = (uint32_t)mesh->elements[i].mapped << 31 | ranks[mesh->elements[i].style];
        in_order &= !i || keys[i - 1] <= keys[i];
    }
    if (!in_order) sort_elements(mesh, keys);

    pl_regions regions = pl_find_regions(mesh);
    if (regions.cell_size == 0) return;
    find_regions(mesh, &regions, keys);
    sort_elements(mesh, keys);
    find_regions(mesh, &regions, keys);
    mesh->regions = keys;
}
