/* toolkit.wasm: the UV layout of a material. */
#include "analysis/uv_layout.h"

#include "wasm/bridge.h"

/* Adds the request's `chunk` to any `pixels` so far. With `values`, it follows the map of that
   `role`. */
PL_EXPORT void pl_draw_uv_layout() {
    pl_layout_image image = {PL_REQUEST("pixels", uint8_t, nullptr), (int)pl_request_index("width"),
                             (int)pl_request_index("height")};
    size_t size = (size_t)image.width * (size_t)image.height;
    if (!image.pixels) image.pixels = PL_NEW_ZEROED(&pl_call_arena, uint8_t, size);
    const pl_material *values = PL_REQUEST("values", pl_material, nullptr);
    pl_draw_uv_edges(
        image, pl_chunk_open(PL_REQUEST("chunk", uint8_t, nullptr)),
        &(pl_layout_desc){.material = pl_request_index("material"),
                          .map = values ? values->maps[pl_request_index("role")] : PL_PLAIN_MAP,
                          .states.parts = pl_request_bytes("parts")});
    PL_REPLY("pixels", image.pixels, size);
}
