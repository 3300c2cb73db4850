#include "render/sieve.h"

/* In pixels looked at. */
enum { EFFORT_PER_TRIANGLE = 16, EFFORT_PER_POINT = 48, EFFORT_PER_SLICE = 12000000 };

void pl_sieve_begin(pl_sieve *sieve, pl_renderer *renderer) {
    pl_arena_release(&sieve->arena);
    *sieve = (pl_sieve){};
    const pl_pass *opaque = pl_renderer_pass(renderer, PL_STAGE_OPAQUE);
    bool is_plain = opaque->count && opaque->draw == pl_submit && !renderer->view.cuts.count;
    if (renderer->target == &renderer->aliased && is_plain)
        sieve->coverage =
            pl_coverage_make(&sieve->arena, renderer->target->width, renderer->target->height);
}

/* A point that the near plane cuts off gets no nearness. */
[[gnu::noinline]] static void project(const pl_renderer *renderer, const pl_draw *draw,
                                      pl_chunk chunk, pl_screen_point *points) {
    mat4 model_view, to_clip;
    pl_frustum_model_view(&renderer->list.frustum, &draw->object->transform, chunk.header->origin,
                          model_view, (mat3){{0}});
    glm_mat4_mul((vec4 *)renderer->list.projection, model_view, to_clip);
    float half_width = (float)renderer->target->width / 2,
          half_height = (float)renderer->target->height / 2;
    bool orthographic = renderer->view.camera.orthographic;
    for (uint32_t i = 0; i < chunk.header->vertex_count; i++) {
        const float *at = chunk.positions[i];
        vec4 clip;
        glm_mat4_mulv(to_clip, (vec4){at[0], at[1], at[2], 1}, clip);
        float inverse = 1 / clip[3], nearness = orthographic ? 2 - clip[2] : inverse;
        points[i] = (pl_screen_point){(clip[0] * inverse + 1) * half_width - 0.5F,
                                      (clip[1] * inverse + 1) * half_height - 0.5F,
                                      clip[2] > -0.99F * clip[3] ? nearness : 0};
    }
}

static pl_cover_rules rules_of(const pl_renderer *renderer, const pl_draw *draw) {
    float back = pl_transform_mirrors(&draw->object->transform) ? 1 : -1;
    return (pl_cover_rules){.occludes = !(draw->look.variant & PL_VARIANT_CUT_OUT),
                            .hidden_side = pl_hides_backs(renderer, draw) ? back : 0};
}

[[gnu::noinline]] static void add_triangles(pl_sieve *sieve, const uint16_t *indices, size_t count,
                                            const pl_screen_point *points, pl_cover_rules rules) {
    pl_candidate *next = PL_RESERVE(&sieve->arena, sieve->candidates, count / PL_TRIANGLES);
    for (const uint16_t *at = indices; at < indices + count; at += PL_TRIANGLES) {
        pl_cover cover = pl_coverage_add(&sieve->coverage, &points[at[0]], &points[at[1]],
                                         &points[at[2]], rules, &next->footprint);
        for (int k = 0; k < PL_TRIANGLES; k++) next->indices[k] = at[k];
        next->is_sure = cover == PL_COVERS_UNKNOWN;
        next += cover != PL_COVERS_NOTHING;
    }
    sieve->candidates.count = (size_t)(next - sieve->candidates.items);
    sieve->coverage.effort += count / PL_TRIANGLES * EFFORT_PER_TRIANGLE;
}

[[gnu::noinline]] static void add_points(pl_sieve *sieve, const uint16_t *indices, size_t count,
                                         const pl_screen_point *points, float size) {
    pl_coverage *coverage = &sieve->point_coverage;
    if (!coverage->cells)
        *coverage = pl_coverage_make(&sieve->arena, sieve->coverage.width, sieve->coverage.height);
    pl_candidate *first = PL_RESERVE(&sieve->arena, sieve->candidates, count), *end = first;
    for (const uint16_t *at = indices; at < indices + count; at++) {
        *end = (pl_candidate){.indices = {*at}};
        end += pl_coverage_add_point(coverage, points[*at], size, &end->footprint);
    }
    /* Points that come from far to near are each in front for a moment, and would fill memory. */
    for (const pl_candidate *each = first; each < end; each++)
        if (!pl_coverage_hides_point(coverage, each->footprint))
            sieve->candidates.items[sieve->candidates.count++] = *each;
    sieve->coverage.effort += count * EFFORT_PER_POINT;
}

static bool is_sifted(const pl_draw *draw) {
    /* Sampled points are too sparse to hide one another. */
    if (draw->batch->primitive == PL_POINTS)
        return !draw->piece->preview && !(draw->look.variant & PL_VARIANT_CUT_OUT);
    return draw->batch->primitive == PL_TRIANGLES && !draw->reordered;
}

/* Adds the next draw, and those after it that are of the same piece. */
static void add_piece(pl_sieve *sieve, const pl_renderer *renderer, const pl_pass *pass,
                      const pl_world *world) {
    const pl_draw *first = &pass->draws[sieve->ends.count];
    pl_arena scratch = {};
    pl_chunk chunk = {};
    pl_screen_point *points = nullptr;
    for (const pl_draw *draw = first;
         draw < pass->draws + pass->count && draw->piece == first->piece; draw++) {
        if (is_sifted(draw) && !points) {
            chunk = world->page_in(&scratch, draw->object, draw->piece);
            points = PL_NEW(&scratch, pl_screen_point, chunk.header->vertex_count);
            project(renderer, draw, chunk, points);
        }
        if (is_sifted(draw) && draw->batch->primitive == PL_POINTS)
            add_points(sieve, chunk.indices + draw->first, draw->count, points,
                       pl_view_point_size(&renderer->view));
        else if (is_sifted(draw))
            add_triangles(sieve, chunk.indices + draw->first, draw->count, points,
                          rules_of(renderer, draw));
        *PL_PUSH(&sieve->arena, sieve->ends) = sieve->candidates.count;
    }
    pl_arena_release(&scratch);
}

[[gnu::noinline]] static void list_shown(const pl_sieve *sieve, size_t start, size_t end,
                                         uint32_t corners, pl_draw_list *list) {
    uint16_t *next = PL_RESERVE(&list->arena, list->indices, corners * (end - start));
    for (size_t i = start; i < end; i++) {
        const pl_candidate *each = &sieve->candidates.items[i];
        bool is_hidden =
            corners == PL_POINTS
                ? pl_coverage_hides_point(&sieve->point_coverage, each->footprint)
                : !each->is_sure && pl_coverage_hides(&sieve->coverage, each->footprint);
        for (uint32_t k = 0; k < corners && !is_hidden; k++) *next++ = each->indices[k];
    }
    list->indices.count = (size_t)(next - list->indices.items);
}

static void keep_shown(const pl_sieve *sieve, pl_pass *pass, pl_draw_list *list) {
    pl_draw *kept = PL_NEW(&list->arena, pl_draw, pass->count);
    size_t count = 0;
    for (size_t i = 0; i < pass->count; i++) {
        pl_draw draw = pass->draws[i];
        if (is_sifted(&draw)) {
            draw.first = (uint32_t)list->indices.count;
            list_shown(sieve, i ? sieve->ends.items[i - 1] : 0, sieve->ends.items[i],
                       draw.batch->primitive, list);
            draw.count = (uint32_t)list->indices.count - draw.first;
            draw.reordered = true;
        }
        if (draw.count) kept[count++] = draw;
    }
    pass->draws = kept;
    pass->count = count;
}

bool pl_sieve_continue(pl_sieve *sieve, pl_renderer *renderer, const pl_world *world) {
    if (!sieve->coverage.cells) return true;
    pl_pass *opaque = pl_renderer_pass(renderer, PL_STAGE_OPAQUE);
    for (sieve->coverage.effort = 0; sieve->ends.count < opaque->count;) {
        if (sieve->coverage.effort > EFFORT_PER_SLICE) return false;
        add_piece(sieve, renderer, opaque, world);
    }
    pl_coverage_finish(&sieve->coverage, &sieve->arena);
    keep_shown(sieve, opaque, &renderer->list);
    pl_arena_release(&sieve->arena);
    *sieve = (pl_sieve){};
    return true;
}
