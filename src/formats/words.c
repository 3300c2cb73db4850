#include "formats/words.h"

#include <ctype.h>
#include <strings.h>

static pl_text take_until(pl_text *text, char *end) {
    pl_text taken = {text->at, end};
    for (text->at = end; text->at < text->end && *text->at == ' ';) text->at++;
    return taken;
}

pl_text pl_take_keyword(pl_text *text) {
    char *end = text->at;
    while (end < text->end && (isalnum((uint8_t)*end) || *end == '_')) end++;
    return take_until(text, end);
}

pl_text pl_take_word(pl_text *text) {
    char *end = text->at;
    while (end < text->end && *end != ' ') end++;
    return take_until(text, end);
}

static bool is_spelled(pl_text text, const char *word, size_t size) {
    return pl_text_size(text) == size && strncasecmp(text.at, word, size) == 0;
}

bool pl_text_is(pl_text text, const char *word) {
    return is_spelled(text, word, strlen(word));
}

bool pl_text_is_among(pl_text text, const char *words) {
    while (*words) {
        size_t size = strcspn(words, " ");
        if (is_spelled(text, words, size)) return true;
        words += size + (words[size] == ' ');
    }
    return false;
}

void pl_tidy_numbers(pl_text *text) {
    static const struct {
        const char *spelling;
        size_t size;
        char plain;
    } rewrites[] = {{"\xE2\x88\x92", 3, '-'}, {"\xE2\x80\x93", 3, '-'}, {"\xE2\x80\xAF", 3, ' '},
                    {"\xE3\x80\x80", 3, ' '}, {"\xC2\xA0", 2, ' '},     {"\xA0", 1, ' '}};
    bool has_spaces = memchr(text->at, ' ', pl_text_size(*text));
    char *out = text->at;
    for (const char *at = text->at; at < text->end;) {
        bool in_nan = out > text->at && (out[-1] == '.' || out[-1] == ','); /* 1.#QNAN */
        if (*at == '#' && !(in_nan && isalpha((uint8_t)at[1]))) break;
        char plain = (char)(*at == ';' ? ' ' : *at);
        size_t size = 1;
        for (size_t i = 0; (uint8_t)plain > 127 && i < PL_COUNT(rewrites); i++) {
            if (memcmp(at, rewrites[i].spelling, rewrites[i].size) != 0) continue;
            plain = rewrites[i].plain;
            size = rewrites[i].size;
        }
        /* Beside plain spaces, a no-break one before three digits groups thousands: 1 000,5. */
        uint32_t digits;
        bool groups = has_spaces && (uint8_t)*at > 127 && plain == ' ' && out > text->at &&
                      isdigit((uint8_t)out[-1]) && pl_scan_digits(at + size, &digits) == 3;
        if (!groups) *out++ = plain;
        at += size;
    }
    text->end = out;
    *out = '\n';
    take_until(text, text->at);
}

/* Rewrites each comma as a point or a space. Gives false if there is no telling which. */
static bool settle_commas(pl_text text, size_t usual) {
    bool has_point = memchr(text.at, '.', pl_text_size(text));
    for (char *at = text.at; at < text.end; at++) {
        if (*at != ',') continue;
        bool starts_word = at == text.at || at[-1] == ' ';
        bool ends_word = at + 1 == text.end || at[1] == ' ';
        if (starts_word && !ends_word && !has_point) return false; /* 1 ,5 may end in 5 or 0.5. */
        if (starts_word || ends_word) *at = ' ';
    }
    size_t words = 0, commas = 0, most_commas = 0;
    for (pl_text rest = text; rest.at < rest.end;) {
        pl_text word = pl_take_word(&rest);
        size_t own = 0;
        for (const char *at = word.at; at < word.end; at++) own += *at == ',';
        words += word.at < word.end;
        commas += own;
        most_commas = PL_MAX(most_commas, own);
    }
    if (!commas) return true;

    /* Enough words already: 1,5 2,5 3,5. But 1,234.5 or 1,234,567 groups thousands. */
    bool decimal = words >= usual;
    if (decimal && (has_point || most_commas > 1)) return false;
    /* 1,5,2,5,3,5 is three numbers or six. */
    if (!decimal && !has_point && words + commas > usual + 1) return false;
    for (char *at = text.at; at < text.end; at++)
        if (*at == ',') *at = decimal ? '.' : ' ';
    return true;
}

pl_numbers pl_read_numbers(pl_text text, size_t usual) {
    pl_tidy_numbers(&text);
    pl_numbers numbers = {.ambiguous = !settle_commas(text, usual)};
    while (!numbers.ambiguous && !numbers.garbled && text.at < text.end) {
        pl_text word = pl_take_word(&text);
        double value;
        if (word.at == word.end) continue;
        numbers.garbled = pl_scan_number(word.at, &value) != word.end;
        if (!numbers.garbled && numbers.count < PL_COUNT(numbers.values))
            numbers.values[numbers.count++] = value;
    }
    return numbers;
}
