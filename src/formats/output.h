/* Bytes and text on their way into a file. */
#pragma once

#include "core/memory.h"

#include <string.h>

typedef struct {
    pl_arena *arena;
    PL_ARRAY(uint8_t) bytes;
} pl_output;

PL_INLINE void pl_put(pl_output *output, const void *bytes, size_t size) {
    memcpy(PL_RESERVE(output->arena, output->bytes, size), bytes, size);
    output->bytes.count += size;
}

/* Values of one type, little-endian as WebAssembly has them. */
#define PL_PUT(output, type, ...) \
    pl_put(output, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))
#define PL_PUT_TEXT(output, literal) pl_put(output, literal, sizeof(literal) - 1)

void pl_put_whole(pl_output *output, uint64_t number);

/* A space, and the shortest decimal that is less than `error` from `value`. */
void pl_put_decimal(pl_output *output, double value, double error);
