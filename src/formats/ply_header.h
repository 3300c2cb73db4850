/* The header of a PLY file: its elements, and what their properties mean to a viewer. */
#pragma once

#include "core/notes.h"
#include "formats/lines.h"

constexpr int PL_PLY_MAX_ELEMENTS = 256;
constexpr int PL_PLY_MAX_PROPERTIES = 4096;

typedef enum { PL_PLY_TEXT, PL_PLY_LITTLE_ENDIAN, PL_PLY_BIG_ENDIAN } pl_ply_form;

typedef enum {
    PL_PLY_NO_TYPE,
    PL_PLY_INT8,
    PL_PLY_UINT8,
    PL_PLY_INT16,
    PL_PLY_UINT16,
    PL_PLY_INT32,
    PL_PLY_UINT32,
    PL_PLY_INT64,
    PL_PLY_UINT64,
    PL_PLY_FLOAT32,
    PL_PLY_FLOAT64
} pl_ply_type;

/* In bytes, by type. */
extern const uint8_t pl_ply_sizes[PL_PLY_FLOAT64 + 1];

typedef enum {
    PL_PLY_UNUSED,
    PL_PLY_X,
    PL_PLY_Y,
    PL_PLY_Z,
    PL_PLY_NX,
    PL_PLY_NY,
    PL_PLY_NZ,
    PL_PLY_RED,
    PL_PLY_GREEN,
    PL_PLY_BLUE,
    PL_PLY_ALPHA,
    PL_PLY_U,
    PL_PLY_V,
    PL_PLY_SPLAT_RED, /* The constant terms of a Gaussian splat's spherical harmonics. */
    PL_PLY_SPLAT_GREEN,
    PL_PLY_SPLAT_BLUE,
    PL_PLY_TEXTURE,
    PL_PLY_FROM,
    PL_PLY_TO,
    PL_PLY_INDICES, /* This and the next are lists. */
    PL_PLY_CORNER_UVS,
    PL_PLY_ROLES
} pl_ply_role;

typedef enum {
    PL_PLY_OTHER,
    PL_PLY_VERTICES,
    PL_PLY_FACES,
    PL_PLY_STRIPS,
    PL_PLY_EDGES
} pl_ply_kind;

typedef struct {
    uint8_t type, role;
    uint8_t length_type; /* PL_PLY_NO_TYPE unless it is a list. */
} pl_ply_property;

typedef struct {
    pl_ply_kind kind;
    pl_text name;
    double count; /* As claimed, so nothing may be allocated by it. */
    PL_ARRAY(pl_ply_property) properties;
    uint8_t types[PL_PLY_ROLES]; /* PL_PLY_NO_TYPE for a role that it lacks. */
    bool has_lists;
    uint32_t usual_size; /* Of a binary record, if any lists are those of a triangle. */
} pl_ply_element;

typedef struct {
    pl_text name;
    uint32_t line;
} pl_ply_texture;

typedef struct {
    pl_ply_form form;
    size_t size; /* In bytes; 0 if the header does not end within those given. */
    uint32_t lines;
    PL_ARRAY(pl_ply_element) elements;
    PL_ARRAY(pl_ply_texture) textures;
} pl_ply_header;

/* Whether a file that starts so means to be PLY. */
bool pl_is_ply(pl_bytes head);

/* A header that cannot be used is refused in `notes`. The result lives in `arena`. */
pl_ply_header pl_ply_read_header(pl_arena *arena, pl_bytes head, pl_notes *notes);

/* Whether it has `count` roles from `first`. */
static inline bool pl_ply_has(const pl_ply_element *element, pl_ply_role first, unsigned count) {
    while (count && element->types[first + count - 1]) count--;
    return !count;
}
