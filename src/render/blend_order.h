#pragma once

#include "render/draw_list.h"

/* Brings back the chunk that a piece was made from, for as long as the list is being built. */
typedef pl_chunk pl_chunk_pager(const pl_object *object, const pl_piece *piece);

/* Sorts blended primitives one by one, far to near, if there are few enough to do so every frame.
   Otherwise they stay sorted by piece. */
void pl_sort_blended(pl_draw_list *list, pl_chunk_pager *page_in);
