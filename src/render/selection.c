#include "render/selection.h"

#include "scene/arrangement.h"
#include "shaders.h"

static const pl_shader TINT_SHADER = {.fragment = {HEADLIGHT_GLSL, SELECTION_GLSL}};

typedef struct {
    GLenum depth_test;
    float opacity;
} layer;

static const layer LAYERS[] = {{GL_LEQUAL, 0.6F}, {GL_ALWAYS, 0.25F}};

static void clear_stencil(pl_renderer *, const pl_pass *) {
    glClear(GL_STENCIL_BUFFER_BIT);
}

static void set_opacity(const pl_pass *slice, const pl_draw *, const pl_program *program) {
    glUniform1f(glGetUniformLocation(program->name, "opacity"),
                ((const layer *)slice->data)->opacity);
}

/* The stencil lets each pixel be tinted once, however many faces lie there. */
static void draw_layer(pl_renderer *renderer, const pl_pass *slice) {
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_NOTEQUAL, 1, 1);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    glDepthFunc(((const layer *)slice->data)->depth_test);
    glDepthRangef(0, 1 - 5e-7F); /* Two programs need not round a depth alike. */
    pl_submit(renderer, slice);
    glDepthRangef(0, 1);
    glDepthFunc(GL_LEQUAL);
    glDisable(GL_STENCIL_TEST);
}

void pl_add_selection_passes(pl_renderer *renderer) {
    pl_draw_list *list = &renderer->list;
    PL_ARRAY(pl_draw) selected = {};
    for (size_t i = 0; i < list->draws.count; i++) {
        pl_draw draw = list->draws.items[i];
        if (!pl_batch_is_selected(draw.piece, draw.batch)) continue;
        /* Its maps matter only for their holes. */
        if (!(draw.look.variant & PL_VARIANT_CUT_OUT)) draw.look.variant = 0;
        *PL_PUSH(&list->arena, selected) = draw;
    }
    if (!selected.count) return;
    pl_renderer_add_pass(renderer, &(pl_pass){PL_STAGE_OVERLAY, .draw = clear_stencil});
    for (size_t i = 0; i < PL_COUNT(LAYERS); i++)
        pl_renderer_add_pass(renderer,
                             &(pl_pass){PL_STAGE_OVERLAY, &TINT_SHADER, .draws = selected.items,
                                        .count = selected.count, .blends = true, .draw = draw_layer,
                                        .prepare_draw = set_opacity, .data = &LAYERS[i]});
}
