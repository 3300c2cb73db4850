/* engine-full.wasm: a material's values, and the pixels of its maps. */
#include "wasm/bridge.h"
#include "wasm/engine/engine.h"

/* Of the request's `values`. */
PL_EXPORT void pl_describe_material() {
    const pl_material *material = PL_REQUEST("values", pl_material, nullptr);
    PL_REPLY("color", material->diffuse, 3);
    PL_REPLY("specular", material->specular, 3);
    PL_REPLY("emissive", material->emissive, 3);
    pl_reply_number("hasColor", !(material->flags & PL_MATERIAL_NO_DIFFUSE));
    pl_reply_number("opacity", material->opacity);
    pl_reply_number("shininess", material->shininess);
    pl_reply_number("metallic", material->metallic);
    pl_reply_number("roughness", material->roughness);
    pl_reply_number("singleSided", material->flags & PL_MATERIAL_SINGLE_SIDED);
    pl_reply_text("shading", material->flags & PL_MATERIAL_UNLIT ? "unlit"
                             : material->flags & PL_MATERIAL_METALLIC_ROUGHNESS
                                 ? "metallic-roughness"
                                 : "blinn-phong");
}

/* Replies with the `pixels` of one mipmap `level` as the image stores them, unless the GPU lacks
   that map. */
PL_EXPORT void pl_read_map() {
    const pl_object *object = pl_scene_object(&engine.scene, pl_request_index("object"));
    const pl_surface *surface =
        &object->surfaces.items[pl_object_surface(object, pl_request_index("material"))];
    uint32_t slot = surface->textures[pl_request_index("role")];
    if (slot == PL_NONE) return;
    uint32_t width = pl_request_index("width"), height = pl_request_index("height");
    size_t count = (size_t)width * height;
    uint32_t *pixels = PL_NEW(&pl_call_arena, uint32_t, count);
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           engine.scene.textures.items[slot].gpu, (GLint)pl_request_index("level"));
    glReadPixels(0, 0, (GLsizei)width, (GLsizei)height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glDeleteFramebuffers(1, &framebuffer);
    if (!(engine.scene.textures.items[slot].traits & PL_IMAGE_ALPHA))
        for (size_t i = 0; i < count; i++) pixels[i] |= 0xFF000000U;
    PL_REPLY("pixels", pixels, count);
}
