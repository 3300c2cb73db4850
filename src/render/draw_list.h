/* Decides what to draw and in which order. Nothing here calls GL. */
#pragma once

#include "render/look.h"
#include "render/view.h"

typedef struct {
    const pl_object *object;
    const pl_piece *piece;
    const pl_batch *batch;
    uint32_t first, count; /* In the piece's indices, or in the list's if `reordered`. */
    pl_look look;
    bool reordered;
    float depth;
} pl_draw;

/* Points into the scene, which must not change while the list is in use. */
typedef struct {
    pl_arena arena;
    pl_frustum frustum;
    mat4 projection;
    PL_ARRAY(pl_draw) draws; /* Opaque ones near to far, then blended ones far to near. */
    size_t opaque_count;
    PL_ARRAY(uint16_t) indices;
    double primitives;
    bool full_detail;
} pl_draw_list;

/* Empties `list` and fills it again. If full detail has more than `budget` primitives in view,
   takes coarser levels where they show least. */
void pl_draw_list_build(pl_draw_list *list, const pl_scene *scene, const pl_view *view,
                        double budget);
