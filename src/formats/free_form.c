#include "formats/free_form.h"

#include "formats/words.h"
#include "mesh/mesh.h"

#include <stdlib.h>

/* Statements */

static void note(pl_free_form *form, const char *code, uint32_t line, pl_text detail) {
    pl_note_add(form->set->notes, code, line, detail.at, pl_text_size(detail));
}

/* NaN if the next word is none. */
static double take_number(pl_text *text) {
    pl_text word = pl_take_word(text);
    double number;
    return word.at < word.end && pl_scan_number(word.at, &number) == word.end ? number : NAN;
}

static uint32_t take_degree(pl_text *text) {
    double number = take_number(text);
    return pl_is_degree(number) ? (uint32_t)number : 0;
}

static void read_type(pl_free_form *form, pl_text text) {
    pl_text word = pl_take_word(&text);
    form->rational = pl_text_is(word, "rat");
    if (form->rational) word = pl_take_word(&text);
    size_t size = PL_MIN(pl_text_size(word), sizeof form->type - 1);
    memcpy(form->type, word.at, size);
    form->type[size] = '\0';
}

/* `defined` is how many there are before this statement. */
static uint32_t cite(double index, uint32_t defined) {
    if (index >= 0) return pl_cite(index, 0);
    return index + defined >= 0 ? pl_cite(index + defined + 1, 0) : PL_CITE_OUT_OF_RANGE;
}

/* Reads v, v/vt, v/vt/vn or v//vn. Normals come from the surface itself. */
static bool read_citation(pl_text word, pl_citation defined, pl_citation *citation) {
    double index;
    const char *at = pl_scan_number(word.at, &index);
    if (!at) return false;
    *citation = (pl_citation){cite(index, defined.position), PL_NONE, PL_NONE};
    if (at + 1 < word.end && at[0] == '/' && at[1] != '/') {
        at = pl_scan_number(at + 1, &index);
        if (!at) return false;
        citation->uv = cite(index, defined.uv);
    }
    return at == word.end || *at == '/';
}

static void read_surface(pl_free_form *form, pl_text text, pl_free_surface surface,
                         pl_citation defined) {
    pl_text whole = text, type = {form->type, form->type + strlen(form->type)};
    if (!pl_text_is(type, "bezier")) {
        note(form, *form->type ? "free-form" : "surface-type", surface.line, type);
        return;
    }
    surface.rational = form->rational;
    surface.u.degree = form->degree_u;
    surface.v.degree = form->degree_v;
    surface.u.start = take_number(&text);
    surface.u.end = take_number(&text);
    surface.v.start = take_number(&text);
    surface.v.end = take_number(&text);
    surface.first_point = form->citations.count;
    for (; text.at < text.end; surface.point_count++) {
        if (form->citations.count == PL_MAX_CONTROL_POINTS) {
            pl_refuse(form->set->notes, "too-many-patches", surface.line, nullptr, 0);
            return;
        }
        pl_citation citation;
        if (!read_citation(pl_take_word(&text), defined, &citation)) {
            note(form, "bad-element", surface.line, whole);
            return;
        }
        *PL_PUSH(form->set->arena, form->citations) = citation;
    }
    *PL_PUSH(form->set->arena, form->surfaces) = surface;
    form->in_surface = true;
}

static void read_breaks(pl_free_form *form, pl_text text) {
    pl_free_surface *surface = &form->surfaces.items[form->surfaces.count - 1];
    pl_surface_axis *axis = pl_text_is(pl_take_word(&text), "v") ? &surface->v : &surface->u;
    axis->first_break = form->breaks.count;
    while (text.at < text.end) *PL_PUSH(form->set->arena, form->breaks) = take_number(&text);
    axis->break_count = form->breaks.count - axis->first_break;
}

static void read_statement(pl_free_form *form, const pl_free_form_range *range, pl_obj_aside aside,
                           pl_text text) {
    uint32_t line = range->lines_before + aside.line;
    pl_text keyword = pl_take_keyword(&text);
    pl_tidy_numbers(&text);
    if (pl_text_is_among(keyword, "surf curv curv2 end")) form->in_surface = false;

    if (pl_text_is(keyword, "cstype")) {
        read_type(form, text);
    } else if (pl_text_is(keyword, "deg")) {
        form->degree_u = take_degree(&text);
        form->degree_v = take_degree(&text);
    } else if (pl_text_is(keyword, "surf")) {
        pl_style style = range->styles[aside.style];
        read_surface(
            form, text,
            (pl_free_surface){.material = style.material, .part = style.part, .line = line},
            (pl_citation){range->bases.position + aside.positions_before,
                          range->bases.uv + aside.uvs_before});
    } else if (pl_text_is_among(keyword, "curv curv2")) {
        note(form, "free-form-curve", line, keyword);
    } else if (form->in_surface && pl_text_is(keyword, "parm")) {
        read_breaks(form, text);
    } else if (form->in_surface && pl_text_is_among(keyword, "trim hole")) {
        note(form, "free-form-trim", line, keyword);
    }
}

void pl_free_form_read(pl_free_form *form, const pl_free_form_range *range) {
    pl_arena *arena = form->set->arena;
    for (size_t i = 0; i < range->weight_count; i++)
        *PL_PUSH(arena, form->weights) = (pl_obj_weight){
            range->bases.position + range->weights[i].position, range->weights[i].weight};

    for (size_t at = 0; at < range->statements.size && !form->set->notes->refusal;) {
        pl_obj_aside aside;
        memcpy(&aside, range->statements.data + at, sizeof aside);
        at += sizeof aside;
        char *copy = PL_RESERVE(arena, form->statement, aside.size + 1 + PL_TEXT_PADDING);
        memcpy(copy, range->statements.data + at, aside.size);
        memset(copy + aside.size, '\n', 1 + PL_TEXT_PADDING);
        at += aside.size;
        read_statement(form, range, aside, (pl_text){copy, copy + aside.size});
    }
}

/* Surfaces */

typedef struct {
    const pl_point *positions;
    const pl_uv *uvs;
    pl_citation defined;
} cited_values;

static int compare_weights(const void *key, const void *item) {
    uint32_t wanted = *(const uint32_t *)key, found = ((const pl_obj_weight *)item)->position;
    return (wanted > found) - (wanted < found);
}

static double weight_of(const pl_free_form *form, const pl_free_surface *surface, size_t point) {
    if (!surface->rational || !form->weights.count) return 1;
    const pl_obj_weight *found =
        bsearch(&form->citations.items[point].position, form->weights.items, form->weights.count,
                sizeof *found, compare_weights);
    return found ? found->weight : 1;
}

static size_t points_along(const pl_surface_axis *axis) {
    return (axis->break_count - 1) * axis->degree + 1;
}

/* Without a `parm`, there is one segment from 0 to 1. */
static void default_breaks(pl_free_form *form, pl_surface_axis *axis) {
    if (axis->break_count) return;
    axis->first_break = form->breaks.count;
    for (; axis->break_count < 2; axis->break_count++)
        *PL_PUSH(form->set->arena, form->breaks) = (double)axis->break_count;
}

/* Whether its breaks rise, and some of what lies between them is to be drawn. */
static bool has_range(const pl_free_form *form, const pl_surface_axis *axis) {
    const double *breaks = form->breaks.items + axis->first_break;
    size_t last = axis->break_count - 1;
    for (size_t i = 0; i < last; i++)
        if (!(breaks[i] < breaks[i + 1])) return false;
    return last && isfinite(breaks[last] - breaks[0]) && axis->start < axis->end &&
           axis->start < breaks[last] && axis->end > breaks[0];
}

/* The code of what keeps a surface from being drawn, or null. */
static const char *flaw_of(const pl_free_form *form, const pl_free_surface *surface,
                           const cited_values *values) {
    if (!surface->u.degree || !surface->v.degree) return "surface-degree";
    if (!has_range(form, &surface->u) || !has_range(form, &surface->v)) return "surface-range";
    if ((uint64_t)points_along(&surface->u) * points_along(&surface->v) != surface->point_count)
        return "surface-size";
    for (size_t i = surface->first_point; i < surface->first_point + surface->point_count; i++) {
        uint32_t cited = form->citations.items[i].position;
        if (cited >= values->defined.position) return cited == PL_NONE ? "zero-index" : "bad-index";
        if (!pl_is_usable(values->positions[i])) return "bad-position";
        double weight = weight_of(form, surface, i);
        if (!(weight >= 1e-6 && weight <= 1e6)) return "surface-weight";
    }
    return nullptr;
}

static bool has_own_uvs(const pl_free_form *form, const pl_free_surface *surface,
                        const cited_values *values) {
    for (size_t i = surface->first_point; i < surface->first_point + surface->point_count; i++) {
        uint32_t cited = form->citations.items[i].uv;
        if (cited < values->defined.uv && fabsf(values->uvs[i].u) + fabsf(values->uvs[i].v) < 1e30F)
            continue;
        if (cited != PL_NONE)
            pl_note_add(form->set->notes, "surface-uv", surface->line, nullptr, 0);
        return false;
    }
    return true;
}

/* One segment of an axis. Both pairs run from 0 to 1 over what they are a part of. */
typedef struct {
    size_t first_point;
    double low, high;  /* The part of it that is drawn; there is none unless low < high. */
    double start, end; /* Where it lies in the drawn part of the surface. */
} segment;

static segment segment_of(const pl_free_form *form, const pl_surface_axis *axis, size_t number) {
    const double *breaks = form->breaks.items + axis->first_break;
    double from = breaks[number], to = breaks[number + 1];
    double start = PL_MAX(axis->start, breaks[0]);
    double end = PL_MIN(axis->end, breaks[axis->break_count - 1]);
    return (segment){.first_point = number * axis->degree,
                     .low = (PL_MAX(start, from) - from) / (to - from),
                     .high = (PL_MIN(end, to) - from) / (to - from),
                     .start = (from - start) / (end - start),
                     .end = (to - start) / (end - start)};
}

static void fill_patch(const pl_free_form *form, const pl_free_surface *surface,
                       const cited_values *values, segment u, segment v, pl_patch *patch) {
    *patch = (pl_patch){surface->material, surface->part, surface->u.degree, surface->v.degree};
    pl_control *point = patch->points;
    for (uint32_t row = 0; row <= patch->degree_v; row++) {
        size_t at = surface->first_point + (v.first_point + row) * points_along(&surface->u) +
                    u.first_point;
        for (uint32_t column = 0; column <= patch->degree_u; column++, at++, point++) {
            *point = (pl_control){values->positions[at], weight_of(form, surface, at),
                                  u.start + (u.end - u.start) * column / patch->degree_u,
                                  v.start + (v.end - v.start) * row / patch->degree_v};
            if (!values->uvs) continue;
            point->u = values->uvs[at].u;
            point->v = values->uvs[at].v;
        }
    }
    pl_patch_narrow(patch, false, u.low, u.high);
    pl_patch_narrow(patch, true, v.low, v.high);
}

static void add_segments(pl_free_form *form, const pl_free_surface *surface, cited_values values,
                         pl_patch *scratch) {
    if (!has_own_uvs(form, surface, &values)) values.uvs = nullptr;
    for (size_t row = 0; row + 1 < surface->v.break_count; row++) {
        segment v = segment_of(form, &surface->v, row);
        for (size_t column = 0; column + 1 < surface->u.break_count; column++) {
            segment u = segment_of(form, &surface->u, column);
            if (!(u.low < u.high && v.low < v.high)) continue;
            fill_patch(form, surface, &values, u, v, scratch);
            if (!pl_patch_set_add(form->set, scratch, surface->line)) return;
        }
    }
}

void pl_free_form_finish(pl_free_form *form, const pl_point *positions, const pl_uv *uvs,
                         pl_citation defined) {
    cited_values values = {positions, uvs, defined};
    pl_patch *scratch = pl_patch_scratch(form->set->arena);
    for (size_t i = 0; i < form->surfaces.count && !form->set->notes->refusal; i++) {
        pl_free_surface *surface = &form->surfaces.items[i];
        default_breaks(form, &surface->u);
        default_breaks(form, &surface->v);
        const char *flaw = flaw_of(form, surface, &values);
        if (flaw)
            pl_note_add(form->set->notes, flaw, surface->line, nullptr, 0);
        else
            add_segments(form, surface, values, scratch);
    }
}
