/* The PLY reader, from the header to chunks. Reading must agree with measuring on where each
   element ends. */
#include "formats/ply.h"

#include "formats/tokens.h"
#include "harness.h"

/* A draft is handed over with no context. */
static struct {
    pl_arena *arena;
    pl_ply_vertices vertices;
    pl_ply_drafting drafting;
    pl_primitive primitive;
} file;

static void check_chunk(void *, pl_chunk chunk, const pl_seam *seams, size_t seam_count) {
    for (size_t i = 0; i < chunk.header->index_count; i++)
        assert(chunk.indices[i] < chunk.header->vertex_count);
    for (size_t i = 0; i < chunk.header->span_count; i++)
        assert(chunk.spans[i].material <= file.drafting.texture_count);
    for (size_t i = 0; i < seam_count; i++) assert(seams[i].vertex < chunk.header->vertex_count);
}

/* As the hub does: an item for each citation, which is zeros if it is out of range. */
static void *gather(const pl_draft *draft, const void *items, size_t size) {
    if (!items || !file.vertices.count) return nullptr;
    uint8_t *gathered = pl_arena_filled(file.arena, draft->vertices.count, size, 0);
    for (size_t i = 0; i < draft->vertices.count; i++) {
        size_t cited = draft->vertices.items[i].position;
        if (cited < file.vertices.count)
            memcpy(gathered + i * size, (const uint8_t *)items + cited * size, size);
    }
    return gathered;
}

static void build(const pl_draft *draft) {
    const pl_ply_vertices *all = &file.vertices;
    pl_build_desc desc = {.runs = draft->runs.items,
                          .run_count = draft->runs.count,
                          .corners = draft->corners.items,
                          .corner_count = draft->corners.count,
                          .vertex_count = draft->vertices.count,
                          .positions = gather(draft, all->positions, sizeof *all->positions),
                          .uvs = gather(draft, all->uvs, sizeof *all->uvs),
                          .normals = gather(draft, all->normals, sizeof *all->normals),
                          .colors = gather(draft, all->colors, sizeof *all->colors),
                          .defined.position = (uint32_t)all->count,
                          .color_traits = all->color_traits};
    pl_notes notes = {};
    pl_ply_describe(file.arena, &desc, draft->vertices.items, file.primitive, &file.drafting);
    pl_build(file.arena, &desc, (pl_chunk_output){.take = check_chunk}, &notes);
}

static size_t read_records(pl_ply_cursor *cursor, size_t most) {
    if (cursor->element->kind == PL_PLY_VERTICES) {
        file.vertices = pl_ply_read_vertices(cursor, most);
        pl_ply_build_cloud(file.arena, &file.vertices, 1, (pl_chunk_output){.take = check_chunk},
                           cursor->notes);
        return file.vertices.count;
    }
    file.primitive = cursor->element->kind == PL_PLY_EDGES ? PL_LINES : PL_TRIANGLES;
    return pl_ply_read_elements(cursor, most, &file.drafting);
}

void fuzz(pl_arena *arena, pl_bytes input) {
    unsigned choice = take_choice(&input);
    pl_ply_cargo cargo = choice % 3;
    pl_ply_layout layout = choice / 3 % 3;
    pl_notes notes = {};
    pl_is_ply(input);
    pl_ply_header header = pl_ply_read_header(arena, input, &notes);
    if (notes.refusal || !header.size) return;
    file.arena = arena;
    file.vertices = (pl_ply_vertices){};
    file.drafting = (pl_ply_drafting){cargo, (uint32_t)header.textures.count, .take = build};

    pl_bytes rest = {input.data + header.size, input.size - header.size};
    for (size_t i = 0; i < header.elements.count; i++) {
        const pl_ply_element *element = &header.elements.items[i];
        uint32_t most = (uint32_t)PL_MIN(element->count, UINT32_MAX);
        pl_ply_cursor cursor = {
            arena, &notes, header.form, element, pl_text_copy(arena, rest), .layout = layout};
        pl_ply_extent extent = pl_ply_measure(&cursor, most, true);
        assert(extent.size <= rest.size && extent.records <= most);
        cursor.rest = pl_text_copy(arena, (pl_bytes){rest.data, extent.size});
        if (element->kind != PL_PLY_OTHER) {
            assert(read_records(&cursor, most) == extent.records);
            assert(cursor.rest.at == cursor.rest.end);
            uint32_t lines = layout == PL_PLY_WORDS ? cursor.line_ends : cursor.line;
            assert(header.form != PL_PLY_TEXT || lines == extent.lines || extent.records < most ||
                   extent.size == rest.size);
        }
        rest = (pl_bytes){rest.data + extent.size, rest.size - extent.size};
    }
}
