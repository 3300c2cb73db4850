/* Which vertices are in the same place. Within a chunk they have the same floats. Chunks with
   different origins round one position differently, so across chunks it takes a tolerance. */
#pragma once

#include "core/chunk.h"
#include "core/map.h"

#include <float.h>
#include <string.h>

/* A position in file coordinates, and how far its chunk may have rounded it along each axis. */
typedef struct {
    pl_point point;
    float error[3];
} pl_site;

PL_INLINE float pl_half_step(float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    bits &= 0x7F800000; /* Leaves the power of two. */
    memcpy(&number, &bits, sizeof number);
    return number * (FLT_EPSILON / 2);
}

PL_INLINE pl_site pl_site_of(pl_chunk chunk, uint32_t vertex) {
    const float *stored = chunk.positions[vertex];
    return (pl_site){pl_add(chunk.header->origin, pl_point_from(stored)),
                     {pl_half_step(stored[0]), pl_half_step(stored[1]), pl_half_step(stored[2])}};
}

/* For each vertex, the chunk's first with its position. */
uint16_t *pl_weld_chunk(pl_arena *arena, pl_chunk chunk);

/* Tells which positions are in more than one chunk, in a few bits for each. It errs only towards
   "shared", for about one in twenty. */
typedef struct {
    uint8_t *slots;
    uint32_t mask;
    double cell_size;
} pl_census;

/* `typical` is one of the model's largest chunks. */
pl_census pl_census_make(pl_arena *arena, pl_chunk typical, double position_count);

/* Once for each chunk, before any question. */
void pl_census_add(pl_census *census, pl_chunk chunk);

/* By vertex. */
bool *pl_census_find_shared(pl_arena *arena, const pl_census *census, pl_chunk chunk);

/* Numbers the sites of many chunks. A zeroed one is empty. */
typedef struct {
    PL_ARRAY(pl_site) sites;
    pl_map numbers;
    pl_point last_origin;
    bool has_several_origins;
} pl_welder;

/* Equal positions get equal numbers. */
uint32_t pl_welder_add(pl_arena *arena, pl_welder *welder, pl_chunk chunk, uint32_t vertex);

/* For each number, the lowest of those that are roundings of the same position. */
uint32_t *pl_welder_finish(pl_arena *arena, const pl_welder *welder, const pl_census *census);
