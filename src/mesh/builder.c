#include "mesh/builder.h"

#include "mesh/order.h"

/* What is wrong with a vertex; an element has the flaws of all of its corners. */
enum {
    ZERO_INDEX = 1,
    BAD_INDEX = 2,
    NOT_FINITE = 4,
    UNUSABLE = ZERO_INDEX | BAD_INDEX | NOT_FINITE,
    NO_UV = 8,
    BAD_UV = 16,
    NO_NORMAL = 32,
    BAD_NORMAL = 64
};

PL_INLINE uint8_t position_flaws(const pl_build_desc *desc, size_t vertex) {
    uint32_t cited = desc->citations[vertex].position;
    if (cited >= desc->defined.position) return cited == PL_NONE ? ZERO_INDEX : BAD_INDEX;
    return pl_is_usable(desc->positions[vertex]) ? 0 : NOT_FINITE;
}

PL_INLINE uint8_t uv_flaws(const pl_build_desc *desc, size_t vertex) {
    uint32_t cited = desc->citations[vertex].uv;
    if (cited < desc->defined.uv && desc->uvs &&
        fabsf(desc->uvs[vertex].u) + fabsf(desc->uvs[vertex].v) < 1e30F)
        return 0;
    if (desc->uvs) desc->uvs[vertex] = (pl_uv){};
    return cited == PL_NONE ? NO_UV : NO_UV | BAD_UV;
}

/* Fills in the mesh's vertices and gives their flaws. */
static uint8_t *screen_vertices(pl_mesh *mesh, const pl_build_desc *desc) {
    uint8_t *flaws = PL_NEW(mesh->arena, uint8_t, desc->vertex_count);
    pl_vertex *vertices = PL_RESERVE(mesh->arena, mesh->vertices, desc->vertex_count);
    mesh->vertices.count = desc->vertex_count;
    for (uint32_t i = 0; i < desc->vertex_count; i++) {
        uint32_t cited = desc->citations[i].normal;
        uint32_t normal =
            desc->normals && cited < desc->defined.normal ? desc->normals[i] : PL_NO_NORMAL;
        vertices[i] = (pl_vertex){i, normal};
        flaws[i] = position_flaws(desc, i) | uv_flaws(desc, i);
        if (normal == PL_NO_NORMAL)
            flaws[i] |= cited == PL_NONE ? NO_NORMAL : NO_NORMAL | BAD_NORMAL;
    }
    return flaws;
}

static void note_flaws(unsigned flaws, uint32_t line, pl_notes *notes) {
    if (flaws & UNUSABLE) {
        pl_note_add(notes,
                    flaws & ZERO_INDEX  ? "zero-index"
                    : flaws & BAD_INDEX ? "bad-index"
                                        : "bad-position",
                    line, nullptr, 0);
        return;
    }
    if (flaws & BAD_UV) pl_note_add(notes, "bad-uv", line, nullptr, 0);
    if (flaws & BAD_NORMAL) pl_note_add(notes, "bad-normal", line, nullptr, 0);
}

/* Fills in the mesh's elements with the usable ones, and gives whether a face lacks normals. */
static bool screen_elements(pl_mesh *mesh, const pl_build_desc *desc, const uint8_t *vertex_flaws,
                            pl_notes *notes) {
    size_t total = 0;
    for (size_t i = 0; i < desc->run_count; i++) total += desc->runs[i].elements;
    mesh->elements = PL_NEW(mesh->arena, pl_element, total);
    unsigned face_flaws = 0;
    uint32_t first = 0;
    for (const pl_run *run = desc->runs; run < desc->runs + desc->run_count; run++) {
        pl_style style = desc->styles[run->style];
        for (uint32_t i = 0; i < run->elements; i++, first += run->corners_each) {
            unsigned flaws = 0;
            for (uint32_t k = 0; k < run->corners_each; k++)
                flaws |= vertex_flaws[desc->corners[first + k]];
            if (flaws & (UNUSABLE | BAD_UV | BAD_NORMAL))
                note_flaws(flaws, style.lines_before + run->line + i, notes);
            if (flaws & UNUSABLE) continue;
            if (style.primitive == PL_TRIANGLES) face_flaws |= flaws;
            mesh->elements[mesh->element_count++] =
                (pl_element){first, run->corners_each, run->style, !(flaws & NO_UV)};
        }
    }
    return face_flaws & NO_NORMAL;
}

static const uint32_t *settle_colors(pl_arena *arena, const pl_build_desc *desc) {
    if (!desc->colors || desc->color_traits & PL_COLORS_NEGATIVE) return nullptr;
    uint32_t *colors = PL_NEW(arena, uint32_t, desc->vertex_count);
    for (size_t i = 0; i < desc->vertex_count; i++)
        colors[i] = pl_color_settle(desc->colors[i], desc->color_traits);
    return colors;
}

static uint32_t line_of_corner(const pl_build_desc *desc, uint32_t corner) {
    const pl_run *run = desc->runs, *last = run + desc->run_count - 1;
    for (; run < last && corner >= run->elements * run->corners_each; run++)
        corner -= run->elements * run->corners_each;
    return desc->styles[run->style].lines_before + run->line + corner / run->corners_each;
}

void pl_build(pl_arena *arena, const pl_build_desc *desc, pl_chunk_output output, pl_notes *notes) {
    pl_mesh mesh = {.arena = arena,
                    .styles = desc->styles,
                    .style_count = desc->style_count,
                    .corners = desc->corners,
                    .corner_count = desc->corner_count,
                    .positions = desc->positions,
                    .uvs = desc->uvs,
                    .usual_area = desc->usual_area,
                    .colors = settle_colors(arena, desc)};
    bool lacks_normals = screen_elements(&mesh, desc, screen_vertices(&mesh, desc), notes);
    pl_open_fans open = lacks_normals ? pl_make_normals(&mesh, desc->citations) : (pl_open_fans){};
    pl_order_elements(&mesh);
    uint32_t corner = 0;
    size_t tangled = pl_pack_chunks(&mesh, open, output, &corner);
    if (tangled)
        pl_note_add(notes, "tangled-face", line_of_corner(desc, corner), nullptr, 0)->count =
            (uint32_t)tangled;
}

void pl_build_points(pl_arena *arena, pl_build_desc desc, uint32_t first_line,
                     pl_chunk_output output, pl_notes *notes) {
    uint32_t count = (uint32_t)desc.vertex_count;
    pl_citation *citations = PL_NEW(arena, pl_citation, count);
    desc.corners = PL_NEW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        bool has_normal = desc.normals && desc.normals[i] != PL_NO_NORMAL;
        desc.corners[i] = i;
        citations[i] = (pl_citation){i, desc.uvs ? 0 : PL_NONE, has_normal ? 0 : PL_NONE};
    }
    desc.runs = &(pl_run){count, 1, 0, first_line};
    desc.styles = &(pl_style){.primitive = PL_POINTS};
    desc.run_count = desc.style_count = 1;
    desc.corner_count = count;
    desc.citations = citations;
    desc.defined = (pl_citation){count, 1, 1};
    pl_build(arena, &desc, output, notes);
}
