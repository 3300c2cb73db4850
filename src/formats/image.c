#include "formats/image.h"

#include "core/material.h"
#include "formats/bmp.h"
#include "formats/sniff.h"
#include "formats/tga.h"

#include <stdlib.h>
#include <string.h>

uint32_t pl_read_little(pl_bytes file, size_t offset, size_t size) {
    uint32_t value = 0;
    if (offset <= file.size && size <= file.size - offset) memcpy(&value, file.data + offset, size);
    return value;
}

static uint32_t read_big(pl_bytes file, size_t offset, size_t size) {
    return __builtin_bswap32(pl_read_little(file, offset, size)) >> (32 - 8 * size);
}

static bool has_tag(pl_bytes file, size_t offset, const char tag[4]) {
    return pl_read_little(file, offset, 4) ==
           pl_read_little((pl_bytes){(const uint8_t *)tag, 4}, 0, 4);
}

static void probe_png(pl_bytes file, pl_image_info *info) {
    enum { CHUNK_FRAME = 12 };
    info->width = read_big(file, 16, 4);
    info->height = read_big(file, 20, 4);
    bool has_alpha = read_big(file, 25, 1) & 4;
    for (size_t at = 8; at + CHUNK_FRAME <= file.size;) {
        has_alpha |= has_tag(file, at + 4, "tRNS");
        if (has_tag(file, at + 4, "IDAT")) {
            info->opaque = !has_alpha;
            return;
        }
        size_t size = read_big(file, at, 4);
        if (size > file.size - at - CHUNK_FRAME) return;
        if (has_tag(file, at + 4, "eXIf")) {
            info->exif_start = at;
            info->exif_end = at + CHUNK_FRAME + size;
        }
        at += CHUNK_FRAME + size;
    }
}

static void probe_jpeg(pl_bytes file, pl_image_info *info) {
    for (size_t at = 2; at + 9 < file.size;) {
        uint8_t marker = file.data[at + 1];
        if (file.data[at] != 0xFF || marker == 0xFF) { /* Padding between segments. */
            at++;
            continue;
        }
        size_t end = at + 2 + read_big(file, at + 2, 2);
        if (marker == 0xE1 && has_tag(file, at + 4, "Exif") && !info->exif_end) {
            info->exif_start = at;
            info->exif_end = end;
        }
        bool starts_frame =
            marker >> 4 == 0xC && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
        if (starts_frame) {
            info->opaque = true;
            info->height = read_big(file, at + 5, 2);
            info->width = read_big(file, at + 7, 2);
            return;
        }
        at = end;
    }
}

static void probe_webp(pl_bytes file, pl_image_info *info) {
    if (has_tag(file, 12, "VP8X")) {
        info->width = pl_read_little(file, 24, 3) + 1;
        info->height = pl_read_little(file, 27, 3) + 1;
    } else if (has_tag(file, 12, "VP8L")) {
        info->width = (pl_read_little(file, 21, 4) & 0x3FFF) + 1;
        info->height = (pl_read_little(file, 21, 4) >> 14 & 0x3FFF) + 1;
    } else {
        info->width = pl_read_little(file, 26, 2) & 0x3FFF;
        info->height = pl_read_little(file, 28, 2) & 0x3FFF;
    }
}

/* Tiles and thumbnails state their sizes too; the largest is the image's. */
static void probe_avif(pl_bytes file, pl_image_info *info) {
    for (size_t at = 0; at < file.size && !has_tag(file, at, "mdat"); at++) {
        if (!has_tag(file, at, "ispe")) continue;
        info->width = PL_MAX(info->width, read_big(file, at + 8, 4));
        info->height = PL_MAX(info->height, read_big(file, at + 12, 4));
    }
}

pl_image_info pl_image_probe(pl_bytes file) {
    pl_image_info info = {.format = pl_sniff((pl_bytes){file.data, PL_MIN(file.size, 1024)})};
    if (!strcmp(info.format, "PNG")) {
        probe_png(file, &info);
    } else if (!strcmp(info.format, "JPEG")) {
        probe_jpeg(file, &info);
    } else if (!strcmp(info.format, "WebP")) {
        probe_webp(file, &info);
    } else if (!strcmp(info.format, "AVIF")) {
        probe_avif(file, &info);
    } else if (!strcmp(info.format, "GIF")) {
        info.width = pl_read_little(file, 6, 2);
        info.height = pl_read_little(file, 8, 2);
    } else if (!strcmp(info.format, "BMP")) {
        pl_bmp_probe(file, &info);
    } else {
        pl_tga_probe(file, &info); /* It has no signature, so it comes last. */
    }
    if (!info.width || !info.height) info.width = info.height = 0;
    return info;
}

typedef struct {
    size_t clear, between, solid;
} opacity_tally;

static void tally(opacity_tally *counts, int level) {
    counts->clear += level < 24;
    counts->solid += level > 231;
    counts->between += level >= 24 && level <= 231;
}

/* A cut-out's in-between pixels are only the smoothed edges of its holes. */
static bool is_soft(opacity_tally counts) {
    return counts.between > PL_MIN(counts.clear, counts.solid) / 5;
}

/* Whether the colour encodes a unit vector that points out of the surface. */
static bool is_normal(const uint8_t *pixel) {
    int x = pixel[0] - 128, y = pixel[1] - 128, z = pixel[2] - 128;
    bool grey = abs(x - z) < 8 && abs(y - z) < 8;
    return z > 0 && !grey && abs(x * x + y * y + z * z - 127 * 127) < 127 * 127 / 2;
}

uint32_t pl_image_survey(pl_bytes pixels) {
    opacity_tally alphas = {}, shades = {};
    size_t count = pixels.size / 4, normals = 0;
    uint8_t any_alpha = 0, all_alpha = 255;
    for (const uint8_t *pixel = pixels.data; pixel < pixels.data + 4 * count; pixel += 4) {
        any_alpha |= pixel[3];
        all_alpha = PL_MIN(all_alpha, pixel[3]);
        tally(&alphas, pixel[3]);
        tally(&shades, (pixel[0] + 2 * pixel[1] + pixel[2]) / 4);
        normals += is_normal(pixel);
    }
    uint32_t traits = (is_soft(shades) ? PL_IMAGE_SOFT_SHADES : 0) |
                      (normals > count / 3 ? PL_IMAGE_NORMAL_MAP : 0);
    if (!any_alpha) return traits | PL_IMAGE_BLANK_ALPHA;
    if (all_alpha >= 250) return traits;
    return traits | PL_IMAGE_ALPHA | (is_soft(alphas) || !alphas.clear ? PL_IMAGE_SOFT_ALPHA : 0);
}
