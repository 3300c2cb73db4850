#include "formats/ply_header.h"

#include "formats/tokens.h"
#include "formats/words.h"

#include <math.h>
#include <strings.h>

const uint8_t pl_ply_sizes[] = {0, 1, 1, 2, 2, 4, 4, 8, 8, 4, 8};

/* Each table has the spellings of each value. */
static const char *const FORMS[] = {"ascii", "binary_little_endian", "binary_big_endian"};
static const char *const TYPES[] = {"",
                                    "char int8",
                                    "uchar uint8 byte",
                                    "short int16",
                                    "ushort uint16",
                                    "int int32",
                                    "uint uint32",
                                    "int64",
                                    "uint64",
                                    "float float32",
                                    "double float64"};
static const char *const KINDS[] = {"", "vertex vertices point points", "face faces polygon",
                                    "tristrips", "edge edges line"};
static const char *const ROLES[] = {"",
                                    "x",
                                    "y",
                                    "z",
                                    "nx normal_x",
                                    "ny normal_y",
                                    "nz normal_z",
                                    "red r diffuse_red",
                                    "green g diffuse_green",
                                    "blue b diffuse_blue",
                                    "alpha a diffuse_alpha",
                                    "s u texture_u texture_s",
                                    "t v texture_v texture_t",
                                    "f_dc_0",
                                    "f_dc_1",
                                    "f_dc_2",
                                    "texnumber",
                                    "vertex1",
                                    "vertex2",
                                    "vertex_indices vertex_index vertex_indexes",
                                    "texcoord"};
static_assert(PL_COUNT(ROLES) == PL_PLY_ROLES, "A role has no spelling");

/* Gives `count` for a word that is not there. */
static size_t look_up(pl_text word, const char *const *table, size_t count) {
    size_t value = 0;
    while (value < count && !pl_text_is_among(word, table[value])) value++;
    return value;
}

/* For the tables whose first value is "none". */
#define LOOK_UP(word, table) ((uint8_t)(look_up(word, table, PL_COUNT(table)) % PL_COUNT(table)))

static size_t find_start(pl_bytes head) {
    size_t at = head.size >= 3 && memcmp(head.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    while (at < head.size && head.data[at] <= ' ') at++;
    return at;
}

bool pl_is_ply(pl_bytes head) {
    size_t at = find_start(head);
    return head.size - at > 3 && strncasecmp((const char *)head.data + at, "ply", 3) == 0 &&
           head.data[at + 3] <= ' ';
}

static bool read_element(pl_arena *arena, pl_ply_header *header, pl_text text) {
    pl_ply_element element = {.name = pl_take_word(&text)};
    element.kind = LOOK_UP(element.name, KINDS);
    *PL_PUSH(arena, header->elements) = element;
    double *count = &header->elements.items[header->elements.count - 1].count;
    return text.at < text.end && pl_scan_value(text.at, count) && *count >= 0 && *count < 1e15 &&
           *count == floor(*count);
}

static bool read_property(pl_arena *arena, pl_ply_element *element, pl_text text) {
    pl_ply_property property = {};
    pl_text word = pl_take_word(&text);
    bool is_list = pl_text_is(word, "list");
    if (is_list) {
        property.length_type = LOOK_UP(pl_take_word(&text), TYPES);
        word = pl_take_word(&text);
    }
    property.type = LOOK_UP(word, TYPES);
    if (!property.type || (is_list && !property.length_type)) return false;

    pl_text name = pl_take_word(&text);
    uint8_t role = LOOK_UP(name, ROLES);
    /* `u` and `t` may as well be a speed and a time, so a fuller name takes a letter's place. */
    for (size_t i = 0; role && pl_text_size(name) > 1 && i < element->properties.count; i++) {
        if (element->properties.items[i].role != role) continue;
        element->properties.items[i].role = PL_PLY_UNUSED;
        element->types[role] = PL_PLY_NO_TYPE;
    }
    if (role && is_list == (role >= PL_PLY_INDICES) && !element->types[role]) {
        property.role = role;
        element->types[role] = property.type;
    }
    unsigned items = !is_list ? 1 : property.role == PL_PLY_CORNER_UVS ? 6 : 3;
    element->usual_size += pl_ply_sizes[property.length_type] + items * pl_ply_sizes[property.type];
    element->has_lists |= is_list;
    *PL_PUSH(arena, element->properties) = property;
    return true;
}

/* Gives false for a line without which the data cannot be followed. */
static bool read_line(pl_arena *arena, pl_ply_header *header, pl_text text, bool *has_form) {
    pl_text keyword = pl_take_word(&text);
    if (pl_text_is(keyword, "format")) {
        size_t form = look_up(pl_take_word(&text), FORMS, PL_COUNT(FORMS));
        header->form = (pl_ply_form)(form % PL_COUNT(FORMS));
        return *has_form = form < PL_COUNT(FORMS);
    }
    if (pl_text_is(keyword, "element"))
        return header->elements.count < PL_PLY_MAX_ELEMENTS && read_element(arena, header, text);
    if (pl_text_is(keyword, "property"))
        return header->elements.count &&
               header->elements.items[header->elements.count - 1].properties.count <
                   PL_PLY_MAX_PROPERTIES &&
               read_property(arena, &header->elements.items[header->elements.count - 1], text);
    if (pl_text_is(keyword, "comment") && pl_text_is(pl_take_word(&text), "TextureFile") &&
        text.at < text.end) {
        text.end = text.at + PL_MIN(pl_text_size(text), PL_MAX_NAME_BYTES);
        *PL_PUSH(arena, header->textures) = (pl_ply_texture){text, header->lines};
    }
    return true; /* Any other line is a comment, with or without the word. */
}

/* An element that lacks what its kind needs is passed over, as is a second list of vertices. */
static void settle_kinds(pl_ply_header *header, pl_notes *notes) {
    bool has_vertices = false;
    for (size_t i = 0; i < header->elements.count; i++) {
        pl_ply_element *element = &header->elements.items[i];
        bool is_usable =
            element->kind == PL_PLY_VERTICES
                ? pl_ply_has(element, PL_PLY_X, 2) && !has_vertices
                : element->types[PL_PLY_INDICES] ||
                      (element->kind == PL_PLY_EDGES && pl_ply_has(element, PL_PLY_FROM, 2));
        if (element->kind && !is_usable && element->count)
            pl_note_add(notes, "ply-element", 0, element->name.at, pl_text_size(element->name));
        if (!is_usable || !element->count) element->kind = PL_PLY_OTHER;
        has_vertices |= element->kind == PL_PLY_VERTICES;
    }
}

/* Trims the line, and makes each blank in it a space. */
static pl_text tidy(char *at, char *end) {
    for (char *c = at; c < end; c++)
        if (pl_is_blank(*c)) *c = ' ';
    while (at < end && *at == ' ') at++;
    while (end > at && end[-1] == ' ') end--;
    return (pl_text){at, end};
}

pl_ply_header pl_ply_read_header(pl_arena *arena, pl_bytes head, pl_notes *notes) {
    pl_ply_header header = {};
    pl_text text = pl_text_copy(arena, head);
    bool has_form = false, uses_lone_returns = false;
    for (char *at = text.at, *end; (end = pl_line_end(at)) < text.end;) {
        pl_text line = tidy(at, end);
        header.lines++;
        bool is_last = pl_text_is(pl_take_word(&(pl_text){line.at, line.end}), "end_header");
        /* Binary data may start with a line feed, so the other lines tell how this one ends. */
        size_t ending = is_last && uses_lone_returns ? 1 : pl_line_end_size(end);
        uses_lone_returns = *end == '\r' && ending == 1;
        at = PL_MIN(end + ending, text.end);
        if (is_last) {
            header.size = (size_t)(at - text.at);
            if (!has_form) pl_refuse(notes, "ply-header", header.lines, "format", strlen("format"));
            settle_kinds(&header, notes);
            break;
        }
        if (!read_line(arena, &header, line, &has_form)) {
            pl_refuse(notes, "ply-header", header.lines, line.at, pl_text_size(line));
            break;
        }
    }
    return header;
}
