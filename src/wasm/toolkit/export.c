/* toolkit.wasm: exporting the geometry of chunks. */
#include "formats/writers.h"
#include "mesh/colors.h"
#include "wasm/toolkit/showing.h"

/* Replies with each of the `spans` that are shown, and with what the whole chunk has. */
PL_EXPORT void pl_survey_chunk() {
    pl_showing showing = pl_request_showing();
    pl_chunk chunk = pl_request_chunk();
    for (const pl_span *span = chunk.spans; span < chunk.spans + chunk.header->span_count; span++) {
        if (!pl_shows(&showing, span)) continue;
        pl_reply_open("spans");
        pl_reply_number("material", span->material);
        pl_reply_number("primitive", span->primitive);
        pl_reply_number("mapped", span->mapped);
        pl_reply_number("count", (uint32_t)(span->count / span->primitive));
        pl_reply_close();
    }
    PL_REPLY("origin", &chunk.header->origin, 1);
    pl_reply_number("colored", chunk.colors != nullptr);
    pl_reply_number("clear", chunk.header->flags & PL_CHUNK_CLEAR_COLORS);
}

/* Replies with the request's `transform`, and then that many `degrees` about X. */
PL_EXPORT void pl_tip_over() {
    pl_placement turn = {.rotation.x = pl_request_number("degrees"), .scale = {1, 1, 1}};
    pl_affine turned = pl_affine_place(pl_request_showing().transform, &turn);
    PL_REPLY("transform", &turned, 1);
}

/* Stitches */

static pl_stitches *requested_stitches() {
    return (pl_stitches *)(uintptr_t)pl_request_index("stitches");
}

/* The request's `chunk` is one of the model's largest. */
PL_EXPORT void pl_open_stitches() {
    pl_arena arena = {};
    pl_stitches *stitches = PL_NEW(&arena, pl_stitches, 1);
    pl_census census =
        pl_census_make(&arena, pl_request_chunk(), pl_request_number("primitives") / 2);
    *stitches = (pl_stitches){arena, census};
    pl_reply_number("stitches", (double)(uintptr_t)stitches);
}

PL_EXPORT void pl_count_stitches() {
    pl_census_add(&requested_stitches()->census, pl_request_chunk());
}

PL_EXPORT void pl_gather_stitches() {
    pl_stitches_gather(requested_stitches(), pl_request_chunk());
}

PL_EXPORT void pl_finish_stitches() {
    pl_stitches_finish(requested_stitches());
}

PL_EXPORT void pl_close_stitches() {
    pl_arena arena = requested_stitches()->arena; /* It holds the stitches themselves. */
    pl_arena_release(&arena);
}

/* Writing */

typedef void span_writer(pl_output outputs[2], const pl_excerpt *excerpt, pl_file_state *file,
                         pl_tint tint);

/* Replies with each of the `spans` that are shown: its `bytes`, perhaps `more` for another section
   of the file, and what `write` says of it. Updates the request's `file`. */
static void write_chunk(span_writer *write) {
    pl_showing showing = pl_request_showing();
    pl_file_state *file = PL_REQUEST("file", pl_file_state, nullptr);
    const pl_tint *tints = PL_REQUEST("tints", pl_tint, nullptr);
    pl_output outputs[] = {{&pl_call_arena}, {&pl_call_arena}};
    pl_excerpt excerpt =
        pl_excerpt_open(&pl_call_arena, pl_request_chunk(), &showing, requested_stitches());
    while (pl_excerpt_next(&excerpt)) {
        outputs[0].bytes.count = outputs[1].bytes.count = 0;
        pl_reply_open("spans");
        write(outputs, &excerpt, file, tints[excerpt.span->material]);
        pl_reply_buffer("bytes", PL_ARRAY_BYTES(outputs[0].bytes));
        if (outputs[1].bytes.count) pl_reply_buffer("more", PL_ARRAY_BYTES(outputs[1].bytes));
        pl_reply_number("part", excerpt.span->part);
        pl_reply_number("material", excerpt.span->material);
        pl_reply_number("primitive", excerpt.span->primitive);
        pl_reply_close();
    }
    pl_request_update("file", 0, (pl_bytes){(const uint8_t *)file, sizeof *file});
}

static void write_stl(pl_output outputs[2], const pl_excerpt *excerpt, pl_file_state *file,
                      pl_tint tint) {
    pl_rounding rounding = pl_write_stl(outputs, excerpt, file, tint);
    pl_reply_number("shift", rounding.shift);
    pl_reply_number("earlierShift", rounding.earlier_shift);
}

static void write_ply(pl_output outputs[2], const pl_excerpt *excerpt, pl_file_state *file,
                      pl_tint tint) {
    pl_write_ply(&outputs[0], &outputs[1], excerpt, file, tint);
    pl_reply_number("vertices", excerpt->vertex_count);
}

/* Once it has vertex colours, a material's stand-in colour would give way to white. */
static void write_obj(pl_output outputs[2], const pl_excerpt *excerpt, pl_file_state *file,
                      pl_tint tint) {
    pl_write_obj(outputs, excerpt, file, tint.alone == tint.under_colors ? PL_WHITE : tint.alone);
}

static void write_glb(pl_output outputs[2], const pl_excerpt *excerpt, pl_file_state *, pl_tint) {
    pl_glb_primitive primitive = pl_write_glb(outputs, excerpt);
    PL_REPLY("bounds", primitive.bounds, 2);
    PL_REPLY("origin", &excerpt->origin, 1);
    pl_reply_number("stride", primitive.stride);
    pl_reply_number("vertices", excerpt->vertex_count);
    pl_reply_number("indices", excerpt->span->count);
    pl_reply_number("mapped", excerpt->span->mapped);
    pl_reply_number("colored", excerpt->colored);
    pl_reply_number("clear", excerpt->chunk.header->flags & PL_CHUNK_CLEAR_COLORS);
}

PL_EXPORT void pl_export_stl() {
    write_chunk(write_stl);
}

PL_EXPORT void pl_export_ply() {
    write_chunk(write_ply);
}

PL_EXPORT void pl_export_obj() {
    write_chunk(write_obj);
}

PL_EXPORT void pl_export_glb() {
    write_chunk(write_glb);
}
