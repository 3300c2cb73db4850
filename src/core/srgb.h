/* The sRGB transfer function. It goes on past 1, for emission. */
#pragma once

#include <math.h>

static inline double pl_srgb_from_linear(double level) {
    return level <= 0.0031308 ? 12.92 * level : 1.055 * pow(level, 1 / 2.4) - 0.055;
}

static inline double pl_srgb_to_linear(double level) {
    return level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4);
}
