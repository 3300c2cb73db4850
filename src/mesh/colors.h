/* Vertex colours. Whether they run to 1 or to 255 is known only at the end of the file, so both
   readings are kept until then. */
#pragma once

#include "core/memory.h"

#include <math.h>

/* RGBA bytes. */
typedef struct {
    uint32_t if_fractions, if_bytes;
} pl_raw_color;

constexpr uint32_t PL_WHITE = UINT32_MAX;
#define PL_NO_COLOR ((pl_raw_color){PL_WHITE, PL_WHITE})

/* What has been seen among a file's colours; the traits of its ranges are ORed together. */
enum {
    PL_COLORS_IN_BYTES = 1,
    PL_COLORS_NEGATIVE = 2, /* Then they are normals, as point clouds write them. */
    PL_ALPHA_IN_BYTES = 4,
    PL_ALPHA_USED = 8 /* Some alpha is given and above zero. */
};

/* `count` is 3, or more with alpha. */
PL_INLINE pl_raw_color pl_color_read(const double *channels, size_t count, uint32_t *traits) {
    pl_raw_color color = count > 3 ? (pl_raw_color){} : (pl_raw_color){255U << 24, 255U << 24};
    for (unsigned i = 0; i < PL_MIN(count, 4); i++) {
        double level = channels[i] > 0 ? channels[i] : 0;
        color.if_fractions |= (uint32_t)(int32_t)(PL_MIN(level, 1) * 255 + 0.5) << 8 * i;
        color.if_bytes |= (uint32_t)(int32_t)(PL_MIN(level, 255) + 0.5) << 8 * i;
        if (level > 16 || (level >= 2 && level == floor(level)))
            *traits |= i < 3 ? PL_COLORS_IN_BYTES : PL_ALPHA_IN_BYTES;
        if (channels[i] < -0.1) *traits |= PL_COLORS_NEGATIVE;
        if (i == 3 && level > 0) *traits |= PL_ALPHA_USED;
    }
    return color;
}

PL_INLINE uint32_t pl_color_settle(pl_raw_color color, uint32_t traits) {
    const uint32_t alpha = 255U << 24;
    uint32_t in_bytes =
        (traits & PL_COLORS_IN_BYTES ? ~alpha : 0) | (traits & PL_ALPHA_IN_BYTES ? alpha : 0);
    return (color.if_bytes & in_bytes) | (color.if_fractions & ~in_bytes) |
           (traits & PL_ALPHA_USED ? 0 : alpha);
}
