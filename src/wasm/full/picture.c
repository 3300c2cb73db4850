/* engine-full.wasm: what its features add to a picture. */
#include "render/point_depth.h"
#include "render/sections.h"
#include "render/sieve.h"
#include "wasm/bridge.h"
#include "wasm/engine/engine.h"
#include "wasm/full/display.h"
#include "wasm/full/lights.h"
#include "wasm/full/marks.h"
#include "wasm/full/world.h"

static pl_sieve sieve;

/* Before the draw list is built. */
void pl_request_full_view(pl_view *view) {
    view->cuts = pl_request_cuts();
    view->green_down = pl_request_index("greenDown");
    engine.scene.vertex_colors = pl_request_index("vertexColors");
}

/* After it is built, and the usual passes are there. */
void pl_add_full_passes(pl_renderer *renderer) {
    pl_add_section_passes(renderer, pl_engine_profiles, PL_REQUEST("capColors", vec3, nullptr));
    pl_add_requested_display(renderer);
    pl_add_requested_lights(renderer);
    pl_add_peeling(renderer);
    pl_add_point_depth(renderer);
    pl_add_requested_marks(renderer);
    pl_sieve_begin(&sieve, renderer);
}

bool pl_sift_picture(pl_renderer *renderer) {
    pl_world world = pl_request_world();
    return renderer->scene != &engine.scene || pl_sieve_continue(&sieve, renderer, &world);
}
