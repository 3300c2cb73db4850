/* The first step on a stretch of a glTF primitive: its indices become separate points, segments or
   triangles, and say which vertices have to be read from the file. */
#pragma once

#include "core/chunk.h"
#include "formats/accessor.h"

/* Numbered as in glTF. */
typedef enum {
    PL_MODE_POINTS,
    PL_MODE_LINES,
    PL_MODE_LINE_LOOP,
    PL_MODE_LINE_STRIP,
    PL_MODE_TRIANGLES,
    PL_MODE_TRIANGLE_STRIP,
    PL_MODE_TRIANGLE_FAN,
    PL_MODE_COUNT
} pl_mode;

typedef struct {
    pl_mode mode;
    uint32_t start; /* Its place among the primitive's indices. */
    /* The primitive's very first index, which fans and loops return to, and then those from
       `start` on. If there are none, the stretch is `length` vertices in their own order. */
    pl_accessor indices;
    uint32_t length;
    uint32_t vertex_count; /* Of the whole primitive. */
} pl_stretch;

typedef struct {
    uint32_t first, count;
} pl_vertex_range;

typedef struct {
    pl_primitive primitive;
    uint32_t *corners; /* Indices of `sources`. */
    size_t corner_count;
    /* For each vertex in use, its place in the `ranges` laid end to end. All indices that are out
       of range share one vertex, whose source is PL_NONE. */
    uint32_t *sources;
    size_t vertex_count;
    pl_vertex_range *ranges; /* Rising, and apart. */
    size_t range_count;
} pl_corner_list;

pl_corner_list pl_list_corners(pl_arena *arena, const pl_stretch *stretch);
