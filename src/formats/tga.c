#include "formats/tga.h"

static pl_arena *decoding_arena;

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STBI_NO_THREAD_LOCALS
#define STBI_MALLOC(size) pl_arena_filled(decoding_arena, size, 1, 0)
#define STBI_REALLOC(memory, size) pl_arena_resize(decoding_arena, memory, size, 1)
#define STBI_FREE(memory) pl_arena_free(decoding_arena, memory)
#include <stb_image.h>

enum { INDEXED = 1, TRUE_COLOR, GREY };
enum { HEADER_SIZE = 18, RUN_LENGTH_CODED = 8, RIGHT_TO_LEFT = 16 };

static bool is_color_depth(uint8_t bits) {
    return bits == 15 || (bits && bits <= 32 && bits % 8 == 0);
}

/* Not by stb_image, which is fetched only once a file turns out to be a TGA. */
void pl_tga_probe(pl_bytes file, pl_image_info *info) {
    if (file.size < HEADER_SIZE) return;
    uint8_t has_palette = file.data[1], kind = file.data[2] & ~RUN_LENGTH_CODED,
            bits = file.data[16];
    bool is_plausible =
        kind == INDEXED
            ? has_palette == 1 && is_color_depth(file.data[7]) && (bits == 8 || bits == 16)
            : (kind == TRUE_COLOR || kind == GREY) && !has_palette && is_color_depth(bits);
    uint32_t width = pl_read_little(file, 12, 2), height = pl_read_little(file, 14, 2);
    if (is_plausible && width && height) *info = (pl_image_info){"TGA", width, height};
}

/* stb_image reads zeros past the end, which would show a cut file as a black one. */
static bool holds_all_pixels(pl_bytes file, uint64_t pixels) {
    uint64_t palette_size =
        (uint64_t)file.data[1] * pl_read_little(file, 5, 2) * ((file.data[7] + 7U) / 8);
    uint64_t at = HEADER_SIZE + file.data[0] + palette_size, pixel_size = (file.data[16] + 7U) / 8;
    if (!(file.data[2] & RUN_LENGTH_CODED)) return at + pixels * pixel_size <= file.size;
    while (pixels && at < file.size) {
        uint8_t packet = file.data[at];
        uint64_t count = PL_MIN((packet & 127U) + 1, pixels);
        at += 1 + (packet & 128 ? 1 : count) * pixel_size;
        pixels -= count;
    }
    return !pixels && at <= file.size;
}

static void mirror(pl_image image) {
    for (size_t y = 0; y < image.height; y++) {
        uint32_t *left = (uint32_t *)image.pixels + y * image.width,
                 *right = left + image.width - 1;
        for (; left < right; left++, right--) {
            uint32_t pixel = *left;
            *left = *right;
            *right = pixel;
        }
    }
}

pl_image pl_tga_decode(pl_arena *arena, pl_bytes file) {
    pl_image_info info = {};
    pl_tga_probe(file, &info);
    uint64_t pixels = (uint64_t)info.width * info.height;
    if (pixels > PL_MAX_IMAGE_PIXELS) return (pl_image){.problem = "image-too-large"};
    /* stb_image would give wrong colours for a palette that is empty or does not start at 0. */
    bool odd_palette =
        pixels && file.data[1] && (pl_read_little(file, 3, 2) || !pl_read_little(file, 5, 2));
    if (!pixels || odd_palette || !holds_all_pixels(file, pixels))
        return (pl_image){.problem = "image-damaged"};

    int width, height, channels;
    decoding_arena = arena;
    pl_image image = {
        .width = info.width,
        .height = info.height,
        .pixels = stbi_load_from_memory(file.data, (int)file.size, &width, &height, &channels, 4)};
    if (!image.pixels) return (pl_image){.problem = "image-damaged"};
    if (file.data[17] & RIGHT_TO_LEFT) mirror(image);
    return image;
}
