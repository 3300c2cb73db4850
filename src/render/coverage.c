#include "render/coverage.h"

#include <float.h>
#include <math.h>
#include <wasm_simd128.h>

/* A rasterizer may round corners to sixteenths of a pixel. */
constexpr float ROUNDING = 0.04F;
/* Beyond this many pixels from the picture, floats are too coarse for the edges' tests. */
constexpr int FARTHEST_CORNER = 8192;
/* Well over the depth buffer's rounding, and the shift that back faces get. */
constexpr float DEPTH_SLACK = 1.002F;

enum { LANES = 4 };

/* Rows have a border, and room for the lanes that pass their end. */
static size_t stride_of(const pl_coverage *coverage) {
    return (size_t)coverage->width + 2 * LANES;
}

static float *cell_at(const pl_coverage *coverage, int x, int y) {
    return coverage->cells + (size_t)(y + 1) * stride_of(coverage) + x + 1;
}

pl_coverage pl_coverage_make(pl_arena *arena, int width, int height) {
    pl_coverage coverage = {width, height};
    coverage.cells = PL_NEW_ZEROED(arena, float, stride_of(&coverage) * ((size_t)height + 2));
    return coverage;
}

/* Positive on the inner side of an edge, for four pixels of a row. */
typedef struct {
    v128_t value, per_step, per_row, doubt;
} edge;

PL_INLINE edge edge_of(const pl_screen_point *from, const pl_screen_point *to, float sign, float x,
                       float y) {
    float per_x = sign * (from->y - to->y), per_y = sign * (to->x - from->x);
    v128_t lanes = wasm_f32x4_mul(wasm_f32x4_splat(per_x), wasm_f32x4_const(0, 1, 2, 3));
    return (edge){
        wasm_f32x4_add(wasm_f32x4_splat(per_x * (x - from->x) + per_y * (y - from->y)), lanes),
        wasm_f32x4_splat(LANES * per_x), wasm_f32x4_splat(per_y),
        wasm_f32x4_splat(-ROUNDING * (fabsf(per_x) + fabsf(per_y)))};
}

/* Gives whether it may cover any pixel. */
PL_INLINE bool scan(pl_coverage *coverage, edge a, edge b, edge c, pl_footprint box, float depth) {
    v128_t touched = wasm_i32x4_splat(0), depths = wasm_f32x4_splat(depth);
    for (int y = box.bottom; y <= box.top; y++) {
        v128_t u = a.value, v = b.value, w = c.value;
        float *cell = cell_at(coverage, box.left, y), *last = cell + (box.right - box.left);
        for (; cell <= last; cell += LANES) {
            v128_t near = wasm_v128_and(wasm_f32x4_ge(u, a.doubt), wasm_f32x4_ge(v, b.doubt));
            touched = wasm_v128_or(touched, wasm_v128_and(near, wasm_f32x4_ge(w, c.doubt)));
            v128_t outside = wasm_i32x4_shr(wasm_v128_or(wasm_v128_or(u, v), w), 31);
            wasm_v128_store(
                cell, wasm_f32x4_pmax(wasm_v128_load(cell), wasm_v128_andnot(depths, outside)));
            u = wasm_f32x4_add(u, a.per_step);
            v = wasm_f32x4_add(v, b.per_step);
            w = wasm_f32x4_add(w, c.per_step);
        }
        a.value = wasm_f32x4_add(a.value, a.per_row);
        b.value = wasm_f32x4_add(b.value, b.per_row);
        c.value = wasm_f32x4_add(c.value, c.per_row);
    }
    return wasm_v128_any_true(touched);
}

PL_INLINE v128_t load(const pl_screen_point *point) {
    return wasm_f32x4_make(point->x, point->y, point->nearness, 0);
}

pl_cover pl_coverage_add(pl_coverage *coverage, const pl_screen_point *a, const pl_screen_point *b,
                         const pl_screen_point *c, pl_cover_rules rules, pl_footprint *footprint) {
    v128_t low = wasm_f32x4_pmin(wasm_f32x4_pmin(load(a), load(b)), load(c)),
           high = wasm_f32x4_pmax(wasm_f32x4_pmax(load(a), load(b)), load(c));
    float farthest = wasm_f32x4_extract_lane(low, 2);
    if (!(farthest > 0)) return PL_COVERS_UNKNOWN;

    v128_t rounding = wasm_f32x4_splat(ROUNDING),
           limit = wasm_f32x4_make((float)coverage->width - 1, (float)coverage->height - 1, 0, 0);
    v128_t from =
               wasm_f32x4_pmax(wasm_f32x4_ceil(wasm_f32x4_sub(low, rounding)), wasm_f32x4_splat(0)),
           to = wasm_f32x4_pmin(wasm_f32x4_floor(wasm_f32x4_add(high, rounding)), limit);
    if (wasm_i32x4_bitmask(wasm_f32x4_gt(from, to)) & 3) return PL_COVERS_NOTHING;

    float left = wasm_f32x4_extract_lane(from, 0), bottom = wasm_f32x4_extract_lane(from, 1),
          right = wasm_f32x4_extract_lane(to, 0), top = wasm_f32x4_extract_lane(to, 1);
    float area = (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
    float pixels = (right - left + 1) * (top - bottom + 1);
    v128_t extent = wasm_f32x4_sub(high, low);
    float girth = wasm_f32x4_extract_lane(extent, 0) + wasm_f32x4_extract_lane(extent, 1);
    bool is_sliver = pixels > 64 + 8 * fabsf(area);
    if (is_sliver || !(girth < FARTHEST_CORNER)) return PL_COVERS_UNKNOWN;
    /* Rounding may turn a thin face over. */
    if (area * rules.hidden_side > 4 * ROUNDING * girth) return PL_COVERS_NOTHING;

    *footprint = (pl_footprint){(uint16_t)left, (uint16_t)bottom, (uint16_t)right, (uint16_t)top,
                                wasm_f32x4_extract_lane(high, 2)};
    coverage->effort += (size_t)pixels;
    float sign = copysignf(1, area);
    bool occludes = rules.occludes && area != 0 && area * rules.hidden_side <= 0;
    return scan(coverage, edge_of(a, b, sign, left, bottom), edge_of(b, c, sign, left, bottom),
                edge_of(c, a, sign, left, bottom), *footprint, occludes ? farthest : 0)
               ? PL_COVERS_PIXELS
               : PL_COVERS_NOTHING;
}

/* The real rasterizer may give a pixel at an outline to the other side, so each takes the farthest
   of itself and its neighbours. */
void pl_coverage_finish(pl_coverage *coverage, pl_arena *arena) {
    pl_coverage shrunk = pl_coverage_make(arena, coverage->width, coverage->height);
    size_t stride = stride_of(coverage);
    for (int y = 0; y < coverage->height; y++) {
        for (int x = 0; x < coverage->width; x += LANES) {
            const float *cell = cell_at(coverage, x, y);
            v128_t across = wasm_f32x4_pmin(wasm_v128_load(cell - 1), wasm_v128_load(cell + 1)),
                   along = wasm_f32x4_pmin(wasm_v128_load(cell - stride),
                                           wasm_v128_load(cell + stride));
            wasm_v128_store(cell_at(&shrunk, x, y),
                            wasm_f32x4_pmin(wasm_v128_load(cell), wasm_f32x4_pmin(across, along)));
        }
    }
    pl_arena_free(arena, coverage->cells);
    coverage->cells = shrunk.cells;
}

/* Whether the surface is nearer than that all over the box. */
PL_INLINE bool is_nearer(const pl_coverage *coverage, pl_footprint box, float nearness) {
    for (int y = box.bottom; y <= box.top; y++) {
        const float *row = cell_at(coverage, 0, y);
        for (int x = box.left; x <= box.right; x++)
            if (row[x] <= nearness) return false;
    }
    return true;
}

bool pl_coverage_hides(const pl_coverage *coverage, pl_footprint footprint) {
    return is_nearer(coverage, footprint, footprint.nearness * DEPTH_SLACK);
}

/* The picture's pixels within `reach` of a point that is at most that far outside it. */
PL_INLINE pl_footprint square_of(const pl_coverage *coverage, pl_screen_point point, float reach) {
    return (pl_footprint){
        (uint16_t)PL_MAX(ceilf(point.x - reach), 0), (uint16_t)PL_MAX(ceilf(point.y - reach), 0),
        (uint16_t)PL_MIN(floorf(point.x + reach), (float)coverage->width - 1),
        (uint16_t)PL_MIN(floorf(point.y + reach), (float)coverage->height - 1), point.nearness};
}

/* Whether it is at least `margin` inside the outermost pixels' centres. */
PL_INLINE bool is_inside(const pl_coverage *coverage, pl_screen_point point, float margin) {
    return point.x >= margin && point.x <= (float)coverage->width - 1 - margin &&
           point.y >= margin && point.y <= (float)coverage->height - 1 - margin;
}

bool pl_coverage_add_point(pl_coverage *coverage, pl_screen_point point, float size,
                           pl_footprint *footprint) {
    float reach = size / 2 + ROUNDING;
    if (!(point.nearness > 0) || !is_inside(coverage, point, -reach)) return false;
    *footprint = square_of(coverage, point, reach);
    /* Of points at one depth only the first counts, or a flat cloud would keep them all. */
    if (is_nearer(coverage, *footprint, point.nearness * (1 - FLT_EPSILON))) return false;
    /* One whose centre is outside may be clipped whole. */
    if (!is_inside(coverage, point, ROUNDING - 0.5F)) return true;
    pl_footprint sure = square_of(coverage, point, size / 2 - ROUNDING);
    for (int y = sure.bottom; y <= sure.top; y++) {
        float *row = cell_at(coverage, 0, y);
        for (int x = sure.left; x <= sure.right; x++) row[x] = PL_MAX(row[x], point.nearness);
    }
    return true;
}

bool pl_coverage_hides_point(const pl_coverage *coverage, pl_footprint footprint) {
    return is_nearer(coverage, footprint, footprint.nearness);
}
