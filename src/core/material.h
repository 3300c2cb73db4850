/* A Blinn-Phong material, as the importer describes it to the engine. */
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

typedef struct {
    float scale[2], offset[2]; /* Samples at uv * scale + offset. */
    float base, gain;          /* Gives base + texel * gain. */
    float strength;            /* Of bumps. */
    uint16_t channel, clamp;
} pl_material_map;

enum {
    PL_MATERIAL_NO_DIFFUSE =
        1, /* The colour is a stand-in: white under a texture or vertex colours. */
    PL_MATERIAL_UNLIT = 2
};

/* Colours are sRGB. */
typedef struct {
    float ambient[3], diffuse[3], specular[3], emissive[3];
    float shininess, opacity;
    uint32_t flags;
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
static inline pl_material pl_material_default(void) {
    pl_material material = {.ambient = {0.34919F, 0.34919F, 0.34919F},
                            .diffuse = {0.72F, 0.72F, 0.72F},
                            .specular = {0.73536F, 0.73536F, 0.73536F},
                            .shininess = 32,
                            .opacity = 1,
                            .flags = PL_MATERIAL_NO_DIFFUSE};
    for (int role = 0; role < PL_MAP_COUNT; role++) material.maps[role] = PL_PLAIN_MAP;
    return material;
}
