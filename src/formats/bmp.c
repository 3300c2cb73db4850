#include "formats/bmp.h"

#include <string.h>

enum { FILE_HEADER_SIZE = 14, CORE_HEADER_SIZE = 12, INFO_HEADER_SIZE = 40, OS2_HEADER_SIZE = 64 };
enum { PLAIN = 0, RLE8 = 1, RLE4 = 2, BIT_FIELDS = 3, ALPHA_BIT_FIELDS = 6 };

constexpr uint32_t OPAQUE = 0xFF000000U;

typedef struct {
    uint32_t size, width, height, bits, compression, pixel_offset;
    bool top_first;
    uint32_t masks[4];
    uint32_t palette[256];
} header;

/* Later header versions only add fields, and a field that the header lacks is 0. */
static uint32_t read_field(pl_bytes file, uint32_t header_size, size_t offset, size_t size) {
    return offset + size <= header_size ? pl_read_little(file, FILE_HEADER_SIZE + offset, size) : 0;
}

static header read_header(pl_bytes file) {
    header bmp = {.pixel_offset = pl_read_little(file, 10, 4),
                  .size = pl_read_little(file, FILE_HEADER_SIZE, 4)};
    size_t size_bytes = bmp.size == CORE_HEADER_SIZE ? 2 : 4;
    bmp.width = read_field(file, bmp.size, 4, size_bytes);
    bmp.height = read_field(file, bmp.size, 4 + size_bytes, size_bytes);
    bmp.bits = read_field(file, bmp.size, 6 + 2 * size_bytes, 2);
    bmp.compression = read_field(file, bmp.size, 16, 4);
    bmp.top_first = bmp.height >> 31;
    if (bmp.top_first) bmp.height = 0 - bmp.height;
    return bmp;
}

void pl_bmp_probe(pl_bytes file, pl_image_info *info) {
    header bmp = read_header(file);
    info->width = bmp.width;
    info->height = bmp.height;
}

static bool is_supported(const header *bmp) {
    switch (bmp->compression) {
    case PLAIN: return bmp->bits == 24 || (bmp->bits && bmp->bits <= 32 && 32 % bmp->bits == 0);
    case RLE8: return bmp->bits == 8;
    case RLE4: return bmp->bits == 4;
    case BIT_FIELDS: /* OS/2 means Huffman coding by it, with one bit a pixel. */
    case ALPHA_BIT_FIELDS: return bmp->bits == 16 || bmp->bits == 32;
    default: return false;
    }
}

/* Gives false if the file lacks those that it should have. */
static bool read_masks(pl_bytes file, header *bmp) {
    static const uint32_t masks16[] = {0x7C00, 0x3E0, 0x1F, 0},
                          masks32[] = {0xFF0000, 0xFF00, 0xFF, OPAQUE};
    memcpy(bmp->masks, bmp->bits == 16 ? masks16 : masks32, sizeof bmp->masks);
    if (bmp->compression == PLAIN) return true;
    /* They follow the 40-byte header, which is where the longer ones hold them too. */
    bool has_alpha =
        bmp->compression == ALPHA_BIT_FIELDS || (bmp->size >= 56 && bmp->size != OS2_HEADER_SIZE);
    for (size_t i = 0; i < 4; i++)
        bmp->masks[i] = i < 3 || has_alpha
                            ? pl_read_little(file, FILE_HEADER_SIZE + INFO_HEADER_SIZE + 4 * i, 4)
                            : 0;
    return bmp->pixel_offset >= FILE_HEADER_SIZE + INFO_HEADER_SIZE + 3 * 4 &&
           (bmp->masks[0] | bmp->masks[1] | bmp->masks[2]);
}

static uint32_t from_bgr(const uint8_t *bgr) {
    return OPAQUE | (uint32_t)bgr[0] << 16 | (uint32_t)bgr[1] << 8 | bgr[2];
}

/* Goes by the room before the pixels: the stated count is often 0 or wrong. */
static bool read_palette(pl_bytes file, header *bmp) {
    size_t entry_size = bmp->size == CORE_HEADER_SIZE ? 3 : 4, start = FILE_HEADER_SIZE + bmp->size;
    size_t count = (bmp->pixel_offset - start) / entry_size;
    for (size_t i = 0; i < PL_COUNT(bmp->palette); i++)
        bmp->palette[i] = i < count ? from_bgr(file.data + start + i * entry_size) : OPAQUE;
    return count > 0;
}

static uint32_t *row_of(pl_image image, const header *bmp, size_t stored_row) {
    return (uint32_t *)image.pixels +
           (bmp->top_first ? stored_row : image.height - 1 - stored_row) * image.width;
}

static void unpack_bit_fields(const header *bmp, const uint8_t *stored, uint32_t *row) {
    for (size_t channel = 0; channel < 4; channel++) {
        uint32_t mask = bmp->masks[channel];
        int shift = mask ? __builtin_ctz(mask) : 0;
        double scale = mask ? 255.0 / (mask >> shift) : 0, absent = !mask && channel == 3 ? 255 : 0;
        for (size_t x = 0; x < bmp->width; x++) {
            uint32_t pixel = 0;
            if (bmp->bits == 16)
                memcpy(&pixel, stored + 2 * x, 2);
            else
                memcpy(&pixel, stored + 4 * x, 4);
            ((uint8_t *)(row + x))[channel] =
                (uint8_t)(((pixel & mask) >> shift) * scale + absent + 0.5);
        }
    }
}

static uint32_t look_up(const header *bmp, const uint8_t *stored, size_t x) {
    size_t bit = x * bmp->bits;
    return bmp->palette[stored[bit / 8] >> (8 - bmp->bits - bit % 8) & ((1U << bmp->bits) - 1)];
}

static void unpack_row(const header *bmp, const uint8_t *stored, uint32_t *row) {
    if (bmp->bits <= 8) {
        for (size_t x = 0; x < bmp->width; x++) row[x] = look_up(bmp, stored, x);
    } else if (bmp->bits == 24) {
        for (size_t x = 0; x < bmp->width; x++) row[x] = from_bgr(stored + 3 * x);
    } else {
        unpack_bit_fields(bmp, stored, row);
    }
}

/* Pixels that the runs skip stay clear. With no image to fill, only checks that the data is whole.
 */
static bool unpack_runs(const header *bmp, pl_bytes data, pl_image image) {
    enum { END_OF_ROW, END_OF_IMAGE, MOVE };
    size_t x = 0, y = 0;
    for (size_t at = 0; at + 2 <= data.size && y < bmp->height;) {
        size_t count = data.data[at], code = data.data[at + 1];
        bool repeats = count > 0;
        const uint8_t *stored = data.data + at + (repeats ? 1 : 2);
        at += 2;
        if (!repeats && code == END_OF_IMAGE) return true;
        if (!repeats && code == END_OF_ROW) {
            x = 0;
            y++;
        } else if (!repeats && code == MOVE) {
            x += pl_read_little(data, at, 1);
            y += pl_read_little(data, at + 1, 1);
            at += 2;
        } else if (!repeats) {
            count = code;
            at += (count * bmp->bits + 15) / 16 * 2;
            if (at > data.size) return false;
        }
        count = PL_MIN(count, bmp->width - PL_MIN(x, bmp->width));
        for (size_t i = 0; image.pixels && i < count; i++)
            row_of(image, bmp, y)[x + i] = look_up(bmp, stored, repeats ? i % (8 / bmp->bits) : i);
        x = PL_MIN(x + count, bmp->width);
    }
    return y >= bmp->height || (y + 1 == bmp->height && x == bmp->width);
}

pl_image pl_bmp_decode(pl_arena *arena, pl_bytes file) {
    const pl_image damaged = {.problem = "image-damaged"};
    header bmp = read_header(file);
    uint64_t pixels = (uint64_t)bmp.width * bmp.height;
    if (pixels > PL_MAX_IMAGE_PIXELS) return (pl_image){.problem = "image-too-large"};
    if (!pixels) return damaged;
    if (bmp.pixel_offset < (uint64_t)FILE_HEADER_SIZE + bmp.size || bmp.pixel_offset > file.size)
        return damaged;
    if (!is_supported(&bmp)) return (pl_image){.problem = "bmp-variant"};
    if (!(bmp.bits <= 8 ? read_palette : read_masks)(file, &bmp)) return damaged;

    pl_bytes data = {file.data + bmp.pixel_offset, file.size - bmp.pixel_offset};
    pl_image image = {.width = bmp.width, .height = bmp.height};
    if (bmp.compression == RLE4 || bmp.compression == RLE8) {
        /* Runs hold 128 pixels a byte at most; only skipping could claim more. */
        if (pixels / 1024 > data.size || !unpack_runs(&bmp, data, image)) return damaged;
        image.pixels = pl_arena_filled(arena, (size_t)pixels, 4, 0);
        unpack_runs(&bmp, data, image);
        return image;
    }
    uint64_t row_bits = (uint64_t)bmp.width * bmp.bits, stride = (row_bits + 31) / 32 * 4;
    /* Some writers leave out the last row's padding. */
    if (stride * (bmp.height - 1) + (row_bits + 7) / 8 > data.size) return damaged;
    image.pixels = (uint8_t *)PL_NEW(arena, uint32_t, (size_t)pixels);
    for (size_t y = 0; y < bmp.height; y++)
        unpack_row(&bmp, data.data + y * stride, row_of(image, &bmp, y));
    return image;
}
