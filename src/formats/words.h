/* Reads the words and numbers of one statement from pl_lines_next. */
#pragma once

#include "formats/lines.h"

static inline size_t pl_text_size(pl_text text) {
    return (size_t)(text.end - text.at);
}

/* Removes the leading letters, digits and underscores, and the spaces after them. */
pl_text pl_take_keyword(pl_text *text);

/* Removes all up to the next space, and the spaces after it. */
pl_text pl_take_word(pl_text *text);

/* Ignores case. */
bool pl_text_is(pl_text text, const char *word);

/* Whether `text` is one of the space-separated `words`, ignoring case. */
bool pl_text_is_among(pl_text text, const char *words);

/* For statements of numbers: drops the comment, and rewrites semicolons, typeset minus signs and
   no-break spaces as plain ones. Edits in place. */
void pl_tidy_numbers(pl_text *text);

typedef struct {
    double values[8]; /* The first ones. */
    size_t count;
    bool garbled;   /* Something that is no number follows them. */
    bool ambiguous; /* Commas could mean two things, so there are no values. */
} pl_numbers;

/* Tidies and reads `text`. `usual` is how many numbers the statement normally has, which tells
   decimal commas from commas between numbers. */
pl_numbers pl_read_numbers(pl_text text, size_t usual);
