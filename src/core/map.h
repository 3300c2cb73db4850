/* A hash table from 64-bit hashes to indices. The hash stands for the key: among a million keys,
   two agree about once in 40 million tables. */
#pragma once

#include "core/memory.h"

/* A zeroed map is empty. */
typedef struct {
    struct pl_map_entry *entries;
    size_t count, capacity;
} pl_map;

/* Folds `value` into `hash`; start from 0. The mixer is Stafford's "Mix13". */
static inline uint64_t pl_hash(uint64_t hash, uint64_t value) {
    uint64_t x = hash + value + 0x9E3779B97F4A7C15U;
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9U;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EBU;
    return x ^ (x >> 31);
}

static inline uint64_t pl_pair(uint32_t high, uint32_t low) {
    return (uint64_t)high << 32 | low;
}

uint64_t pl_hash_bytes(const void *bytes, size_t size);

/* The index stored for `hash`. If there is none, stores `fresh` and gives that. */
uint32_t pl_map_intern(pl_arena *arena, pl_map *map, uint64_t hash, uint32_t fresh);
void pl_map_reserve(pl_arena *arena, pl_map *map, size_t count);
void pl_map_clear(pl_map *map);
