#include "formats/accessor.h"

#include <string.h>

enum { WIDEST = 16 };

PL_INLINE uint32_t size_of(uint32_t type) {
    switch (type) {
    case PL_INT8:
    case PL_UINT8: return 1;
    case PL_INT16:
    case PL_UINT16: return 2;
    case PL_UINT32:
    case PL_FLOAT32: return 4;
    case PL_FLOAT64: return 8;
    default: return 0;
    }
}

#define LOAD(type, at) (*(type *)memcpy(&(type){}, at, sizeof(type)))

PL_INLINE double load(uint32_t type, const uint8_t *at) {
    switch (type) {
    case PL_INT8: return (int8_t)*at;
    case PL_UINT8: return *at;
    case PL_INT16: return LOAD(int16_t, at);
    case PL_UINT16: return LOAD(uint16_t, at);
    case PL_UINT32: return LOAD(uint32_t, at);
    case PL_FLOAT32: return LOAD(float, at);
    default: return LOAD(double, at);
    }
}

PL_INLINE double normalize(uint32_t type, double value) {
    switch (type) {
    case PL_INT8: return PL_MAX(value / INT8_MAX, -1);
    case PL_UINT8: return value / UINT8_MAX;
    case PL_INT16: return PL_MAX(value / INT16_MAX, -1);
    case PL_UINT16: return value / UINT16_MAX;
    default: return value;
    }
}

size_t pl_accessor_count(const pl_accessor *accessor) {
    if (accessor->width > WIDEST) return 0;
    size_t item_size = (size_t)size_of(accessor->type) * accessor->width;
    if (!item_size || accessor->stride < item_size || accessor->bytes.size < item_size) return 0;
    return (accessor->bytes.size - item_size) / accessor->stride + 1;
}

/* Inlined, so that the commonest layout gets a loop of its own. */
PL_INLINE void add_items(pl_accessor from, const uint32_t *items, size_t count, double weight,
                         double *sums, uint32_t width) {
    uint32_t type = from.type;
    size_t available = pl_accessor_count(&from), shared = PL_MIN(width, from.width);
    for (size_t i = 0; i < count; i++, sums += width) {
        if (items[i] >= available) continue;
        const uint8_t *item = from.bytes.data + (size_t)items[i] * from.stride;
        for (size_t k = 0; k < shared; k++) {
            double value = load(type, item + k * size_of(type));
            sums[k] += weight * (from.normalized ? normalize(type, value) : value);
        }
    }
}

void pl_accessor_add(const pl_accessor *accessor, const uint32_t *items, size_t count,
                     double weight, double *sums, uint32_t width) {
    pl_accessor vectors = {accessor->bytes, PL_FLOAT32, 3, accessor->stride};
    if (accessor->type == PL_FLOAT32 && accessor->width == 3 && width == 3)
        add_items(vectors, items, count, weight, sums, 3);
    else
        add_items(*accessor, items, count, weight, sums, width);
}

uint32_t *pl_accessor_indices(pl_arena *arena, const pl_accessor *accessor) {
    size_t count = pl_accessor_count(accessor), stride = accessor->stride;
    const uint8_t *data = accessor->bytes.data;
    uint32_t *indices = PL_NEW(arena, uint32_t, count);
    if (accessor->type == PL_UINT32) {
        for (size_t i = 0; i < count; i++) indices[i] = LOAD(uint32_t, data + i * stride);
    } else if (accessor->type == PL_UINT16) {
        for (size_t i = 0; i < count; i++) indices[i] = LOAD(uint16_t, data + i * stride);
    } else {
        for (size_t i = 0; i < count; i++) {
            double index = load(accessor->type, data + i * stride);
            indices[i] = index >= 0 && index < PL_NONE ? (uint32_t)index : PL_NONE;
        }
    }
    return indices;
}

double *pl_accessor_unpack(pl_arena *arena, const pl_accessor *base, size_t count,
                           const pl_accessor *indices, const pl_accessor *values) {
    uint32_t width = PL_CLAMP(base->width, 1, WIDEST);
    double *rows = pl_arena_filled(arena, count, width * sizeof(double), 0);
    for (uint32_t i = 0; i < count; i++)
        pl_accessor_add(base, &i, 1, 1, rows + (size_t)i * width, width);
    const uint32_t *places = pl_accessor_indices(arena, indices);
    size_t change_count = pl_accessor_count(indices);
    for (uint32_t i = 0; i < change_count; i++) {
        if (places[i] >= count) return nullptr;
        double *row = memset(rows + (size_t)places[i] * width, 0, width * sizeof(double));
        pl_accessor_add(values, &i, 1, 1, row, width);
    }
    return rows;
}
