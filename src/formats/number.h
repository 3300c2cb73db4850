/* The number scanner. It reads eight bytes at a time, so text must be followed by
   PL_TEXT_PADDING readable bytes. */
#pragma once

#include "core/memory.h"

#include <string.h>

constexpr int PL_TEXT_PADDING = 32;

extern const double pl_powers_of_ten[23];
extern const uint32_t pl_digit_scales[9];

/* Reads up to eight digits at once and gives their count. */
PL_INLINE unsigned pl_scan_digits(const char *text, uint32_t *value) {
    uint64_t word;
    memcpy(&word, text, sizeof word);
    word ^= 0x3030303030303030U;
    uint64_t others = (word | (word + 0x7676767676767676U)) & 0x8080808080808080U;
    unsigned count = (others ? (unsigned)__builtin_ctzll(others) : 64) / 8;
    word = count ? word << (64 - 8 * count) : 0;
    /* Neighbouring digits merge into pairs, then fours, then all eight. */
    word = (word * (10 * 0x100 + 1) >> 8) & 0x00FF00FF00FF00FFU;
    word = (word * (100 * 0x10000 + 1) >> 16) & 0x0000FFFF0000FFFFU;
    *value = (uint32_t)(word * (10000 * 0x100000000U + 1) >> 32);
    return count;
}

/* Reads any spelling: signs, exponents, `.5`, `5.`, long mantissas, `nan`, `inf`, `1.#QNAN`.
   Exact up to 15 digits and 10^±22, and within a few units in the last place beyond.
   Gives the end of the number, or null if `text` starts with none. */
const char *pl_scan_any_number(const char *text, double *value);

/* The same, with the commonest spelling, such as -12.345678, inline. */
PL_INLINE const char *pl_scan_number(const char *text, double *value) {
    bool negative = *text == '-';
    const char *at = text + negative;
    uint32_t whole = (uint8_t)*at - (uint32_t)'0', fraction;
    unsigned whole_digits = whole < 10 && at[1] == '.' ? 1 : pl_scan_digits(at, &whole);
    at += whole_digits;
    if (*at != '.' || whole_digits > 7) return pl_scan_any_number(text, value);
    unsigned fraction_digits = pl_scan_digits(at + 1, &fraction);
    at += 1 + fraction_digits;
    if ((uint8_t)*at > ' ' || !fraction_digits) return pl_scan_any_number(text, value);
    int64_t digits = (int64_t)whole * pl_digit_scales[fraction_digits] + fraction;
    *value = (double)((digits ^ -(int64_t)negative) + negative) / pl_powers_of_ten[fraction_digits];
    return at;
}
