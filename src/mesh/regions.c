#include "mesh/regions.h"

#include "core/sort.h"

enum { SAMPLES = 64, CELLS = 8, SPANNING = CELLS * CELLS * CELLS };

/* Floats then still place a corner to a few thousandths of a step. */
constexpr double MOST_STEPS_ACROSS = 5e4;

/* How far it is from one corner to the next, among the finer half of the mesh. */
static double usual_step(const pl_mesh *mesh) {
    double steps[SAMPLES];
    uint32_t keys[SAMPLES], count = 0;
    size_t samples = PL_MIN(mesh->element_count, SAMPLES);
    for (size_t i = 0; i < samples; i++) {
        size_t at = i * (mesh->element_count / samples);
        pl_element element = mesh->elements[at];
        uint32_t next = element.count > 1 ? element.first + 1
                                          : mesh->elements[(at + 1) % mesh->element_count].first;
        steps[count] =
            pl_length(pl_sub(pl_mesh_position(mesh, next), pl_mesh_position(mesh, element.first)));
        keys[count] = pl_sort_key((float)steps[count]);
        count += steps[count] > 0;
    }
    return count ? steps[pl_sort_order(mesh->arena, keys, count)[count / 4]] : INFINITY;
}

pl_regions pl_find_regions(const pl_mesh *mesh) {
    if (!mesh->element_count) return (pl_regions){}; /* It may have no positions either. */
    pl_box box = PL_EMPTY_BOX;
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        pl_point position = mesh->positions[mesh->vertices.items[i].source];
        if (pl_is_usable(position)) pl_box_include(&box, position);
    }
    double size = pl_box_diagonal(box);
    if (size <= MOST_STEPS_ACROSS * usual_step(mesh)) return (pl_regions){};
    return (pl_regions){box.low, size / (CELLS - 1)};
}

uint32_t pl_region_of(const pl_regions *regions, const pl_mesh *mesh, pl_element element) {
    pl_point first = pl_mesh_position(mesh, element.first);
    for (uint32_t i = 1; i < element.count; i++)
        if (pl_length(pl_sub(pl_mesh_position(mesh, element.first + i), first)) >
            regions->cell_size)
            return SPANNING;
    pl_point cell = pl_scale(pl_sub(first, regions->origin), 1 / regions->cell_size);
    return ((uint32_t)cell.x * CELLS + (uint32_t)cell.y) * CELLS + (uint32_t)cell.z;
}
