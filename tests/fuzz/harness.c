#include "harness.h"

#include <stdlib.h>

/* Inputs are small, so this means that a count in one was taken on trust. */
[[noreturn]] void pl_out_of_memory() {
    abort();
}

uint8_t take_choice(pl_bytes *input) {
    return input->size ? input->data[--input->size] : 0;
}

void check_image(pl_image image, pl_image_info promised) {
    assert(!image.problem != !image.pixels);
    if (image.problem) return;
    assert(image.width == promised.width && image.height == promised.height);
    pl_image_survey((pl_bytes){image.pixels, (size_t)4 * image.width * image.height});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    pl_arena arena = {};
    fuzz(&arena, (pl_bytes){data, size});
    pl_arena_release(&arena);
    return 0;
}
