/* Disjoint sets in which each member is also on one of two sides, as faces that agree or disagree
   about which way is out. */
#pragma once

#include "core/memory.h"

/* A member's parent, or its set's root: twice that member, plus 1 if they are on opposite sides. */
typedef uint32_t pl_link;

static inline pl_link *pl_sets_make(pl_arena *arena, size_t count) {
    pl_link *links = PL_NEW(arena, pl_link, count);
    for (uint32_t i = 0; i < count; i++) links[i] = i << 1;
    return links;
}

/* The root is the set's lowest member. */
PL_INLINE pl_link pl_sets_find(pl_link *links, uint32_t member) {
    uint32_t side = 0;
    while (links[member] >> 1 != member) {
        links[member] = links[links[member] >> 1] ^ (links[member] & 1);
        side ^= links[member] & 1;
        member = links[member] >> 1;
    }
    return member << 1 | side;
}

PL_INLINE uint32_t pl_sets_root(pl_link *links, uint32_t member) {
    return pl_sets_find(links, member) >> 1;
}

/* Gives false if they are in one set already, and on other sides than `opposite` says. */
PL_INLINE bool pl_sets_join(pl_link *links, uint32_t a, uint32_t b, bool opposite) {
    pl_link first = pl_sets_find(links, a), second = pl_sets_find(links, b);
    uint32_t side = (first ^ second ^ opposite) & 1;
    if (first >> 1 == second >> 1) return !side;
    links[PL_MAX(first, second) >> 1] = (PL_MIN(first, second) & ~1U) | side;
    return true;
}
