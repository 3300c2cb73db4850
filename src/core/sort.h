#pragma once

#include "core/memory.h"

/* The indices of `keys` in rising order of key. Stable, and linear in `count`. */
uint32_t *pl_sort_order(pl_arena *arena, const uint32_t *keys, size_t count);

/* A key that sorts as the number does. */
uint32_t pl_sort_key(float number);
