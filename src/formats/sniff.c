#include "formats/sniff.h"

#include <string.h>
#include <strings.h>

typedef struct {
    const char *kind, *start;
    size_t size, offset;
} signature;

#define AT(offset, kind, start) {kind, start, sizeof(start) - 1, offset}

static const signature BINARY_SIGNATURES[] = {AT(0, "wide-text", "\xFF\xFE\0\0"),
                                              AT(0, "wide-text", "\0\0\xFE\xFF"),
                                              AT(0, "utf-16le", "\xFF\xFE"),
                                              AT(0, "utf-16be", "\xFE\xFF"),
                                              AT(0, "gzip", "\x1F\x8B"),
                                              AT(0, "zip", "PK\3\4"),
                                              AT(0, "zip", "PK\5\6"),
                                              AT(0, "PNG", "\x89PNG"),
                                              AT(0, "JPEG", "\xFF\xD8\xFF"),
                                              AT(0, "GIF", "GIF8"),
                                              AT(8, "WebP", "WEBP"),
                                              AT(4, "AVIF", "ftypavi"),
                                              AT(4, "HEIC", "ftyphei"),
                                              AT(0, "BMP", "BM"),
                                              AT(0, "TIFF", "II*\0"),
                                              AT(0, "TIFF", "MM\0*"),
                                              AT(0, "DDS", "DDS "),
                                              AT(0, "Photoshop", "8BPS"),
                                              AT(0, "OpenEXR", "v/1\1"),
                                              AT(0, "KTX", "\xABKTX"),
                                              AT(0, "Radiance HDR", "#?RADIANCE"),
                                              AT(0, "glTF", "glTF"),
                                              AT(0, "FBX", "Kaydara FBX"),
                                              AT(0, "Blender", "BLENDER"),
                                              AT(0, "Rhino", "3D Geometry File"),
                                              AT(0, "USD", "PXR-USDC"),
                                              AT(0, "LAS", "LASF"),
                                              AT(0, "RAR", "Rar!"),
                                              AT(0, "7-Zip", "7z\xBC\xAF"),
                                              AT(0, "PDF", "%PDF"),
                                              AT(257, "tar", "ustar\0"),
                                              AT(257, "tar", "ustar  \0"),
                                              AT(0, "compiled code", "\x64\x86"),
                                              AT(0, "compiled code", "\x4C\1"),
                                              AT(0, "compiled code", "\177ELF")};

/* Matched in any case, after leading white space. */
static const signature TEXT_SIGNATURES[] = {AT(0, "lfs", "version https://git-lfs"),
                                            AT(0, "html", "<!doctype html"),
                                            AT(0, "html", "<html"),
                                            AT(0, "html", "<head"),
                                            AT(0, "html", "<body"),
                                            AT(0, "html", "<h1"),
                                            AT(0, "html", "<!--"),
                                            AT(0, "XML", "<?xml"),
                                            AT(0, "JSON", "{"),
                                            AT(0, "PLY", "ply\n"),
                                            AT(0, "PLY", "ply\r"),
                                            AT(0, "STL", "solid"),
                                            AT(0, "FBX", "; FBX"),
                                            AT(0, "STEP", "ISO-10303"),
                                            AT(0, "USD", "#usda"),
                                            AT(0, "VRML", "#VRML")};

static const char *match(pl_bytes head, const signature *signatures, size_t count, bool any_case) {
    for (const signature *s = signatures; s < signatures + count; s++) {
        if (head.size < s->offset + s->size) continue;
        const char *at = (const char *)head.data + s->offset;
        if ((any_case ? strncasecmp(at, s->start, s->size) : memcmp(at, s->start, s->size)) == 0)
            return s->kind;
    }
    return nullptr;
}

/* Text may be padded with NULs, but has few other control characters. */
static const char *judge_by_bytes(pl_bytes head) {
    size_t controls = 0, letters_before_nul = 0;
    bool has_lines = false;
    for (size_t i = 0; i < head.size; i++) {
        uint8_t byte = head.data[i];
        has_lines |= i < 80 && (byte == '\n' || byte == '\r');
        controls += byte > 0 && byte < ' ' && !strchr("\t\n\v\f\r\x1A", byte);
        letters_before_nul +=
            i > 0 && byte == 0 && head.data[i - 1] >= ' ' && head.data[i - 1] < 127;
    }
    if (controls > 2 + head.size / 50) return "binary";
    if (letters_before_nul > 2 + head.size / 6) return "wide-text";
    /* A small binary STL may be all letters and NULs, but its 80-byte title is no lines. */
    return head.size > 84 && !head.data[83] && !has_lines ? "binary" : nullptr;
}

const char *pl_sniff(pl_bytes head) {
    if (!head.size) return "empty";
    const char *kind = match(head, BINARY_SIGNATURES, PL_COUNT(BINARY_SIGNATURES), false);
    if (kind) return kind;

    bool marked = head.size >= 3 && memcmp(head.data, "\xEF\xBB\xBF", 3) == 0;
    size_t start = marked ? 3 : 0;
    while (start < head.size && head.data[start] <= ' ') start++;
    kind = match((pl_bytes){head.data + start, head.size - start}, TEXT_SIGNATURES,
                 PL_COUNT(TEXT_SIGNATURES), true);
    if (!kind) kind = judge_by_bytes(head);
    return kind ? kind : marked ? "utf-8" : "text";
}
