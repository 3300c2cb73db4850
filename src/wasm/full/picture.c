/* engine-full.wasm: what its features add to a picture. */
#include "wasm/bridge.h"
#include "wasm/engine/engine.h"

/* Before the draw list is built. */
void pl_request_full_view(pl_view *view) {
    (void)view;
}

/* After it is built, and the usual passes are there. */
void pl_add_full_passes(pl_renderer *renderer) {
    (void)renderer;
}
