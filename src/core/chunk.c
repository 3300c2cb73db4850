#include "core/chunk.h"

size_t pl_chunk_size(const pl_chunk_header *header) {
    size_t vertex_size = sizeof(float[3]) + sizeof(uint32_t) +
                         (header->flags & PL_CHUNK_UVS ? sizeof(pl_uv) : 0) +
                         (header->flags & PL_CHUNK_COLORS ? sizeof(uint32_t) : 0);
    return sizeof *header + header->span_count * sizeof(pl_span) +
           header->vertex_count * vertex_size + header->index_count * sizeof(uint16_t) +
           (header->flags & PL_CHUNK_JOINS ? pl_joins_size(header->index_count) : 0);
}

pl_chunk pl_chunk_open(void *block) {
    pl_chunk_header *header = block;
    pl_chunk chunk = {.header = header, .size = pl_chunk_size(header)};
    chunk.spans = (pl_span *)(header + 1);
    chunk.positions = (float (*)[3])(chunk.spans + header->span_count);
    chunk.normals = (uint32_t *)(chunk.positions + header->vertex_count);
    void *next = chunk.normals + header->vertex_count;
    if (header->flags & PL_CHUNK_UVS) {
        chunk.uvs = next;
        next = chunk.uvs + header->vertex_count;
    }
    if (header->flags & PL_CHUNK_COLORS) {
        chunk.colors = next;
        next = chunk.colors + header->vertex_count;
    }
    chunk.indices = next;
    if (header->flags & PL_CHUNK_JOINS)
        chunk.joins = (uint8_t *)(chunk.indices + header->index_count);
    return chunk;
}

pl_point pl_normal_unpack(uint32_t packed) {
    double x = (packed & 0xFFFF) / 32767.0 - 1, y = (packed >> 16) / 32767.0 - 1;
    double z = 1 - fabs(x) - fabs(y), fold = PL_MAX(-z, 0);
    return pl_unit((pl_point){x - copysign(fold, x), y - copysign(fold, y), z});
}

pl_point pl_chunk_origin(pl_box bounds) {
    pl_point center = pl_box_center(bounds);
    double size = pl_box_diagonal(bounds);
    if (pl_length(center) <= 8 * size) return (pl_point){};
    if (size == 0) return center;
    int exponent;
    frexp(size, &exponent);
    double step = ldexp(2, exponent);
    return pl_scale((pl_point){rint(center.x / step), rint(center.y / step), rint(center.z / step)},
                    step);
}
