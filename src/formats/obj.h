/* Reads one range of an OBJ file, knowing nothing of the ranges before it: relative indices,
   inherited state and line numbers are left for the shell to settle by prefix sums. */
#pragma once

#include "core/notes.h"
#include "formats/lines.h"
#include "mesh/colors.h"
#include "mesh/draft.h"

/* Names count from 1 in `names`. 0 in any field but `primitive` means "as the last range left it".
 */
typedef struct {
    uint32_t primitive, material, object, group, smoothing;
} pl_obj_state;

/* `count` colours from #MRGB lines that came when the range had `positions_before` positions. */
typedef struct {
    uint32_t positions_before, count;
} pl_obj_paint;

typedef struct {
    uint32_t name, line;
} pl_obj_mention;

/* Heads a free-form statement that was set aside for free_form.h. Its `size` bytes follow. */
typedef struct {
    uint32_t size, line, style, positions_before, uvs_before;
} pl_obj_aside;

typedef struct {
    uint32_t position;
    float weight;
} pl_obj_weight;

typedef struct {
    pl_arena arena;
    pl_lines lines;
    pl_notes notes;

    PL_ARRAY(pl_point) positions;
    PL_ARRAY(pl_uv) uvs;
    PL_ARRAY(uint32_t) normals;
    PL_ARRAY(pl_raw_color) colors; /* One a position, up to the last that has a colour. */
    uint32_t color_traits;
    PL_ARRAY(pl_raw_color) paint;
    PL_ARRAY(pl_obj_paint) paint_runs;
    PL_ARRAY(pl_obj_weight) weights; /* Those that are not 1. */
    PL_ARRAY(uint8_t) free_form;     /* See pl_obj_aside. */

    pl_draft draft;
    PL_ARRAY(pl_citation) corners; /* Of the element being read. */
    uint32_t element_count;        /* Unusable and free-form ones too. */

    pl_obj_state state;
    uint32_t style;                /* `state` in `styles`, or PL_NONE if not looked up yet. */
    PL_ARRAY(pl_obj_state) styles; /* What the draft's style numbers mean. */
    pl_map style_numbers;
    PL_ARRAY(char) names; /* Each ends in a line feed. */
    pl_map name_numbers;
    PL_ARRAY(pl_obj_mention) libraries;
    uint32_t material_line;            /* Of the latest usemtl. */
    PL_ARRAY(uint32_t) material_lines; /* That line, when each style was first used. */
} pl_obj;

/* `obj` must stay where it is until closed. */
void pl_obj_open(pl_obj *obj);
void pl_obj_close(pl_obj *obj);

/* Reads `size` bytes written to pl_lines_reserve(&obj->lines, size). `last` ends the range, whose
   results are then in the fields above. */
void pl_obj_feed(pl_obj *obj, size_t size, bool last);

/* Forgets the range but keeps its memory, for the next. */
void pl_obj_restart(pl_obj *obj);
