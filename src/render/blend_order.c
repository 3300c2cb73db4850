#include "render/blend_order.h"

#include "core/sort.h"
#include "scene/arrangement.h"

#include <string.h>

enum { MAX_PRIMITIVES = 100000, MAX_PAGED_BYTES = 16 << 20, MAX_DRAWS = 4000 };

typedef struct {
    uint32_t draw;
    uint16_t indices[PL_TRIANGLES];
} primitive;

/* 0 if there is too much to sort. A piece's draws are adjacent. */
static size_t count_primitives(const pl_draw *draws, size_t count) {
    size_t primitives = 0, bytes = 0;
    for (size_t i = 0; i < count && primitives <= MAX_PRIMITIVES && bytes <= MAX_PAGED_BYTES; i++) {
        primitives += draws[i].count / draws[i].batch->primitive;
        if (!i || draws[i].piece != draws[i - 1].piece)
            bytes += pl_chunk_size(&draws[i].piece->header);
    }
    return primitives > MAX_PRIMITIVES || bytes > MAX_PAGED_BYTES ? 0 : primitives;
}

static void list_primitives(const pl_draw_list *list, pl_chunk_pager *page_in,
                            primitive *primitives, uint32_t *keys) {
    pl_chunk chunk = {};
    mat4 model_view;
    for (uint32_t i = (uint32_t)list->opaque_count; i < list->draws.count; i++) {
        const pl_draw *draw = &list->draws.items[i];
        if (!chunk.header || draw->piece != draw[-1].piece) {
            chunk = page_in(draw->object, draw->piece);
            if (PL_FULL) pl_arrange_indices(draw->object, draw->piece, chunk);
            pl_frustum_model_view(&list->frustum, &draw->object->transform, chunk.header->origin,
                                  model_view, (mat3){{0}});
        }
        uint32_t size = draw->batch->primitive;
        for (uint32_t at = draw->first; at < draw->first + draw->count; at += size, primitives++) {
            vec3 center = {};
            for (uint32_t k = 0; k < size; k++) {
                primitives->indices[k] = chunk.indices[at + k];
                glm_vec3_muladds(chunk.positions[chunk.indices[at + k]], 1.0F / (float)size,
                                 center);
            }
            glm_mat4_mulv3(model_view, center, 1, center);
            primitives->draw = i;
            *keys++ = pl_sort_key(center[2]);
        }
    }
}

void pl_sort_blended(pl_draw_list *list, pl_chunk_pager *page_in) {
    const pl_draw *unsorted = list->draws.items;
    if (list->opaque_count == list->draws.count) return;
    size_t count =
        count_primitives(unsorted + list->opaque_count, list->draws.count - list->opaque_count);
    if (!count) return;
    primitive *primitives = PL_NEW(&list->arena, primitive, count);
    uint32_t *keys = PL_NEW(&list->arena, uint32_t, count);
    list_primitives(list, page_in, primitives, keys);
    uint32_t *order = pl_sort_order(&list->arena, keys, count);

    size_t runs = 1;
    for (size_t i = 1; i < count; i++)
        runs += primitives[order[i]].draw != primitives[order[i - 1]].draw;
    if (runs > MAX_DRAWS) {
        /* Too many switches of material: keep the order within each draw, at least. */
        for (size_t i = 0; i < count; i++) keys[i] = primitives[order[i]].draw;
        uint32_t *by_draw = pl_sort_order(&list->arena, keys, count);
        for (size_t i = 0; i < count; i++) by_draw[i] = order[by_draw[i]];
        order = by_draw;
    }

    list->draws.capacity = list->opaque_count + runs;
    list->draws.items = memcpy(PL_NEW(&list->arena, pl_draw, list->draws.capacity), unsorted,
                               list->opaque_count * sizeof(pl_draw));
    list->draws.count = list->opaque_count;
    for (size_t i = 0; i < count; i++) {
        const primitive *next = &primitives[order[i]];
        if (!i || next->draw != primitives[order[i - 1]].draw) {
            pl_draw draw = unsorted[next->draw];
            draw.first = (uint32_t)list->indices.count;
            draw.count = 0;
            draw.reordered = true;
            *PL_PUSH(&list->arena, list->draws) = draw;
        }
        pl_draw *draw = &list->draws.items[list->draws.count - 1];
        for (uint32_t k = 0; k < draw->batch->primitive; k++)
            *PL_PUSH(&list->arena, list->indices) = next->indices[k];
        draw->count += draw->batch->primitive;
    }
}
