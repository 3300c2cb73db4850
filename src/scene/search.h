/* Finds the primitives along a line through the scene. Picking, hotspots, walking and sections all
   look this way. Its only index is made with each piece, so the first search costs the same as any
   other. */
#pragma once

#include "scene/plane.h"
#include "scene/scene.h"

/* start + way * t, for t from 0 to 1, and all within a radius that changes evenly along it. */
typedef struct {
    pl_point start, way;
    double start_radius, end_radius;
} pl_beam;

/* A point, segment or triangle in the scene's coordinates, counter-clockwise from its front. */
typedef struct {
    pl_point corners[PL_TRIANGLES];
    uint32_t object, part, material;
    float opacity; /* Of its material. */
    pl_primitive primitive;
} pl_find;

/* What is there to be found: the visible parts at full detail. */
typedef struct {
    const pl_scene *scene;
    /* Gives a piece's chunk in memory of `arena`. */
    pl_chunk (*page_in)(pl_arena *arena, const pl_object *object, const pl_piece *piece);
    pl_cuts cuts;
    double slack; /* How far beyond a cut a point may be, and still lie in its plane. */
    const struct pl_profile *profiles; /* One for each cut. */
    bool cull_back_faces;
} pl_world;

typedef struct pl_search pl_search;
struct pl_search {
    const pl_world *world;
    /* Gets all that is sought, and a little more. It must apply the cuts itself. */
    void (*visit)(pl_search *search, const pl_find *find);
    double reach; /* Chunks beyond this `t` are passed over. A visit may shorten it. */
    /* For searching in steps: how many chunks to pass over, and to read at most (0 for all). */
    uint32_t skipped, most;
    double effort; /* Grows by the primitives that are read, and some for each chunk. */
};

/* Both give what to skip next time, or 0 at the end. A beam meets the nearest chunks first. */
uint32_t pl_search_beam(pl_search *search, pl_beam beam);
uint32_t pl_search_plane(pl_search *search, pl_plane plane);

/* Whether it is cut away. What lies in a plane is not. */
bool pl_world_lacks(const pl_world *world, pl_point point);

/* Of unit length, or zero for a triangle without area. */
pl_point pl_find_normal(const pl_find *triangle);

/* The `t` at which the beam's middle line meets the triangle where it is neither culled nor cut
   away, or else infinity. */
double pl_beam_meets(const pl_world *world, pl_beam beam, const pl_find *triangle);
