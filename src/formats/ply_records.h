/* Steps through the records of one PLY element, in text or in either byte order. */
#pragma once

#include "formats/ply_header.h"

/* How text is parted into records. Most files have a line for each, and the first two read those.
 */
typedef enum {
    PL_PLY_EXACT_LINES, /* Measuring stops at a line that has too few numbers, or too many. */
    PL_PLY_ANY_LINES,   /* A short line is garbled, and the rest of a long one is ignored. */
    PL_PLY_WORDS        /* Line ends are as any other space. */
} pl_ply_layout;

typedef struct {
    pl_arena *arena;
    pl_notes *notes;
    pl_ply_form form;
    const pl_ply_element *element;
    pl_text rest;  /* Text must be from pl_text_copy, and is changed. */
    uint32_t line; /* Of the latest record; of a binary one, its number. */
    pl_ply_layout layout;
    uint32_t line_ends; /* Before `rest`, for PL_PLY_WORDS. */

    /* The latest record. A role that it lacks or garbles keeps its earlier value. */
    double values[PL_PLY_ROLES];
    PL_ARRAY(uint32_t) indices; /* -1 is PL_NONE, and all else that is no index is out of range. */
    PL_ARRAY(float) corner_uvs;
    bool is_garbled; /* It has been noted, and garbled lists are empty. */
} pl_ply_cursor;

/* Reads the next record. Gives false, and stays where it is, if no whole one is left. */
bool pl_ply_next(pl_ply_cursor *cursor);

/* A value as an index, in the way of `indices`. */
uint32_t pl_ply_index(double value);

typedef struct {
    uint32_t records, size, lines;
    bool is_stuck; /* What follows them does not suit the layout. */
} pl_ply_extent;

/* Finds how far up to `most` whole records reach from the cursor, without reading them. With
   `ends_file`, record number `most` needs no line end. */
pl_ply_extent pl_ply_measure(const pl_ply_cursor *cursor, uint32_t most, bool ends_file);
