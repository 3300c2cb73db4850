#include "wasm/full/world.h"

#include "wasm/bridge.h"
#include "wasm/engine/engine.h"

pl_cuts pl_engine_cuts;

/* A search may read hundreds of chunks in one call, so each is freed before the next. */
static pl_chunk page_into(pl_arena *arena, const pl_object *object, const pl_piece *piece) {
    pl_arena of_call = pl_call_arena;
    pl_call_arena = *arena;
    pl_chunk chunk = pl_page_in(object, piece);
    *arena = pl_call_arena;
    pl_call_arena = of_call;
    return chunk;
}

pl_world pl_request_world(void) {
    return (pl_world){.scene = &engine.scene,
                      .page_in = page_into,
                      .cuts = pl_engine_cuts,
                      .cull_back_faces = pl_request_index("cullBackFaces")};
}
