/* The scene's meshes, materials and textures on the GPU. */
#pragma once

#include "scene/scene.h"

pl_gpu_mesh pl_gpu_mesh_create(pl_chunk chunk);
void pl_gpu_mesh_update_normals(pl_gpu_mesh mesh, pl_chunk chunk);

/* Bytes from one material to the next in an object's buffer: a multiple of any GPU's alignment. */
constexpr int PL_MATERIAL_STRIDE = 768;

/* After its surfaces changed. Their textures must be in the scene. */
void pl_gpu_update_materials(const pl_scene *scene, pl_object *object);
/* These free the slots too. */
void pl_gpu_release_object(pl_object *object);
void pl_gpu_release_scene(pl_scene *scene);

typedef struct {
    int width, height;
    bool srgb;
    uint32_t traits;
} pl_texture_desc;

/* Leaves it bound, with room for mipmaps and no pixels yet. */
pl_texture pl_gpu_texture_create(const pl_texture_desc *desc);
void pl_gpu_texture_bind(pl_texture texture);

/* Makes the mipmaps, once all rows are there. */
void pl_gpu_texture_finish(pl_texture texture);
void pl_gpu_texture_release(pl_texture *texture);
