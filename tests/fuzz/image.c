/* Sniffing, and probing the header of any image. */
#include "formats/sniff.h"
#include "harness.h"

void fuzz(pl_arena *, pl_bytes input) {
    const char *kind = pl_sniff(input);
    pl_image_info info = pl_image_probe(input);
    assert(kind && info.format);
    assert(!info.width == !info.height);
    assert(info.exif_start <= info.exif_end && info.exif_start <= input.size);
}
