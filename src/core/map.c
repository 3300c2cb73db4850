#include "core/map.h"

#include <string.h>

/* Halves keep an entry at 12 bytes. */
typedef struct pl_map_entry {
    uint32_t high, low;
    uint32_t index; /* PL_NONE in a free entry. */
} pl_map_entry;

uint64_t pl_hash_bytes(const void *bytes, size_t size) {
    uint64_t hash = pl_hash(0, size);
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, (const uint8_t *)bytes + at, PL_MIN(sizeof word, size - at));
        hash = pl_hash(hash, word);
    }
    return hash;
}

static pl_map_entry *find(const pl_map *map, uint32_t high, uint32_t low) {
    for (size_t slot = low;; slot++) {
        pl_map_entry *entry = &map->entries[slot & (map->capacity - 1)];
        if (entry->index == PL_NONE || (entry->low == low && entry->high == high)) return entry;
    }
}

void pl_map_reserve(pl_arena *arena, pl_map *map, size_t count) {
    if (count <= map->capacity / 2) return;
    pl_map old = *map;
    map->capacity = 64;
    while (count > map->capacity / 2) map->capacity *= 2;
    map->entries = pl_arena_filled(arena, map->capacity, sizeof(pl_map_entry), 255);
    for (size_t i = 0; i < old.capacity; i++) {
        pl_map_entry entry = old.entries[i];
        if (entry.index != PL_NONE) *find(map, entry.high, entry.low) = entry;
    }
    pl_arena_free(arena, old.entries);
}

uint32_t pl_map_intern(pl_arena *arena, pl_map *map, uint64_t hash, uint32_t fresh) {
    if (map->count >= map->capacity / 2) pl_map_reserve(arena, map, map->count + 1);
    uint32_t high = (uint32_t)(hash >> 32), low = (uint32_t)hash;
    pl_map_entry *entry = find(map, high, low);
    if (entry->index == PL_NONE) {
        *entry = (pl_map_entry){high, low, fresh};
        map->count++;
    }
    return entry->index;
}

void pl_map_clear(pl_map *map) {
    if (map->count) memset(map->entries, 255, map->capacity * sizeof(pl_map_entry));
    map->count = 0;
}
