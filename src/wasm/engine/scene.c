/* engine.wasm: putting things in the scene and taking them out. */
#include "render/resources.h"
#include "wasm/bridge.h"
#include "wasm/engine/engine.h"

static pl_object *requested_object() {
    pl_object *object = pl_scene_object(&engine.scene, pl_request_index("object"));
    if (!object->material_buffer) pl_gpu_update_materials(&engine.scene, object);
    return object;
}

static pl_texture *requested_texture() {
    return pl_scene_texture(&engine.scene, pl_request_index("texture"));
}

static pl_chunk requested_chunk() {
    return pl_chunk_open(PL_REQUEST("chunk", uint8_t, nullptr));
}

/* Pieces are numbered in the order of these calls. `level` counts from 1; 0 is full detail. The
   `last` of a burst can be waited for. */
PL_EXPORT void pl_add_piece() {
    pl_chunk chunk = requested_chunk();
    pl_piece *piece = pl_object_add_piece(requested_object(), chunk, pl_request_index("level") - 1,
                                          pl_request_index("preview"));
    piece->gpu = pl_gpu_mesh_create(chunk);
    if (pl_request_index("last")) pl_pace_mark(&engine.renderer.pace, 0, emscripten_get_now());
}

PL_EXPORT void pl_add_level() {
    size_t count;
    const uint32_t *finer = PL_REQUEST("finer", uint32_t, &count);
    pl_object_add_level(requested_object(), finer, count, pl_request_number("error"));
}

/* Changes the request's `chunk` too, which is the copy that outlives the context. */
PL_EXPORT void pl_mend_piece() {
    size_t count;
    const pl_mend *mends = PL_REQUEST("mends", pl_mend, &count);
    pl_chunk chunk = requested_chunk();
    for (size_t i = 0; i < count; i++) chunk.normals[mends[i].vertex] = mends[i].normal;
    pl_bytes normals = {(const uint8_t *)chunk.normals,
                        chunk.header->vertex_count * sizeof(uint32_t)};
    pl_request_update("chunk", (size_t)(normals.data - (const uint8_t *)chunk.header), normals);
    pl_gpu_mesh_update_normals(requested_object()->pieces.items[pl_request_index("piece")].gpu,
                               chunk);
}

PL_EXPORT void pl_set_materials() {
    size_t count;
    const pl_material *materials = PL_REQUEST("materials", pl_material, &count);
    pl_object *object = requested_object();
    pl_object_set_surfaces(object, materials, PL_REQUEST("textures", uint32_t, nullptr), count);
    pl_gpu_update_materials(&engine.scene, object);
}

PL_EXPORT void pl_show_object() {
    pl_object *object = requested_object();
    object->visible = pl_request_index("visible");
    object->loading = pl_request_index("loading");
}

/* `placements` are a model's own, its parent's, and so on. */
PL_EXPORT void pl_compose_placements() {
    size_t count;
    const pl_placement *placements = PL_REQUEST("placements", pl_placement, &count);
    pl_affine world = PL_NO_AFFINE;
    for (size_t i = 0; i < count; i++) world = pl_affine_place(world, &placements[i]);
    PL_REPLY("transform", &world, 1);
}

PL_EXPORT void pl_place_object() {
    requested_object()->transform = pl_transform_from(PL_REQUEST("transform", pl_affine, nullptr));
}

PL_EXPORT void pl_remove_object() {
    pl_gpu_release_object(pl_scene_object(&engine.scene, pl_request_index("object")));
}

PL_EXPORT void pl_add_texture() {
    *requested_texture() =
        pl_gpu_texture_create(&(pl_texture_desc){.width = (int)pl_request_number("width"),
                                                 .height = (int)pl_request_number("height"),
                                                 .srgb = pl_request_index("srgb"),
                                                 .traits = pl_request_index("traits")});
}

/* The pixels are in an ImageBitmap, which only JavaScript can hand to WebGL: this binds the texture
   for the request's `upload`. */
PL_EXPORT void pl_fill_texture() {
    pl_gpu_texture_bind(*requested_texture());
    pl_callback_open();
    pl_callback_call("upload");
    if (pl_request_index("last")) pl_gpu_texture_finish(*requested_texture());
    pl_pace_mark(&engine.renderer.pace, 0, emscripten_get_now());
}

PL_EXPORT void pl_remove_texture() {
    pl_gpu_texture_release(requested_texture());
}
