#include "formats/stl.h"

#include "formats/tokens.h"

#include <strings.h>

enum { TITLE_BYTES = 80, CORNERS_AT = 12, COLOR_AT = 48, TOP_BIT = 0x8000 };

/* The offset of `word` in any case, or the size. */
static size_t find_word(pl_bytes bytes, const char *word) {
    size_t size = strlen(word);
    for (size_t at = 0; at + size <= bytes.size; at++)
        if ((bytes.data[at] | 32) == (*word | 32) &&
            strncasecmp((const char *)bytes.data + at, word, size) == 0)
            return at;
    return bytes.size;
}

static pl_bytes bytes_from(pl_bytes bytes, size_t at) {
    return at < bytes.size ? (pl_bytes){bytes.data + at, bytes.size - at} : (pl_bytes){};
}

size_t pl_stl_find_cut(pl_bytes bytes) {
    for (size_t at = 0; at < bytes.size;) {
        at += find_word(bytes_from(bytes, at), "facet") + strlen("facet");
        if (at < bytes.size && bytes.data[at] <= ' ') return at;
    }
    return bytes.size;
}

/* Binary */

PL_INLINE uint32_t color_bits(const uint8_t *facet) {
    return facet[COLOR_AT] | (uint32_t)facet[COLOR_AT + 1] << 8;
}

PL_INLINE uint32_t widen(uint32_t bits) {
    return (bits & 31) << 3 | (bits & 31) >> 2;
}

PL_INLINE uint32_t facet_color(uint32_t bits, const pl_stl_info *info) {
    bool is_own = info->coloring == PL_STL_MAGICS ? bits < TOP_BIT && (bits || !info->ignores_zeros)
                                                  : bits >= TOP_BIT;
    if (!is_own) return info->color;
    uint32_t low = widen(bits), high = widen(bits >> 10);
    return 255U << 24 | widen(bits >> 5) << 8 |
           (info->coloring == PL_STL_VISCAM ? low << 16 | high : high << 16 | low);
}

pl_soup pl_stl_read_binary(pl_arena *arena, pl_bytes bytes, const pl_stl_info *info) {
    size_t count = bytes.size / PL_STL_FACET_BYTES;
    pl_coarse_facet *facets = PL_NEW(arena, pl_coarse_facet, count);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *facet = bytes.data + i * PL_STL_FACET_BYTES;
        memcpy(facets[i].corners, facet + CORNERS_AT, sizeof facets[i].corners);
        facets[i].color = facet_color(color_bits(facet), info);
    }
    return (pl_soup){.coarse = facets, .count = count};
}

bool pl_stl_looks_like_facets(pl_bytes bytes) {
    size_t count = PL_MIN(bytes.size / PL_STL_FACET_BYTES, 64), likely = 0;
    bool is_blank = true;
    for (size_t i = 0; i < count; i++) {
        float numbers[9];
        memcpy(numbers, bytes.data + i * PL_STL_FACET_BYTES + CORNERS_AT, sizeof numbers);
        bool are_usual = true;
        for (size_t k = 0; k < PL_COUNT(numbers); k++) {
            float size = fabsf(numbers[k]);
            are_usual &= size == 0 || (size > 1e-20F && size < 1e9F);
            is_blank &= numbers[k] == numbers[0];
        }
        likely += are_usual;
    }
    return !is_blank && 2 * likely > count;
}

static void read_colors(pl_bytes head, pl_stl_info *info) {
    static const char MARK[] = "COLOR=", AFTER_MESHLAB_COLOR[] = " MATERIAL=";
    size_t at = find_word((pl_bytes){head.data, TITLE_BYTES}, MARK) + strlen(MARK);
    if (at + 4 > TITLE_BYTES) return;
    const uint8_t *rgb = head.data + at;
    if (at == strlen(MARK) && !memcmp(rgb + 3, AFTER_MESHLAB_COLOR, strlen(AFTER_MESHLAB_COLOR))) {
        info->coloring = PL_STL_MESHLAB;
        return;
    }
    info->coloring = PL_STL_MAGICS;
    /* Four zeros are a colour that was never filled in. */
    if (rgb[0] | rgb[1] | rgb[2] | rgb[3])
        info->color = 255U << 24 | (uint32_t)rgb[2] << 16 | (uint32_t)rgb[1] << 8 | rgb[0];
    info->ignores_zeros = true;
    for (size_t facet = PL_STL_HEADER_BYTES; facet + PL_STL_FACET_BYTES <= head.size;
         facet += PL_STL_FACET_BYTES)
        if (color_bits(head.data + facet)) info->ignores_zeros = false;
}

/* Telling which */

static bool starts_with_solid(pl_bytes head) {
    size_t at = find_word(head, "solid");
    for (size_t i = 0; i < at; i++)
        if (head.data[i] > ' ' && head.data[i] < 128) return false; /* Not a byte-order mark. */
    return at < head.size;
}

static pl_stl_form find_form(pl_bytes head, double file_size, uint32_t facet_count) {
    /* "solid" proves nothing: many exporters start a binary file with it. */
    if (head.size >= PL_STL_HEADER_BYTES &&
        file_size == PL_STL_HEADER_BYTES + (double)PL_STL_FACET_BYTES * facet_count)
        return PL_STL_BINARY;
    pl_bytes body = bytes_from(head, PL_STL_HEADER_BYTES);
    bool has_corners = find_word(head, "vertex") < head.size;
    if (find_word(body, "vertex") == body.size && body.size &&
        memchr(head.data + TITLE_BYTES, 0, head.size - TITLE_BYTES) &&
        pl_stl_looks_like_facets(body))
        return PL_STL_BINARY;
    bool is_text = starts_with_solid(head) || (has_corners && find_word(head, "loop") < head.size &&
                                               find_word(head, "facet") < head.size);
    return is_text ? PL_STL_TEXT : PL_STL_NONE;
}

pl_stl_info pl_stl_probe(pl_bytes head, double file_size) {
    pl_stl_info info = {.color = PL_SOUP_NO_COLOR};
    if (head.size >= PL_STL_HEADER_BYTES)
        memcpy(&info.facet_count, head.data + TITLE_BYTES, sizeof info.facet_count);
    info.form = find_form(head, file_size, info.facet_count);

    pl_arena scratch = {};
    pl_notes ignored = {};
    pl_soup first = {};
    if (info.form == PL_STL_BINARY) {
        read_colors(head, &info);
        first = pl_stl_read_binary(&scratch, bytes_from(head, PL_STL_HEADER_BYTES), &info);
    } else if (info.form == PL_STL_TEXT) {
        first = pl_stl_read_text(&scratch, pl_text_copy(&scratch, head), &ignored).soup;
    }
    info.usual_area = pl_soup_usual_area(first);
    pl_arena_release(&scratch);
    return info;
}
