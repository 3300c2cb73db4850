/* No order of triangles is right for panes that intersect, so clear surfaces are also sorted at
   each pixel. The depths of the nearest layers are found first. Then the surfaces are drawn once
   for each layer, far to near, and each fragment is kept just once: in the layer that it belongs
   to. */
#pragma once

#include "render/pass.h"
#include "render/sheet.h"

/* One more than this is exact. Whatever lies behind those is blended in the order of the draws. */
constexpr int PL_PEELED_LAYERS = 4;

typedef struct {
    pl_sheet
        bounds[PL_PEELED_LAYERS + 2]; /* Near to far; the first and the last are at infinity. */
} pl_peeling;

/* Call it when the blended pass is as it should be. */
void pl_add_peeling(pl_renderer *renderer);
