/* The edges of the scene's polygons, as lines. They are listed only once they are wanted. */
#pragma once

#include "render/renderer.h"

/* Whether they were never listed, or other parts were hidden then. */
bool pl_wires_are_stale(const pl_piece *piece);

/* `chunk` is the piece's. */
void pl_wires_update(const pl_object *object, pl_piece *piece, pl_chunk chunk);

/* Draws the wires of each piece in the picture. `over_faces` says what they must stand out from. */
void pl_add_wire_pass(pl_renderer *renderer, bool over_faces);
