#include "formats/number.h"

#include <ctype.h>
#include <math.h>
#include <strings.h>

const double pl_powers_of_ten[23] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                     1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                     1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
const uint32_t pl_digit_scales[9] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};

typedef struct {
    int64_t digits;
    int exponent;
} decimal;

/* Takes digits while 63 bits have room; the rest only count towards the magnitude. */
PL_INLINE const char *append_digits(const char *at, decimal *number, bool after_point) {
    const int64_t room_for_eight = 10000000000, room_for_one = 900000000000000000;
    for (unsigned count = 8; count == 8 && number->digits < room_for_eight; at += count) {
        uint32_t value;
        count = pl_scan_digits(at, &value);
        number->digits = number->digits * pl_digit_scales[count] + value;
        if (after_point) number->exponent -= (int)count;
    }
    for (; *at >= '0' && *at <= '9'; at++) {
        bool fits = number->digits < room_for_one;
        if (fits) number->digits = number->digits * 10 + (*at - '0');
        number->exponent += (int)!fits - (int)after_point;
    }
    return at;
}

/* Fortran writes D for E. */
static const char *append_exponent(const char *text, decimal *number) {
    if ((*text | 32) != 'e' && (*text | 32) != 'd') return text;
    const char *at = text + 1 + (text[1] == '-' || text[1] == '+');
    if (*at < '0' || *at > '9') return text;
    int exponent = 0;
    for (; *at >= '0' && *at <= '9'; at++) exponent = PL_MIN(exponent * 10 + (*at - '0'), 99999999);
    number->exponent += text[1] == '-' ? -exponent : exponent;
    return at;
}

static double to_double(decimal number) {
    double value = (double)number.digits;
    int exponent = PL_CLAMP(number.exponent, -400, 400);
    for (; exponent > 22; exponent -= 22) value *= 1e22;
    for (; exponent < -22; exponent += 22) value /= 1e22;
    return exponent < 0 ? value / pl_powers_of_ten[-exponent] : value * pl_powers_of_ten[exponent];
}

/* nan, inf, infinity, nan(ind), and what follows the 1. of Microsoft's 1.#QNAN0 and 1.#INF00. */
static const char *scan_non_finite(const char *at, double *value) {
    if (*at == '#') at++;
    *value = strncasecmp(at, "inf", 3) == 0 ? INFINITY : NAN;
    while (isalnum((uint8_t)*at) || *at == '(' || *at == ')' || *at == '+') at++;
    return at;
}

const char *pl_scan_any_number(const char *text, double *value) {
    const char *start = text + (*text == '-' || *text == '+');
    decimal number = {};
    const char *at = append_digits(start, &number, false);
    bool has_point = *at == '.';
    if (has_point) at = append_digits(at + 1, &number, true);

    if (at == start + has_point) {
        if (strncasecmp(start, "nan", 3) != 0 && strncasecmp(start, "inf", 3) != 0) return nullptr;
        at = scan_non_finite(start, value);
    } else if (*at == '#' && at == start + 2 && *start == '1' && has_point &&
               isalpha((uint8_t)at[1])) {
        at = scan_non_finite(at, value);
    } else {
        at = append_exponent(at, &number);
        *value = to_double(number);
    }
    if (*text == '-') *value = -*value;
    return at;
}
