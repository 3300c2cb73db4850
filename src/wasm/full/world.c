#include "wasm/full/world.h"

#include "wasm/bridge.h"
#include "wasm/engine/engine.h"

pl_profile pl_engine_profiles[PL_MAX_CUTS];

/* A search may read hundreds of chunks in one call, so each is freed before the next. */
static pl_chunk page_into(pl_arena *arena, const pl_object *object, const pl_piece *piece) {
    pl_arena of_call = pl_call_arena;
    pl_call_arena = *arena;
    pl_chunk chunk = pl_page_in(object, piece);
    *arena = pl_call_arena;
    pl_call_arena = of_call;
    return chunk;
}

pl_cuts pl_request_cuts() {
    pl_cuts cuts = {.count = (uint32_t)(pl_request_size("cuts") / sizeof(pl_plane))};
    pl_request_copy("cuts", cuts.planes);
    return cuts;
}

pl_world pl_request_world() {
    pl_cuts cuts = pl_request_cuts();
    return (pl_world){.scene = &engine.scene,
                      .page_in = page_into,
                      .cuts = cuts,
                      .slack =
                          cuts.count ? 1e-7 * pl_box_diagonal(pl_scene_bounds(&engine.scene)) : 0,
                      .profiles = pl_engine_profiles,
                      .cull_back_faces = pl_request_index("cullBackFaces")};
}
