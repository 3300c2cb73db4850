/* toolkit.wasm: from .bpt files and OBJ's free-form statements to batches of patches. */
#include "formats/bpt.h"
#include "formats/free_form.h"
#include "wasm/bridge.h"

static void reply_batch(pl_bytes batch) {
    pl_reply_open("batches");
    pl_reply_buffer("bytes", batch);
    pl_reply_close();
}

static void reply_patches(const pl_patch_set *set) {
    pl_reply_notes(set->notes);
    pl_reply_number("count", (double)set->patches.count);
    if (!set->notes->refusal) pl_patch_set_pack(set, reply_batch);
}

PL_EXPORT void pl_read_bpt() {
    pl_notes notes = {};
    pl_patch_set set = {.arena = &pl_call_arena, .notes = &notes};
    pl_lines lines = {.arena = &pl_call_arena};
    size_t size = pl_request_size("text");
    pl_request_copy("text", pl_lines_reserve(&lines, size));
    pl_bpt_read(&lines, pl_lines_commit(&lines, size, true), &set);
    reply_patches(&set);
}

/* `next` gives each of the `count` ranges in turn, and `gather` the values that are cited. */
PL_EXPORT void pl_read_free_form() {
    pl_notes notes = {};
    pl_patch_set set = {.arena = &pl_call_arena, .notes = &notes};
    pl_free_form form = {.set = &set};
    for (uint32_t left = pl_request_index("count"); left; left--) {
        pl_callback_open();
        pl_callback_call("next");
        pl_free_form_range range = {.statements = pl_request_bytes("freeForm"),
                                    .styles = PL_REQUEST("styles", pl_style, nullptr),
                                    .bases = *PL_REQUEST("bases", pl_citation, nullptr),
                                    .lines_before = pl_request_index("linesBefore")};
        range.weights = PL_REQUEST("weights", pl_obj_weight, &range.weight_count);
        pl_free_form_read(&form, &range);
    }
    pl_callback_open();
    pl_reply_buffer("citations", PL_ARRAY_BYTES(form.citations));
    pl_callback_call("gather");
    pl_free_form_finish(&form, PL_REQUEST("positions", pl_point, nullptr),
                        PL_REQUEST("uvs", pl_uv, nullptr),
                        *PL_REQUEST("defined", pl_citation, nullptr));
    reply_patches(&set);
}
