/* toolkit.wasm: measuring finished chunks. */
#include "mesh/measure.h"
#include "wasm/bridge.h"

PL_EXPORT void pl_measure(void) {
    pl_reply_number("area", pl_chunk_area(pl_chunk_open(PL_REQUEST("chunk", uint8_t, NULL))));
}
