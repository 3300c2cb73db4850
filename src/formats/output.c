#include "formats/output.h"

#include <math.h>
#include <stdio.h>

/* With that many of its digits after a point. */
PL_INLINE void put_digits(pl_output *output, uint64_t number, int decimals) {
    char text[32], *end = text + sizeof text, *at = end;
    for (int place = 0; number || place <= decimals; place++, number /= 10) {
        if (place && place == decimals) *--at = '.';
        *--at = (char)('0' + number % 10);
    }
    /* A copy of varying size would be a call out of WebAssembly. */
    uint8_t *room = PL_RESERVE(output->arena, output->bytes, sizeof text);
    output->bytes.count += (size_t)(end - at);
    for (uint8_t *to = room; at < end;) *to++ = (uint8_t)*at++;
}

void pl_put_whole(pl_output *output, uint64_t number) {
    put_digits(output, number, 0);
}

void pl_put_decimal(pl_output *output, double value, double error) {
    double size = fabs(value), scale = 1;
    for (int decimals = 0; decimals <= 20 && size * scale < 0x1p53; decimals++) {
        double digits = rint(size * scale), miss = fabs(digits - size * scale);
        if (miss < error * scale || miss == 0) {
            PL_PUT_TEXT(output, " ");
            if (value < 0 && digits > 0) PL_PUT_TEXT(output, "-");
            put_digits(output, (uint64_t)digits, decimals);
            return;
        }
        scale *= 10;
    }
    char text[32];
    int length = snprintf(text, sizeof text, " %.*g", error > 1e-8 * size ? 9 : 17, value);
    pl_put(output, text, (size_t)length);
}
