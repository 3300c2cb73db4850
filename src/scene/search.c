#include "scene/search.h"

#include "core/sort.h"

#include <wasm_simd128.h>

enum { SIDES = 4, EFFORT_PER_CHUNK = 2000 };

/* Many times the rounding of a float, as a share of the numbers that are summed. */
constexpr double SLACK = 2e-6;

/* Only what is on the inner side of all four planes is sought. Their normals point outwards. */
typedef struct {
    pl_plane sides[SIDES];
} fence;

/* The same, in a chunk's coordinates, with a side in each lane. */
typedef struct {
    float x[SIDES], y[SIDES], z[SIDES], limit[SIDES];
} chunk_fence;

typedef struct {
    uint32_t object, piece;
    double entry;
} stop;

bool pl_world_lacks(const pl_world *world, pl_point point) {
    for (uint32_t i = 0; i < world->cuts.count; i++)
        if (pl_plane_height(world->cuts.planes[i], point) > world->slack) return true;
    return false;
}

pl_point pl_find_normal(const pl_find *triangle) {
    const pl_point *corners = triangle->corners;
    return pl_unit(pl_cross(pl_sub(corners[1], corners[0]), pl_sub(corners[2], corners[0])));
}

/* Triangles that share an edge compute the same volume for it, so no line slips between them. */
double pl_beam_meets(const pl_world *world, pl_beam beam, const pl_find *triangle) {
    pl_point a = pl_sub(triangle->corners[0], beam.start),
             b = pl_sub(triangle->corners[1], beam.start),
             c = pl_sub(triangle->corners[2], beam.start);
    double u = pl_dot(beam.way, pl_cross(b, c)), v = pl_dot(beam.way, pl_cross(c, a)),
           w = pl_dot(beam.way, pl_cross(a, b));
    bool back = u >= 0 && v >= 0 && w >= 0, front = u <= 0 && v <= 0 && w <= 0;
    if (front == back || (back && world->cull_back_faces)) return INFINITY;
    pl_point normal = pl_cross(pl_sub(b, a), pl_sub(c, a));
    double t = pl_dot(a, normal) / pl_dot(beam.way, normal);
    bool met = t >= 0 && t <= 1 && !pl_world_lacks(world, pl_step(beam.start, beam.way, t));
    return met ? t : INFINITY;
}

static chunk_fence localize(const fence *around, const pl_transform *transform,
                            const pl_chunk_header *header) {
    pl_point origin = pl_transform_point(transform, header->origin);
    double extent = pl_length(pl_sub(pl_box_center(header->bounds), header->origin)) +
                    pl_box_diagonal(header->bounds);
    chunk_fence local;
    for (int i = 0; i < SIDES; i++) {
        pl_plane side = around->sides[i];
        pl_point normal = {pl_dot(side.normal, pl_point_from(transform->linear[0])),
                           pl_dot(side.normal, pl_point_from(transform->linear[1])),
                           pl_dot(side.normal, pl_point_from(transform->linear[2]))};
        local.x[i] = (float)normal.x;
        local.y[i] = (float)normal.y;
        local.z[i] = (float)normal.z;
        local.limit[i] =
            (float)(SLACK * extent * pl_length(normal) - pl_plane_height(side, origin));
    }
    return local;
}

/* The two hot loops are functions of their own because a browser optimizes a function between its
   calls, never during one. */

/* Gives each vertex a bit for each side that it is outside, and returns the bits that all have. */
[[gnu::noinline]] static uint32_t classify(const chunk_fence *local, const float *xyz,
                                           uint32_t count, uint8_t *outside) {
    v128_t x = wasm_v128_load(local->x), y = wasm_v128_load(local->y), z = wasm_v128_load(local->z),
           limit = wasm_v128_load(local->limit);
    uint32_t common = UINT32_MAX;
    for (const uint8_t *end = outside + count; outside < end; xyz += 3) {
        v128_t height = wasm_f32x4_mul(x, wasm_v128_load32_splat(xyz));
        height = wasm_f32x4_add(height, wasm_f32x4_mul(y, wasm_v128_load32_splat(xyz + 1)));
        height = wasm_f32x4_add(height, wasm_f32x4_mul(z, wasm_v128_load32_splat(xyz + 2)));
        uint32_t bits = wasm_i32x4_bitmask(wasm_f32x4_gt(height, limit));
        common &= bits;
        *outside++ = (uint8_t)bits;
    }
    return common;
}

/* The first primitive from `at` on whose corners are not all outside one side. */
[[gnu::noinline]] static const uint16_t *skip_outside(const uint8_t *outside, const uint16_t *at,
                                                      const uint16_t *end, uint32_t corners) {
    uint32_t middle = corners / 2, last = corners - 1;
    while (at < end && outside[at[0]] & outside[at[middle]] & outside[at[last]]) at += corners;
    return at;
}

static void search_chunk(pl_search *search, const fence *around, stop where) {
    const pl_object *object = &search->world->scene->objects.items[where.object];
    pl_arena scratch = {};
    pl_chunk chunk = search->world->page_in(&scratch, object, &object->pieces.items[where.piece]);
    const pl_chunk_header *header = chunk.header;
    search->effort += object->pieces.items[where.piece].primitives + EFFORT_PER_CHUNK;
    chunk_fence local = localize(around, &object->transform, header);
    uint8_t *outside = PL_NEW(&scratch, uint8_t, header->vertex_count);
    bool near = !classify(&local, chunk.positions[0], header->vertex_count, outside);
    bool mirrored = pl_transform_mirrors(&object->transform);
    for (const pl_span *span = chunk.spans; near && span < chunk.spans + header->span_count;
         span++) {
        if (pl_span_is_hidden(&object->states, span)) continue;
        uint32_t corners = span->primitive;
        const pl_surface *surface =
            &object->surfaces.items[pl_object_surface(object, span->material)];
        pl_find find = {.object = where.object,
                        .opacity = surface->material.opacity,
                        .part = span->part,
                        .material = span->material,
                        .primitive = corners};
        const uint16_t *at = chunk.indices + span->first, *end = at + span->count;
        for (; (at = skip_outside(outside, at, end, corners)) < end; at += corners) {
            for (uint32_t k = 0; k < corners; k++)
                find.corners[mirrored ? corners - 1 - k : k] = pl_transform_point(
                    &object->transform,
                    pl_add(header->origin, pl_point_from(chunk.positions[at[k]])));
            search->visit(search, &find);
        }
    }
    pl_arena_release(&scratch);
}

/* Narrows `range` to where a line is between two planes, given as offsets from its start. */
static void clip(double range[2], double low, double high, double way) {
    if (way == 0) {
        if (low > 0 || high < 0) range[1] = -1;
        return;
    }
    range[0] = PL_MAX(range[0], (way > 0 ? low : high) / way);
    range[1] = PL_MIN(range[1], (way > 0 ? high : low) / way);
}

/* The `t` at which the beam enters the box, or infinity. */
static double entry_of(const pl_beam *beam, pl_box box) {
    pl_point low = pl_sub(box.low, beam->start), high = pl_sub(box.high, beam->start);
    double size = pl_box_diagonal(box);
    double farthest = (pl_box_distance(box, beam->start) + size) / pl_length(beam->way);
    double radius = beam->start_radius + SLACK * 10 * size +
                    (beam->end_radius - beam->start_radius) * PL_MIN(farthest, 1);
    double range[2] = {0, 1};
    clip(range, low.x - radius, high.x + radius, beam->way.x);
    clip(range, low.y - radius, high.y + radius, beam->way.y);
    clip(range, low.z - radius, high.z + radius, beam->way.z);
    return range[0] <= range[1] ? range[0] : INFINITY;
}

static bool is_outside(const fence *around, pl_box box) {
    for (const pl_plane *side = around->sides; side < around->sides + SIDES; side++)
        if (pl_plane_height(*side, pl_box_center(box)) >
            pl_box_reach(box, side->normal) + SLACK * 10 * pl_box_diagonal(box))
            return true;
    return false;
}

static bool is_run_outside(const chunk_fence *local, const pl_run *run) {
    const float *normals[] = {local->x, local->y, local->z};
    v128_t least = wasm_f32x4_splat(0);
    for (int axis = 0; axis < 3; axis++) {
        v128_t normal = wasm_v128_load(normals[axis]);
        v128_t low = wasm_f32x4_mul(normal, wasm_f32x4_splat(run->low[axis])),
               high = wasm_f32x4_mul(normal, wasm_f32x4_splat(run->high[axis]));
        least = wasm_f32x4_add(least, wasm_f32x4_pmin(low, high));
    }
    return wasm_v128_any_true(wasm_f32x4_gt(least, wasm_v128_load(local->limit)));
}

/* The `t` before which the piece has nothing that is sought, or infinity. */
static double entry_of_piece(const fence *around, const pl_beam *beam, const pl_object *object,
                             const pl_piece *piece) {
    pl_box box = pl_transform_box(&object->transform, piece->header.bounds);
    double entry = beam ? entry_of(beam, box) : 0;
    if (entry > 1 || is_outside(around, box)) return INFINITY;
    if (!piece->runs->count) return entry;
    chunk_fence local = localize(around, &object->transform, &piece->header);
    entry = INFINITY;
    for (const pl_run *run = piece->runs->items; run < piece->runs->items + piece->runs->count;
         run++) {
        if (is_run_outside(&local, run)) continue;
        if (!beam) return 0;
        box = (pl_box){pl_add(piece->header.origin, pl_point_from(run->low)),
                       pl_add(piece->header.origin, pl_point_from(run->high))};
        entry = fmin(entry, entry_of(beam, pl_transform_box(&object->transform, box)));
    }
    return entry;
}

/* `beam` may be null. */
static uint32_t search_within(pl_search *search, const fence *around, const pl_beam *beam) {
    const pl_scene *scene = search->world->scene;
    pl_arena scratch = {};
    PL_ARRAY(stop) stops = {};
    PL_ARRAY(uint32_t) keys = {};
    for (uint32_t slot = 0; slot < scene->objects.count; slot++) {
        const pl_object *object = &scene->objects.items[slot];
        for (uint32_t i = 0; object->visible && i < object->pieces.count; i++) {
            const pl_piece *piece = &object->pieces.items[i];
            if (piece->preview || piece->level != PL_NONE || !piece->batch_count) continue;
            double entry = entry_of_piece(around, beam, object, piece);
            if (entry > 1) continue;
            *PL_PUSH(&scratch, stops) = (stop){slot, i, entry};
            *PL_PUSH(&scratch, keys) = pl_sort_key((float)entry);
        }
    }
    const uint32_t *order = stops.count ? pl_sort_order(&scratch, keys.items, keys.count) : nullptr;
    uint32_t next = 0;
    for (uint32_t i = search->skipped; i < stops.count && !next; i++) {
        if (stops.items[order[i]].entry > search->reach) continue;
        if (search->most && i >= search->skipped + search->most)
            next = i;
        else
            search_chunk(search, around, stops.items[order[i]]);
    }
    pl_arena_release(&scratch);
    return next;
}

uint32_t pl_search_beam(pl_search *search, pl_beam beam) {
    pl_point ahead = pl_unit(beam.way), outwards = pl_across(ahead);
    double spread = (beam.end_radius - beam.start_radius) / pl_length(beam.way);
    fence around;
    for (int i = 0; i < SIDES; i++) {
        around.sides[i] = (pl_plane){pl_step(beam.start, outwards, beam.start_radius),
                                     pl_unit(pl_step(outwards, ahead, -spread))};
        outwards = pl_cross(ahead, outwards);
    }
    return search_within(search, &around, &beam);
}

uint32_t pl_search_plane(pl_search *search, pl_plane plane) {
    pl_plane reverse = {plane.point, pl_scale(plane.normal, -1)};
    return search_within(search, &(fence){{plane, reverse, plane, reverse}}, nullptr);
}
