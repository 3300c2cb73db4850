#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

/* Each allocation is its own malloc, so arrays can grow and sanitizers see every bound. */
typedef struct pl_allocation {
    struct pl_allocation *older, *newer;
} pl_allocation;

static void unlink_allocation(pl_arena *arena, const pl_allocation *allocation) {
    if (allocation->older) allocation->older->newer = allocation->newer;
    if (allocation->newer)
        allocation->newer->older = allocation->older;
    else
        arena->newest = allocation->older;
}

void *pl_arena_resize(pl_arena *arena, void *memory, size_t count, size_t item_size) {
    if (count > (size_t)INT32_MAX / item_size) pl_out_of_memory();
    pl_allocation *allocation = memory ? (pl_allocation *)memory - 1 : nullptr;
    if (allocation) unlink_allocation(arena, allocation);
    pl_allocation *resized = realloc(allocation, sizeof *resized + count * item_size);
    if (!resized) pl_out_of_memory();
    *resized = (pl_allocation){.older = arena->newest};
    if (arena->newest) arena->newest->newer = resized;
    arena->newest = resized;
    return resized + 1;
}

void *pl_arena_filled(pl_arena *arena, size_t count, size_t item_size, uint8_t byte) {
    void *memory = pl_arena_resize(arena, nullptr, count, item_size);
    return memset(memory, byte, count * item_size);
}

void pl_arena_free(pl_arena *arena, void *memory) {
    if (!memory) return;
    pl_allocation *allocation = (pl_allocation *)memory - 1;
    unlink_allocation(arena, allocation);
    free(allocation);
}

void pl_arena_release(pl_arena *arena) {
    for (pl_allocation *next = arena->newest; next;) {
        pl_allocation *allocation = next;
        next = allocation->older;
        free(allocation);
    }
    arena->newest = nullptr;
}

void *pl_array_grow(pl_arena *arena, void *items, size_t *capacity, size_t wanted,
                    size_t item_size) {
    *capacity = PL_MAX(wanted, *capacity + *capacity / 2 + 16);
    return pl_arena_resize(arena, items, *capacity, item_size);
}
