/* engine-full.wasm: the lights that take the place of the studio's. */
#include "wasm/full/lights.h"

#include "wasm/bridge.h"

static pl_arena arena;
static pl_light *lights;
static size_t light_count;

PL_EXPORT void pl_set_lights() {
    light_count = pl_request_size("lights") / sizeof(pl_light);
    lights = pl_arena_resize(&arena, lights, light_count, sizeof(pl_light));
    if (light_count) pl_request_copy("lights", lights);
}

void pl_add_requested_lights(pl_renderer *renderer) {
    if (lights) pl_add_lights(renderer, lights, light_count, pl_request_index("lightPath"));
}
