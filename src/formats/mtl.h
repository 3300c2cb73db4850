/* Reads an MTL file, repairing the habits of exporters that would hide a model. */
#pragma once

#include "core/material.h"
#include "core/notes.h"
#include "formats/lines.h"

constexpr int PL_MAX_MATERIALS = 100'000;

typedef struct {
    pl_bytes text; /* As written. Empty if absent. */
    uint32_t line;
} pl_mtl_name;

typedef struct {
    pl_material material;
    pl_mtl_name name, files[PL_MAP_COUNT];
    /* Lines of repaired statements, or 0. They are noted only if a face uses the material. */
    uint32_t black_diffuse_line, lone_transparency_line, zero_opacity_line;
} pl_mtl_entry;

typedef PL_ARRAY(pl_mtl_entry) pl_mtl;

/* The result lives in `arena`. */
pl_mtl pl_mtl_read(pl_arena *arena, pl_bytes file, pl_notes *notes);
