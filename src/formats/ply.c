#include "formats/ply.h"

/* About two chunks' worth. */
enum { MOST_DRAFT_CORNERS = 750000 };

/* The first spherical harmonic, 1 / (2 √π). */
constexpr double SPLAT_COLOR_SCALE = 0.28209479177387814;

/* Colours */

PL_INLINE uint32_t to_byte(double level) {
    return level > 0 ? (uint32_t)(int32_t)(PL_MIN(level, 255) + 0.5) : 0;
}

/* A channel is read both ways until the file shows which is meant (see colors.h). Floats run to 1
   or to 255, and wider integers to 255 or to 65,535. */
PL_INLINE pl_raw_color read_color(const pl_ply_cursor *cursor, uint32_t *traits) {
    const uint8_t *types = cursor->element->types + PL_PLY_RED;
    pl_raw_color color = {};
    for (unsigned i = 0; i < 4; i++) {
        double level = cursor->values[PL_PLY_RED + i];
        uint32_t narrow = 255, wide = 255;
        bool is_wide = false;
        if (types[i] >= PL_PLY_FLOAT32) {
            narrow = to_byte(level * 255);
            wide = to_byte(level);
            is_wide = level >= 2;
        } else if (types[i] > PL_PLY_UINT8) {
            narrow = to_byte(level);
            wide = to_byte(level / 257);
            is_wide = level > 255;
        } else if (types[i]) { /* A signed char is a byte that was declared wrongly. */
            narrow = wide = to_byte(level < 0 ? level + 256 : level);
        }
        color.if_fractions |= narrow << 8 * i;
        color.if_bytes |= wide << 8 * i;
        if (is_wide) *traits |= i < 3 ? PL_COLORS_IN_BYTES : PL_ALPHA_IN_BYTES;
    }
    if (color.if_fractions >> 24) *traits |= PL_ALPHA_USED;
    return color;
}

static pl_raw_color read_splat_color(const pl_ply_cursor *cursor) {
    uint32_t color = 255U << 24;
    for (unsigned i = 0; i < 3; i++)
        color |= to_byte(255 * (0.5 + SPLAT_COLOR_SCALE * cursor->values[PL_PLY_SPLAT_RED + i]))
                 << 8 * i;
    return (pl_raw_color){color, color};
}

/* Vertices */

pl_ply_vertices pl_ply_read_vertices(pl_ply_cursor *cursor, size_t most) {
    const pl_ply_element *element = cursor->element;
    pl_arena *arena = cursor->arena;
    most = PL_MIN(most, (size_t)(cursor->rest.end - cursor->rest.at));
    bool is_colored = pl_ply_has(element, PL_PLY_RED, 3);
    pl_ply_vertices out = {.positions = PL_NEW(arena, pl_point, most)};
    if (pl_ply_has(element, PL_PLY_NX, 3)) out.normals = PL_NEW(arena, uint32_t, most);
    if (pl_ply_has(element, PL_PLY_U, 2)) out.uvs = PL_NEW(arena, pl_uv, most);
    if (is_colored || pl_ply_has(element, PL_PLY_SPLAT_RED, 3))
        out.colors = PL_NEW(arena, pl_raw_color, most);

    double *values = cursor->values;
    for (size_t i = 0; i < most; out.count = ++i) {
        values[PL_PLY_X] = values[PL_PLY_Y] = NAN;
        values[PL_PLY_Z] = element->types[PL_PLY_Z] ? NAN : 0;
        if (!pl_ply_next(cursor)) break;
        out.positions[i] = (pl_point){values[PL_PLY_X], values[PL_PLY_Y], values[PL_PLY_Z]};
        if (out.normals)
            out.normals[i] = cursor->is_garbled
                                 ? PL_NO_NORMAL
                                 : pl_normal_pack((pl_point){values[PL_PLY_NX], values[PL_PLY_NY],
                                                             values[PL_PLY_NZ]});
        if (out.uvs) out.uvs[i] = (pl_uv){(float)values[PL_PLY_U], (float)values[PL_PLY_V]};
        if (!out.colors) continue;
        out.colors[i] =
            is_colored ? read_color(cursor, &out.color_traits) : read_splat_color(cursor);
        out.colors_vary |= memcmp(&out.colors[i], &out.colors[0], sizeof *out.colors) != 0;
    }
    return out;
}

void pl_ply_build_cloud(pl_arena *arena, const pl_ply_vertices *vertices, uint32_t first_line,
                        pl_chunk_output output, pl_notes *notes) {
    pl_build_desc desc = {.vertex_count = vertices->count,
                          .positions = vertices->positions,
                          .uvs = vertices->uvs,
                          .normals = vertices->normals,
                          .colors = vertices->colors,
                          .color_traits = vertices->color_traits};
    pl_build_points(arena, desc, first_line, output, notes);
}

/* Faces, strips and edges */

typedef struct {
    pl_ply_cursor *cursor;
    pl_ply_drafting *drafting;
    pl_draft draft;
    PL_ARRAY(pl_citation) corners;
    pl_citation blank; /* With what the whole record carries. */
    uint32_t material;
} drafter;

PL_INLINE pl_citation cite(const drafter *state, size_t item) {
    const pl_ply_cursor *cursor = state->cursor;
    pl_citation corner = state->blank;
    corner.position = PL_MIN(cursor->indices.items[item], PL_CITE_OUT_OF_RANGE);
    if (state->drafting->cargo == PL_PLY_CARRIES_UV &&
        cursor->corner_uvs.count == 2 * cursor->indices.count) {
        memcpy(&corner.uv, &cursor->corner_uvs.items[2 * item], sizeof corner.uv);
        memcpy(&corner.normal, &cursor->corner_uvs.items[2 * item + 1], sizeof corner.normal);
    }
    return corner;
}

static void hand_over(drafter *state) {
    if (state->draft.runs.count) state->drafting->take(&state->draft);
}

PL_INLINE void add_element(drafter *state, const pl_citation *corners, size_t count) {
    pl_draft_add(&state->draft, corners, (uint32_t)count, state->material, state->cursor->line);
    if (state->draft.corners.count < MOST_DRAFT_CORNERS) return;
    hand_over(state);
    pl_draft_clear(&state->draft);
}

PL_INLINE void add_outline(drafter *state, pl_primitive primitive) {
    pl_ply_cursor *cursor = state->cursor;
    size_t count = cursor->indices.count;
    if (count > PL_MAX_CORNERS) {
        pl_refuse(cursor->notes, "too-many-corners", cursor->line, nullptr, 0);
    } else if (count >= primitive) {
        pl_citation *corners = PL_RESERVE(cursor->arena, state->corners, count);
        for (size_t i = 0; i < count; i++) corners[i] = cite(state, i);
        add_element(state, corners, count);
    } else if (!cursor->is_garbled) {
        pl_note_add(cursor->notes, "too-few-corners", cursor->line, nullptr, 0);
    }
}

/* -1 starts a new strip. Triangles that repeat a vertex only join strips, and are no faces. */
static void add_strips(drafter *state) {
    const uint32_t *indices = state->cursor->indices.items;
    for (size_t i = 0, start = 0; i < state->cursor->indices.count; i++) {
        if (indices[i] == PL_NONE) start = i + 1;
        if (i < start + 2 || indices[i] == indices[i - 1] || indices[i] == indices[i - 2] ||
            indices[i - 1] == indices[i - 2])
            continue;
        size_t turn = (i - start) % 2;
        add_element(
            state,
            (pl_citation[]){cite(state, i - 2 + turn), cite(state, i - 1 - turn), cite(state, i)},
            3);
    }
}

static void add_edge(drafter *state) {
    pl_ply_cursor *cursor = state->cursor;
    if (!cursor->element->types[PL_PLY_INDICES] && !cursor->is_garbled) {
        *PL_PUSH(cursor->arena, cursor->indices) = pl_ply_index(cursor->values[PL_PLY_FROM]);
        *PL_PUSH(cursor->arena, cursor->indices) = pl_ply_index(cursor->values[PL_PLY_TO]);
    }
    add_outline(state, PL_LINES);
}

size_t pl_ply_read_elements(pl_ply_cursor *cursor, size_t most, pl_ply_drafting *drafting) {
    drafter state = {.cursor = cursor, .drafting = drafting, .blank = {0, PL_NONE, PL_NONE}};
    pl_draft_open(&state.draft, cursor->arena);
    pl_ply_kind kind = cursor->element->kind;
    uint32_t texture_count = kind == PL_PLY_EDGES ? 0 : drafting->texture_count;
    size_t records = 0;
    for (; records < most && pl_ply_next(cursor); records++) {
        double texture = cursor->values[PL_PLY_TEXTURE];
        state.material = texture >= 0 && texture < texture_count ? (uint32_t)texture + 1 : 0;
        if (drafting->cargo == PL_PLY_CARRIES_COLOR) {
            pl_raw_color color = read_color(cursor, &drafting->color_traits);
            state.blank = (pl_citation){0, color.if_fractions, color.if_bytes};
        }
        if (kind == PL_PLY_FACES)
            add_outline(&state, PL_TRIANGLES);
        else if (kind == PL_PLY_STRIPS)
            add_strips(&state);
        else
            add_edge(&state);
    }
    hand_over(&state);
    return records;
}

void pl_ply_describe(pl_arena *arena, pl_build_desc *desc, pl_citation *citations,
                     pl_primitive primitive, const pl_ply_drafting *drafting) {
    desc->style_count = drafting->texture_count + 1;
    pl_style *styles = PL_NEW(arena, pl_style, desc->style_count);
    for (uint32_t i = 0; i < desc->style_count; i++)
        styles[i] =
            (pl_style){.primitive = primitive, .material = i, .smoothing = PL_SMOOTH_BY_ANGLE};
    desc->styles = styles;

    pl_raw_color *colors = nullptr;
    if (drafting->cargo == PL_PLY_CARRIES_UV) desc->uvs = PL_NEW(arena, pl_uv, desc->vertex_count);
    if (drafting->cargo == PL_PLY_CARRIES_COLOR) {
        desc->colors = colors = PL_NEW(arena, pl_raw_color, desc->vertex_count);
        desc->color_traits = drafting->color_traits;
    }
    bool has_normals = desc->normals && primitive == PL_TRIANGLES;
    for (size_t i = 0; i < desc->vertex_count; i++) {
        pl_citation *cited = &citations[i];
        bool has_uv = desc->uvs;
        if (colors) colors[i] = (pl_raw_color){cited->uv, cited->normal};
        if (drafting->cargo == PL_PLY_CARRIES_UV) {
            memcpy(&desc->uvs[i].u, &cited->uv, sizeof cited->uv);
            memcpy(&desc->uvs[i].v, &cited->normal, sizeof cited->normal);
            has_uv = cited->uv != PL_NONE;
        }
        cited->uv = has_uv ? 0 : PL_NONE;
        cited->normal = has_normals ? 0 : PL_NONE;
    }
    desc->citations = citations;
    desc->defined.uv = desc->defined.normal = 1;
}
