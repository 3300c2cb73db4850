/* How a material is drawn: its shader variant, and its uniforms. */
#pragma once

#include "scene/scene.h"

/* A variant is any sum of these; programs.c has the #define that each stands for. */
enum {
    PL_VARIANT_TEXTURED = 1 << 0,
    PL_VARIANT_ALL_MAPS = 1 << 1,
    PL_VARIANT_COLORED = 1 << 2,
    PL_VARIANT_CUT_OUT = 1 << 3,
    PL_VARIANT_WIDE = 1 << 4,
    PL_VARIANT_SHADOWED = 1 << 5,
    /* The rest are the full engine's. */
    PL_VARIANT_METALLIC_ROUGHNESS = 1 << 6,
    PL_VARIANT_AVERAGED = 1 << 7,
    PL_VARIANT_LAMPS = 1 << 8,
    PL_VARIANT_TILED = 1 << 9,
    PL_VARIANT_DEFERRED = 1 << 10,
    PL_VARIANT_PEELED = 1 << 11,
    PL_VARIANT_STORED = 1 << 12,
    PL_VARIANT_CUT_AWAY =
        1 << 15, /* By the view's cuts. It wraps the shader, and has no #define. */
    PL_VARIANT_COUNT = 1 << 16
};

typedef struct {
    uint16_t variant;
    bool blended, single_sided;
} pl_look;

/* The Material block of shaders/material.glsl, in std140. Colours are linear. */
typedef struct {
    float ambient[3], opacity;
    float diffuse[3], lit;
    float covered_diffuse[3], shininess;
    float specular[3], diffuse_has_alpha;
    float emissive[3], bump_is_normal_map;
    float metallic, roughness, alpha_cutoff, bump_strength;
    uint32_t present, padding[3];
    struct {
        float u[3], base;
        float v[3], gain;
        float channel[4];
    } maps[PL_MAP_COUNT];
} pl_material_uniforms;

pl_look pl_look_of(const pl_scene *scene, const pl_surface *surface, const pl_piece *piece,
                   const pl_batch *batch);
pl_material_uniforms pl_material_uniforms_of(const pl_scene *scene, const pl_surface *surface);
