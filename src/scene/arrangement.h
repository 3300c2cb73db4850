/* Fits a piece's batches to the states of its parts: the hidden are left out, and the selected
   come last. Whatever draws batches then needs no knowledge of parts. */
#pragma once

#include "scene/scene.h"

/* Copies `states`. The object's pieces must be arranged before it is next drawn. */
void pl_object_set_states(pl_object *object, pl_part_states states);

/* Does little if no state in the piece has changed. Gives whether its indices on the GPU must be
   replaced, by those of its chunk after pl_arrange_indices. */
bool pl_arrange_piece(pl_object *object, pl_piece *piece);

/* Moves the indices of `chunk`, a copy of the piece's, to where the batches say that they are. Its
   spans no longer describe it then. */
void pl_arrange_indices(const pl_object *object, const pl_piece *piece, pl_chunk chunk);

static inline bool pl_batch_is_selected(const pl_piece *piece, const pl_batch *batch) {
    return batch >= piece->batches + piece->batch_count - piece->arrangement.selected_batches;
}
