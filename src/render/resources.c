#include "render/resources.h"

#include "render/programs.h"

#include <string.h>

static_assert(sizeof(pl_material_uniforms) <= PL_MATERIAL_STRIDE, "materials would overlap");

static size_t offset_of(pl_chunk chunk, const void *stream) {
    return (size_t)((const char *)stream - (const char *)chunk.positions);
}

static void describe_stream(pl_chunk chunk, GLuint attribute, const void *stream, GLint size,
                            GLenum type) {
    if (!stream) return;
    glEnableVertexAttribArray(attribute);
    glVertexAttribPointer(attribute, size, type, type != GL_FLOAT, 0,
                          (const void *)offset_of(chunk, stream));
}

pl_gpu_mesh pl_gpu_mesh_create(pl_chunk chunk) {
    pl_gpu_mesh mesh;
    glGenVertexArrays(1, &mesh.vertex_array);
    glGenBuffers(1, &mesh.vertex_buffer);
    glGenBuffers(1, &mesh.index_buffer);
    glBindVertexArray(mesh.vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, mesh.vertex_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)offset_of(chunk, chunk.indices), chunk.positions,
                 GL_STATIC_DRAW);
    describe_stream(chunk, PL_POSITION_ATTRIBUTE, chunk.positions, 3, GL_FLOAT);
    describe_stream(chunk, PL_NORMAL_ATTRIBUTE, chunk.normals, 2, GL_UNSIGNED_SHORT);
    describe_stream(chunk, PL_UV_ATTRIBUTE, chunk.uvs, 2, GL_FLOAT);
    describe_stream(chunk, PL_COLOR_ATTRIBUTE, chunk.colors, 4, GL_UNSIGNED_BYTE);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh.index_buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER,
                 (GLsizeiptr)(chunk.header->index_count * sizeof(uint16_t)), chunk.indices,
                 GL_STATIC_DRAW);
    glBindVertexArray(0);
    glFlush(); /* Or the browser would stage the whole model in shared memory. */
    return mesh;
}

void pl_gpu_mesh_update_normals(pl_gpu_mesh mesh, pl_chunk chunk) {
    glBindBuffer(GL_ARRAY_BUFFER, mesh.vertex_buffer);
    glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)offset_of(chunk, chunk.normals),
                    (GLsizeiptr)(chunk.header->vertex_count * sizeof(uint32_t)), chunk.normals);
}

void pl_gpu_update_materials(const pl_scene *scene, pl_object *object) {
    pl_arena scratch = {};
    uint8_t *bytes = pl_arena_filled(&scratch, object->surfaces.count, PL_MATERIAL_STRIDE, 0);
    for (size_t i = 0; i < object->surfaces.count; i++) {
        pl_material_uniforms uniforms = pl_material_uniforms_of(scene, &object->surfaces.items[i]);
        memcpy(bytes + i * PL_MATERIAL_STRIDE, &uniforms, sizeof uniforms);
    }
    if (!object->material_buffer) glGenBuffers(1, &object->material_buffer);
    glBindBuffer(GL_UNIFORM_BUFFER, object->material_buffer);
    glBufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)(object->surfaces.count * PL_MATERIAL_STRIDE),
                 bytes, GL_STATIC_DRAW);
    pl_arena_release(&scratch);
}

void pl_gpu_release_object(pl_object *object) {
    for (size_t i = 0; i < object->pieces.count; i++) {
        pl_gpu_mesh mesh = object->pieces.items[i].gpu;
        glDeleteVertexArrays(1, &mesh.vertex_array);
        glDeleteBuffers(2, (GLuint[]){mesh.vertex_buffer, mesh.index_buffer});
        if (PL_FULL) glDeleteBuffers(1, &object->pieces.items[i].wires.index_buffer);
    }
    glDeleteBuffers(1, &object->material_buffer);
    pl_object_clear(object);
}

void pl_gpu_release_scene(pl_scene *scene) {
    for (size_t i = 0; i < scene->objects.count; i++)
        pl_gpu_release_object(&scene->objects.items[i]);
    for (size_t i = 0; i < scene->textures.count; i++)
        pl_gpu_texture_release(&scene->textures.items[i]);
}

void pl_gpu_texture_bind(pl_texture texture) {
    glBindTexture(GL_TEXTURE_2D, texture.gpu);
}

pl_texture pl_gpu_texture_create(const pl_texture_desc *desc) {
    pl_texture texture = {.traits = desc->traits};
    glGenTextures(1, &texture.gpu);
    pl_gpu_texture_bind(texture);
    int levels = 32 - __builtin_clz((unsigned)(desc->width | desc->height));
    glTexStorage2D(GL_TEXTURE_2D, levels, desc->srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, desc->width,
                   desc->height);
    return texture;
}

void pl_gpu_texture_finish(pl_texture texture) {
    pl_gpu_texture_bind(texture);
    glGenerateMipmap(GL_TEXTURE_2D);
}

void pl_gpu_texture_release(pl_texture *texture) {
    glDeleteTextures(1, &texture->gpu);
    *texture = (pl_texture){};
}
