/* The second step on a stretch of a glTF primitive: its vertices are morphed and skinned, and a
   copy is placed for each instance. A batch of many such goes to the mesh builder as one draft. */
#pragma once

#include "core/affine.h"
#include "formats/gltf_corners.h"
#include "mesh/builder.h"

typedef enum {
    PL_ATTRIBUTE_POSITION,
    PL_ATTRIBUTE_NORMAL,
    PL_ATTRIBUTE_UV,
    PL_ATTRIBUTE_COLOR,
    PL_ATTRIBUTE_COUNT
} pl_attribute;

/* Set the first four fields and leave the rest zero. Accessors hold the items of `list.ranges`. */
typedef struct {
    pl_arena *arena;
    pl_corner_list list;
    uint32_t material;
    bool opaque; /* The alpha of its colours means nothing. */

    double *attributes[PL_ATTRIBUTE_COUNT];
    struct pl_skinning *skinning;
    bool mirrored;
} pl_gltf_mesh;

/* Adds an attribute's base values, with a weight of 1, or those of a morph target. */
void pl_gltf_add_values(pl_gltf_mesh *mesh, pl_attribute attribute, const pl_accessor *values,
                        double weight);

/* Adds one set of four joints and weights for each vertex. Joints that `pose` lacks do nothing. */
void pl_gltf_add_influences(pl_gltf_mesh *mesh, const pl_accessor *joints,
                            const pl_accessor *weights, const pl_affine *pose, size_t joint_count);

/* Moves the vertices by their influences, if they have any. */
void pl_gltf_apply_skin(pl_gltf_mesh *mesh);

/* Set the first three fields and leave the rest zero. */
typedef struct {
    pl_arena *arena;
    bool has_uvs, has_colors; /* Whether any of its meshes has. */

    PL_ARRAY(pl_run) runs;
    PL_ARRAY(pl_style) styles;
    PL_ARRAY(uint32_t) corners;
    PL_ARRAY(pl_citation) citations;
    PL_ARRAY(pl_point) positions;
    PL_ARRAY(uint32_t) normals;
    PL_ARRAY(pl_uv) uvs;
    PL_ARRAY(pl_raw_color) colors;
} pl_gltf_batch;

void pl_gltf_place(pl_gltf_batch *batch, const pl_gltf_mesh *mesh, const pl_affine *transform,
                   uint32_t part);

void pl_gltf_build(pl_gltf_batch *batch, pl_chunk_output output, pl_notes *notes);
