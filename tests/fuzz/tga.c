#include "formats/tga.h"

#include "harness.h"

void fuzz(pl_arena *arena, pl_bytes input) {
    pl_image_info info = {};
    pl_tga_probe(input, &info);
    check_image(pl_tga_decode(arena, input), info);
}
