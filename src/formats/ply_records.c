#include "formats/ply_records.h"

#include "formats/tokens.h"
#include "mesh/draft.h"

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

/* Text */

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

/* Gives null unless the word is a list's length. */
PL_INLINE char *scan_length(char *at, uint32_t *length) {
    double value = 0;
    at = scan_whole(at, &value);
    if (!at || !(value >= 0 && value < UINT32_MAX)) return nullptr;
    *length = (uint32_t)value;
    return at;
}

/* The lists grow by the items that are there, not by the length that is claimed. */
PL_INLINE char *scan_list(pl_ply_cursor *cursor, char *at, pl_ply_property property) {
    uint32_t left = 0;
    double value = 0;
    at = scan_length(at, &left);
    for (; left; left--) {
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

/* Reads the record that is the line at `start`, and passes that line. */
PL_INLINE void scan_line(pl_ply_cursor *cursor, char *start) {
    char *at = start;
    const pl_ply_property *property = cursor->element->properties.items;
    for (size_t left = cursor->element->properties.count; at && left; left--, property++) {
        double value = 0;
        at = property->length_type ? scan_list(cursor, at, *property)
                                   : scan_property(at, *property, &value);
        if (at) cursor->values[property->role] = value;
    }
    cursor->is_garbled = !at;
    if (!at) at = start;
    char *end = *at == '\n' ? at : pl_line_end(at);
    if (cursor->is_garbled)
        pl_note_add(cursor->notes, "bad-number", cursor->line, start, (size_t)(end - start));
    cursor->rest.at = PL_MIN(end + pl_line_end_size(end), cursor->rest.end);
}

static char *skip_space(char *at, const char *end) {
    while (at < end && (uint8_t)*at <= ' ') at++;
    return at;
}

static uint32_t count_line_ends(const char *at, const char *end) {
    uint32_t count = 0;
    for (; at < end; at++) count += *at == '\n' || (*at == '\r' && at[1] != '\n');
    return count;
}

/* Gives the end of the last word of the record that `text` starts with, on whatever line. Gives
   null if the words run out, or if a list has no length, which also sets `is_stuck`. */
static char *pass_record(const pl_ply_element *element, pl_text text, bool *is_stuck) {
    char *at = text.at;
    for (size_t i = 0; i < element->properties.count; i++) {
        bool is_list = element->properties.items[i].length_type;
        for (uint32_t passed = 0, length = 0; passed <= length; passed++) {
            char *word = skip_space(at, text.end);
            if (word >= text.end) return nullptr;
            at = pl_word_end(word);
            if (passed || !is_list || scan_length(word, &length)) continue;
            *is_stuck = at < text.end;
            return nullptr;
        }
    }
    return at;
}

/* Makes a line of the next record's words, and gives its start. */
static char *join_record(pl_ply_cursor *cursor) {
    char *start = skip_space(cursor->rest.at, cursor->rest.end);
    char *end = pass_record(cursor->element, (pl_text){start, cursor->rest.end}, &(bool){});
    if (!end) return nullptr;
    cursor->line_ends += count_line_ends(cursor->rest.at, start);
    cursor->line = cursor->line_ends + 1;
    cursor->line_ends += count_line_ends(start, end) + pl_is_line_end(*end);
    for (char *at = start; at < end; at++)
        if (pl_is_line_end(*at)) *at = ' ';
    if (!pl_is_line_end(*end)) *end = '\n';
    return start;
}

/* Passes blank lines, and gives the start of the next other one. */
PL_INLINE char *find_line(pl_ply_cursor *cursor) {
    char *start = pl_skip_blanks(cursor->rest.at);
    for (; start < cursor->rest.end && pl_is_line_end(*start); cursor->line++)
        start = pl_skip_blanks(start + pl_line_end_size(start));
    cursor->rest.at = PL_MIN(start, cursor->rest.end);
    if (start >= cursor->rest.end) return nullptr;
    cursor->line++;
    return start;
}

bool pl_ply_next(pl_ply_cursor *cursor) {
    cursor->indices.count = cursor->corner_uvs.count = 0;
    if (!cursor->element->properties.count) return false;
    if (cursor->form != PL_PLY_TEXT) return next_binary(cursor);
    char *start = cursor->layout == PL_PLY_WORDS ? join_record(cursor) : find_line(cursor);
    if (start) scan_line(cursor, start);
    return start;
}

/* Adds up the words of the line at `at`, eight bytes at a time, and gives its end. */
PL_INLINE char *count_words(char *at, uint32_t *count) {
    constexpr uint64_t ONES = 0x0101010101010101U;
    constexpr uint64_t TOPS = ONES << 7;
    for (uint64_t bytes, carried = 0;; at += sizeof bytes) {
        memcpy(&bytes, at, sizeof bytes);
        uint64_t in_word = (((bytes | TOPS) - '!' * ONES) | bytes) & TOPS;
        uint64_t starts = in_word & ~(in_word << 8 | carried);
        uint64_t ends =
            (((bytes ^ '\n' * ONES) - ONES) | ((bytes ^ '\r' * ONES) - ONES)) & ~bytes & TOPS;
        *count += (uint32_t)__builtin_popcountll(starts & (ends ^ (ends - 1)));
        if (ends) return at + __builtin_ctzll(ends) / 8;
        carried = in_word >> 56;
    }
}

/* How many the record on this line has, by the lengths of its lists; 0 unless those are plain
 * digits. */
PL_INLINE uint64_t words_wanted(const pl_ply_element *element, pl_text line) {
    uint64_t wanted = element->properties.count;
    for (uint32_t i = 0, before = 0; element->has_lists && i < element->properties.count;
         i++, before++) {
        if (!element->properties.items[i].length_type) continue;
        for (; before && line.at < line.end; before--)
            line.at = pl_skip_blanks(pl_word_end(line.at));
        unsigned digits = pl_scan_digits(line.at, &before);
        if (!digits || (uint8_t)line.at[digits] > ' ') return 0;
        wanted += before;
    }
    return wanted;
}

/* Whether the line holds numbers past its first record, or is whole and holds no record. */
static bool is_not_one_record(const pl_ply_element *element, pl_text line, bool is_whole) {
    char *end = pass_record(element, line, &(bool){});
    return end ? pl_scan_value(end, &(double){}) != nullptr : is_whole;
}

/* Where the next record starts, after one that ends at `end`. Null while it cannot be told. */
PL_INLINE char *pass_separator(char *end, pl_text text, bool may_be_open) {
    if (!may_be_open && end + (*end == '\r') >= text.end) return nullptr; /* An LF may yet come. */
    return PL_MIN(end + pl_line_end_size(end), text.end);
}

static pl_ply_extent measure_lines(const pl_ply_cursor *cursor, uint32_t most, bool ends_file) {
    const pl_ply_element *element = cursor->element;
    pl_ply_extent extent = {};
    for (pl_text text = cursor->rest; extent.records < most && text.at < text.end;) {
        uint32_t words = 0;
        char *start = pl_skip_blanks(text.at), *end = count_words(start, &words);
        text.at = pass_separator(end, text, ends_file && extent.records + 1 == most);
        bool fits = words == words_wanted(element, (pl_text){start, end});
        if (words && !fits && cursor->layout == PL_PLY_EXACT_LINES)
            extent.is_stuck = is_not_one_record(element, (pl_text){start, end}, text.at);
        if (!text.at || extent.is_stuck) break;
        extent.records += words > 0;
        extent.lines++;
        extent.size = (uint32_t)(text.at - cursor->rest.at);
    }
    return extent;
}

static pl_ply_extent measure_words(const pl_ply_cursor *cursor, uint32_t most, bool ends_file) {
    pl_ply_extent extent = {};
    for (pl_text text = cursor->rest; extent.records < most; extent.records++) {
        char *end = pass_record(cursor->element, text, &extent.is_stuck);
        text.at = end ? pass_separator(end, text, ends_file && extent.records + 1 == most) : end;
        if (!text.at) break;
        extent.size = (uint32_t)(text.at - cursor->rest.at);
    }
    extent.lines = count_line_ends(cursor->rest.at, cursor->rest.at + extent.size);
    return extent;
}

pl_ply_extent pl_ply_measure(const pl_ply_cursor *cursor, uint32_t most, bool ends_file) {
    pl_bytes bytes = {(const uint8_t *)cursor->rest.at,
                      (size_t)(cursor->rest.end - cursor->rest.at)};
    if (!cursor->element->properties.count || !bytes.size) return (pl_ply_extent){};
    if (cursor->form != PL_PLY_TEXT)
        return measure_binary(cursor->element, bytes, most, cursor->form == PL_PLY_BIG_ENDIAN);
    return (cursor->layout == PL_PLY_WORDS ? measure_words : measure_lines)(cursor, most,
                                                                            ends_file);
}
