/* Reads STL. A file is a list of facets that cite nothing, so any piece of it can be read alone. */
#pragma once

#include "core/notes.h"
#include "formats/lines.h"
#include "mesh/soup.h"

enum { PL_STL_HEADER_BYTES = 84, PL_STL_FACET_BYTES = 50 };

typedef enum { PL_STL_NONE, PL_STL_TEXT, PL_STL_BINARY } pl_stl_form;

/* How the last two bytes of a binary facet hold five bits each of red, green and blue. */
typedef enum {
    PL_STL_VISCAM,  /* Blue is lowest. The top bit says that there is a colour. */
    PL_STL_MAGICS,  /* Red is lowest. The top bit says that the header's colour is meant. */
    PL_STL_MESHLAB, /* Red is lowest, under a header like Magics', but the top bit is VisCAM's. */
} pl_stl_coloring;

/* What the start of a file says about all of it. */
typedef struct {
    uint32_t form, coloring;
    uint32_t facet_count;   /* As the header of a binary file claims. */
    uint32_t color;         /* The header's, or PL_SOUP_NO_COLOR. */
    uint32_t ignores_zeros; /* The exporter left the facets' colours empty; they are not black. */
    float usual_area;       /* Of the first facets, doubled. */
} pl_stl_info;

/* `file_size` is 0 if unknown. */
pl_stl_info pl_stl_probe(pl_bytes head, double file_size);

/* Whether these bytes start with binary facets, rather than with padding or some other data. */
bool pl_stl_looks_like_facets(pl_bytes bytes);

/* Reads the whole facets in `bytes`. The result lives in `arena`. */
pl_soup pl_stl_read_binary(pl_arena *arena, pl_bytes bytes, const pl_stl_info *info);

typedef enum { PL_STL_SILENT, PL_STL_IN_SOLID, PL_STL_AFTER_SOLID } pl_stl_ending;

/* A facet's part is 0 for the solid that the piece starts in, and else counts in `names`. */
typedef struct {
    pl_soup soup;
    PL_ARRAY(char) names; /* Of the solids that have facets, then of the last if it has none. */
    uint32_t name_count;  /* Each name ends in a line feed. */
    bool continues_solid; /* Some facet has part 0. */
    bool last_is_empty;
    uint32_t lines;
    pl_stl_ending ending;
} pl_stl_text;

/* `text` is from pl_text_copy, and is changed. The result lives in `arena`. */
pl_stl_text pl_stl_read_text(pl_arena *arena, pl_text text, pl_notes *notes);

/* The first place in `bytes` that is between two facets' corners, or else their end. The pieces
   on both sides of a boundary search the same bytes, and so agree. */
size_t pl_stl_find_cut(pl_bytes bytes);
