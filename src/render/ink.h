#pragma once

#include "render/view.h"

/* An opaque sRGB colour for lines that stands out from the view's background. What lies behind a
   clear one is unknown, so it gets a middle grey. */
static inline const float *pl_view_ink(const pl_view *view) {
    static const float dark[4] = {0.13F, 0.15F, 0.2F, 1}, light[4] = {0.85F, 0.88F, 0.93F, 1},
                       middle[4] = {0.45F, 0.48F, 0.54F, 1};
    const float *color = view->background;
    if (color[3] < 0.5F) return middle;
    return 0.2126F * color[0] + 0.7152F * color[1] + 0.0722F * color[2] > 0.5F ? dark : light;
}
