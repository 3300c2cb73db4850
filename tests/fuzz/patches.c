/* Any text, as a .bpt file and as an OBJ's free-form statements, must come to sound chunks. */
#include "formats/bpt.h"
#include "formats/free_form.h"
#include "scene/tessellation.h"

#include "harness.h"

static uint32_t level;

static void check_chunk(pl_chunk chunk) {
    uint32_t covered = 0;
    for (uint32_t i = 0; i < chunk.header->span_count; covered += chunk.spans[i++].count)
        assert(chunk.spans[i].first == covered);
    assert(covered == chunk.header->index_count);
    for (uint32_t i = 0; i < covered; i++) assert(chunk.indices[i] < chunk.header->vertex_count);
    for (uint32_t i = 0; i < chunk.header->vertex_count; i++) {
        assert(isfinite(pl_length(pl_point_from(chunk.positions[i]))));
        assert(chunk.normals[i] != PL_NO_NORMAL);
    }
}

static void check_batch(pl_bytes batch) {
    size_t done = 0;
    do {
        pl_arena arena = {};
        check_chunk(pl_tessellate(&arena, batch, &done, level));
        pl_arena_release(&arena);
    } while (done);
}

static void read_as_bpt(pl_patch_set *set, pl_bytes input) {
    pl_lines lines = {.arena = set->arena};
    memcpy(pl_lines_reserve(&lines, input.size), input.data, input.size);
    pl_bpt_read(&lines, pl_lines_commit(&lines, input.size, true), set);
}

static void read_as_obj(pl_patch_set *set, pl_bytes input) {
    pl_obj *obj = PL_NEW(set->arena, pl_obj, 1);
    pl_obj_open(obj);
    memcpy(pl_lines_reserve(&obj->lines, input.size), input.data, input.size);
    pl_obj_feed(obj, input.size, true);
    pl_style *styles = PL_NEW(set->arena, pl_style, obj->styles.count);
    for (uint32_t i = 0; i < obj->styles.count; i++) styles[i] = (pl_style){.material = i % 3, i};

    pl_free_form form = {.set = set};
    pl_free_form_read(&form, &(pl_free_form_range){PL_ARRAY_BYTES(obj->free_form),
                                                   obj->weights.items, obj->weights.count, styles});
    pl_point *positions = PL_NEW(set->arena, pl_point, form.citations.count);
    pl_uv *uvs = PL_NEW(set->arena, pl_uv, form.citations.count);
    for (size_t i = 0; i < form.citations.count; i++) {
        pl_citation cited = form.citations.items[i];
        if (cited.position < obj->positions.count)
            positions[i] = obj->positions.items[cited.position];
        if (cited.uv < obj->uvs.count) uvs[i] = obj->uvs.items[cited.uv];
    }
    pl_free_form_finish(&form, positions, uvs,
                        (pl_citation){(uint32_t)obj->positions.count, (uint32_t)obj->uvs.count});
    pl_obj_close(obj);
}

void fuzz(pl_arena *arena, pl_bytes input) {
    level = 1U + take_choice(&input) % 9;
    pl_patch_set from_bpt = {arena, &(pl_notes){}}, from_obj = {arena, &(pl_notes){}};
    read_as_bpt(&from_bpt, input);
    pl_patch_set_pack(&from_bpt, check_batch);
    read_as_obj(&from_obj, input);
    pl_patch_set_pack(&from_obj, check_batch);
}
