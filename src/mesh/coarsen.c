#include "mesh/coarsen.h"

#include "mesh/order.h"

#include <string.h>

enum { KEEP_ONE_IN = 4 };

typedef struct {
    pl_arena *arena;
    const pl_coarsen_desc *desc;
    pl_point origin;
    pl_box bounds;
    pl_mesh mesh;
    PL_ARRAY(pl_style) styles;
    pl_map style_numbers;
    PL_ARRAY(pl_element) elements;
    PL_ARRAY(uint32_t) corners, triangles;

    /* By vertex. A vertex has one style, so a triangle has that of any of its corners. */
    PL_ARRAY(pl_point) positions;
    PL_ARRAY(pl_uv) uvs;
    PL_ARRAY(uint32_t) colors;
    PL_ARRAY(pl_element) looks;
    pl_map vertex_numbers;
} merger;

static uint32_t style_of(merger *merge, const pl_span *span) {
    uint64_t hash = pl_hash(pl_hash(0, span->primitive), pl_pair(span->material, span->part));
    uint32_t number =
        pl_map_intern(merge->arena, &merge->style_numbers, hash, (uint32_t)merge->styles.count);
    if (number == merge->styles.count)
        *PL_PUSH(merge->arena, merge->styles) = (pl_style){
            .primitive = span->primitive, .material = span->material, .part = span->part};
    return number;
}

/* Welds again what the cut into chunks had doubled. */
static uint32_t vertex_of(merger *merge, pl_chunk chunk, uint16_t index, pl_element look) {
    struct {
        float position[3];
        pl_uv uv;
        uint32_t normal, color, look;
    } key = {.uv = look.mapped ? chunk.uvs[index] : (pl_uv){},
             .normal = chunk.normals[index],
             .color = chunk.colors ? chunk.colors[index] : UINT32_MAX,
             .look = (uint32_t)look.style << 1 | look.mapped};
    pl_point position = pl_add(chunk.header->origin, pl_point_from(chunk.positions[index]));
    pl_point_store(pl_sub(position, merge->origin), key.position);

    uint32_t fresh = (uint32_t)merge->positions.count;
    uint32_t vertex =
        pl_map_intern(merge->arena, &merge->vertex_numbers, pl_hash_bytes(&key, sizeof key), fresh);
    if (vertex == fresh) {
        *PL_PUSH(merge->arena, merge->mesh.vertices) = (pl_vertex){vertex, key.normal};
        *PL_PUSH(merge->arena, merge->positions) = position;
        *PL_PUSH(merge->arena, merge->uvs) = key.uv;
        *PL_PUSH(merge->arena, merge->colors) = key.color;
        *PL_PUSH(merge->arena, merge->looks) = look;
    }
    return vertex;
}

static void add_element(merger *merge, const uint32_t *vertices, uint32_t count) {
    pl_element element = merge->looks.items[vertices[0]];
    element.first = (uint32_t)merge->corners.count;
    element.count = count;
    *PL_PUSH(merge->arena, merge->elements) = element;
    for (uint32_t i = 0; i < count; i++) *PL_PUSH(merge->arena, merge->corners) = vertices[i];
}

/* Triangles wait for the simplifier; points and segments are just thinned out. */
static void merge_chunk(merger *merge, pl_chunk chunk) {
    uint32_t *known = PL_NEW_NONES(merge->arena, chunk.header->vertex_count);
    for (const pl_span *span = chunk.spans; span < chunk.spans + chunk.header->span_count; span++) {
        pl_element look = {.style = style_of(merge, span), .mapped = span->mapped};
        for (uint32_t at = span->first; at < span->first + span->count; at += span->primitive) {
            if (span->primitive != PL_TRIANGLES && pl_hash(0, at) % KEEP_ONE_IN) continue;
            uint32_t vertices[PL_TRIANGLES] = {};
            for (uint32_t k = 0; k < span->primitive; k++) {
                uint32_t *vertex = &known[chunk.indices[at + k]];
                if (*vertex == PL_NONE ||
                    memcmp(&merge->looks.items[*vertex], &look, sizeof look) != 0)
                    *vertex = vertex_of(merge, chunk, chunk.indices[at + k], look);
                vertices[k] = *vertex;
            }
            if (span->primitive != PL_TRIANGLES) add_element(merge, vertices, span->primitive);
            for (uint32_t k = 0; span->primitive == PL_TRIANGLES && k < 3; k++)
                *PL_PUSH(merge->arena, merge->triangles) = vertices[k];
        }
    }
    pl_arena_free(merge->arena, known);
}

/* For each vertex, the first at the same place. */
static uint32_t *find_twins(const merger *merge, const float (*positions)[3]) {
    uint32_t *twins = PL_NEW(merge->arena, uint32_t, merge->positions.count);
    pl_map places = {};
    pl_map_reserve(merge->arena, &places, merge->positions.count);
    for (uint32_t i = 0; i < merge->positions.count; i++)
        twins[i] = pl_map_intern(merge->arena, &places,
                                 pl_hash_bytes(positions[i], sizeof positions[i]), i);
    return twins;
}

/* Creases may be simplified across, at a price; seams of UVs or materials would smear. */
static void lock_seams(const merger *merge, const uint32_t *twins, uint8_t *locks) {
    for (uint32_t i = 0; i < merge->positions.count; i++) {
        pl_uv own = merge->uvs.items[i], other = merge->uvs.items[twins[i]];
        if (own.u != other.u || own.v != other.v ||
            merge->looks.items[i].style != merge->looks.items[twins[i]].style)
            locks[i] = locks[twins[i]] = PL_LOCK_SEAM;
    }
}

static bool may_touch_neighbour(const merger *merge, pl_point position) {
    /* Chunks store floats, and their bounds are of the doubles. */
    double slack = 1e-5 * pl_box_diagonal(merge->bounds);
    for (size_t i = 0; i < merge->desc->neighbour_count; i++)
        if (pl_box_distance(merge->desc->neighbours[i].bounds, position) <= slack) return true;
    return false;
}

/* A border that no other chunk can share is the model's own, and may be simplified too. Without
   that, thousands of small open parts would hardly get lighter. */
static void lock_shared_borders(const merger *merge, const uint32_t *twins, uint8_t *locks) {
    /* Away from a border, each edge that leaves a place cancels one that arrives. */
    uint64_t *balances = PL_NEW_ZEROED(merge->arena, uint64_t, merge->positions.count);
    for (size_t at = 0; at < merge->triangles.count; at++) {
        uint32_t from = twins[merge->triangles.items[at]],
                 to = twins[merge->triangles.items[at % 3 == 2 ? at - 2 : at + 1]];
        balances[from] += pl_hash(0, to);
        balances[to] -= pl_hash(0, from);
    }
    for (size_t i = 0; i < merge->positions.count; i++)
        if (balances[twins[i]] && may_touch_neighbour(merge, merge->positions.items[i]))
            locks[i] |= PL_LOCK_IN_PLACE;
}

static double simplify_triangles(merger *merge) {
    size_t count = merge->positions.count;
    float (*positions)[3] = pl_arena_resize(merge->arena, nullptr, count, sizeof *positions);
    float (*normals)[3] = pl_arena_resize(merge->arena, nullptr, count, sizeof *normals);
    for (size_t i = 0; i < count; i++) {
        pl_point_store(pl_sub(merge->positions.items[i], merge->origin), positions[i]);
        pl_point_store(pl_normal_unpack(merge->mesh.vertices.items[i].normal), normals[i]);
    }
    uint8_t *locks = PL_NEW_ZEROED(merge->arena, uint8_t, count);
    const uint32_t *twins = find_twins(merge, positions);
    lock_seams(merge, twins, locks);
    lock_shared_borders(merge, twins, locks);
    pl_simplified result = merge->desc->simplify(
        &(pl_simplify_desc){.indices = merge->triangles.items,
                            .index_count = merge->triangles.count,
                            .target_index_count = merge->triangles.count / 3 / KEEP_ONE_IN * 3,
                            .positions = positions,
                            .normals = normals,
                            .locks = locks,
                            .vertex_count = count});
    for (size_t i = 0; i < result.index_count; i += 3) add_element(merge, result.indices + i, 3);
    return result.error;
}

double pl_coarsen(pl_arena *arena, const pl_coarsen_desc *desc, pl_chunk_output output) {
    const pl_chunk *chunks = desc->chunks;
    merger merge = {arena, desc, chunks[0].header->origin, PL_EMPTY_BOX, .mesh.arena = arena};
    bool colored = false;
    for (size_t i = 0; i < desc->chunk_count; i++) {
        merge_chunk(&merge, chunks[i]);
        pl_box_join(&merge.bounds, chunks[i].header->bounds);
        colored |= chunks[i].colors != nullptr;
    }
    /* Thinning leaves gaps about as wide as the spacing of points on a surface. */
    double error = merge.elements.count
                       ? pl_box_diagonal(merge.bounds) / sqrt((double)merge.elements.count)
                       : 0;
    if (merge.triangles.count) error = simplify_triangles(&merge);

    pl_mesh *mesh = &merge.mesh;
    mesh->styles = merge.styles.items;
    mesh->style_count = merge.styles.count;
    mesh->elements = merge.elements.items;
    mesh->element_count = merge.elements.count;
    mesh->corners = merge.corners.items;
    mesh->corner_count = merge.corners.count;
    mesh->positions = merge.positions.items;
    mesh->uvs = merge.uvs.items;
    mesh->colors = colored ? merge.colors.items : nullptr;
    pl_order_elements(mesh);
    pl_pack_chunks(mesh, (pl_open_fans){}, output, &(uint32_t){});
    return error;
}
