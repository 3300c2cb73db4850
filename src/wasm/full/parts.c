/* engine-full.wasm: the parts of the request's `object`, and their states. */
#include "scene/arrangement.h"
#include "wasm/bridge.h"
#include "wasm/engine/engine.h"

static pl_object *requested_object() {
    return pl_scene_object(&engine.scene, pl_request_index("object"));
}

static pl_part_states requested_states() {
    return (pl_part_states){pl_request_bytes("parts"), pl_request_bytes("materials")};
}

static bool is_full_detail(const pl_piece *piece) {
    return !piece->preview && piece->level == PL_NONE;
}

PL_EXPORT void pl_set_part_states() {
    pl_object_set_states(requested_object(), requested_states());
}

/* Goes through the pieces `from` a number on, and pages in one chunk at most. Replies with the
   `next` number unless it is done. */
PL_EXPORT void pl_arrange_pieces() {
    pl_object *object = requested_object();
    for (size_t i = pl_request_index("from"); i < object->pieces.count; i++) {
        pl_piece *piece = &object->pieces.items[i];
        if (!pl_arrange_piece(object, piece)) continue;
        pl_chunk chunk = pl_page_in(object, piece);
        pl_arrange_indices(object, piece, chunk);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, piece->gpu.index_buffer);
        glBufferSubData(GL_ELEMENT_ARRAY_BUFFER, 0,
                        (GLsizeiptr)(chunk.header->index_count * sizeof(uint16_t)), chunk.indices);
        pl_reply_number("next", (double)i + 1);
        return;
    }
}

typedef struct {
    uint32_t piece, part, material, triangles, mapped;
} span_use;

/* Replies with `uses`, one for each span at full detail. */
PL_EXPORT void pl_list_spans() {
    const pl_object *object = requested_object();
    PL_ARRAY(span_use) uses = {};
    for (uint32_t i = 0; i < object->pieces.count; i++) {
        const pl_piece *piece = &object->pieces.items[i];
        for (uint32_t k = 0; is_full_detail(piece) && k < piece->header.span_count; k++) {
            const pl_span *span = &piece->spans[k];
            *PL_PUSH(&pl_call_arena, uses) = (span_use){
                i, span->part, span->material,
                span->primitive == PL_TRIANGLES ? span->count / PL_TRIANGLES : 0, span->mapped};
        }
    }
    PL_REPLY("uses", uses.items, uses.count);
}

static pl_box bound_selected(const pl_object *object, pl_chunk chunk,
                             const pl_part_states *states) {
    pl_box box = PL_EMPTY_BOX;
    for (const pl_span *span = chunk.spans; span < chunk.spans + chunk.header->span_count; span++) {
        if (pl_span_state(states, span) != PL_SELECTED) continue;
        for (uint32_t at = span->first; at < span->first + span->count; at++)
            pl_box_include(&box, pl_point_from(chunk.positions[chunk.indices[at]]));
    }
    pl_point origin = chunk.header->origin;
    return pl_transform_box(&object->transform,
                            (pl_box){pl_add(box.low, origin), pl_add(box.high, origin)});
}

static pl_box requested_box() {
    const pl_box *given = PL_REQUEST("box", pl_box, nullptr);
    return given ? *given : PL_EMPTY_BOX;
}

/* Grows any `box` round the spans that the request's states select and do not hide. It takes
   `from` and gives `next` as pl_arrange_pieces does. */
PL_EXPORT void pl_bound_parts() {
    const pl_object *object = requested_object();
    pl_part_states states = requested_states();
    pl_box box = requested_box();
    for (size_t i = pl_request_index("from"); i < object->pieces.count; i++) {
        const pl_piece *piece = &object->pieces.items[i];
        uint32_t wanted = 0;
        for (uint32_t k = 0; is_full_detail(piece) && k < piece->header.span_count; k++)
            wanted += pl_span_state(&states, &piece->spans[k]) == PL_SELECTED;
        if (!wanted) continue;
        if (wanted == piece->header.span_count) {
            pl_box_join(&box, pl_transform_box(&object->transform, piece->header.bounds));
            continue;
        }
        pl_box_join(&box, bound_selected(object, pl_page_in(object, piece), &states));
        pl_reply_number("next", (double)i + 1);
        break;
    }
    if (!pl_box_is_empty(box)) PL_REPLY("box", &box, 1);
}

/* Turns no way, and shows the request's `box`. */
PL_EXPORT void pl_frame_parts() {
    pl_camera_frame(&engine.camera, requested_box(), pl_request_number("aspect"));
}
