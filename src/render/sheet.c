#include "render/sheet.h"

#include "scene/scene.h"

void pl_bind_texture(int unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glActiveTexture(GL_TEXTURE0);
}

static void create(pl_sheet *sheet, GLenum format, bool has_depth) {
    glGenTextures(1, &sheet->texture);
    glBindTexture(GL_TEXTURE_2D, sheet->texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, sheet->width, sheet->height);
    GLint filter = format == GL_R8 || (PL_FULL && format == GL_RGBA8) ? GL_LINEAR : GL_NEAREST;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glBindTexture(GL_TEXTURE_2D, 0);
    bool is_depth = PL_FULL && format == GL_DEPTH24_STENCIL8;
    glFramebufferTexture2D(GL_FRAMEBUFFER,
                           is_depth ? GL_DEPTH_STENCIL_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                           GL_TEXTURE_2D, sheet->texture, 0);
    if (!has_depth) return;
    if (!sheet->depth) glGenRenderbuffers(1, &sheet->depth);
    glBindRenderbuffer(GL_RENDERBUFFER, sheet->depth);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, 0, GL_DEPTH_COMPONENT24, sheet->width,
                                     sheet->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, sheet->depth);
}

void pl_sheet_use(pl_sheet *sheet, int width, int height, GLenum format, bool has_depth, int unit) {
    if (!sheet->framebuffer) glGenFramebuffers(1, &sheet->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, sheet->framebuffer);
    glViewport(0, 0, width, height);
    if (sheet->width != width || sheet->height != height) {
        glDeleteTextures(1, &sheet->texture);
        sheet->width = width;
        sheet->height = height;
        create(sheet, format, has_depth);
    }
    pl_bind_texture(unit, sheet->texture);
}

void pl_sheet_clear(GLuint value) {
    glClearBufferuiv(GL_COLOR, 0, (GLuint[4]){value});
    glClear(GL_DEPTH_BUFFER_BIT);
}

void pl_cover_viewport() {
    glDrawArrays(GL_TRIANGLES, 0, 3);
}
