#include "render/point_depth.h"

#include "render/renderer.h"
#include "shaders.h"

static const pl_shader SHADER = {COVER_VERTEX_GLSL, {POINT_DEPTH_GLSL}, .textures = {"depths"}};

static void draw_shade(pl_renderer *renderer, const pl_pass *pass) {
    const pl_target *target = renderer->target;
    int width = target->width, height = target->height;
    pl_sheet_use(&renderer->depths, width, height, GL_DEPTH24_STENCIL8, false, PL_FIRST_OWN_UNIT);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_DEPTH_BUFFER_BIT, GL_NEAREST);

    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    pl_use_program(renderer, pass);
    glDisable(GL_DEPTH_TEST);
    glBlendFuncSeparate(GL_ZERO, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO,
                        GL_ONE); /* It adds no coverage. */
    pl_cover_viewport();
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_DEPTH_TEST);
}

void pl_add_point_depth(pl_renderer *renderer) {
    if (renderer->has_cloud)
        pl_renderer_add_pass(
            renderer, &(pl_pass){PL_STAGE_BETWEEN, &SHADER, .blends = true, .draw = draw_shade});
}
