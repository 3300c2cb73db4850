#include "scene/tessellation.h"

#include <assert.h>
#include <string.h>

enum {
    MOST_POINTS = PL_MAX_DEGREE + 1,
    LANES = 4,
    MOST_STEPS = PL_MAX_TESSELLATION + 1,
    MOST_GROUPS = (MOST_STEPS + LANES - 1) / LANES,
    /* Control points times vertices. It keeps a chunk of bicubic patches under a megabyte, above
       which a browser maps fresh pages for each buffer. */
    MOST_WORK = 16 * 16'000
};

/* Four numbers at once. Arenas align to 8 bytes. */
typedef float floats __attribute__((vector_size(16), aligned(4)));
typedef int32_t ints __attribute__((vector_size(16), aligned(4)));

/* The Bernstein polynomials of one degree, at each step. */
typedef struct {
    double at_step[MOST_STEPS][MOST_POINTS];
    floats at_group[MOST_GROUPS][MOST_POINTS];
} basis;

/* A weighted point, or a derivative of one. */
typedef struct {
    pl_point xyz;
    double w;
} weighted;

/* The curve that a patch follows at one v, and its derivative by v, as control points along u. */
typedef struct {
    weighted points[MOST_POINTS], by_v[MOST_POINTS];
} section;

typedef struct {
    pl_arena *arena;
    uint32_t level;
    basis *bases[MOST_POINTS]; /* By degree, once needed. */

    /* The patch in hand. Its net is moved to its first point and shrunk to a size of 1, so that
       floats keep the differences between its points. */
    const pl_patch *patch;
    weighted net[MOST_POINTS * MOST_POINTS];
    double size;
} evaluator;

/* `s` is 1 - `t`. Swapping the two reverses the result, bit for bit. */
static void bernstein(uint32_t degree, double s, double t, double *values) {
    double s_powers[MOST_POINTS] = {1}, t_powers[MOST_POINTS] = {1}, binomial = 1;
    for (uint32_t i = 1; i <= degree; i++) {
        s_powers[i] = s_powers[i - 1] * s;
        t_powers[i] = t_powers[i - 1] * t;
    }
    for (uint32_t i = 0; i <= degree; i++) {
        values[i] = binomial * (t_powers[i] * s_powers[degree - i]);
        binomial = binomial * (degree - i) / (i + 1);
    }
}

static const basis *basis_of(evaluator *eval, uint32_t degree) {
    assert(degree < MOST_POINTS);
    if (eval->bases[degree]) return eval->bases[degree];
    basis *made = eval->bases[degree] = PL_NEW_ZEROED(eval->arena, basis, 1);
    double level = eval->level;
    for (uint32_t step = 0; step <= eval->level; step++) {
        bernstein(degree, (level - step) / level, step / level, made->at_step[step]);
        for (uint32_t i = 0; i <= degree; i++)
            made->at_group[step / LANES][i][step % LANES] = (float)made->at_step[step][i];
    }
    return made;
}

static void take_patch(evaluator *eval, const pl_patch *patch) {
    pl_box box = PL_EMPTY_BOX;
    double heaviest = 0;
    for (size_t i = 0; i < pl_patch_point_count(patch); i++) {
        pl_box_include(&box, patch->points[i].position);
        heaviest = PL_MAX(heaviest, patch->points[i].weight);
    }
    eval->patch = patch;
    eval->size = PL_MAX(pl_box_diagonal(box), 1e-100);
    for (size_t i = 0; i < pl_patch_point_count(patch); i++) {
        double w = patch->points[i].weight / heaviest;
        pl_point offset = pl_sub(patch->points[i].position, patch->points[0].position);
        eval->net[i] = (weighted){pl_scale(offset, w / eval->size), w};
    }
}

/* Curves in doubles */

PL_INLINE void accumulate(weighted *sum, weighted term, double factor) {
    *sum = (weighted){pl_step(sum->xyz, term.xyz, factor), sum->w + term.w * factor};
}

PL_INLINE weighted difference(weighted a, weighted b) {
    return (weighted){pl_sub(a.xyz, b.xyz), a.w - b.w};
}

PL_INLINE weighted blend(const weighted *points, size_t stride, uint32_t degree,
                         const double *shares) {
    weighted sum = {};
    for (uint32_t i = 0; i <= degree; i++) accumulate(&sum, points[i * stride], shares[i]);
    return sum;
}

/* The derivative, but for a factor. `shares` are of one degree less. */
PL_INLINE weighted slope(const weighted *points, size_t stride, uint32_t degree,
                         const double *shares) {
    weighted sum = {};
    for (uint32_t i = 0; i < degree; i++)
        accumulate(&sum, difference(points[(i + 1) * stride], points[i * stride]), shares[i]);
    return sum;
}

static void cut_section(const evaluator *eval, const double *shares, const double *slope_shares,
                        section *cut) {
    uint32_t columns = eval->patch->degree_u + 1, degree = eval->patch->degree_v;
    for (uint32_t i = 0; i < columns; i++) {
        cut->points[i] = blend(eval->net + i, columns, degree, shares);
        cut->by_v[i] = slope(eval->net + i, columns, degree, slope_shares);
    }
}

/* Where an edge collapses or the two derivatives are parallel, their cross product is zero and the
   normal is its limit. This takes it from a hair further in, too near for a packed normal to tell.
 */
static uint32_t normal_nearby(const evaluator *eval, uint32_t column, uint32_t row) {
    const pl_patch *patch = eval->patch;
    double u = (double)column / eval->level, v = (double)row / eval->level;
    u += u < 0.5 ? 1e-6 : -1e-6;
    v += v < 0.5 ? 2e-6 : -2e-6;
    double shares[MOST_POINTS] = {}, slope_shares[MOST_POINTS] = {};
    bernstein(patch->degree_v, 1 - v, v, shares);
    bernstein(patch->degree_v - 1, 1 - v, v, slope_shares);
    section cut;
    cut_section(eval, shares, slope_shares, &cut);

    /* Differences come first, so that those of a collapsed row are exactly zero. */
    weighted by_u = {};
    bernstein(patch->degree_u - 1, 1 - u, u, slope_shares);
    for (uint32_t i = 0; i <= patch->degree_v; i++) {
        const weighted *points = eval->net + (size_t)i * (patch->degree_u + 1);
        accumulate(&by_u, slope(points, 1, patch->degree_u, slope_shares), shares[i]);
    }
    bernstein(patch->degree_u, 1 - u, u, shares);
    weighted at = blend(cut.points, 1, patch->degree_u, shares);
    weighted by_v = blend(cut.by_v, 1, patch->degree_u, shares);
    uint32_t normal = pl_normal_pack(pl_cross(pl_step(by_u.xyz, at.xyz, -by_u.w / at.w),
                                              pl_step(by_v.xyz, at.xyz, -by_v.w / at.w)));
    return normal == PL_NO_NORMAL ? pl_normal_pack((pl_point){0, 0, 1}) : normal;
}

/* Rows, four vertices at a time */

typedef struct {
    floats x, y, z, w;
} weighted_lanes;

PL_INLINE floats narrow(weighted point) {
    return (floats){(float)point.xyz.x, (float)point.xyz.y, (float)point.xyz.z, (float)point.w};
}

PL_INLINE weighted_lanes blend_lanes(const floats *points, uint32_t count, const floats *shares) {
    weighted_lanes sum = {};
    for (uint32_t i = 0; i < count; i++) {
        sum.x += shares[i] * points[i][0];
        sum.y += shares[i] * points[i][1];
        sum.z += shares[i] * points[i][2];
        sum.w += shares[i] * points[i][3];
    }
    return sum;
}

/* The quotient rule, but for a factor. */
PL_INLINE weighted_lanes tangent(weighted_lanes by, weighted_lanes at) {
    return (weighted_lanes){by.x - at.x * by.w, by.y - at.y * by.w, by.z - at.z * by.w};
}

PL_INLINE floats choose(ints mask, floats yes, floats no) {
    return (floats)((mask & (ints)yes) | (~mask & (ints)no));
}

PL_INLINE floats magnitude(floats value) {
    return (floats)((ints)value & INT32_MAX);
}

PL_INLINE floats with_sign_of(floats sign, floats value) {
    return (floats)((ints)magnitude(value) | ((ints)sign & INT32_MIN));
}

PL_INLINE ints quantize(floats value) {
    return __builtin_convertvector(value + 32767.5F, ints);
}

/* As pl_normal_pack, of a × b. Gives PL_NO_NORMAL where floats cannot tell its direction. */
PL_INLINE ints pack_normals(weighted_lanes a, weighted_lanes b) {
    floats x = a.y * b.z - a.z * b.y, y = a.z * b.x - a.x * b.z, z = a.x * b.y - a.y * b.x;
    floats size = magnitude(x) + magnitude(y) + magnitude(z);
    floats a_size = magnitude(a.x) + magnitude(a.y) + magnitude(a.z);
    floats b_size = magnitude(b.x) + magnitude(b.y) + magnitude(b.z);
    ints is_clear = (size > 1e-3F * a_size * b_size) & (a_size > 1e-5F) & (b_size > 1e-5F);
    floats scale = 32767.0F / choose(is_clear, size, (floats){1, 1, 1, 1});
    x = choose(is_clear, x * scale, (floats){});
    y = choose(is_clear, y * scale, (floats){});
    ints folds = z < 0.0F;
    ints low = quantize(choose(folds, with_sign_of(x, 32767.0F - magnitude(y)), x));
    ints high = quantize(choose(folds, with_sign_of(y, 32767.0F - magnitude(x)), y));
    return low | high << 16 | ~is_clear;
}

static void fill_row(evaluator *eval, uint32_t row, pl_chunk chunk, size_t first) {
    const pl_patch *patch = eval->patch;
    uint32_t columns = patch->degree_u + 1;
    const double *shares = basis_of(eval, patch->degree_v)->at_step[row];
    section cut;
    cut_section(eval, shares, basis_of(eval, patch->degree_v - 1)->at_step[row], &cut);
    floats points[MOST_POINTS], by_u[MOST_POINTS], by_v[MOST_POINTS], uvs[MOST_POINTS];
    for (uint32_t i = 0; i < columns; i++) {
        points[i] = narrow(cut.points[i]);
        by_v[i] = narrow(cut.by_v[i]);
        if (i) by_u[i - 1] = narrow(difference(cut.points[i], cut.points[i - 1]));
        double u = 0, v = 0;
        for (uint32_t k = 0; k <= patch->degree_v; k++) {
            u += shares[k] * patch->points[k * columns + i].u;
            v += shares[k] * patch->points[k * columns + i].v;
        }
        uvs[i] = (floats){(float)u, (float)v};
    }

    const basis *along = basis_of(eval, patch->degree_u);
    const basis *slopes = basis_of(eval, patch->degree_u - 1);
    floats place = narrow((weighted){patch->points[0].position, eval->size});
    for (uint32_t column = 0; column <= eval->level; column += LANES) {
        const floats *lanes = along->at_group[column / LANES];
        weighted_lanes at = blend_lanes(points, columns, lanes);
        floats lightness = 1.0F / at.w;
        at = (weighted_lanes){at.x * lightness, at.y * lightness, at.z * lightness};
        ints normals = pack_normals(
            tangent(blend_lanes(by_u, columns - 1, slopes->at_group[column / LANES]), at),
            tangent(blend_lanes(by_v, columns, lanes), at));
        weighted_lanes uv = blend_lanes(uvs, columns, lanes);
        floats x = place[0] + at.x * place[3], y = place[1] + at.y * place[3],
               z = place[2] + at.z * place[3];
#pragma clang loop unroll(full)
        for (uint32_t lane = 0; lane < LANES; lane++) {
            if (column + lane > eval->level) break;
            size_t vertex = first + column + lane;
            chunk.positions[vertex][0] = x[lane];
            chunk.positions[vertex][1] = y[lane];
            chunk.positions[vertex][2] = z[lane];
            chunk.uvs[vertex] = (pl_uv){uv.x[lane], uv.y[lane]};
            chunk.normals[vertex] = (uint32_t)normals[lane];
        }
    }
    for (uint32_t column = 0; column <= eval->level; column++)
        if (chunk.normals[first + column] == PL_NO_NORMAL)
            chunk.normals[first + column] = normal_nearby(eval, column, row);
}

/* Edges */

typedef enum { FIRST_ROW, LAST_ROW, FIRST_COLUMN, LAST_COLUMN, SIDE_COUNT } side;

/* Items along one side of a grid. */
typedef struct {
    size_t first, stride;
    uint32_t last;
} edge;

static edge edge_of(side which, uint32_t last_column, uint32_t last_row) {
    size_t row = last_column + 1;
    if (which <= LAST_ROW) return (edge){which == LAST_ROW ? last_row * row : 0, 1, last_column};
    return (edge){which == LAST_COLUMN ? last_column : 0, row, last_row};
}

static bool is_collapsed(const pl_patch *patch, side which) {
    edge along = edge_of(which, patch->degree_u, patch->degree_v);
    const pl_control *points = patch->points + along.first;
    for (uint32_t i = 1; i <= along.last; i++) {
        pl_point gap = pl_sub(points[i * along.stride].position, points[0].position);
        if (gap.x != 0 || gap.y != 0 || gap.z != 0) return false;
    }
    return true;
}

/* Adds the terms in pairs from both ends, which gives the same bits in either direction. */
static pl_point point_on_edge(const pl_control *points, edge along, const double *shares) {
    assert(along.last < MOST_POINTS);
    weighted sum = {};
    for (uint32_t i = 0; i <= along.last / 2; i++) {
        uint32_t k = along.last - i;
        const pl_control *a = &points[i * along.stride], *b = &points[k * along.stride];
        double a_share = shares[i] * a->weight, b_share = i < k ? shares[k] * b->weight : 0;
        pl_point pair = pl_add(pl_scale(a->position, a_share), pl_scale(b->position, b_share));
        accumulate(&sum, (weighted){pair, a_share + b_share}, 1);
    }
    return pl_scale(sum.xyz, 1 / sum.w);
}

/* Replaces what the rows put there by points that depend on the edge's own control points alone. */
static void fill_edge(evaluator *eval, side which, float (*positions)[3]) {
    const pl_patch *patch = eval->patch;
    edge along = edge_of(which, patch->degree_u, patch->degree_v);
    edge vertices = edge_of(which, eval->level, eval->level);
    const pl_control *points = patch->points + along.first;
    const basis *shares = basis_of(eval, along.last);
    bool is_point = is_collapsed(patch, which);
    for (uint32_t step = 0; step <= eval->level; step++) {
        pl_point point = !step || is_point ? points[0].position
                         : step == eval->level
                             ? points[along.last * along.stride].position
                             : point_on_edge(points, along, shares->at_step[step]);
        /* Adding zero makes -0 into 0. */
        pl_point_store(pl_add(point, (pl_point){}),
                       positions[vertices.first + step * vertices.stride]);
    }
}

/* Chunks */

typedef struct {
    uint16_t *indices;
    uint8_t *joins;
    uint32_t triangle_count;
} cells;

PL_INLINE void add_triangle(cells *out, uint32_t a, uint32_t b, uint32_t c, bool joins) {
    uint32_t triangle = out->triangle_count++;
    uint16_t *indices = out->indices + (size_t)3 * triangle;
    indices[0] = (uint16_t)a;
    indices[1] = (uint16_t)b;
    indices[2] = (uint16_t)c;
    if (joins) out->joins[triangle / 8] |= (uint8_t)(1 << triangle % 8);
}

/* A triangle with a side on a collapsed edge would have no area. */
static cells add_cells(cells out, const pl_patch *patch, uint32_t level, uint32_t first) {
    bool collapsed[SIDE_COUNT];
    for (side which = 0; which < SIDE_COUNT; which++) collapsed[which] = is_collapsed(patch, which);
    for (uint32_t row = 0; row < level; row++) {
        uint32_t lower_end = collapsed[FIRST_ROW] && !row ? 0 : level - collapsed[LAST_COLUMN];
        uint32_t upper_start =
            collapsed[LAST_ROW] && row == level - 1 ? level : collapsed[FIRST_COLUMN];
        for (uint32_t column = 0; column < level; column++) {
            uint32_t corner = first + row * (level + 1) + column, above = corner + level + 1;
            bool has_lower = column < lower_end;
            if (has_lower) add_triangle(&out, corner, corner + 1, above + 1, false);
            if (column >= upper_start) add_triangle(&out, corner, above + 1, above, has_lower);
        }
    }
    return out;
}

static pl_box bounds_of(pl_chunk chunk) {
    floats low = {INFINITY, INFINITY, INFINITY}, high = -low;
    for (uint32_t i = 0; i < chunk.header->vertex_count; i++) {
        floats position = {chunk.positions[i][0], chunk.positions[i][1], chunk.positions[i][2]};
        low = choose(position < low, position, low);
        high = choose(position > high, position, high);
    }
    return (pl_box){pl_add(chunk.header->origin, (pl_point){low[0], low[1], low[2]}),
                    pl_add(chunk.header->origin, (pl_point){high[0], high[1], high[2]})};
}

static const pl_patch *after(const pl_patch *patch) {
    return (const pl_patch *)((const uint8_t *)patch + pl_patch_size(patch));
}

static bool starts_span(const pl_patch *patch, const pl_patch *previous) {
    return !previous || patch->material != previous->material || patch->part != previous->part;
}

/* Sizes a chunk for as many patches as fit, as if no edge were collapsed, and gives their end. */
static const pl_patch *plan(pl_chunk_header *header, const pl_patch *patch, const pl_patch *end,
                            uint32_t level) {
    uint32_t vertices = (level + 1) * (level + 1);
    size_t work = 0;
    for (const pl_patch *previous = nullptr; patch < end; previous = patch, patch = after(patch)) {
        if (header->vertex_count + vertices > PL_CHUNK_MAX_VERTICES || work > MOST_WORK) break;
        work += vertices * pl_patch_point_count(patch);
        header->span_count += starts_span(patch, previous);
        header->vertex_count += vertices;
        header->index_count += 6 * level * level;
    }
    return patch;
}

pl_chunk pl_tessellate(pl_arena *arena, pl_bytes batch, size_t *done, uint32_t level) {
    const uint8_t *patches = batch.data + sizeof(pl_patch_batch);
    const pl_patch *patch = (const pl_patch *)(patches + *done);
    const pl_patch *batch_end = (const pl_patch *)(batch.data + batch.size);
    pl_chunk_header header = {.origin = ((const pl_patch_batch *)batch.data)->origin,
                              .flags = PL_CHUNK_UVS | PL_CHUNK_JOINS};
    const pl_patch *end = plan(&header, patch, batch_end, level);
    *done = end == batch_end ? 0 : (size_t)((const uint8_t *)end - patches);
    pl_chunk chunk = pl_chunk_open(
        memcpy(PL_NEW(arena, uint8_t, pl_chunk_size(&header)), &header, sizeof header));

    evaluator *eval = PL_NEW_ZEROED(arena, evaluator, 1);
    eval->arena = arena;
    eval->level = level;
    cells made = {chunk.indices, memset(chunk.joins, 0, pl_joins_size(header.index_count))};
    uint32_t first = 0, span_count = 0;
    for (const pl_patch *previous = nullptr; patch < end; previous = patch, patch = after(patch)) {
        take_patch(eval, patch);
        for (uint32_t row = 0; row <= level; row++)
            fill_row(eval, row, chunk, first + row * (level + 1));
        for (side which = 0; which < SIDE_COUNT; which++)
            fill_edge(eval, which, chunk.positions + first);

        if (starts_span(patch, previous))
            chunk.spans[span_count++] = (pl_span){.material = patch->material,
                                                  .part = patch->part,
                                                  .primitive = PL_TRIANGLES,
                                                  .mapped = true,
                                                  .first = 3 * made.triangle_count};
        made = add_cells(made, patch, level, first);
        pl_span *span = &chunk.spans[span_count - 1];
        span->count = 3 * made.triangle_count - span->first;
        first += (level + 1) * (level + 1);
    }
    chunk.header->index_count = 3 * made.triangle_count;
    chunk.header->bounds = bounds_of(chunk);
    chunk = pl_chunk_open(chunk.header);
    memmove(chunk.joins, made.joins, pl_joins_size(chunk.header->index_count));
    return chunk;
}
