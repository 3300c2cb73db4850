#include "formats/bpt.h"

#include "formats/words.h"
#include "mesh/mesh.h"

/* Line ends mean nothing in this format, so the file is one stream of numbers. */
typedef struct {
    pl_lines *lines;
    pl_text text, statement, word;
    pl_notes *notes;
} reader;

static bool at_end(reader *in) {
    while (in->statement.at == in->statement.end) {
        if (in->text.at >= in->text.end) return true;
        in->statement = pl_lines_next(in->lines, &in->text);
        pl_tidy_numbers(&in->statement);
    }
    return false;
}

static bool refuse_word(reader *in, const char *code) {
    return pl_refuse(in->notes, code, in->lines->count, in->word.at, pl_text_size(in->word));
}

/* False at the end of the file, and at what is no number, which refuses it. */
static bool read_number(reader *in, double *number) {
    if (at_end(in)) return false;
    in->word = pl_take_word(&in->statement);
    const char *end = pl_scan_number(in->word.at, number);
    if (end && *end == ',') end++;
    return end == in->word.end || refuse_word(in, "bad-number");
}

static bool read_degree(reader *in, uint32_t *degree) {
    double number;
    if (!read_number(in, &number)) return false;
    if (!pl_is_degree(number)) return refuse_word(in, "patch-degree");
    *degree = (uint32_t)number;
    return true;
}

static bool read_patch(reader *in, pl_patch *patch) {
    if (!read_degree(in, &patch->degree_v) || !read_degree(in, &patch->degree_u)) return false;
    pl_control *point = patch->points;
    for (uint32_t row = 0; row <= patch->degree_v; row++) {
        for (uint32_t column = 0; column <= patch->degree_u; column++, point++) {
            *point = (pl_control){.weight = 1,
                                  .u = (double)column / patch->degree_u,
                                  .v = (double)row / patch->degree_v};
            pl_point *at = &point->position;
            if (!read_number(in, &at->x) || !read_number(in, &at->y) || !read_number(in, &at->z))
                return false;
        }
    }
    return true;
}

static bool is_usable(const pl_patch *patch) {
    for (size_t i = 0; i < pl_patch_point_count(patch); i++)
        if (!pl_is_usable(patch->points[i].position)) return false;
    return true;
}

void pl_bpt_read(pl_lines *lines, pl_text text, pl_patch_set *set) {
    reader in = {.lines = lines, .text = text, .notes = set->notes};
    double promised;
    if (!read_number(&in, &promised)) return;
    pl_note count = {.line = lines->count};
    count.detail_size = (uint32_t)PL_MIN(pl_text_size(in.word), sizeof count.detail);
    memcpy(count.detail, in.word.at, count.detail_size);

    pl_patch *patch = pl_patch_scratch(set->arena);
    uint32_t found = 0;
    for (; !at_end(&in); found++) {
        uint32_t line = lines->count;
        if (!read_patch(&in, patch)) {
            pl_note_add(set->notes, "patch-cut", line, nullptr, 0);
            return;
        }
        if (!is_usable(patch))
            pl_note_add(set->notes, "bad-position", line, nullptr, 0);
        else if (!pl_patch_set_add(set, patch, line))
            return;
    }
    if (found != promised)
        pl_note_add(set->notes, "patch-count", count.line, count.detail, count.detail_size);
}
