/* toolkit.wasm: from pieces of an STL file to chunks. */
#include "formats/stl.h"
#include "wasm/chunk_reply.h"
#include "wasm/draft_reply.h"
#include "wasm/text_request.h"

static const pl_stl_info *requested_info() {
    return PL_REQUEST("info", pl_stl_info, nullptr);
}

PL_EXPORT void pl_probe_stl() {
    pl_stl_info info = pl_stl_probe(pl_request_bytes("bytes"), pl_request_number("size"));
    PL_REPLY("info", &info, 1);
    pl_reply_number("isText", info.form == PL_STL_TEXT);
    pl_reply_number("isBinary", info.form == PL_STL_BINARY);
    pl_reply_number("facets", info.facet_count);
}

PL_EXPORT void pl_probe_stl_facets() {
    pl_reply_number("areFacets", pl_stl_looks_like_facets(pl_request_bytes("bytes")));
}

/* A piece has its own `size` of bytes and then up to `overlap` of the next one's. It runs between
   the cuts that are found from its start, unless it `isFirst`, and from its end. */
static pl_soup read_text(pl_notes *notes) {
    pl_text text = pl_request_text("bytes");
    pl_bytes bytes = pl_text_bytes(text);
    size_t size = pl_request_index("size"), overlap = pl_request_index("overlap");
    size = PL_MIN(size, bytes.size);
    text.end = text.at + size + pl_stl_find_cut((pl_bytes){bytes.data + size, bytes.size - size});
    if (!pl_request_index("isFirst"))
        text.at += pl_stl_find_cut((pl_bytes){bytes.data, PL_MIN(overlap, bytes.size)});
    memset(text.end, '\n', PL_TEXT_PADDING);

    pl_stl_text read = pl_stl_read_text(&pl_call_arena, text, notes);
    pl_reply_buffer("names", PL_ARRAY_BYTES(read.names));
    pl_reply_number("continuesSolid", read.continues_solid);
    pl_reply_number("lastIsEmpty", read.last_is_empty);
    pl_reply_number("lines", read.lines);
    if (read.ending) pl_reply_number("isEnded", read.ending == PL_STL_AFTER_SOLID);
    return read.soup;
}

/* Replies with `chunks`; or with `facets` and their `bounds` if they are scattered and the piece is
   not `alone`; or only with `samples` if it is a `probe`. */
PL_EXPORT void pl_read_stl() {
    const pl_stl_info *info = requested_info();
    pl_notes notes = {};
    pl_soup soup = info->form == PL_STL_TEXT
                       ? read_text(&notes)
                       : pl_stl_read_binary(&pl_call_arena, pl_request_bytes("bytes"), info);
    pl_welded welded = pl_soup_weld(&pl_call_arena, soup);
    pl_reply_number("count", (double)soup.count);
    if (pl_request_index("probe")) {
        pl_reply_samples(welded.positions, welded.position_count);
    } else if (!pl_request_index("alone") && pl_welded_is_scattered(&welded)) {
        pl_box bounds = pl_soup_bounds(soup);
        pl_reply_buffer("facets", pl_soup_bytes(soup));
        PL_REPLY("bounds", &bounds, 1);
        pl_reply_samples(welded.positions, welded.position_count);
    } else {
        pl_welded_build(&pl_call_arena, &welded, info->usual_area, PL_REPLY_CHUNKS, &notes);
    }
    pl_reply_notes(&notes);
}

static pl_soup requested_facets(const pl_stl_info *info) {
    pl_soup soup = {};
    if (info->form == PL_STL_TEXT)
        soup.fine = PL_REQUEST("facets", pl_fine_facet, &soup.count);
    else
        soup.coarse = PL_REQUEST("facets", pl_coarse_facet, &soup.count);
    return soup;
}

/* Sorts scattered `facets` by place, and gives them the whole file's part and line numbers. */
PL_EXPORT void pl_deal_stl() {
    pl_soup soup = requested_facets(requested_info());
    const uint32_t *parts = PL_REQUEST("parts", uint32_t, nullptr);
    uint32_t lines_before = pl_request_index("linesBefore");
    for (size_t i = 0; soup.fine && i < soup.count; i++) {
        soup.fine[i].part = parts[soup.fine[i].part];
        soup.fine[i].line += lines_before;
    }
    uint32_t *ends = PL_NEW(&pl_call_arena, uint32_t, PL_SOUP_BINS);
    pl_box bounds = *PL_REQUEST("bounds", pl_box, nullptr);
    pl_reply_buffer("facets", pl_soup_deal(&pl_call_arena, soup, bounds, ends));
    PL_REPLY("binEnds", ends, PL_SOUP_BINS);
}

PL_EXPORT void pl_build_stl() {
    const pl_stl_info *info = requested_info();
    pl_notes notes = {};
    pl_welded welded = pl_soup_weld(&pl_call_arena, requested_facets(info));
    pl_welded_build(&pl_call_arena, &welded, info->usual_area, PL_REPLY_CHUNKS, &notes);
    pl_reply_notes(&notes);
}

/* Replaces each part number in the request's `chunk` by its item of `parts`. */
PL_EXPORT void pl_renumber_parts() {
    uint8_t *block = PL_REQUEST("chunk", uint8_t, nullptr);
    pl_chunk chunk = pl_chunk_open(block);
    const uint32_t *parts = PL_REQUEST("parts", uint32_t, nullptr);
    size_t count = chunk.header->span_count;
    for (size_t i = 0; i < count; i++) chunk.spans[i].part = parts[chunk.spans[i].part];
    pl_request_update("chunk", (size_t)((uint8_t *)chunk.spans - block),
                      (pl_bytes){(const uint8_t *)chunk.spans, count * sizeof *chunk.spans});
}
