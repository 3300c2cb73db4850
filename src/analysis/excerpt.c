#include "analysis/excerpt.h"

#include "mesh/colors.h"

enum { UNUSED = 0xFFFF };

pl_excerpt pl_excerpt_open(pl_arena *arena, pl_chunk chunk, const pl_showing *showing,
                           pl_stitches *stitches) {
    size_t count = chunk.header->vertex_count;
    return (pl_excerpt){.colored = chunk.colors,
                        .origin = pl_affine_point(&showing->transform, chunk.header->origin),
                        .vertices = PL_NEW(arena, pl_excerpt_vertex, count),
                        .indices = PL_NEW(arena, uint16_t, chunk.header->index_count),
                        .chunk = chunk,
                        .showing = showing,
                        .stitches = stitches,
                        .shared = stitches ? pl_census_find_shared(arena, &stitches->census, chunk)
                                           : nullptr,
                        .normal_transform = pl_cofactors(&showing->transform),
                        .welds = pl_weld_chunk(arena, chunk),
                        .numbers = pl_arena_filled(arena, count, sizeof(uint16_t), 255),
                        .twins = pl_arena_filled(arena, count, sizeof(uint16_t), 255)};
}

static float placed_error(const pl_site *site, double x, double y, double z) {
    double errors[] = {fabs(x) * site->error[0], fabs(y) * site->error[1],
                       fabs(z) * site->error[2]};
    return (float)PL_MAX(errors[0], PL_MAX(errors[1], errors[2]));
}

static pl_site place(const pl_affine *by, pl_site site) {
    return (pl_site){pl_affine_point(by, site.point),
                     {placed_error(&site, by->x.x, by->y.x, by->z.x),
                      placed_error(&site, by->x.y, by->y.y, by->z.y),
                      placed_error(&site, by->x.z, by->y.z, by->z.z)}};
}

static uint16_t add_vertex(pl_excerpt *excerpt, uint16_t source) {
    const pl_chunk *chunk = &excerpt->chunk;
    bool is_stitched =
        excerpt->shared && excerpt->shared[source] && excerpt->span->primitive == PL_TRIANGLES;
    pl_site site = is_stitched ? pl_stitched_site(excerpt->stitches, *chunk, source)
                               : pl_site_of(*chunk, source);
    uint16_t number = (uint16_t)excerpt->vertex_count++;
    uint16_t *twin = &excerpt->twins[excerpt->welds[source]];
    uint32_t color = chunk->colors ? chunk->colors[source] : PL_WHITE;
    if (*twin == UNUSED || excerpt->vertices[*twin].color != color) *twin = number;
    excerpt->vertices[number] = (pl_excerpt_vertex){
        place(&excerpt->showing->transform, site),
        excerpt->span->mapped ? chunk->uvs[source] : (pl_uv){}, color, source, *twin};
    return number;
}

static bool is_mirrored(const pl_excerpt *excerpt) {
    return pl_determinant(&excerpt->showing->transform) < 0;
}

bool pl_excerpt_next(pl_excerpt *excerpt) {
    const pl_chunk *chunk = &excerpt->chunk;
    const pl_span *span = excerpt->span ? excerpt->span + 1 : chunk->spans;
    const pl_span *end = chunk->spans + chunk->header->span_count;
    while (span < end && !pl_shows(excerpt->showing, span)) span++;
    if (span == end) return false;

    while (excerpt->vertex_count) {
        uint16_t source = excerpt->vertices[--excerpt->vertex_count].source;
        excerpt->numbers[source] = excerpt->twins[excerpt->welds[source]] = UNUSED;
    }
    excerpt->span = span;
    bool reverses = span->primitive == PL_TRIANGLES && is_mirrored(excerpt);
    for (uint32_t i = 0; i < span->count; i++) {
        uint16_t source = chunk->indices[span->first + (reverses ? i + 2 - i % 3 * 2 : i)];
        if (excerpt->numbers[source] == UNUSED)
            excerpt->numbers[source] = add_vertex(excerpt, source);
        excerpt->indices[i] = excerpt->numbers[source];
    }
    return true;
}

pl_point pl_excerpt_normal(const pl_excerpt *excerpt, uint32_t vertex) {
    pl_point normal = pl_normal_unpack(excerpt->chunk.normals[excerpt->vertices[vertex].source]);
    normal = pl_unit(pl_affine_point(&excerpt->normal_transform, normal));
    return is_mirrored(excerpt) ? pl_scale(normal, -1) : normal;
}
