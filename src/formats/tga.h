#pragma once

#include "formats/image.h"

/* Fills in the format and size if the file starts with a plausible TGA header. */
void pl_tga_probe(pl_bytes file, pl_image_info *info);

/* The pixels live in `arena`. */
pl_image pl_tga_decode(pl_arena *arena, pl_bytes file);
