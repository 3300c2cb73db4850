/* Software GL spends twenty times as long on a primitive as it takes to find out that it cannot be
   seen, and shades hidden pixels too. So a picture without antialiasing is first sifted here. */
#pragma once

#include "render/coverage.h"
#include "render/renderer.h"
#include "scene/search.h"

typedef struct {
    pl_footprint footprint;
    uint16_t indices[PL_TRIANGLES];
    bool is_sure; /* To be drawn, whatever the footprint says. */
} pl_candidate;

/* A zeroed sieve has nothing to do. */
typedef struct {
    pl_arena arena;
    pl_coverage coverage, point_coverage;
    PL_ARRAY(pl_candidate) candidates;
    PL_ARRAY(size_t) ends; /* Of the candidates of each draw so far. */
} pl_sieve;

/* Takes on the opaque surfaces of the picture in hand, if that pays. Call it when the picture has
   all its passes. */
void pl_sieve_begin(pl_sieve *sieve, pl_renderer *renderer);

/* Does a few dozen milliseconds' work, and gives whether the picture may now be drawn. */
bool pl_sieve_continue(pl_sieve *sieve, pl_renderer *renderer, const pl_world *world);
