/* import.wasm: the first stage, from text to attribute pages and drafts. */
#include "formats/obj.h"
#include "wasm/draft_reply.h"
#include "wasm/import/mounted_file.h"

/* Readers outlive a call, since a stream's blocks come one by one. */
static pl_arena readers;

static void reply_elements(const pl_draft *draft) {
    if (!draft->runs.count) return;
    if (pl_draft_is_scattered(draft) && !pl_draft_has_relative(draft))
        pl_reply_scattered(draft);
    else
        pl_reply_draft(draft);
}

static void reply_range(const pl_obj *obj) {
    pl_reply_open("ranges");
    pl_reply_notes(&obj->notes);
    pl_reply_number("lines", obj->lines.count);
    pl_reply_number("elements", obj->element_count);
    pl_reply_number("colorTraits", obj->color_traits);
    pl_reply_buffer("positions", PL_ARRAY_BYTES(obj->positions));
    pl_reply_buffer("uvs", PL_ARRAY_BYTES(obj->uvs));
    pl_reply_buffer("normals", PL_ARRAY_BYTES(obj->normals));
    pl_reply_buffer("colors", PL_ARRAY_BYTES(obj->colors));
    pl_reply_buffer("paint", PL_ARRAY_BYTES(obj->paint));
    pl_reply_buffer("paintRuns", PL_ARRAY_BYTES(obj->paint_runs));
    pl_reply_buffer("weights", PL_ARRAY_BYTES(obj->weights));
    pl_reply_buffer("freeForm", PL_ARRAY_BYTES(obj->free_form));
    pl_reply_buffer("names", PL_ARRAY_BYTES(obj->names));
    pl_reply_buffer("materialLines", PL_ARRAY_BYTES(obj->material_lines));
    pl_reply_number("materialLine", obj->material_line);
    pl_reply_buffer("libraries", PL_ARRAY_BYTES(obj->libraries));
    pl_reply_buffer("styles", PL_ARRAY_BYTES(obj->styles));
    PL_REPLY("state", &obj->state, 1);
    pl_reply_samples(obj->positions.items, obj->positions.count);
    reply_elements(&obj->draft);
    pl_reply_close();
}

static pl_obj *requested_reader() {
    return (pl_obj *)(uintptr_t)pl_request_index("reader");
}

PL_EXPORT void pl_open_reader() {
    pl_obj *obj = PL_NEW(&readers, pl_obj, 1);
    pl_obj_open(obj);
    pl_reply_number("reader", (uintptr_t)obj);
}

/* Replies with a range when `last` ends it, or when the file is refused. */
PL_EXPORT void pl_feed_reader() {
    pl_obj *obj = requested_reader();
    size_t size = pl_request_size("block");
    bool last = pl_request_index("last");
    pl_request_copy("block", pl_lines_reserve(&obj->lines, size));
    pl_obj_feed(obj, size, last);
    if (!last && !obj->notes.refusal) return;
    reply_range(obj);
    pl_obj_restart(obj);
}

/* Feeds the whole mounted file, as one range. */
PL_EXPORT void pl_feed_mounted() {
    pl_obj *obj = requested_reader();
    size_t size = pl_mounted_size();
    pl_obj_feed(obj, pl_mounted_read(pl_lines_reserve(&obj->lines, size), size), true);
    reply_range(obj);
}

PL_EXPORT void pl_close_reader() {
    pl_obj *obj = requested_reader();
    pl_obj_close(obj);
    pl_arena_free(&readers, obj);
}

PL_EXPORT void pl_search_break() {
    pl_break_search search = pl_request_index("search");
    pl_reply_number("offset", (double)pl_find_break(pl_request_bytes("block"), &search));
    pl_reply_number("search", search);
}

/* `pieces` holds a word count and a style base for each stretch of `words`. */
PL_EXPORT void pl_regroup() {
    size_t count;
    const uint32_t *words = PL_REQUEST("words", uint32_t, nullptr),
                   *pieces = PL_REQUEST("pieces", uint32_t, &count);
    pl_draft draft;
    pl_draft_open(&draft, &pl_call_arena);
    for (size_t i = 0; i < count; words += pieces[i], i += 2)
        pl_draft_regroup(&draft, words, pieces[i], pieces[i + 1]);
    pl_reply_draft(&draft);
}
