/* Cuts an ordered mesh into chunks, triangulating as it goes. */
#pragma once

#include "mesh/normals.h"

/* Takes each finished chunk and its seams; both are gone after the call. */
typedef void pl_chunk_sink(void *context, pl_chunk chunk, const pl_seam *seams, size_t seam_count);

typedef struct {
    pl_chunk_sink *take;
    void *context;
} pl_chunk_output;

/* Gives the number of faces that were too tangled to triangulate, and the first corner of one. */
size_t pl_pack_chunks(const pl_mesh *mesh, pl_open_fans open, pl_chunk_output output,
                      uint32_t *tangled_corner);
