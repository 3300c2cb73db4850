#include "pong/atlas.h"

#include "render/resources.h"

#include <string.h>

/* A letter, then its five rows. */
// clang-format off
static const char *const LETTERS[] = {
    "0 .###. #...# #...# #...# .###.",
    "1 ..#.. .##.. ..#.. ..#.. .###.",
    "2 ####. ....# .###. #.... #####",
    "3 ####. ....# .###. ....# ####.",
    "A .###. #...# ##### #...# #...#",
    "C .#### #.... #.... #.... .####",
    "E ##### #.... ####. #.... #####",
    "F ##### #.... ####. #.... #....",
    "G .#### #.... #..## #...# .###.",
    "H #...# #...# ##### #...# #...#",
    "I .###. ..#.. ..#.. ..#.. .###.",
    "L #.... #.... #.... #.... #####",
    "M #...# ##.## #.#.# #...# #...#",
    "N #...# ##..# #.#.# #..## #...#",
    "O .###. #...# #...# #...# .###.",
    "P ####. #...# ####. #.... #....",
    "Q .###. #...# #.#.# #..#. .##.#",
    "R ####. #...# ####. #..#. #...#",
    "S .#### #.... .###. ....# ####.",
    "T ##### ..#.. ..#.. ..#.. ..#..",
    "U #...# #...# #...# #...# .###.",
    "W #...# #...# #.#.# ##.## #...#",
    "Y #...# .#.#. ..#.. ..#.. ..#..",
    "> .#... .##.. .###. .##.. .#...",
};
// clang-format on

enum { BALL_CELL, BLOCK_CELL, EMPTY_CELL, FIRST_LETTER_CELL };
enum { CELL_COUNT = FIRST_LETTER_CELL + PL_COUNT(LETTERS) };
/* In texels. The row stays within the 2048 that every GPU allows. */
enum { DOT_SIZE = 10, CELL_SIZE = PONG_CELL_DOTS * DOT_SIZE, WIDTH = CELL_COUNT * CELL_SIZE };

typedef struct {
    float shade, alpha;
} texel;

/* The point is in dots from the cell's top left corner. */
static texel letter_texel(const char *rows, float x, float y) {
    int column = (int)x - 1, row = (int)y - 1;
    bool is_lit = column >= 0 && column < PONG_LETTER_DOTS && row >= 0 && row < PONG_LETTER_DOTS &&
                  rows[row * (PONG_LETTER_DOTS + 1) + column] == '#';
    return (texel){1.1F - 0.08F * y, is_lit};
}

/* A sphere's outline, with a highlight above its left. */
static texel ball_texel(float x, float y) {
    const float middle = PONG_CELL_DOTS / 2.0F;
    float inside = PONG_LETTER_DOTS / 2.0F - hypotf(x - middle, y - middle);
    return (texel){1.15F - 0.2F * hypotf(x - middle + 1, y - middle + 1), inside * DOT_SIZE};
}

static texel texel_at(int cell, float x, float y) {
    if (cell == BALL_CELL) return ball_texel(x, y);
    if (cell == BLOCK_CELL) return (texel){0.95F - 0.06F * y, 1};
    if (cell == EMPTY_CELL) return (texel){};
    return letter_texel(LETTERS[cell - FIRST_LETTER_CELL] + 2, x, y);
}

static uint8_t level_of(float value) {
    return (uint8_t)(255 * PL_CLAMP(value, 0, 1));
}

pl_texture pong_atlas_create() {
    pl_arena scratch = {};
    uint8_t *pixels = PL_NEW(&scratch, uint8_t, 4 * WIDTH * CELL_SIZE), *pixel = pixels;
    for (int y = 0; y < CELL_SIZE; y++) {
        for (int x = 0; x < WIDTH; x++, pixel += 4) {
            texel here = texel_at(x / CELL_SIZE, ((float)(x % CELL_SIZE) + 0.5F) / DOT_SIZE,
                                  ((float)y + 0.5F) / DOT_SIZE);
            memset(pixel, level_of(here.shade), 3);
            pixel[3] = level_of(here.alpha);
        }
    }
    pl_texture atlas = pl_gpu_texture_create(&(pl_texture_desc){WIDTH, CELL_SIZE});
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, WIDTH, CELL_SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    pl_gpu_texture_finish(atlas);
    pl_arena_release(&scratch);
    return atlas;
}

/* Less `inset` of the cell's size on each side. */
static pl_quad_area area_of(size_t cell, float inset) {
    return (pl_quad_area){((float)cell + inset) / CELL_COUNT, inset,
                          ((float)cell + 1 - inset) / CELL_COUNT, 1 - inset};
}

pl_quad_area pong_atlas_ball() {
    return area_of(BALL_CELL, 1.0F / PONG_CELL_DOTS);
}

/* Far enough from its neighbours for the smaller mipmaps. */
pl_quad_area pong_atlas_block() {
    pl_quad_area area = area_of(BLOCK_CELL, 0.25F);
    area.left = area.right = (area.left + area.right) / 2;
    return area;
}

pl_quad_area pong_atlas_letter(char letter) {
    for (size_t i = 0; i < PL_COUNT(LETTERS); i++)
        if (LETTERS[i][0] == letter) return area_of(FIRST_LETTER_CELL + i, 0.05F);
    return area_of(EMPTY_CELL, 0.5F);
}
