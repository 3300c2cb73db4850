/* The STL reader, from the probe to chunks. Text must give the same facets cut where pieces meet.
 */
#include "formats/stl.h"

#include "formats/tokens.h"
#include "harness.h"

static void count_triangles(void *total, pl_chunk chunk, const pl_seam *seams, size_t seam_count) {
    for (size_t i = 0; i < chunk.header->index_count; i++)
        assert(chunk.indices[i] < chunk.header->vertex_count);
    for (size_t i = 0; i < seam_count; i++) assert(seams[i].vertex < chunk.header->vertex_count);
    *(size_t *)total += chunk.header->index_count / 3;
}

static void build(pl_arena *arena, pl_soup soup, float usual_area) {
    size_t usable = 0, built = 0;
    for (size_t i = 0; i < soup.count; i++)
        usable += pl_is_usable(pl_soup_corner(soup, i, 0)) &&
                  pl_is_usable(pl_soup_corner(soup, i, 1)) &&
                  pl_is_usable(pl_soup_corner(soup, i, 2));
    uint32_t ends[PL_SOUP_BINS];
    pl_bytes dealt = pl_soup_deal(arena, soup, pl_soup_bounds(soup), ends);
    assert(ends[PL_SOUP_BINS - 1] == dealt.size && dealt.size == pl_soup_bytes(soup).size);

    pl_notes notes = {};
    pl_welded welded = pl_soup_weld(arena, soup);
    pl_welded_build(arena, &welded, usual_area,
                    (pl_chunk_output){.take = count_triangles, .context = &built}, &notes);
    assert(built == usable);
}

static pl_stl_text read_text(pl_arena *arena, pl_bytes bytes, pl_notes *notes) {
    return pl_stl_read_text(arena, pl_text_copy(arena, bytes), notes);
}

void fuzz(pl_arena *arena, pl_bytes input) {
    size_t search_from = take_choice(&input) * input.size / 256;
    pl_stl_info info = pl_stl_probe(input, (double)input.size);
    if (input.size >= PL_STL_HEADER_BYTES) {
        pl_bytes body = {input.data + PL_STL_HEADER_BYTES, input.size - PL_STL_HEADER_BYTES};
        build(arena, pl_stl_read_binary(arena, body, &info), info.usual_area);
    }

    pl_notes notes = {}, cut_notes = {};
    pl_stl_text whole = read_text(arena, input, &notes);
    build(arena, whole.soup, info.usual_area);

    size_t cut = search_from +
                 pl_stl_find_cut((pl_bytes){input.data + search_from, input.size - search_from});
    pl_stl_text before = read_text(arena, (pl_bytes){input.data, cut}, &cut_notes);
    pl_stl_text after =
        read_text(arena, (pl_bytes){input.data + cut, input.size - cut}, &cut_notes);
    assert(before.lines + after.lines == whole.lines);
    /* Within a name or a skipped line, the word before a cut is no keyword. */
    bool is_sure = !notes.count && !cut_notes.count && before.ending == PL_STL_IN_SOLID &&
                   !before.last_is_empty && cut >= 9 &&
                   !memcmp(input.data + cut - 9, "\nendfacet", 9);
    assert(!is_sure || before.soup.count + after.soup.count == whole.soup.count);
}
