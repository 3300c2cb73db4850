/* Everything about a picture but the scene, and the geometry of seeing it. */
#pragma once

#include "scene/camera.h"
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
} pl_view;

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
