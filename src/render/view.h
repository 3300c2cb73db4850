/* Everything about a picture but the scene, and the geometry of seeing it. */
#pragma once

#include "scene/camera.h"
#include "scene/plane.h"
#include "scene/transform.h"

typedef struct {
    int x, y, width, height; /* Device pixels from the bottom left. */
} pl_rect;

typedef struct {
    pl_camera camera;
    int width, height;
    pl_rect tile; /* The part of the picture to draw now. */
    float pixel_ratio;
    float background[4]; /* sRGB, not premultiplied. */
    bool unlit, cull_back_faces;
    bool shadows, ground_shadow, occlusion;
    bool turns;      /* As on a turntable. */
    bool green_down; /* In normal maps, as DirectX has it. */
    pl_cuts cuts;
} pl_view;

/* In device pixels. */
static inline float pl_view_point_size(const pl_view *view) {
    return PL_MAX(2.5F * view->pixel_ratio, 1);
}

/* In device pixels: about one CSS pixel. */
static inline int pl_view_line_width(const pl_view *view) {
    return PL_CLAMP((int)(view->pixel_ratio + 0.5F), 1, 3);
}

/* The lights that every shader has, as the Frame block lays them out: in view space, and linear. */
typedef struct {
    struct {
        float way[4], color[4]; /* Towards it. */
    } lights[2];                /* The key, which casts the shadows, and the fill. */
    float sky[4], ground[3];
    float ambient; /* What a material's own ambient colour counts for. */
} pl_rig;

/* A key light above the left shoulder and a fill from the right. They move with the camera, so that
   every side of a model can be read. */
static const pl_rig PL_STUDIO = {
    {{{-0.48F, 0.6F, 0.64F}, {0.68F, 0.68F, 0.68F}}, {{0.8F, 0, 0.6F}, {0.2F, 0.2F, 0.2F}}},
    .sky = {0.26F, 0.26F, 0.26F},
    .ground = {0.078F, 0.078F, 0.078F},
    .ambient = 1};

/* View space has the eye at its origin, and `unit` as its unit, so that floats suit any model. */
typedef struct {
    pl_camera camera;
    pl_basis basis;
    double unit;
    double left, right, bottom, top; /* Of the tile: slopes, or lengths if orthographic. */
    double pixel;                    /* Likewise. */
    double near, far;                /* In the file's units. */
} pl_frustum;

/* Starts with no depth at all; see pl_frustum_include. */
pl_frustum pl_frustum_make(const pl_view *view);

/* A direction of the world, in view space. */
pl_point pl_frustum_turn(const pl_frustum *frustum, pl_point way);

bool pl_frustum_sees(const pl_frustum *frustum, pl_box box);
double pl_frustum_depth(const pl_frustum *frustum, pl_point point);

/* How many pixels `length` may cover, if it lies anywhere in `box`. */
double pl_frustum_pixels(const pl_frustum *frustum, pl_box box, double length);

/* Moves the near and far planes out to take in `box`. */
void pl_frustum_include(pl_frustum *frustum, pl_box box);

/* Settles the planes once all boxes are in. */
void pl_frustum_finish(pl_frustum *frustum, mat4 projection);

/* For positions relative to `origin` in an object. */
void pl_frustum_model_view(const pl_frustum *frustum, const pl_transform *transform,
                           pl_point origin, mat4 model_view, mat3 normal_matrix);
