/* Arenas and growable arrays. Allocation never returns null: see pl_out_of_memory. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define PL_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define PL_MIN(a, b) ((a) < (b) ? (a) : (b))
#define PL_MAX(a, b) ((a) > (b) ? (a) : (b))
#define PL_CLAMP(value, low, high) PL_MIN(PL_MAX(value, low), high)

/* For the steps of a hot loop. Calls are dear in WebAssembly, and the compiler underrates that. */
#define PL_INLINE [[gnu::always_inline]] static inline

/* "No index". */
constexpr uint32_t PL_NONE = UINT32_MAX;

typedef struct {
    const uint8_t *data;
    size_t size;
} pl_bytes;

/* Owns its allocations until released. A zeroed arena is empty. */
typedef struct {
    struct pl_allocation *newest;
} pl_arena;

/* Defined by the program. It abandons the whole job, so no caller checks for failure. */
[[noreturn]] void pl_out_of_memory();

/* Like realloc: `memory` is null or from this arena, and new bytes are not cleared. */
void *pl_arena_resize(pl_arena *arena, void *memory, size_t count, size_t item_size);
void *pl_arena_filled(pl_arena *arena, size_t count, size_t item_size, uint8_t byte);
void pl_arena_free(pl_arena *arena, void *memory);
void pl_arena_release(pl_arena *arena);

#define PL_NEW(arena, type, count) ((type *)pl_arena_resize(arena, nullptr, count, sizeof(type)))
#define PL_NEW_ZEROED(arena, type, count) ((type *)pl_arena_filled(arena, count, sizeof(type), 0))
#define PL_NEW_NONES(arena, count) \
    ((uint32_t *)pl_arena_filled(arena, count, sizeof(uint32_t), 255))

/* A zeroed array is empty. Growing it moves its items. */
#define PL_ARRAY(type)          \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

[[gnu::returns_nonnull]] void *pl_array_grow(pl_arena *arena, void *items, size_t *capacity,
                                             size_t wanted, size_t item_size);

/* Makes room for `extra` more items and gives the first of them, without counting them. */
#define PL_RESERVE(arena, array, extra)                                                          \
    (!(array).items || (array).count + (extra) > (array).capacity                                \
         ? (void)((array).items = pl_array_grow(arena, (array).items, &(array).capacity,         \
                                                (array).count + (extra), sizeof *(array).items)) \
         : (void)0,                                                                              \
     (array).items + (array).count)

/* Appends an item and gives its address. */
#define PL_PUSH(arena, array) ((void)PL_RESERVE(arena, array, 1), &(array).items[(array).count++])

#define PL_ARRAY_BYTES(array) \
    ((pl_bytes){(const uint8_t *)(array).items, (array).count * sizeof *(array).items})
