#include "scene/scene.h"

#include <string.h>

pl_object *pl_scene_object(pl_scene *scene, uint32_t slot) {
    while (scene->objects.count <= slot) *PL_PUSH(&scene->arena, scene->objects) = (pl_object){};
    pl_object *object = &scene->objects.items[slot];
    if (!object->used) {
        *object = (pl_object){.used = true,
                              .transform = PL_NO_TRANSFORM,
                              .bounds = PL_EMPTY_BOX,
                              .preview_bounds = PL_EMPTY_BOX};
        pl_object_set_surfaces(object, nullptr, nullptr, 0);
    }
    return object;
}

pl_texture *pl_scene_texture(pl_scene *scene, uint32_t slot) {
    while (scene->textures.count <= slot) *PL_PUSH(&scene->arena, scene->textures) = (pl_texture){};
    return &scene->textures.items[slot];
}

pl_box pl_scene_bounds(const pl_scene *scene) {
    pl_box bounds = PL_EMPTY_BOX;
    for (size_t i = 0; i < scene->objects.count; i++) {
        const pl_object *object = &scene->objects.items[i];
        if (!object->visible) continue;
        pl_box_join(&bounds, pl_transform_box(&object->transform, object->bounds));
        if (object->loading)
            pl_box_join(&bounds, pl_transform_box(&object->transform, object->preview_bounds));
    }
    return bounds;
}

void pl_piece_add_batches(pl_piece *piece, const pl_span *spans, size_t count) {
    pl_batch *last = nullptr;
    for (const pl_span *span = spans; span < spans + count; span++) {
        if (!last || last->material != span->material || last->primitive != span->primitive ||
            last->mapped != span->mapped || (PL_FULL && last->first + last->count != span->first)) {
            last = &piece->batches[piece->batch_count++];
            *last = (pl_batch){.material = span->material,
                               .first = span->first,
                               .primitive = span->primitive,
                               .mapped = span->mapped};
        }
        last->count += span->count;
        piece->primitives += span->count / span->primitive;
    }
}

pl_piece *pl_object_add_piece(pl_object *object, pl_chunk chunk, uint32_t level, bool preview) {
    pl_piece piece = {.header = *chunk.header,
                      .level = level,
                      .coarser = PL_NONE,
                      .preview = preview,
                      .batches = PL_NEW(&object->arena, pl_batch, chunk.header->span_count)};
    pl_piece_add_batches(&piece, chunk.spans, chunk.header->span_count);
    if (PL_FULL)
        piece.spans = memcpy(PL_NEW(&object->arena, pl_span, chunk.header->span_count), chunk.spans,
                             chunk.header->span_count * sizeof(pl_span));
    if (PL_FULL && level == PL_NONE && !preview) piece.runs = pl_find_runs(&object->arena, chunk);
    piece.batches =
        pl_arena_resize(&object->arena, piece.batches, piece.batch_count, sizeof(pl_batch));
    if (level == PL_NONE)
        pl_box_join(preview ? &object->preview_bounds : &object->bounds, piece.header.bounds);
    pl_piece *added = PL_PUSH(&object->arena, object->pieces);
    *added = piece;
    return added;
}

uint32_t pl_object_add_level(pl_object *object, const uint32_t *finer, size_t count, double error) {
    uint32_t number = (uint32_t)object->levels.count;
    pl_level level = {.bounds = PL_EMPTY_BOX};
    for (size_t i = 0; i < count; i++) {
        pl_piece *piece = &object->pieces.items[finer[i]];
        pl_level below = piece->level == PL_NONE ? (pl_level){piece->header.bounds, 0}
                                                 : object->levels.items[piece->level];
        pl_box_join(&level.bounds, below.bounds);
        level.error = PL_MAX(level.error, below.error + error);
        piece->coarser = number;
    }
    *PL_PUSH(&object->arena, object->levels) = level;
    return number;
}

void pl_object_set_surfaces(pl_object *object, const pl_material *materials,
                            const uint32_t *textures, size_t count) {
    object->surfaces.count = 0;
    for (size_t i = 0; i <= count; i++) {
        pl_surface *surface = PL_PUSH(&object->arena, object->surfaces);
        surface->material = i < count ? materials[i] : pl_material_default();
        for (size_t role = 0; role < PL_MAP_COUNT; role++)
            surface->textures[role] = i < count ? textures[i * PL_MAP_COUNT + role] : PL_NONE;
    }
}

void pl_object_clear(pl_object *object) {
    pl_arena_release(&object->arena);
    *object = (pl_object){};
}
