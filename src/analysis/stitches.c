#include "analysis/stitches.h"

void pl_stitches_gather(pl_stitches *stitches, pl_chunk chunk) {
    bool *shared = pl_census_find_shared(&stitches->arena, &stitches->census, chunk);
    for (uint32_t i = 0; i < chunk.header->vertex_count; i++)
        if (shared[i]) pl_welder_add(&stitches->arena, &stitches->welder, chunk, i);
    pl_arena_free(&stitches->arena, shared);
}

/* The coarsest rounding wins, since each of the chunks has a float for that. */
static void coarsen(pl_site *site, const pl_site *other) {
    if (other->error[0] > site->error[0]) site->point.x = other->point.x;
    if (other->error[1] > site->error[1]) site->point.y = other->point.y;
    if (other->error[2] > site->error[2]) site->point.z = other->point.z;
    for (int axis = 0; axis < 3; axis++)
        site->error[axis] = PL_MAX(site->error[axis], other->error[axis]);
}

void pl_stitches_finish(pl_stitches *stitches) {
    uint32_t *firsts = pl_welder_finish(&stitches->arena, &stitches->welder, &stitches->census);
    pl_site *sites = stitches->welder.sites.items;
    for (size_t i = 0; i < stitches->welder.sites.count; i++) coarsen(&sites[firsts[i]], &sites[i]);
    for (size_t i = 0; i < stitches->welder.sites.count; i++) sites[i] = sites[firsts[i]];
    pl_arena_free(&stitches->arena, firsts);
}

pl_site pl_stitched_site(pl_stitches *stitches, pl_chunk chunk, uint32_t vertex) {
    uint32_t number = pl_welder_add(&stitches->arena, &stitches->welder, chunk, vertex);
    return stitches->welder.sites.items[number];
}
