/* engine-full.wasm: the marks that highlight a model's faults. */
#include "wasm/full/marks.h"

#include "render/marks.h"
#include "wasm/bridge.h"

static pl_marks marks;

PL_EXPORT void pl_add_marks() {
    pl_marks_desc desc = {.origin = *PL_REQUEST("origin", pl_point, nullptr),
                          .segments = pl_request_bytes("segments"),
                          .triangles = pl_request_bytes("triangles")};
    pl_request_copy("color", desc.color);
    pl_marks_add(&marks, &desc);
}

PL_EXPORT void pl_clear_marks() {
    pl_marks_clear(&marks);
}

void pl_add_requested_marks(pl_renderer *renderer) {
    if (pl_request_index("marks")) pl_marks_add_passes(&marks, renderer);
}
