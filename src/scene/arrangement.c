#include "scene/arrangement.h"

#include "core/map.h"

#include <string.h>

/* Drawing round the gaps needs no upload. Past this many more draw calls, closing them is cheaper.
 */
enum { MOST_EXTRA_BATCHES = 8 };

static void copy_bytes(pl_arena *arena, pl_bytes *own, pl_bytes given) {
    uint8_t *data = pl_arena_resize(arena, (void *)own->data, given.size, 1);
    if (given.size) memcpy(data, given.data, given.size);
    *own = (pl_bytes){data, given.size};
}

static bool hides_any(pl_bytes states) {
    for (size_t i = 0; i < states.size; i++)
        if (states.data[i] & PL_HIDDEN) return true;
    return false;
}

void pl_object_set_states(pl_object *object, pl_part_states states) {
    copy_bytes(&object->arena, &object->states.parts, states.parts);
    copy_bytes(&object->arena, &object->states.materials, states.materials);
    object->hides_parts = hides_any(states.parts) || hides_any(states.materials);
}

/* Sampled points belong to no part, and would bring back the shape of what is hidden. */
static unsigned state_of(const pl_object *object, const pl_piece *piece, const pl_span *span) {
    if (piece->preview) return object->hides_parts ? PL_HIDDEN : 0;
    unsigned state = pl_span_state(&object->states, span);
    return state & PL_HIDDEN ? PL_HIDDEN : state;
}

/* 0 if no span is in that state. */
static uint64_t hash_spans(const pl_object *object, const pl_piece *piece, unsigned state) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < piece->header.span_count; i++)
        if (state_of(object, piece, &piece->spans[i]) == state) hash = pl_hash(hash, i);
    return hash;
}

typedef struct {
    pl_span *spans; /* The plain ones, then the selected. */
    uint32_t plain_count, count;
} shown_spans;

static shown_spans list_shown(pl_arena *arena, const pl_object *object, const pl_piece *piece) {
    shown_spans shown = {PL_NEW(arena, pl_span, piece->header.span_count)};
    for (unsigned state = 0; state <= PL_SELECTED; state += PL_SELECTED) {
        shown.plain_count = shown.count;
        for (uint32_t i = 0; i < piece->header.span_count; i++)
            if (state_of(object, piece, &piece->spans[i]) == state)
                shown.spans[shown.count++] = piece->spans[i];
    }
    return shown;
}

static void close_gaps(shown_spans shown) {
    for (uint32_t i = 0, first = 0; i < shown.count; first += shown.spans[i++].count)
        shown.spans[i].first = first;
}

static void make_batches(pl_piece *piece, shown_spans shown) {
    piece->batch_count = piece->primitives = 0;
    pl_piece_add_batches(piece, shown.spans, shown.plain_count);
    uint32_t plain_batches = piece->batch_count;
    pl_piece_add_batches(piece, shown.spans + shown.plain_count, shown.count - shown.plain_count);
    piece->arrangement.selected_batches = piece->batch_count - plain_batches;
}

bool pl_arrange_piece(pl_object *object, pl_piece *piece) {
    pl_arrangement before = piece->arrangement;
    pl_arrangement after = {.hidden_hash = hash_spans(object, piece, PL_HIDDEN),
                            .selected_hash = hash_spans(object, piece, PL_SELECTED)};
    if (after.hidden_hash == before.hidden_hash && after.selected_hash == before.selected_hash)
        return false;
    piece->arrangement = after;
    piece->batches =
        pl_arena_resize(&object->arena, piece->batches, piece->header.span_count, sizeof(pl_batch));

    pl_arena scratch = {};
    shown_spans shown = list_shown(&scratch, object, piece);
    make_batches(piece, shown);
    uint32_t with_gaps = piece->batch_count;
    close_gaps(shown);
    make_batches(piece, shown);
    piece->arrangement.gapless = with_gaps > piece->batch_count + MOST_EXTRA_BATCHES;
    if (!piece->arrangement.gapless) make_batches(piece, list_shown(&scratch, object, piece));
    pl_arena_release(&scratch);
    return piece->arrangement.gapless || before.gapless;
}

void pl_arrange_indices(const pl_object *object, const pl_piece *piece, pl_chunk chunk) {
    if (!piece->arrangement.gapless) return;
    pl_arena scratch = {};
    size_t count = chunk.header->index_count;
    const uint16_t *given =
        memcpy(PL_NEW(&scratch, uint16_t, count), chunk.indices, count * sizeof(uint16_t));
    shown_spans shown = list_shown(&scratch, object, piece);
    for (uint32_t i = 0, first = 0; i < shown.count; first += shown.spans[i++].count)
        memcpy(chunk.indices + first, given + shown.spans[i].first,
               shown.spans[i].count * sizeof(uint16_t));
    pl_arena_release(&scratch);
}
