/* A material, as the importer describes it to the engine. */
#pragma once

#include "core/memory.h"

/* shaders/material.glsl numbers its samplers in the same order. */
typedef enum {
    PL_MAP_DIFFUSE,
    PL_MAP_AMBIENT,
    PL_MAP_SPECULAR,
    PL_MAP_EMISSIVE,
    PL_MAP_SHININESS,
    PL_MAP_OPACITY,
    PL_MAP_BUMP,
    PL_MAP_NORMAL,
    PL_MAP_METALLIC,
    PL_MAP_ROUGHNESS,
    PL_MAP_OCCLUSION,
    PL_MAP_COUNT
} pl_map_role;

/* Where a map of one number takes it from. AUTO is alpha if the image uses it, else luminance. */
typedef enum {
    PL_CHANNEL_AUTO,
    PL_CHANNEL_RED,
    PL_CHANNEL_GREEN,
    PL_CHANNEL_BLUE,
    PL_CHANNEL_ALPHA,
    PL_CHANNEL_LUMINANCE
} pl_channel;

typedef enum { PL_WRAP_REPEAT, PL_WRAP_CLAMP, PL_WRAP_MIRROR, PL_WRAP_COUNT } pl_wrap;

/* Samples at uv * scale, turned by `rotation` radians from u towards v, plus offset. The image's
   bottom left corner is at (0, 0). */
typedef struct {
    float scale[2], offset[2], rotation;
    float base, gain; /* Gives base + texel * gain. */
    float strength;   /* Of bumps, or of occlusion. */
    uint8_t channel, wrap_s, wrap_t, nearest;
} pl_material_map;

enum {
    /* The colour is a stand-in: white under a texture or vertex colours. */
    PL_MATERIAL_NO_DIFFUSE = 1,
    PL_MATERIAL_UNLIT = 2,
    /* In place of Blinn-Phong: `diffuse` is the base colour, and `ambient`, `specular` and
       `shininess` go unused. */
    PL_MATERIAL_METALLIC_ROUGHNESS = 4,
    PL_MATERIAL_SINGLE_SIDED = 8
};

/* AUTO goes by the opacity and by what the images hold. The others are glTF's. */
typedef enum { PL_ALPHA_AUTO, PL_ALPHA_OPAQUE, PL_ALPHA_MASK, PL_ALPHA_BLEND } pl_alpha_mode;

/* Colours are sRGB; `emissive` may exceed 1. Only engine-full.wasm heeds metallic-roughness,
   single sides, the alpha mode, and a map's rotation and `nearest`. */
typedef struct {
    float ambient[3], diffuse[3], specular[3], emissive[3];
    float shininess, opacity;
    uint32_t flags;
    float metallic, roughness; /* Their maps multiply them. */
    uint32_t alpha_mode;
    float alpha_cutoff; /* For PL_ALPHA_MASK. */
    pl_material_map maps[PL_MAP_COUNT];
} pl_material;

/* What an image's pixels say about its use. */
enum {
    PL_IMAGE_ALPHA = 1,       /* Some pixels are not opaque. */
    PL_IMAGE_SOFT_ALPHA = 2,  /* So many are part clear that a cut-out would be wrong. */
    PL_IMAGE_SOFT_SHADES = 4, /* Likewise for luminance, when that is the opacity. */
    PL_IMAGE_NORMAL_MAP = 8,
    PL_IMAGE_BLANK_ALPHA = 16 /* Alpha is zero throughout, which means that it is unused. */
};

#define PL_PLAIN_MAP ((pl_material_map){.scale = {1, 1}, .gain = 1, .strength = 1})

/* For faces without a material: light grey; in linear light, ambient 0.1 and specular 0.5. */
static inline pl_material pl_material_default() {
    pl_material material = {.ambient = {0.34919F, 0.34919F, 0.34919F},
                            .diffuse = {0.72F, 0.72F, 0.72F},
                            .specular = {0.73536F, 0.73536F, 0.73536F},
                            .shininess = 32,
                            .opacity = 1,
                            .flags = PL_MATERIAL_NO_DIFFUSE};
    for (int role = 0; role < PL_MAP_COUNT; role++) material.maps[role] = PL_PLAIN_MAP;
    return material;
}
