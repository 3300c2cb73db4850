/* Lighting by lamps. The forward path has each fragment go through all of them. The deferred path
   draws depths, normals and gloss first, lights each pixel once by the lamps that reach its tile,
   and has the usual pass apply the materials' colours to that. Short of the best quality, it stores
   those colours too where it can, and so draws the geometry only once. */
#pragma once

#include "render/lights.h"
#include "render/pass.h"
#include "render/sheet.h"

/* In the order of the option's values. */
typedef enum { PL_PATH_AUTO, PL_PATH_FORWARD, PL_PATH_DEFERRED } pl_light_path;

/* What they keep on the GPU. A frame's buffer and tiles are not written again for two more. */
typedef struct {
    struct {
        GLuint buffer;
        pl_sheet tiles;
    } frames[3];
    unsigned turn;
    pl_sheet guide, glosses, light, stored, lit;
} pl_lamp_resources;

/* Replaces the picture's rig. */
void pl_add_lights(pl_renderer *renderer, const pl_light *lights, size_t count, pl_light_path path);
