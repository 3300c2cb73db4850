/* The text form of STL. It goes by words, since some exporters put a whole facet on one line. */
#include "formats/stl.h"
#include "formats/tokens.h"

#include <strings.h>

typedef struct {
    pl_arena *arena;
    pl_notes *notes;
    pl_stl_text out;
    PL_ARRAY(pl_fine_facet) facets;
    PL_ARRAY(pl_point) loop;
    uint32_t loop_line;
    bool loop_is_garbled;
    pl_text name; /* Of a solid that has had no facet yet; `at` is null if there is none. */
} reader;

/* `word` is a literal of up to eight lower-case letters. */
#define IS(text, word) is_word(text, word "\0\0\0\0\0\0\0", sizeof(word) - 1)

PL_INLINE bool is_word(pl_text text, const char *word, size_t size) {
    uint64_t found, wanted;
    memcpy(&found, text.at, sizeof found);
    memcpy(&wanted, word, sizeof wanted);
    return (size_t)(text.end - text.at) == size &&
           !(((found | 0x2020202020202020U) ^ wanted) << (64 - 8 * size));
}

static void quote_line(reader *state, const char *code, char *at) {
    pl_note_add(state->notes, code, state->out.lines + 1, at, (size_t)(pl_line_end(at) - at));
}

static void add_name(reader *state) {
    size_t size = PL_MIN((size_t)(state->name.end - state->name.at), PL_MAX_NAME_BYTES);
    memcpy(PL_RESERVE(state->arena, state->out.names, size), state->name.at, size);
    state->out.names.count += size;
    *PL_PUSH(state->arena, state->out.names) = '\n';
    state->out.name_count++;
    state->name.at = nullptr;
}

/* A loop of more than three corners, which a few exporters write, becomes a fan. */
static void close_loop(reader *state) {
    const pl_point *corners = state->loop.items;
    size_t count = state->loop_is_garbled ? 0 : state->loop.count;
    if (count && count < 3)
        pl_note_add(state->notes, "too-few-corners", state->loop_line, nullptr, 0);
    for (size_t i = 2; i < count; i++) {
        if (state->name.at) add_name(state);
        state->out.continues_solid |= !state->out.name_count;
        *PL_PUSH(state->arena, state->facets) = (pl_fine_facet){
            {corners[0], corners[i - 1], corners[i]}, state->out.name_count, state->loop_line};
    }
    state->loop.count = 0;
    state->loop_is_garbled = false;
}

/* C's %e, as most exporters write it. Gives null for any other spelling. */
PL_INLINE char *scan_scientific(char *at, double *value) {
    bool is_negative = *at == '-';
    at += is_negative;
    uint32_t whole = (uint8_t)*at - (uint32_t)'0', fraction, power;
    if (whole > 9 || at[1] != '.') return nullptr;
    unsigned decimals = pl_scan_digits(at + 2, &fraction);
    at += 2 + decimals;
    if ((*at | 32) != 'e' || (at[1] != '+' && at[1] != '-')) return nullptr;
    char *end = at + 2 + pl_scan_digits(at + 2, &power);
    int exponent = (at[1] == '-' ? -(int)power : (int)power) - (int)decimals;
    if (end == at + 2 || (uint8_t)*end > ' ' || exponent > 0 || exponent < -22) return nullptr;
    double size = (double)(int32_t)(whole * pl_digit_scales[decimals] + fraction);
    *value = (is_negative ? -size : size) / pl_powers_of_ten[-exponent];
    return end;
}

PL_INLINE char *read_corner(reader *state, char *start) {
    if (!state->loop.count) state->loop_line = state->out.lines + 1;
    double xyz[3] = {};
    char *at = start;
    for (int axis = 0; at && axis < 3; axis++) {
        at = pl_skip_blanks(at);
        char *end = scan_scientific(at, &xyz[axis]);
        at = end ? end : pl_scan_value(at, &xyz[axis]);
    }
    *PL_PUSH(state->arena, state->loop) = (pl_point){xyz[0], xyz[1], xyz[2]};
    if (at) return at;
    state->loop_is_garbled = true;
    quote_line(state, "bad-number", pl_skip_blanks(start));
    return pl_line_end(start);
}

/* Normals are often absent or wrong, so they are made from the corners and never read. */
PL_INLINE char *skip_normal(char *at) {
    for (;; at = pl_word_end(at)) {
        at = pl_skip_blanks(at);
        if (pl_is_line_end(*at) || (*at | 32) == 'o' || (*at | 32) == 'v') return at;
    }
}

/* A name is the rest of the line, unless the file goes on there. */
static pl_text take_name(char *at) {
    pl_text name = {pl_skip_blanks(at)};
    for (name.end = at = name.at; !pl_is_line_end(*at); at = pl_skip_blanks(name.end)) {
        pl_text word = {at, pl_word_end(at)};
        char *next = pl_skip_blanks(word.end);
        if (IS(word, "facet") && IS(((pl_text){next, pl_word_end(next)}), "normal")) break;
        name.end = word.end;
    }
    return name;
}

static char *read_rare_word(reader *state, pl_text word) {
    /* Joining files leaves byte-order marks anywhere. */
    if (memcmp(word.at, "\xEF\xBB\xBF", 3) == 0) return word.at + 3;
    if (IS(word, "color")) return pl_line_end(word.end);
    bool ends = strncasecmp(word.at, "endsolid", 8) == 0;
    if (IS(word, "end")) {
        char *next = pl_skip_blanks(word.end);
        ends = IS(((pl_text){next, pl_word_end(next)}), "solid");
        if (!ends) return word.end;
    }
    if (!ends && strncasecmp(word.at, "solid", 5) != 0) {
        quote_line(state, "unknown-word", word.at);
        return pl_line_end(word.end);
    }
    close_loop(state);
    pl_text name = take_name(ends ? word.end : word.at + 5);
    if (!ends) state->name = name;
    state->out.ending = ends ? PL_STL_AFTER_SOLID : PL_STL_IN_SOLID;
    return name.end;
}

pl_stl_text pl_stl_read_text(pl_arena *arena, pl_text text, pl_notes *notes) {
    reader state = {.arena = arena, .notes = notes};
    (void)PL_RESERVE(arena, state.facets, (size_t)(text.end - text.at) / 160);
    for (char *at = text.at; (at = pl_skip_blanks(at)) < text.end;) {
        if (pl_is_line_end(*at)) {
            at += pl_line_end_size(at);
            state.out.lines++;
            continue;
        }
        pl_text word = {at, pl_word_end(at)};
        at = word.end;
        if (IS(word, "vertex")) {
            at = read_corner(&state, at);
        } else if (IS(word, "normal")) {
            at = skip_normal(at);
        } else if (IS(word, "facet") || IS(word, "outer") || IS(word, "loop") ||
                   IS(word, "endloop") || IS(word, "endfacet")) {
            if (state.loop.count) close_loop(&state);
            state.out.ending = PL_STL_IN_SOLID;
        } else {
            at = read_rare_word(&state, word);
        }
    }
    /* A loop that is still open is left out: its last number may be cut short. */
    state.out.last_is_empty = state.name.at;
    if (state.name.at) add_name(&state);
    state.out.soup = (pl_soup){.fine = state.facets.items, .count = state.facets.count};
    return state.out;
}
