/* The mesh builder's working form, which its steps share. */
#pragma once

#include "mesh/draft.h"

/* Beyond this, squares of coordinates would overflow the GPU's floats. */
constexpr double PL_MAX_COORDINATE = 1e18;

PL_INLINE bool pl_is_usable(pl_point position) {
    return fabs(position.x) + fabs(position.y) + fabs(position.z) < PL_MAX_COORDINATE;
}

/* A face, polyline or set of points: `count` of the mesh's corners from `first`. */
typedef struct {
    uint32_t first, count;
    uint32_t style : 31, mapped : 1;
} pl_element;

/* Making normals splits vertices at creases, so several may take their values from one source. */
typedef struct {
    uint32_t source, normal;
} pl_vertex;

typedef struct {
    pl_arena *arena;
    const pl_style *styles;
    size_t style_count;
    pl_element *elements;
    size_t element_count;
    const uint32_t *regions; /* By element; see regions.h. Null if there is just one. */
    uint32_t *corners;       /* Indices of `vertices`. */
    size_t corner_count;
    PL_ARRAY(pl_vertex) vertices;

    /* By source. UVs and colours may be null. */
    const pl_point *positions;
    const pl_uv *uvs;
    const uint32_t *colors;

    float usual_area; /* See pl_build_desc. */
} pl_mesh;

PL_INLINE pl_point pl_mesh_position(const pl_mesh *mesh, size_t corner) {
    return mesh->positions[mesh->vertices.items[mesh->corners[corner]].source];
}

/* Along the face's normal, and twice its area long if it is flat. */
PL_INLINE pl_point pl_mesh_face_normal(const pl_mesh *mesh, pl_element face) {
    pl_point apex = pl_mesh_position(mesh, face.first), sum = {};
    pl_point previous = pl_sub(pl_mesh_position(mesh, face.first + 1), apex);
    for (uint32_t i = 2; i < face.count; i++) {
        pl_point next = pl_sub(pl_mesh_position(mesh, face.first + i), apex);
        sum = pl_add(sum, pl_cross(previous, next));
        previous = next;
    }
    return sum;
}
