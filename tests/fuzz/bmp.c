#include "formats/bmp.h"

#include "harness.h"

void fuzz(pl_arena *arena, pl_bytes input) {
    pl_image_info info = {};
    pl_bmp_probe(input, &info);
    check_image(pl_bmp_decode(arena, input), info);
}
