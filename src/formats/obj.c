#include "formats/obj.h"

#include "formats/words.h"

#include <ctype.h>

typedef enum { POSITION, UV, NORMAL } attribute;

/* Statements that change nothing in a picture of polygons. */
static const char *const IGNORED =
    "vp bmat step scrv sp con mg bevel c_interp d_interp lod maplib usemap shadow_obj trace_obj "
    "ctech stech";

void pl_obj_open(pl_obj *obj) {
    *obj = (pl_obj){.lines.arena = &obj->arena, .style = PL_NONE};
    pl_draft_open(&obj->draft, &obj->arena);
}

void pl_obj_close(pl_obj *obj) {
    pl_arena_release(&obj->arena);
}

void pl_obj_restart(pl_obj *obj) {
    obj->lines.count = obj->element_count = obj->color_traits = 0;
    obj->positions.count = obj->uvs.count = obj->normals.count = obj->colors.count = 0;
    obj->paint.count = obj->paint_runs.count = obj->free_form.count = obj->weights.count = 0;
    obj->styles.count = obj->names.count = obj->material_lines.count = obj->libraries.count = 0;
    obj->notes = (pl_notes){};
    obj->state = (pl_obj_state){};
    obj->style = PL_NONE;
    pl_map_clear(&obj->style_numbers);
    pl_map_clear(&obj->name_numbers);
    pl_draft_clear(&obj->draft);
}

PL_INLINE const char *skip_blanks(const char *at) {
    while (*at == ' ' || *at == '\t') at++;
    return at;
}

/* Attributes */

static void add_color(pl_obj *obj, const double *channels, size_t count) {
    while (obj->colors.count < obj->positions.count - 1)
        *PL_PUSH(&obj->arena, obj->colors) = PL_NO_COLOR;
    *PL_PUSH(&obj->arena, obj->colors) = pl_color_read(channels, count, &obj->color_traits);
}

/* A fourth number alone is the weight of a free-form control point, and moves nothing. */
[[gnu::noinline]] static void add_extras(pl_obj *obj, const double *values, size_t count) {
    if (count >= 3)
        add_color(obj, values, count);
    else if (values[0] != 1)
        *PL_PUSH(&obj->arena, obj->weights) =
            (pl_obj_weight){(uint32_t)obj->positions.count - 1, (float)values[0]};
}

PL_INLINE void add_attribute(pl_obj *obj, attribute kind, const double *values, size_t count) {
    if (kind == UV) {
        *PL_PUSH(&obj->arena, obj->uvs) =
            (pl_uv){(float)values[0], count > 1 ? (float)values[1] : 0};
        return;
    }
    pl_point point = {values[0], values[1], values[2]};
    if (kind == NORMAL) {
        *PL_PUSH(&obj->arena, obj->normals) = pl_normal_pack(point);
        return;
    }
    *PL_PUSH(&obj->arena, obj->positions) = point;
    if (count > 3) add_extras(obj, values + 3, count - 3);
}

/* Gives the line end, or null, having added nothing, unless there are just plain numbers. */
PL_INLINE const char *read_plain_attribute(pl_obj *obj, attribute kind, const char *at) {
    double values[7];
    size_t count = 0;
    do {
        if ((uint8_t)*at <= ' ') {
            at = skip_blanks(at);
            if (pl_is_line_end(*at)) break;
        }
        if (count == PL_COUNT(values)) return nullptr;
        at = pl_scan_number(at, &values[count++]);
        if (!at || (uint8_t)*at > ' ') return nullptr;
        at += *at == ' ';
    } while (*at != '\n');
    if (count < (kind == UV ? 1 : 3)) return nullptr;
    add_attribute(obj, kind, values, count);
    return at;
}

/* An unreadable attribute still takes its number, or every later index would be off by one. */
static void read_attribute(pl_obj *obj, attribute kind, pl_text text, uint32_t line) {
    pl_note quoted = {.detail_size = (uint32_t)PL_MIN(pl_text_size(text), sizeof quoted.detail)};
    memcpy(quoted.detail, text.at, quoted.detail_size);
    size_t usual = kind == UV ? 2 : 3;
    pl_numbers numbers = pl_read_numbers(text, usual);
    if (numbers.ambiguous) {
        pl_refuse(&obj->notes, "ambiguous-commas", line, quoted.detail, quoted.detail_size);
    } else if (numbers.count >= usual || (kind == UV && numbers.count && !numbers.garbled)) {
        add_attribute(obj, kind, numbers.values, numbers.count);
    } else {
        pl_note_add(&obj->notes, "bad-number", line, quoted.detail, quoted.detail_size);
        add_attribute(obj, kind, (double[]){NAN, NAN, NAN}, 3);
    }
}

/* ZBrush's polypaint: eight hexadecimal digits a vertex, for mask, red, green and blue. */
static void read_paint(pl_obj *obj, pl_text text) {
    uint32_t before = (uint32_t)obj->positions.count, value = 0, digits = 0;
    if (!obj->paint_runs.count ||
        obj->paint_runs.items[obj->paint_runs.count - 1].positions_before != before)
        *PL_PUSH(&obj->arena, obj->paint_runs) = (pl_obj_paint){before, 0};
    for (; text.at < text.end && (*text.at == ' ' || isxdigit((uint8_t)*text.at)); text.at++) {
        if (*text.at == ' ') continue;
        value =
            value << 4 | (uint32_t)(*text.at <= '9' ? *text.at - '0' : (*text.at | 32) - 'a' + 10);
        if (++digits % 8) continue;
        uint32_t color = __builtin_bswap32(value << 8 | 255);
        *PL_PUSH(&obj->arena, obj->paint) = (pl_raw_color){color, color};
        obj->paint_runs.items[obj->paint_runs.count - 1].count++;
    }
}

/* Elements */

/* Signed indices, and those that scripts print as 1.0 or 1e0. */
static const char *scan_odd_index(const char *at, size_t defined, uint32_t *cited) {
    bool negative = *at == '-';
    uint32_t digits;
    const char *end = at + negative + pl_scan_digits(at + negative, &digits);
    double index = negative ? -(double)digits : digits;
    if (end == at + negative || (*end != '/' && (uint8_t)*end > ' '))
        end = pl_scan_any_number(at, &index);
    if (end) *cited = pl_cite(index, defined);
    return end;
}

/* Index 0, which exporters write for "none", wraps round to PL_NONE. */
PL_INLINE const char *scan_index(const char *at, size_t defined, uint32_t *cited) {
    uint32_t index;
    unsigned digits = pl_scan_digits(at, &index);
    if (!digits || (at[digits] != '/' && (uint8_t)at[digits] > ' '))
        return scan_odd_index(at, defined, cited);
    *cited = index - 1;
    return at + digits;
}

/* After a slash, where the index may be left out. */
PL_INLINE const char *scan_optional_index(const char *at, size_t defined, uint32_t *cited) {
    return *at == '/' || (uint8_t)*at <= ' ' ? at : scan_index(at, defined, cited);
}

/* Fills obj->corners. Gives the line end, or null if something else is in the way. */
PL_INLINE const char *scan_corners(pl_obj *obj, const char *at) {
    obj->corners.count = 0;
    for (;;) {
        if ((uint8_t)*at <= ' ') {
            at = skip_blanks(at);
            if (pl_is_line_end(*at)) return at;
        }
        pl_citation corner = {PL_NONE, PL_NONE, PL_NONE};
        at = scan_index(at, obj->positions.count, &corner.position);
        if (at && *at == '/') at = scan_optional_index(at + 1, obj->uvs.count, &corner.uv);
        if (at && *at == '/') at = scan_optional_index(at + 1, obj->normals.count, &corner.normal);
        if (at && *at == '/') at++;
        if (!at || (uint8_t)*at > ' ' || obj->corners.count > PL_MAX_CORNERS) return nullptr;
        *PL_PUSH(&obj->arena, obj->corners) = corner;
        if (*at == '\n') return at;
        at += *at == ' ';
    }
}

static void choose_style(pl_obj *obj, pl_primitive primitive) {
    obj->state.primitive = primitive;
    obj->style =
        pl_map_intern(&obj->arena, &obj->style_numbers,
                      pl_hash_bytes(&obj->state, sizeof obj->state), (uint32_t)obj->styles.count);
    if (obj->style < obj->styles.count) return;
    *PL_PUSH(&obj->arena, obj->styles) = obj->state;
    *PL_PUSH(&obj->arena, obj->material_lines) = obj->material_line;
}

PL_INLINE void add_element(pl_obj *obj, pl_primitive primitive, uint32_t line) {
    obj->element_count++;
    if (obj->corners.count < primitive) {
        pl_note_add(&obj->notes, "too-few-corners", line, nullptr, 0);
    } else if (obj->corners.count > PL_MAX_CORNERS) {
        pl_refuse(&obj->notes, "too-many-corners", line, nullptr, 0);
    } else {
        if (obj->style == PL_NONE || obj->state.primitive != primitive)
            choose_style(obj, primitive);
        pl_draft_add(&obj->draft, obj->corners.items, (uint32_t)obj->corners.count, obj->style,
                     line);
    }
}

static void read_element(pl_obj *obj, pl_primitive primitive, pl_text text, uint32_t line) {
    pl_tidy_numbers(&text);
    for (char *at = text.at; at < text.end; at++)
        if (*at == ',') *at = ' ';
    if (scan_corners(obj, text.at) || obj->corners.count > PL_MAX_CORNERS) {
        add_element(obj, primitive, line);
    } else {
        obj->element_count++;
        pl_note_add(&obj->notes, "bad-element", line, text.at, pl_text_size(text));
    }
}

/* State */

static uint32_t add_name(pl_obj *obj, pl_text name) {
    size_t size = PL_MIN(pl_text_size(name), PL_MAX_NAME_BYTES);
    uint32_t fresh = (uint32_t)obj->name_numbers.count + 1;
    uint32_t number =
        pl_map_intern(&obj->arena, &obj->name_numbers, pl_hash_bytes(name.at, size), fresh);
    if (number == fresh) {
        memcpy(PL_RESERVE(&obj->arena, obj->names, size + 1), name.at, size);
        obj->names.count += size;
        *PL_PUSH(&obj->arena, obj->names) = '\n';
    }
    return number;
}

static uint32_t read_smoothing(pl_text text) {
    pl_tidy_numbers(&text);
    pl_text word = pl_take_word(&text);
    double group = 1;
    if (word.at == word.end || pl_text_is_among(word, "off null")) return PL_SMOOTH_NEVER;
    pl_scan_number(word.at, &group);
    if (group == 0) return PL_SMOOTH_NEVER;
    /* 3ds Max writes bit masks, up to 2^31. */
    return PL_SMOOTH_GROUPS + (group > 0 && group < 4e9 ? (uint32_t)group : 0);
}

static bool read_state(pl_obj *obj, pl_text keyword, pl_text text, uint32_t line) {
    if (pl_text_is(keyword, "usemtl")) {
        obj->state.material = add_name(obj, text);
        obj->material_line = line;
    } else if (pl_text_is(keyword, "g")) {
        obj->state.group = add_name(obj, text);
    } else if (pl_text_is(keyword, "o")) {
        obj->state.object = add_name(obj, text);
        obj->state.group = add_name(obj, (pl_text){text.end, text.end});
    } else if (pl_text_is(keyword, "s")) {
        obj->state.smoothing = read_smoothing(text);
    } else {
        return false;
    }
    obj->style = PL_NONE;
    return true;
}

/* Statements */

[[gnu::noinline]] static void set_aside(pl_obj *obj, pl_text statement, uint32_t line) {
    pl_obj_aside aside = {(uint32_t)pl_text_size(statement), line, obj->style,
                          (uint32_t)obj->positions.count, (uint32_t)obj->uvs.count};
    uint8_t *room = PL_RESERVE(&obj->arena, obj->free_form, sizeof aside + aside.size);
    memcpy(room, &aside, sizeof aside);
    memcpy(room + sizeof aside, statement.at, aside.size);
    obj->free_form.count += sizeof aside + aside.size;
}

static void read_statement(pl_obj *obj, pl_text statement, uint32_t line) {
    pl_text text = statement;
    if (text.at == text.end) return;
    if (*text.at == '#') {
        if (pl_text_is(pl_take_word(&text), "#MRGB")) read_paint(obj, text);
        return;
    }
    pl_text keyword = pl_take_keyword(&text);
    if (read_state(obj, keyword, text, line)) return;
    if (pl_text_is(keyword, "v")) {
        read_attribute(obj, POSITION, text, line);
    } else if (pl_text_is(keyword, "vt")) {
        read_attribute(obj, UV, text, line);
    } else if (pl_text_is(keyword, "vn")) {
        read_attribute(obj, NORMAL, text, line);
    } else if (pl_text_is_among(keyword, "f fo")) {
        read_element(obj, PL_TRIANGLES, text, line);
    } else if (pl_text_is(keyword, "l")) {
        read_element(obj, PL_LINES, text, line);
    } else if (pl_text_is(keyword, "p")) {
        read_element(obj, PL_POINTS, text, line);
    } else if (pl_text_is(keyword, "mtllib")) {
        *PL_PUSH(&obj->arena, obj->libraries) = (pl_obj_mention){add_name(obj, text), line};
    } else if (pl_text_is_among(keyword, "surf curv curv2")) {
        obj->element_count++;
        choose_style(obj, PL_TRIANGLES);
        set_aside(obj, statement, line);
    } else if (pl_text_is_among(keyword, "cstype deg parm trim hole end")) {
        set_aside(obj, statement, line);
    } else if (!pl_text_is_among(keyword, IGNORED)) {
        pl_note_add(&obj->notes, "unknown-statement", line, statement.at, pl_text_size(statement));
    }
}

/* Nearly every line is a plain v, vt, vn or f, and is read where it lies. Gives its line end, or
   null for a line that needs tidying first. */
static const char *read_plain_line(pl_obj *obj, const char *at, uint32_t line) {
    at = skip_blanks(at);
    if (at[0] == 'f' && pl_is_blank(at[1])) {
        at = scan_corners(obj, at + 2);
        if (at) add_element(obj, PL_TRIANGLES, line);
        return at;
    }
    if (at[0] != 'v') return pl_is_line_end(*at) ? at : nullptr;
    if (pl_is_blank(at[1])) return read_plain_attribute(obj, POSITION, at + 2);
    if ((at[1] != 't' && at[1] != 'n') || !pl_is_blank(at[2])) return nullptr;
    return read_plain_attribute(obj, at[1] == 't' ? UV : NORMAL, at + 3);
}

void pl_obj_feed(pl_obj *obj, size_t size, bool last) {
    pl_text text = pl_lines_commit(&obj->lines, size, last);
    while (text.at < text.end && !obj->notes.refusal) {
        uint32_t line = obj->lines.count + 1;
        const char *end = read_plain_line(obj, text.at, line);
        if (end) {
            text.at += (size_t)(end - text.at) + pl_line_end_size(end);
            obj->lines.count = line;
        } else {
            read_statement(obj, pl_lines_next(&obj->lines, &text), line);
        }
    }
    if (pl_lines_overlong(&obj->lines))
        pl_refuse(&obj->notes, "line-too-long", obj->lines.count + 1, nullptr, 0);
}
