/* Textures that one pass draws and a later one reads. */
#pragma once

#include <GLES3/gl3.h>

/* A zeroed sheet has no size yet. */
typedef struct {
    GLuint framebuffer, texture, depth;
    int width, height;
} pl_sheet;

/* Makes it the framebuffer and the viewport, and the texture on `unit`. A new size clears it. Its
   `format` and whether it `has_depth` must never change. */
void pl_sheet_use(pl_sheet *sheet, int width, int height, GLenum format, bool has_depth, int unit);

/* For a sheet of unsigned integers that is in use. */
void pl_sheet_clear(GLuint value);

/* Leaves the first unit active, where the scene's textures are filled. */
void pl_bind_texture(int unit, GLuint texture);

/* With shaders/cover_vertex.glsl. */
void pl_cover_viewport();
