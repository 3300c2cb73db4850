/* The events' sounds, synthesized. */
#pragma once

#include "pong/game.h"

constexpr int PONG_SAMPLE_RATE = 44100;

typedef struct {
    float *channels[PONG_SIDE_COUNT];
    size_t sample_count;
} pong_sound;

/* Panned to where it happened. The samples live in `arena`. */
pong_sound pong_synthesize(pl_arena *arena, pong_event event);
