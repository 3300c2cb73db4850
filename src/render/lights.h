/* Turns a list of lights into the view's rig, and lamps for those that do not fit in it. */
#pragma once

#include "render/draw_list.h"

constexpr int PL_MAX_LIGHTS = 256;

typedef enum {
    PL_LIGHT_AMBIENT,
    PL_LIGHT_DIRECTIONAL,
    PL_LIGHT_POINT,
    PL_LIGHT_SPOT
} pl_light_type;

/* All doubles, as the shell packs them. Colours are linear, times the intensity. */
typedef struct {
    double type;
    double follows_camera;        /* If so, its place is in the camera's axes, from the eye. */
    double object;                /* Otherwise, the slot of the object that carries it, or -1. */
    double range;                 /* 0 for no end. */
    double inner, outer;          /* Radians from the cone's axis. */
    pl_point position, direction; /* The way that it shines. */
    pl_point color, ground_color;
} pl_light;

/* An item of the Lamps block of shaders/lamps.glsl, in view space. */
typedef struct {
    float place[3], is_near;
    float color[3], inverse_range_squared;
    float cone[3], cone_offset;
} pl_lamp;

typedef struct {
    pl_lamp items[PL_MAX_LIGHTS];
    int count, padding[3];
} pl_lamps;

/* The first two directional lights become the key and the fill, and ambient ones add up. */
void pl_arrange_lights(const pl_light *lights, size_t count, const pl_scene *scene,
                       const pl_frustum *frustum, pl_rig *rig, pl_lamps *lamps);

/* The part of the viewport that it may reach, from -1 to 1: left, bottom, right, top. Gives false
   if there is none. */
bool pl_lamp_bounds(const pl_lamp *lamp, const pl_draw_list *list, vec4 bounds);
