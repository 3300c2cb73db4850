#include "core/sort.h"

#include <string.h>

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };

uint32_t *pl_sort_order(pl_arena *arena, const uint32_t *keys, size_t count) {
    uint32_t *order = PL_NEW(arena, uint32_t, count), *spare = PL_NEW(arena, uint32_t, count);
    uint32_t varying = 0;
    for (uint32_t i = 0; i < count; i++) {
        order[i] = i;
        varying |= keys[i] ^ keys[0];
    }
    for (unsigned shift = 0; shift < 32; shift += DIGIT_BITS) {
        if ((varying >> shift) % DIGITS == 0) continue;
        uint32_t starts[DIGITS + 1] = {};
        for (size_t i = 0; i < count; i++) starts[(keys[i] >> shift) % DIGITS + 1]++;
        for (size_t digit = 1; digit < DIGITS; digit++) starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++)
            spare[starts[(keys[order[i]] >> shift) % DIGITS]++] = order[i];
        uint32_t *sorted = spare;
        spare = order;
        order = sorted;
    }
    pl_arena_free(arena, spare);
    return order;
}

uint32_t pl_sort_key(float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1U << 31;
}
