/* How both worker modules hand a decoded image to JavaScript. */
#pragma once

#include "core/material.h"
#include "formats/image.h"
#include "wasm/bridge.h"

static inline void pl_reply_image(pl_image image) {
    if (image.problem) {
        pl_reply_text("problem", image.problem);
        return;
    }
    pl_bytes pixels = {image.pixels, 4 * (size_t)image.width * image.height};
    uint32_t traits = pl_image_survey(pixels);
    for (size_t i = 3; traits & PL_IMAGE_BLANK_ALPHA && i < pixels.size; i += 4)
        image.pixels[i] = 255;
    pl_reply_buffer("pixels", pixels);
    pl_reply_number("traits", traits);
}
