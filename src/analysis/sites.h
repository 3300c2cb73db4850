/* Which vertices are in the same place. Within a chunk they have the same floats. Chunks with
   different origins round one position differently, so across chunks it takes a tolerance. */
#pragma once

#include "core/chunk.h"
#include "core/map.h"

/* A position in file coordinates, and how far its chunk may have rounded it along each axis. */
typedef struct {
    pl_point point;
    float error[3];
} pl_site;

pl_site pl_site_of(pl_chunk chunk, uint32_t vertex);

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
bool pl_census_is_shared(const pl_census *census, pl_site site);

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
