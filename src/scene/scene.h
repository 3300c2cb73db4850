/* What there is to draw. It holds no vertices, only what choosing and sorting needs, and the names
   of GPU objects that src/render made for it. */
#pragma once

#include "core/chunk.h"
#include "core/material.h"
#include "core/part_states.h"
#include "scene/runs.h"
#include "scene/transform.h"

/* 1 in engine-full.wasm. Code under `if (PL_FULL && ...)` costs the embed's engine nothing. */
#ifndef PL_FULL
#define PL_FULL 0
#endif

/* Adjacent spans that look alike: one draw call. */
typedef struct {
    uint32_t material, first, count;
    uint16_t primitive, mapped;
} pl_batch;

typedef struct {
    uint32_t vertex_array, vertex_buffer, index_buffer;
} pl_gpu_mesh;

/* How a piece's batches follow the states of its parts; see scene/arrangement.h. */
typedef struct {
    uint64_t hidden_hash, selected_hash; /* Of the spans in that state; 0 for none. */
    uint32_t selected_batches;
    bool gapless; /* Its indices on the GPU are not in the chunk's order. */
} pl_arrangement;

/* A piece's edges as pairs of indices on the GPU; see render/wires.h. */
typedef struct {
    uint32_t index_buffer, count;
    uint64_t hidden_hash; /* As it was when they were listed. */
} pl_wires;

typedef struct {
    pl_chunk_header header;
    pl_batch *batches; /* Of what is not hidden. */
    uint32_t batch_count, primitives;
    uint32_t level;   /* The level that it is part of, or PL_NONE at full detail. */
    uint32_t coarser; /* The level that can stand in for it, or PL_NONE. */
    bool preview;     /* Sampled points, which stand in for what is not there or too heavy. */
    pl_gpu_mesh gpu;

    /* In the full engine alone. */
    const pl_span *spans;
    const pl_runs *runs; /* At full detail. */
    pl_arrangement arrangement;
    pl_wires wires;
} pl_piece;

/* Both enclose those of every finer level that it stands in for, so that any threshold on their
   size in the view picks each part of the surface exactly once. */
typedef struct {
    pl_box bounds;
    double error;
} pl_level;

/* A material with its textures, by slot; PL_NONE where it has none. */
typedef struct {
    pl_material material;
    uint32_t textures[PL_MAP_COUNT];
} pl_surface;

typedef struct {
    bool used, visible, loading;
    pl_arena arena;
    pl_transform transform;
    pl_box bounds, preview_bounds; /* Before the transform. */
    PL_ARRAY(pl_piece) pieces;
    PL_ARRAY(pl_level) levels;
    PL_ARRAY(pl_surface) surfaces; /* By material number; the last stands for any beyond. */
    uint32_t material_buffer;
    pl_part_states states; /* Ask pl_span_is_hidden. */
    bool hides_parts;
} pl_object;

typedef struct {
    uint32_t gpu; /* 0 in a free slot. */
    uint32_t traits;
} pl_texture;

/* How vertex colours join a colour map, in the order of the option's values. */
typedef enum { PL_COLORS_MULTIPLY, PL_COLORS_AVERAGE, PL_COLORS_OFF } pl_vertex_colors;

/* Objects and textures go by slots that the shell chooses. A zeroed scene is empty. */
typedef struct {
    pl_arena arena;
    PL_ARRAY(pl_object) objects;
    PL_ARRAY(pl_texture) textures;
    pl_vertex_colors vertex_colors;
} pl_scene;

/* Make an empty one in a free slot. The address holds until the next of either call. */
pl_object *pl_scene_object(pl_scene *scene, uint32_t slot);
pl_texture *pl_scene_texture(pl_scene *scene, uint32_t slot);

/* Of the visible objects, transformed. */
pl_box pl_scene_bounds(const pl_scene *scene);

/* Copies what it needs of `chunk`. */
pl_piece *pl_object_add_piece(pl_object *object, pl_chunk chunk, uint32_t level, bool preview);

/* Appends to its batches, which must have room for one a span, and joins none to the earlier. */
void pl_piece_add_batches(pl_piece *piece, const pl_span *spans, size_t count);

/* Starts a level that stands in for the pieces numbered in `finer`, and gives its number. */
uint32_t pl_object_add_level(pl_object *object, const uint32_t *finer, size_t count, double error);

/* `textures` holds PL_MAP_COUNT slots for each material. */
void pl_object_set_surfaces(pl_object *object, const pl_material *materials,
                            const uint32_t *textures, size_t count);

/* Where the material numbered `material` is in `surfaces`. */
static inline uint32_t pl_object_surface(const pl_object *object, uint32_t material) {
    return PL_MIN(material, (uint32_t)object->surfaces.count - 1);
}

/* Frees its slot. Its GPU objects must be gone already. */
void pl_object_clear(pl_object *object);
