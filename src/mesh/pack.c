#include "mesh/pack.h"

#include "mesh/triangulate.h"

#include <string.h>

typedef struct {
    const pl_mesh *mesh;
    pl_open_fans open;
    pl_chunk_output output;
    uint16_t *place_of_vertex; /* In the open chunk, or NOT_PLACED. */
    uint32_t *members;
    uint32_t member_count;
    PL_ARRAY(uint16_t) indices;
    PL_ARRAY(pl_span) spans;
    uint8_t *joins;
    uint32_t flags;
    uint32_t look; /* The style and `mapped` bit of the last span; PL_NONE in a new chunk. */
} packer;

enum { NOT_PLACED = 0xFFFF };

static pl_chunk_header describe(const packer *pack) {
    const pl_mesh *mesh = pack->mesh;
    pl_chunk_header header = {.bounds = PL_EMPTY_BOX,
                              .span_count = (uint32_t)pack->spans.count,
                              .vertex_count = pack->member_count,
                              .index_count = (uint32_t)pack->indices.count,
                              .flags = pack->flags};
    uint32_t common_bits = UINT32_MAX;
    for (uint32_t i = 0; i < pack->member_count; i++) {
        uint32_t source = mesh->vertices.items[pack->members[i]].source;
        pl_box_include(&header.bounds, mesh->positions[source]);
        if (mesh->colors) common_bits &= mesh->colors[source];
    }
    header.origin = pl_chunk_origin(header.bounds);
    if (mesh->colors)
        header.flags |= PL_CHUNK_COLORS | (common_bits >> 24 < 255 ? PL_CHUNK_CLEAR_COLORS : 0);
    for (size_t i = 0; i < pack->spans.count; i++)
        header.flags |= pack->spans.items[i].mapped ? PL_CHUNK_UVS : 0;
    return header;
}

static void flush(packer *pack) {
    const pl_mesh *mesh = pack->mesh;
    pl_arena scratch = {};
    pl_chunk_header header = describe(pack);
    pl_chunk chunk = pl_chunk_open(
        memcpy(PL_NEW(&scratch, uint8_t, pl_chunk_size(&header)), &header, sizeof header));
    PL_ARRAY(pl_seam) seams = {};
    for (uint32_t i = 0; i < pack->member_count; i++) {
        uint32_t member = pack->members[i];
        pl_vertex vertex = mesh->vertices.items[member];
        pl_point_store(pl_sub(mesh->positions[vertex.source], header.origin), chunk.positions[i]);
        chunk.normals[i] = vertex.normal;
        if (chunk.uvs) chunk.uvs[i] = mesh->uvs[vertex.source];
        if (chunk.colors) chunk.colors[i] = mesh->colors[vertex.source];
        pack->place_of_vertex[member] = NOT_PLACED;

        if (!pack->open.fan_of_vertex || pack->open.fan_of_vertex[member] == PL_NONE) continue;
        pl_seam *fan = &pack->open.fans[pack->open.fan_of_vertex[member]];
        fan->vertex = (uint16_t)i;
        *PL_PUSH(&scratch, seams) = *fan;
        fan->counts = false;
    }
    for (size_t i = 0; i < pack->spans.count; i++) {
        chunk.spans[i] = pack->spans.items[i];
        chunk.spans[i].count =
            (i + 1 < pack->spans.count ? pack->spans.items[i + 1].first : header.index_count) -
            chunk.spans[i].first;
    }
    memcpy(chunk.indices, pack->indices.items, pack->indices.count * sizeof(uint16_t));
    if (chunk.joins) {
        memcpy(chunk.joins, pack->joins, pl_joins_size(header.index_count));
        memset(pack->joins, 0, pl_joins_size(header.index_count));
    }
    pack->output.take(pack->output.context, chunk, seams.items, seams.count);
    pl_arena_release(&scratch);
    pack->member_count = pack->flags = 0;
    pack->indices.count = pack->spans.count = 0;
    pack->look = PL_NONE;
}

static void continue_span(packer *pack, pl_element element) {
    pl_style style = pack->mesh->styles[element.style];
    const pl_span *last = pack->spans.count ? &pack->spans.items[pack->spans.count - 1] : nullptr;
    if (last && last->material == style.material && last->part == style.part &&
        last->primitive == style.primitive && last->mapped == element.mapped)
        return;
    *PL_PUSH(pack->mesh->arena, pack->spans) = (pl_span){.material = style.material,
                                                         .part = style.part,
                                                         .primitive = (uint16_t)style.primitive,
                                                         .mapped = element.mapped,
                                                         .first = (uint32_t)pack->indices.count};
}

/* Adds one point, segment or triangle, given as corner numbers within `element`. */
PL_INLINE void add_primitive(packer *pack, pl_element element, const uint32_t *corners,
                             uint32_t count) {
    if (pack->member_count + count > PL_CHUNK_MAX_VERTICES) flush(pack);
    uint32_t look = (uint32_t)element.style << 1 | element.mapped;
    if (look != pack->look) continue_span(pack, element);
    pack->look = look;
    uint16_t *indices = PL_RESERVE(pack->mesh->arena, pack->indices, count);
    pack->indices.count += count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t vertex = pack->mesh->corners[element.first + corners[i]];
        if (pack->place_of_vertex[vertex] == NOT_PLACED) {
            pack->place_of_vertex[vertex] = (uint16_t)pack->member_count;
            pack->members[pack->member_count++] = vertex;
        }
        indices[i] = pack->place_of_vertex[vertex];
    }
}

size_t pl_pack_chunks(const pl_mesh *mesh, pl_open_fans open, pl_chunk_output output,
                      uint32_t *tangled_corner) {
    packer pack = {
        .mesh = mesh,
        .open = open,
        .output = output,
        .look = PL_NONE,
        .joins = PL_NEW_ZEROED(mesh->arena, uint8_t, pl_joins_size(3 * mesh->corner_count)),
        .place_of_vertex =
            pl_arena_filled(mesh->arena, mesh->vertices.count, sizeof(uint16_t), 255),
        .members =
            PL_NEW(mesh->arena, uint32_t, PL_MIN(mesh->vertices.count, PL_CHUNK_MAX_VERTICES))};
    (void)PL_RESERVE(mesh->arena, pack.indices, mesh->corner_count);
    PL_ARRAY(uint32_t) triangles = {};
    size_t tangled = 0;
    for (size_t i = 0; i < mesh->element_count; i++) {
        pl_element element = mesh->elements[i];
        uint32_t primitive = mesh->styles[element.style].primitive;
        if (mesh->regions && i && mesh->regions[i] != mesh->regions[i - 1]) flush(&pack);
        if (primitive != PL_TRIANGLES) {
            for (uint32_t k = 0; k + primitive <= element.count; k++)
                add_primitive(&pack, element, (uint32_t[PL_TRIANGLES]){k, k + 1}, primitive);
        } else if (element.count == 3) {
            add_primitive(&pack, element, (uint32_t[]){0, 1, 2}, 3);
        } else {
            size_t corners = 3 * ((size_t)element.count - 2);
            uint32_t *room = PL_RESERVE(mesh->arena, triangles, corners);
            if (!pl_triangulate(mesh, element, room) && !tangled++) *tangled_corner = element.first;
            for (size_t k = 0; k < corners; k += 3) {
                add_primitive(&pack, element, triangles.items + k, 3);
                size_t bit = pack.indices.count / 3 - 1;
                pack.joins[bit / 8] |= (uint8_t)((k > 0) << bit % 8);
                pack.flags = PL_CHUNK_JOINS;
            }
        }
    }
    if (pack.member_count) flush(&pack);
    return tangled;
}
