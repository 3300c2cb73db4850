/* Windows and OS/2 bitmaps: every header version, 1 to 32 bits, bit fields, RLE4 and RLE8. */
#pragma once

#include "formats/image.h"

void pl_bmp_probe(pl_bytes file, pl_image_info *info);

/* The pixels live in `arena`. Alpha is as stored, so it may be zero throughout. */
pl_image pl_bmp_decode(pl_arena *arena, pl_bytes file);
