/* What the libFuzzer targets share. Each other C file here is one target; `npm run fuzz` runs them.
 */
#pragma once

#include "core/memory.h"
#include "formats/image.h"

#include <assert.h>

/* Each target defines this. The arena is released afterwards, and the sanitizers watch the rest. */
void fuzz(pl_arena *arena, pl_bytes input);

/* Removes the last byte, or gives 0. Choices come from the end, so that sample files stay seeds. */
uint8_t take_choice(pl_bytes *input);

/* Checks that a decoder gave either a problem or all the pixels that the probe promised. */
void check_image(pl_image image, pl_image_info promised);
