/* The unit of geometry that the importer makes and the engine draws: one block of bytes holding a
   header, spans, one stream for each vertex attribute, 16-bit indices, and which
   triangles were cut from one polygon. */
#pragma once

#include "core/point.h"

/* Index 65,535 restarts a primitive in WebGL2. */
constexpr int PL_CHUNK_MAX_VERTICES = 65535;
constexpr uint32_t PL_NO_NORMAL = PL_NONE;

/* Each value is the number of indices in one primitive. */
typedef enum { PL_POINTS = 1, PL_LINES = 2, PL_TRIANGLES = 3 } pl_primitive;

enum { PL_CHUNK_UVS = 1, PL_CHUNK_COLORS = 2, PL_CHUNK_CLEAR_COLORS = 4, PL_CHUNK_JOINS = 8 };

typedef struct {
    float u, v;
} pl_uv;

/* Consecutive indices that belong to one part and look alike. */
typedef struct {
    uint32_t material, part;
    uint16_t primitive;
    uint16_t mapped; /* Whether its UVs are usable; if not, it is drawn without textures. */
    uint32_t first, count;
} pl_span;

typedef struct {
    pl_point origin; /* File coordinates; positions are relative to it. */
    pl_box bounds;   /* File coordinates. */
    uint32_t span_count, vertex_count, index_count, flags;
} pl_chunk_header;

/* Points into the block. The vertex streams are adjacent, in this order. */
typedef struct {
    pl_chunk_header *header;
    pl_span *spans;
    float (*positions)[3];
    uint32_t *normals; /* See pl_normal_pack. */
    pl_uv *uvs;        /* Null without PL_CHUNK_UVS. */
    uint32_t *colors;  /* sRGB and alpha bytes; null without PL_CHUNK_COLORS. */
    uint16_t *indices;
    /* Bit `at / 3` is set if the triangle at index `at` is of the same polygon as the one before.
       Null without PL_CHUNK_JOINS. */
    uint8_t *joins;
    size_t size;
} pl_chunk;

/* A new normal for a vertex whose neighbours turned out to lie in other chunks. */
typedef struct {
    uint32_t vertex, normal;
} pl_mend;

static inline size_t pl_joins_size(size_t index_count) {
    return (index_count / 96 + 1) * sizeof(uint32_t);
}

/* Neighbouring chunks get the same origin where precision allows, so that the vertices that they
   share round alike and no hairline opens between them. */
pl_point pl_chunk_origin(pl_box bounds);

size_t pl_chunk_size(const pl_chunk_header *header);

/* Borrows `block`, which starts with a filled-in header. */
pl_chunk pl_chunk_open(void *block);

/* Octahedral, in two halves from 0 to 65,534; shaders/normal_packing.glsl unpacks it. Any length
   will do. Zero and non-finite directions give PL_NO_NORMAL. */
PL_INLINE uint32_t pl_normal_pack(pl_point normal) {
    double size = fabs(normal.x) + fabs(normal.y) + fabs(normal.z);
    if (!(size > 1e-200 && size < INFINITY)) return PL_NO_NORMAL;
    double scale = 32767 / size, x = normal.x * scale, y = normal.y * scale;
    if (normal.z < 0) {
        double folded_x = copysign(32767 - fabs(y), x);
        y = copysign(32767 - fabs(x), y);
        x = folded_x;
    }
    return (uint32_t)(int32_t)(x + 32767.5) | (uint32_t)(int32_t)(y + 32767.5) << 16;
}

/* Of unit length. */
pl_point pl_normal_unpack(uint32_t packed);
