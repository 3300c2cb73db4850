/* toolkit.wasm: the one image format that neither the browser nor import.wasm decodes. */
#include "formats/tga.h"

#include "wasm/image_reply.h"

PL_EXPORT void pl_decode_tga() {
    pl_reply_image(pl_tga_decode(&pl_call_arena, pl_request_bytes("file")));
}
