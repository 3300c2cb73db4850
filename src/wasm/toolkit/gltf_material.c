/* toolkit.wasm: a glTF material, as web/loader/worker/gltf/looks.js describes it, in the engine's
 * form. */
#include "core/material.h"
#include "core/srgb.h"
#include "wasm/bridge.h"

/* Far past any real value, and far short of overflowing a shader. */
constexpr float HUGE_FACTOR = 1e9F;

static float within(float value, float low, float high) {
    return value > low ? PL_MIN(value, high) : low;
}

static float request_factor(const char *key, float low, float high) {
    return within((float)pl_request_number(key), low, high);
}

static void request_pair(const char *key, float pair[2]) {
    pl_request_copy(key, pair);
    for (int i = 0; i < 2; i++) pair[i] = within(pair[i], -HUGE_FACTOR, HUGE_FACTOR);
}

static void request_map(pl_material *material) {
    pl_callback_open();
    pl_callback_call("nextMap");
    pl_material_map *map = &material->maps[pl_request_index("role")];
    *map = (pl_material_map){.rotation = request_factor("rotation", -HUGE_FACTOR, HUGE_FACTOR),
                             .base = request_factor("base", 0, 1),
                             .gain = request_factor("gain", -1, 1),
                             .strength = request_factor("strength", -HUGE_FACTOR, HUGE_FACTOR),
                             .channel = (uint8_t)pl_request_index("channel"),
                             .wrap_s = (uint8_t)pl_request_index("wrapS"),
                             .wrap_t = (uint8_t)pl_request_index("wrapT"),
                             .nearest = (uint8_t)pl_request_index("nearest")};
    request_pair("scale", map->scale);
    request_pair("offset", map->offset);
}

PL_EXPORT void pl_gltf_material() {
    pl_material material = pl_material_default();
    const float *color = PL_REQUEST("color", float, nullptr);
    const float *emissive = PL_REQUEST("emissive", float, nullptr);
    for (int i = 0; i < 3; i++) {
        material.diffuse[i] = (float)pl_srgb_from_linear(within(color[i], 0, 1));
        material.emissive[i] = (float)pl_srgb_from_linear(within(emissive[i], 0, HUGE_FACTOR));
    }
    material.opacity = within(color[3], 0, 1);
    material.metallic = request_factor("metallic", 0, 1);
    material.roughness = request_factor("roughness", 0, 1);
    material.alpha_mode = pl_request_index("alphaMode");
    material.alpha_cutoff = request_factor("alphaCutoff", 0, HUGE_FACTOR);
    material.flags = PL_MATERIAL_METALLIC_ROUGHNESS |
                     (pl_request_index("unlit") ? PL_MATERIAL_UNLIT : 0) |
                     (pl_request_index("doubleSided") ? 0 : PL_MATERIAL_SINGLE_SIDED);
    for (uint32_t left = pl_request_index("mapCount"); left; left--) request_map(&material);
    PL_REPLY("material", &material, 1);
}
