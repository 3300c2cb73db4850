#include "render/peeling.h"

#include "render/renderer.h"
#include "shaders.h"

/* The bits of the floats 1e30 and -1e30. */
constexpr uint32_t NEAREST = 0x7149F2CAU;
constexpr uint32_t FARTHEST = 0xF149F2CAU;

enum { NEARER_UNIT = PL_FIRST_OWN_UNIT, THIS_UNIT };

static const pl_shader PEEL_SHADER = {.fragment = {LAYERS_GLSL, PEEL_GLSL},
                                      .textures = {"nearer_layer"}};

static void prepare_ends(pl_renderer *renderer, const pl_pass *) {
    pl_sheet *bounds = renderer->peeling.bounds;
    pl_sheet_use(&bounds[0], 1, 1, GL_R32UI, false, THIS_UNIT);
    pl_sheet_clear(NEAREST);
    pl_sheet_use(&bounds[PL_PEELED_LAYERS + 1], 1, 1, GL_R32UI, false, THIS_UNIT);
    pl_sheet_clear(FARTHEST);
}

static void peel(pl_renderer *renderer, const pl_pass *slice) {
    pl_sheet *layer = (pl_sheet *)slice->data;
    pl_sheet_use(layer, renderer->target->width, renderer->target->height, GL_R32UI, true,
                 THIS_UNIT);
    if (!renderer->drawn) pl_sheet_clear(FARTHEST);
    pl_bind_texture(NEARER_UNIT, layer[-1].texture);
    pl_submit(renderer, slice);
}

static void draw_layer(pl_renderer *renderer, const pl_pass *slice) {
    const pl_sheet *layer = slice->data;
    pl_bind_texture(NEARER_UNIT, layer[-1].texture);
    pl_bind_texture(THIS_UNIT, layer->texture);
    pl_submit(renderer, slice);
}

void pl_add_peeling(pl_renderer *renderer) {
    pl_pass *usual = pl_renderer_pass(renderer, PL_STAGE_BLENDED), blended = *usual;
    if (!renderer->has_panes || !blended.count) return;
    if (renderer->quality != PL_QUALITY_BEST) {
        renderer->could_refine = true;
        return;
    }
    usual->count = 0;
    pl_sheet *bounds = renderer->peeling.bounds;
    pl_renderer_add_pass(renderer, &(pl_pass){PL_STAGE_PREPARE, .draw = prepare_ends});
    for (int i = 1; i <= PL_PEELED_LAYERS; i++)
        pl_renderer_add_pass(renderer, &(pl_pass){PL_STAGE_PREPARE, &PEEL_SHADER, PL_VARIANT_PEELED,
                                                  blended.draws, blended.count, .draw = peel,
                                                  .data = &bounds[i]});
    blended.variant |= PL_VARIANT_PEELED;
    blended.draw = draw_layer;
    for (int i = PL_PEELED_LAYERS + 1; i > 0; i--) {
        blended.data = &bounds[i];
        pl_renderer_add_pass(renderer, &blended);
    }
    renderer->is_lavish = true;
}
