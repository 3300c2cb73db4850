#include "formats/lines.h"

#include <ctype.h>

char *pl_lines_reserve(pl_lines *lines, size_t size) {
    if (lines->taken) {
        lines->pending.count -= lines->taken;
        memmove(lines->pending.items, lines->pending.items + lines->taken, lines->pending.count);
        lines->taken = 0;
    }
    return PL_RESERVE(lines->arena, lines->pending, size + 2 + PL_TEXT_PADDING);
}

/* Whether the line end at `at` follows a backslash, and so may not end the statement. */
static bool follows_backslash(const char *start, const char *at) {
    if (at > start && at[0] == '\n' && at[-1] == '\r') at--;
    while (at > start && pl_is_blank(at[-1])) at--;
    return at > start && at[-1] == '\\';
}

pl_text pl_lines_commit(pl_lines *lines, size_t size, bool last) {
    char *start = lines->pending.items, *fresh = start + lines->pending.count, *end = fresh + size;
    if (last && end > start && !pl_is_line_end(end[-1])) *end++ = '\n';
    memset(end, 0, PL_TEXT_PADDING);
    lines->pending.count = (size_t)(end - start);

    if (!last) {
        if (end > fresh && end[-1] == '\r') end--; /* Its LF may be in the next block. */
        while (end > fresh && (!pl_is_line_end(end[-1]) || follows_backslash(start, end - 1)))
            end--;
        if (end == fresh) end = start;
    }
    lines->taken = (size_t)(end - start);
    return (pl_text){start, end};
}

bool pl_lines_overlong(const pl_lines *lines) {
    return lines->pending.count - lines->taken > PL_MAX_LINE_BYTES;
}

/* Joining files leaves byte-order marks at the start of any line. */
static char *skip_indent(char *at) {
    for (;;) {
        while (pl_is_blank(*at)) at++;
        if (memcmp(at, "\xEF\xBB\xBF", 3) != 0) return at;
        at += 3;
    }
}

pl_text pl_lines_next(pl_lines *lines, pl_text *text) {
    lines->statement.count = 0;
    for (bool continued = true; continued;) {
        char *start = skip_indent(text->at), *end = start;
        while (!pl_is_line_end(*end)) end++;
        text->at = end + pl_line_end_size(end);
        lines->count++;
        while (end > start && pl_is_blank(end[-1])) end--;

        continued = end > start && end[-1] == '\\' && !memchr(start, '#', (size_t)(end - start));
        /* A name may end in a backslash, as in `o C:\parts\`, with a new statement after it. */
        if (continued && end - 1 > start && !pl_is_blank(end[-2]) && text->at < text->end)
            continued = !isalpha((uint8_t)*text->at);

        if (continued) end--;
        size_t size = (size_t)(end - start);
        char *copy = PL_RESERVE(lines->arena, lines->statement, size + 1 + PL_TEXT_PADDING);
        for (size_t i = 0; i < size; i++) copy[i] = (char)(pl_is_blank(start[i]) ? ' ' : start[i]);
        if (continued) copy[size++] = ' ';
        lines->statement.count += size;
        continued = continued && text->at < text->end;
    }
    pl_text statement = {lines->statement.items, lines->statement.items + lines->statement.count};
    while (statement.end > statement.at && statement.end[-1] == ' ') statement.end--;
    while (statement.at < statement.end && *statement.at == ' ') statement.at++;
    memset(statement.end, '\n', 1 + PL_TEXT_PADDING);
    return statement;
}

ptrdiff_t pl_find_break(pl_bytes block, pl_break_search *search) {
    for (size_t at = 0; at < block.size; at++) {
        char c = (char)block.data[at];
        if (*search == PL_BREAK_AFTER_CR) return (ptrdiff_t)at + (c == '\n');
        if (*search == PL_BREAK_SAFE && c == '\n') return (ptrdiff_t)at + 1;
        if (c == '\r')
            *search = *search == PL_BREAK_SAFE ? PL_BREAK_AFTER_CR : PL_BREAK_UNSAFE;
        else if (c == '\\')
            *search = PL_BREAK_UNSAFE;
        else if (!pl_is_blank(c))
            *search = PL_BREAK_SAFE;
    }
    return -1;
}
