#include "formats/ply_records.h"

#include "formats/tokens.h"
#include "mesh/draft.h"

#include <ctype.h>

uint32_t pl_ply_index(double value) {
    if (value == -1 || value == UINT32_MAX) return PL_NONE;
    bool is_index = value >= 0 && value < PL_CITE_OUT_OF_RANGE && value == floor(value);
    return is_index ? (uint32_t)value : PL_CITE_OUT_OF_RANGE;
}

/* Binary */

#define LOAD(type, bits_type, swap)           \
    {                                         \
        bits_type bits;                       \
        type value;                           \
        memcpy(&bits, at, sizeof bits);       \
        if (is_big_endian) bits = swap(bits); \
        memcpy(&value, &bits, sizeof value);  \
        return (double)value;                 \
    }

PL_INLINE double load(const char *at, pl_ply_type type, bool is_big_endian) {
    if (type == PL_PLY_FLOAT32) LOAD(float, uint32_t, __builtin_bswap32)
    if (type == PL_PLY_UINT8) return (uint8_t)*at;
    switch (type) {
    case PL_PLY_INT16: LOAD(int16_t, uint16_t, __builtin_bswap16)
    case PL_PLY_UINT16: LOAD(uint16_t, uint16_t, __builtin_bswap16)
    case PL_PLY_INT32: LOAD(int32_t, uint32_t, __builtin_bswap32)
    case PL_PLY_UINT32: LOAD(uint32_t, uint32_t, __builtin_bswap32)
    case PL_PLY_INT64: LOAD(int64_t, uint64_t, __builtin_bswap64)
    case PL_PLY_UINT64: LOAD(uint64_t, uint64_t, __builtin_bswap64)
    case PL_PLY_FLOAT64: LOAD(double, uint64_t, __builtin_bswap64)
    default: return (int8_t)*at;
    }
}

/* Passes a list's length, if it is a list. Gives false if the items are not all there. */
PL_INLINE bool open_property(const char **at, const char *end, pl_ply_property property,
                             bool is_big_endian, size_t *length) {
    size_t left = (size_t)(end - *at), head = pl_ply_sizes[property.length_type];
    if (left < head) return false;
    *length = 1;
    if (property.length_type == PL_PLY_UINT8) {
        *length = (uint8_t)**at;
    } else if (head) {
        double claimed = load(*at, property.length_type, is_big_endian);
        if (!(claimed >= 0 && claimed <= (double)left)) return false;
        *length = (size_t)claimed;
    }
    *at += head;
    return (uint64_t)*length * pl_ply_sizes[property.type] <= left - head;
}

PL_INLINE void load_list(pl_ply_cursor *cursor, const char *at, pl_ply_property property,
                         size_t length) {
    bool is_big_endian = cursor->form == PL_PLY_BIG_ENDIAN;
    size_t size = pl_ply_sizes[property.type];
    if (property.role == PL_PLY_CORNER_UVS) {
        float *uvs = PL_RESERVE(cursor->arena, cursor->corner_uvs, length);
        for (size_t i = 0; i < length; i++)
            uvs[i] = (float)load(at + i * size, property.type, is_big_endian);
        cursor->corner_uvs.count = length;
    } else if (property.role == PL_PLY_INDICES) {
        uint32_t *indices = PL_RESERVE(cursor->arena, cursor->indices, length);
        bool are_words = property.type == PL_PLY_INT32 || property.type == PL_PLY_UINT32;
        for (size_t i = 0; are_words && i < length; i++) {
            uint32_t index;
            memcpy(&index, at + 4 * i, sizeof index);
            if (is_big_endian) index = __builtin_bswap32(index);
            indices[i] = index == PL_NONE ? index : PL_MIN(index, PL_CITE_OUT_OF_RANGE);
        }
        for (size_t i = 0; !are_words && i < length; i++)
            indices[i] = pl_ply_index(load(at + i * size, property.type, is_big_endian));
        cursor->indices.count = length;
    }
}

PL_INLINE bool next_binary(pl_ply_cursor *cursor) {
    const char *at = cursor->rest.at, *end = cursor->rest.end;
    bool is_big_endian = cursor->form == PL_PLY_BIG_ENDIAN;
    const pl_ply_property *property = cursor->element->properties.items;
    for (size_t left = cursor->element->properties.count, length; left; left--, property++) {
        if (!open_property(&at, end, *property, is_big_endian, &length)) return false;
        if (property->length_type)
            load_list(cursor, at, *property, length);
        else if (property->role)
            cursor->values[property->role] = load(at, property->type, is_big_endian);
        at += length * pl_ply_sizes[property->type];
    }
    cursor->rest.at += at - cursor->rest.at;
    cursor->line++;
    return true;
}

static pl_ply_extent measure_binary(const pl_ply_element *element, pl_bytes bytes, uint32_t most,
                                    bool is_big_endian) {
    if (!element->has_lists) {
        uint32_t records = PL_MIN(most, (uint32_t)bytes.size / element->usual_size);
        return (pl_ply_extent){records, records * element->usual_size};
    }
    const char *start = (const char *)bytes.data, *at = start, *end = start + bytes.size;
    pl_ply_extent extent = {};
    for (; extent.records < most; extent.records++, extent.size = (uint32_t)(at - start)) {
        for (size_t i = 0, length; i < element->properties.count; i++) {
            pl_ply_property property = element->properties.items[i];
            if (!open_property(&at, end, property, is_big_endian, &length)) return extent;
            at += length * pl_ply_sizes[property.type];
        }
    }
    return extent;
}

/* Text: a record is a line that is not blank. Words after its last property are ignored. */

/* But one list of strips may hold a whole model, and is written over many lines. */
static bool may_wrap(const pl_ply_element *element) {
    return element->kind == PL_PLY_STRIPS && element->properties.count == 1;
}

/* Passes the list at `at`, and adds the line ends within it to `lines`. */
static size_t pass_wrapped_list(pl_bytes bytes, size_t at, uint32_t *lines) {
    const uint8_t *text = bytes.data;
    uint64_t left = 0;
    for (; at < bytes.size && isdigit(text[at]) && left < UINT32_MAX; at++)
        left = 10 * left + text[at] - '0';
    for (; left && at < bytes.size; left--) {
        for (; at < bytes.size && text[at] <= ' '; at++)
            *lines += text[at] == '\r' || (text[at] == '\n' && text[at - 1] != '\r');
        while (at < bytes.size && text[at] > ' ') at++;
    }
    return at;
}

/* Most numbers of a PLY file are short and whole. */
PL_INLINE char *scan_whole(char *at, double *value) {
    uint32_t whole;
    at += *at == ' ';
    unsigned digits = pl_scan_digits(at, &whole);
    if (!digits || (uint8_t)at[digits] > ' ') return pl_scan_value(at, value);
    *value = whole;
    return at + digits;
}

PL_INLINE char *scan_property(char *at, pl_ply_property property, double *value) {
    if (property.role)
        return property.type < PL_PLY_FLOAT32 ? scan_whole(at, value) : pl_scan_value(at, value);
    at = pl_skip_blanks(at);
    return pl_is_line_end(*at) ? nullptr : pl_word_end(at);
}

/* The lists grow by the items that are there, not by the length that is claimed. Line ends
   before `reach` are passed. */
PL_INLINE char *scan_list(pl_ply_cursor *cursor, char *at, const char *reach,
                          pl_ply_property property) {
    double length = 0, value = 0;
    at = scan_whole(at, &length);
    if (!at || !(length >= 0 && length < UINT32_MAX)) return nullptr;
    for (uint32_t left = (uint32_t)length; left; left--) {
        while (at < reach && (uint8_t)*at <= ' ') at++;
        at = scan_property(at, property, &value);
        if (!at) break;
        if (property.role == PL_PLY_INDICES)
            *PL_PUSH(cursor->arena, cursor->indices) = pl_ply_index(value);
        else if (property.role)
            *PL_PUSH(cursor->arena, cursor->corner_uvs) = (float)value;
    }
    if (!at && property.role == PL_PLY_INDICES) cursor->indices.count = 0;
    if (!at && property.role == PL_PLY_CORNER_UVS) cursor->corner_uvs.count = 0;
    return at;
}

PL_INLINE bool next_line(pl_ply_cursor *cursor) {
    char *start = pl_skip_blanks(cursor->rest.at);
    for (; start < cursor->rest.end && pl_is_line_end(*start); cursor->line++)
        start = pl_skip_blanks(start + pl_line_end_size(start));
    cursor->rest.at = PL_MIN(start, cursor->rest.end);
    if (start >= cursor->rest.end) return false;
    uint32_t line = ++cursor->line;

    char *at = start, *reach = start;
    pl_bytes rest = {(const uint8_t *)start, (size_t)(cursor->rest.end - start)};
    if (may_wrap(cursor->element)) reach += pass_wrapped_list(rest, 0, &cursor->line);
    const pl_ply_property *property = cursor->element->properties.items;
    for (size_t left = cursor->element->properties.count; at && left; left--, property++) {
        double value = 0;
        at = property->length_type ? scan_list(cursor, at, reach, *property)
                                   : scan_property(at, *property, &value);
        if (at) cursor->values[property->role] = value;
    }
    cursor->is_garbled = !at;
    if (!at || at < reach) at = reach;
    char *end = *at == '\n' ? at : pl_line_end(at);
    if (cursor->is_garbled)
        pl_note_add(cursor->notes, "bad-number", line, start, (size_t)(end - start));
    cursor->rest.at = PL_MIN(end + pl_line_end_size(end), cursor->rest.end);
    return true;
}

/* The offset of the first LF or CR from `at`, or the size. */
PL_INLINE size_t find_line_end(pl_bytes bytes, size_t at) {
    for (uint64_t word; at + sizeof word <= bytes.size; at += sizeof word) {
        memcpy(&word, bytes.data + at, sizeof word);
        uint64_t low = (word - 0x0E0E0E0E0E0E0E0EU) & ~word & 0x8080808080808080U;
        if (!low) continue;
        at += (size_t)__builtin_ctzll(low) / 8;
        break;
    }
    while (at < bytes.size && !pl_is_line_end((char)bytes.data[at])) at++;
    return at;
}

static pl_ply_extent measure_text(pl_bytes bytes, uint32_t most, bool ends_file, bool wraps) {
    pl_ply_extent extent = {};
    for (size_t at = 0; extent.records < most && at < bytes.size; extent.size = (uint32_t)at) {
        while (at < bytes.size && pl_is_blank((char)bytes.data[at])) at++;
        uint32_t lines = 1;
        size_t end = find_line_end(bytes, wraps ? pass_wrapped_list(bytes, at, &lines) : at);
        bool is_return = end < bytes.size && bytes.data[end] == '\r';
        bool may_be_open = ends_file && extent.records + 1 == most;
        if (!may_be_open && end + is_return >= bytes.size) break; /* An LF may be still to come. */
        extent.records += end > at;
        extent.lines += lines;
        at = PL_MIN(end + 1, bytes.size);
        at += is_return && at < bytes.size && bytes.data[at] == '\n';
    }
    return extent;
}

bool pl_ply_next(pl_ply_cursor *cursor) {
    cursor->indices.count = cursor->corner_uvs.count = 0;
    if (!cursor->element->properties.count) return false;
    return cursor->form == PL_PLY_TEXT ? next_line(cursor) : next_binary(cursor);
}

pl_ply_extent pl_ply_measure(pl_ply_form form, const pl_ply_element *element, pl_bytes bytes,
                             uint32_t most, bool ends_file) {
    if (!element->properties.count || !bytes.size) return (pl_ply_extent){};
    return form == PL_PLY_TEXT ? measure_text(bytes, most, ends_file, may_wrap(element))
                               : measure_binary(element, bytes, most, form == PL_PLY_BIG_ENDIAN);
}
