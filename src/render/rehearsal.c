#include "render/rehearsal.h"

#include "render/resources.h"

static void add_triangle(pl_scene *scene, unsigned variant) {
    struct {
        pl_chunk_header header;
        pl_span span;
        float positions[3][3];
        uint32_t normals[3];
        pl_uv uvs[3];
        uint32_t colors[3];
        uint16_t indices[3];
    } block = {.header = {.bounds.high = {0.1, 0.1, 0},
                          .span_count = 1,
                          .vertex_count = 3,
                          .index_count = 3,
                          .flags = PL_CHUNK_UVS | PL_CHUNK_COLORS},
               .span = {.primitive = PL_TRIANGLES, .mapped = true, .count = 3},
               .positions = {{0}, {0.1F, 0, 0}, {0, 0.1F, 0}},
               .indices = {0, 1, 2}};
    pl_chunk chunk = pl_chunk_open(&block);
    *pl_scene_texture(scene, 0) =
        pl_gpu_texture_create(&(pl_texture_desc){.width = 2, .height = 2, .srgb = true});
    pl_object *object = pl_scene_object(scene, 0);
    object->visible = true;
    object->surfaces.items[0].textures[PL_MAP_DIFFUSE] =
        variant & PL_VARIANT_TEXTURED ? 0 : PL_NONE;
    if (PL_FULL && variant & PL_VARIANT_METALLIC_ROUGHNESS)
        object->surfaces.items[0].material.flags |= PL_MATERIAL_METALLIC_ROUGHNESS;
    pl_piece *piece = pl_object_add_piece(object, chunk, PL_NONE, false);
    piece->gpu = pl_gpu_mesh_create(chunk);
    piece->header.flags = variant & PL_VARIANT_COLORED ? PL_CHUNK_COLORS : 0;
    pl_gpu_update_materials(scene, object);
}

bool pl_rehearse(pl_renderer *renderer, pl_scene *scene, unsigned step, int width, int height) {
    static const unsigned variants[] = {
        0,
        PL_VARIANT_TEXTURED,
        PL_VARIANT_COLORED,
#if PL_FULL
        PL_VARIANT_METALLIC_ROUGHNESS,
#endif
    };
    /* In software the aliased picture comes first: it keeps a load waiting for less time. */
    unsigned ways = renderer->software ? 2 : 1;
    pl_gpu_release_scene(scene);
    if (step >= PL_COUNT(variants) * ways) return false;
    add_triangle(scene, variants[step / ways]);
    pl_view view = {.camera = pl_camera_default(false),
                    .width = width,
                    .height = height,
                    .tile = {0, 0, width, height}};
    pl_renderer_begin(renderer,
                      &(pl_picture_desc){.scene = scene,
                                         .view = view,
                                         .quality = PL_QUALITY_BEST,
                                         .aliased = renderer->software && step % ways == 0});
    return true;
}
