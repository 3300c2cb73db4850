#include "formats/writers.h"

#include "core/srgb.h"
#include "mesh/colors.h"

PL_INLINE uint32_t level_of(uint32_t color, int channel) {
    return color >> 8 * channel & 255;
}

static const float *light_of_levels() {
    static float lights[256];
    for (int level = 0; !lights[255]; level++)
        lights[level] = (float)pl_srgb_to_linear(level / 255.0);
    return lights;
}

/* As it is drawn: the material's colour times the vertex's, in linear light. */
static uint32_t shown_color(const pl_excerpt *excerpt, uint32_t vertex, pl_tint tint) {
    uint32_t own = excerpt->vertices[vertex].color;
    if (!excerpt->colored) return tint.alone;
    if (tint.under_colors == PL_WHITE) return own;
    const float *lights = light_of_levels();
    uint32_t color = (level_of(own, 3) * level_of(tint.under_colors, 3) + 127) / 255 << 24;
    for (int i = 0; i < 3; i++) {
        double light = lights[level_of(own, i)] * lights[level_of(tint.under_colors, i)];
        color |= (uint32_t)rint(255 * pl_srgb_from_linear(light)) << 8 * i;
    }
    return color;
}

PL_INLINE void put_floats(pl_output *output, pl_point point) {
    PL_PUT(output, float, (float)point.x, (float)point.y, (float)point.z);
}

/* STL */

static uint16_t facet_color(const pl_excerpt *excerpt, const uint16_t *corners, pl_tint tint) {
    uint32_t sums[3] = {}, bits = 1;
    for (int k = 0; k < 3; k++) {
        uint32_t color = shown_color(excerpt, corners[k], tint);
        for (int i = 0; i < 3; i++) sums[i] += level_of(color, i);
    }
    for (int i = 0; i < 3; i++) bits = bits << 5 | (sums[i] * 31 + 382) / 765;
    return (uint16_t)bits;
}

pl_rounding pl_write_stl(pl_output *facets, const pl_excerpt *excerpt, const pl_file_state *file,
                         pl_tint tint) {
    pl_rounding rounding = {};
    if (excerpt->span->primitive != PL_TRIANGLES) return rounding;
    for (const uint16_t *corners = excerpt->indices, *end = corners + excerpt->span->count;
         corners < end; corners += 3) {
        pl_point a = excerpt->vertices[corners[0]].site.point,
                 b = excerpt->vertices[corners[1]].site.point,
                 c = excerpt->vertices[corners[2]].site.point;
        put_floats(facets, pl_unit(pl_cross(pl_sub(b, a), pl_sub(c, a))));
        put_floats(facets, a);
        put_floats(facets, b);
        put_floats(facets, c);
        PL_PUT(facets, uint16_t, file->has_colors ? facet_color(excerpt, corners, tint) : 0);
    }
    for (uint32_t i = 0; i < excerpt->vertex_count; i++) {
        pl_point exact = excerpt->vertices[i].site.point;
        pl_point lost = pl_sub(exact, (pl_point){(float)exact.x, (float)exact.y, (float)exact.z});
        double earlier = pl_length(pl_point_from(excerpt->vertices[i].site.error));
        rounding.shift = PL_MAX(rounding.shift, pl_length(lost));
        rounding.earlier_shift = PL_MAX(rounding.earlier_shift, earlier);
    }
    return rounding;
}

/* PLY */

void pl_write_ply(pl_output *vertices, pl_output *elements, const pl_excerpt *excerpt,
                  pl_file_state *file, pl_tint tint) {
    uint32_t primitive = excerpt->span->primitive;
    for (uint32_t i = 0; i < excerpt->vertex_count; i++) {
        const pl_excerpt_vertex *vertex = &excerpt->vertices[i];
        pl_put(vertices, &vertex->site.point, sizeof(pl_point));
        if (file->has_normals)
            put_floats(vertices,
                       primitive == PL_TRIANGLES ? pl_excerpt_normal(excerpt, i) : (pl_point){});
        if (file->has_uvs) pl_put(vertices, &vertex->uv, sizeof(pl_uv));
        if (file->has_colors) PL_PUT(vertices, uint32_t, shown_color(excerpt, i, tint));
    }
    for (uint32_t at = 0; primitive != PL_POINTS && at < excerpt->span->count; at += primitive) {
        if (primitive == PL_TRIANGLES) PL_PUT(elements, uint8_t, 3);
        for (uint32_t k = 0; k < primitive; k++)
            PL_PUT(elements, uint32_t, file->vertices + excerpt->indices[at + k]);
    }
    file->vertices += excerpt->vertex_count;
}

/* OBJ */

/* About what packing has left of each. */
constexpr double LEVEL_ERROR = 5e-4;
constexpr double NORMAL_ERROR = 3e-5;
constexpr double UV_ERROR = 3e-8;

static void put_obj_position(pl_output *text, const pl_site *site, const uint32_t *color) {
    PL_PUT_TEXT(text, "v");
    pl_put_decimal(text, site->point.x, site->error[0]);
    pl_put_decimal(text, site->point.y, site->error[1]);
    pl_put_decimal(text, site->point.z, site->error[2]);
    for (int i = 0; color && i < 3; i++)
        pl_put_decimal(text, level_of(*color, i) / 255.0, LEVEL_ERROR);
    PL_PUT_TEXT(text, "\n");
}

static void put_obj_uvs(pl_output *text, const pl_excerpt *excerpt) {
    for (uint32_t i = 0; i < excerpt->vertex_count; i++) {
        pl_uv uv = excerpt->vertices[i].uv;
        PL_PUT_TEXT(text, "vt");
        pl_put_decimal(text, uv.u, UV_ERROR * PL_MAX(fabsf(uv.u), 1));
        pl_put_decimal(text, uv.v, UV_ERROR * PL_MAX(fabsf(uv.v), 1));
        PL_PUT_TEXT(text, "\n");
    }
}

static void put_obj_normals(pl_output *text, const pl_excerpt *excerpt) {
    for (uint32_t i = 0; i < excerpt->vertex_count; i++) {
        pl_point normal = pl_excerpt_normal(excerpt, i);
        PL_PUT_TEXT(text, "vn");
        pl_put_decimal(text, normal.x, NORMAL_ERROR);
        pl_put_decimal(text, normal.y, NORMAL_ERROR);
        pl_put_decimal(text, normal.z, NORMAL_ERROR);
        PL_PUT_TEXT(text, "\n");
    }
}

void pl_write_obj(pl_output *text, const pl_excerpt *excerpt, pl_file_state *file, uint32_t fill) {
    const pl_span *span = excerpt->span;
    bool has_normals = span->primitive == PL_TRIANGLES, has_uvs = has_normals && span->mapped;
    /* Twins share a position, so that an editor finds the faces joined across seams and creases. */
    uint32_t *positions = PL_NEW(text->arena, uint32_t, excerpt->vertex_count);
    for (uint32_t i = 0; i < excerpt->vertex_count; i++) {
        const pl_excerpt_vertex *vertex = &excerpt->vertices[i];
        const uint32_t *color = excerpt->colored ? &vertex->color : &fill;
        if (vertex->twin == i)
            put_obj_position(text, &vertex->site, file->has_colors ? color : nullptr);
        positions[i] = vertex->twin == i ? ++file->vertices : positions[vertex->twin];
    }
    if (has_uvs) put_obj_uvs(text, excerpt);
    if (has_normals) put_obj_normals(text, excerpt);

    for (uint32_t at = 0; at < span->count; at += span->primitive) {
        PL_PUT(text, char, " plf"[span->primitive]);
        for (uint32_t k = 0; k < span->primitive; k++) {
            uint32_t vertex = excerpt->indices[at + k];
            PL_PUT_TEXT(text, " ");
            pl_put_whole(text, positions[vertex]);
            if (!has_normals) continue;
            PL_PUT_TEXT(text, "/");
            if (has_uvs) pl_put_whole(text, file->uvs + vertex + 1);
            PL_PUT_TEXT(text, "/");
            pl_put_whole(text, file->normals + vertex + 1);
        }
        PL_PUT_TEXT(text, "\n");
    }
    if (has_uvs) file->uvs += excerpt->vertex_count;
    if (has_normals) file->normals += excerpt->vertex_count;
    pl_arena_free(text->arena, positions);
}

/* GLB */

static void put_linear_color(pl_output *buffer, uint32_t color) {
    const float *lights = light_of_levels();
    for (int i = 0; i < 3; i++)
        PL_PUT(buffer, uint16_t, (uint16_t)rintf(65535 * lights[level_of(color, i)]));
    PL_PUT(buffer, uint16_t, (uint16_t)(257 * level_of(color, 3)));
}

pl_glb_primitive pl_write_glb(pl_output *buffer, const pl_excerpt *excerpt) {
    pl_glb_primitive primitive = {};
    pl_box bounds = PL_EMPTY_BOX;
    for (uint32_t i = 0; i < excerpt->vertex_count; i++) {
        const pl_excerpt_vertex *vertex = &excerpt->vertices[i];
        size_t start = buffer->bytes.count;
        pl_point position = pl_sub(vertex->site.point, excerpt->origin);
        pl_box_include(&bounds, position);
        put_floats(buffer, position);
        if (excerpt->span->primitive == PL_TRIANGLES)
            put_floats(buffer, pl_excerpt_normal(excerpt, i));
        /* glTF's v runs down the image. */
        if (excerpt->span->mapped) PL_PUT(buffer, float, vertex->uv.u, 1 - vertex->uv.v);
        if (excerpt->colored) put_linear_color(buffer, vertex->color);
        primitive.stride = (uint32_t)(buffer->bytes.count - start);
    }
    pl_point_store(bounds.low, primitive.bounds[0]);
    pl_point_store(bounds.high, primitive.bounds[1]);
    pl_put(buffer, excerpt->indices, excerpt->span->count * sizeof(uint16_t));
    if (excerpt->span->count % 2) PL_PUT(buffer, uint16_t, 0);
    return primitive;
}
