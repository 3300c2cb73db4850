/* How a material is drawn: its shader variant, and its uniforms. */
#pragma once

#include "scene/scene.h"

/* A variant is any sum of these; each is a #define of the same name, without PL_VARIANT_. */
enum {
    PL_VARIANT_TEXTURED = 1,
    PL_VARIANT_ALL_MAPS = 2,
    PL_VARIANT_COLORED = 4,
    PL_VARIANT_CUT_OUT = 8,
    PL_VARIANT_COUNT = 16
};

typedef struct {
    uint8_t variant;
    bool blended;
} pl_look;

/* The Material block of shaders/material.glsl, in std140. Colours are linear. */
typedef struct {
    float ambient[3], opacity;
    float diffuse[3], lit;
    float covered_diffuse[3], shininess;
    float specular[3], diffuse_has_alpha;
    float emissive[3], bump_is_normal_map;
    struct {
        float scale[2], offset[2];
        float channel[4];
        float base, gain, strength, present;
    } maps[PL_MAP_COUNT];
} pl_material_uniforms;

pl_look pl_look_of(const pl_scene *scene, const pl_surface *surface, const pl_piece *piece,
                   const pl_batch *batch);
pl_material_uniforms pl_material_uniforms_of(const pl_scene *scene, const pl_surface *surface);
