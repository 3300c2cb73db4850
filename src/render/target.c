#include "render/target.h"

#include "scene/scene.h"

#include <GLES3/gl3.h>

/* The least that WebGL2 guarantees. */
enum { SAMPLES = 4 };

/* `count` is 1 for colour alone, and 2 with depth. */
static pl_target create(int width, int height, int samples, int count) {
    static const GLenum formats[] = {GL_RGBA8,
                                     PL_FULL ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24},
                        attachments[] = {GL_COLOR_ATTACHMENT0, PL_FULL ? GL_DEPTH_STENCIL_ATTACHMENT
                                                                       : GL_DEPTH_ATTACHMENT};
    pl_target target = {.width = width, .height = height};

    glGenFramebuffers(1, &target.framebuffer);
    glGenRenderbuffers(count, target.renderbuffers);
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    for (int i = 0; i < count; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, target.renderbuffers[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, formats[i], width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER,
                                  target.renderbuffers[i]);
    }
    return target;
}

void pl_target_resize(pl_target *target, int width, int height, bool antialiased) {
    if (target->width == width && target->height == height) return;
    pl_target_release(target);
    *target = create(width, height, antialiased ? SAMPLES : 0, 2);
}

void pl_target_release(pl_target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteRenderbuffers(2, target->renderbuffers);
    *target = (pl_target){};
}

static void resolve(const pl_target *target, GLuint into) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, into);
    glBlitFramebuffer(0, 0, target->width, target->height, 0, 0, target->width, target->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, into);
}

void pl_target_present(const pl_target *target) {
    /* Chrome owes a composited canvas a clear, and a blit alone does not bring that on: it would
       come afterwards, and wipe the picture. */
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearBufferfv(GL_COLOR, 0, (float[4]){});
    resolve(target, 0);
}

pl_bytes pl_target_read(pl_arena *arena, pl_target *target, int first, int count) {
    if (!first) {
        pl_target plain = create(target->width, target->height, 0, 1);
        resolve(target, plain.framebuffer);
        pl_target_release(target);
        *target = plain;
    }
    size_t stride = 4 * (size_t)target->width, size = stride * (size_t)count;
    uint8_t *read = PL_NEW(arena, uint8_t, size), *pixels = PL_NEW(arena, uint8_t, size);
    int bottom = target->height - first - count;
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glReadPixels(0, bottom, target->width, count, GL_RGBA, GL_UNSIGNED_BYTE, read);
    if (!bottom) pl_target_release(target);

    for (size_t row = 0; row < size; row += stride) {
        const uint8_t *from = read + size - stride - row;
        for (uint8_t *to = pixels + row; to < pixels + row + stride; to += 4, from += 4) {
            unsigned alpha = to[3] = from[3];
            for (int k = 0; k < 3; k++)
                to[k] = alpha % 255 ? (uint8_t)PL_MIN((from[k] * 255 + alpha / 2) / alpha, 255)
                                    : from[k];
        }
    }
    return (pl_bytes){pixels, size};
}
