#include "render/lamp_passes.h"

#include "render/renderer.h"
#include "shaders.h"

enum { MOST_FORWARD_LAMPS = 8 };
enum { TILE_PIXELS = 32, TILE_WORDS = PL_MAX_LIGHTS / 32 }; /* As in shaders/lamps.glsl. */

static const pl_shader GEOMETRY_SHADER = {.fragment = {BUMPS_GLSL, LIGHTING_GLSL, BLINN_PHONG_GLSL,
                                                       MICROFACETS_GLSL, METALLIC_ROUGHNESS_GLSL,
                                                       GUIDE_GLSL, DEFERRED_GEOMETRY_GLSL}};
static const pl_shader LIGHT_SHADER = {
    COVER_VERTEX_GLSL,
    {LIGHTING_GLSL, MICROFACETS_GLSL, LAMPS_GLSL, GUIDE_GLSL, DEFERRED_GLSL, DEFERRED_LIGHT_GLSL}};

static int tile_at(float place, int pixels) {
    return PL_MIN((int)((place + 1) / 2 * (float)pixels), pixels - 1) / TILE_PIXELS;
}

static void upload_tiles(pl_renderer *renderer, const pl_lamps *lamps, pl_sheet *tiles) {
    int width = renderer->target->width, height = renderer->target->height;
    int stride = TILE_WORDS * (tile_at(1, width) + 1), rows = tile_at(1, height) + 1;
    uint32_t *words = PL_NEW_ZEROED(&renderer->list.arena, uint32_t, (size_t)(stride * rows));
    for (int i = 0; i < lamps->count; i++) {
        vec4 bounds;
        if (!pl_lamp_bounds(&lamps->items[i], &renderer->list, bounds)) continue;
        int left = tile_at(bounds[0], width), right = tile_at(bounds[2], width);
        for (int row = tile_at(bounds[1], height); row <= tile_at(bounds[3], height); row++)
            for (int column = left; column <= right; column++)
                words[row * stride + column * TILE_WORDS + i / 32] |= 1U << i % 32;
    }
    pl_sheet_use(tiles, stride, rows, GL_R32UI, false, PL_LAMP_TILES_UNIT);
    glBindTexture(GL_TEXTURE_2D, tiles->texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, stride, rows, GL_RED_INTEGER, GL_UNSIGNED_INT, words);
    glBindTexture(GL_TEXTURE_2D, 0);
}

static void upload_lamps(pl_renderer *renderer, const pl_pass *pass) {
    pl_lamp_resources *kept = &renderer->lamps;
    unsigned turn = kept->turn++ % PL_COUNT(kept->frames);
    GLuint *buffer = &kept->frames[turn].buffer;
    if (!*buffer) glGenBuffers(1, buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, PL_LAMPS_BINDING, *buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof(pl_lamps), pass->data, GL_STREAM_DRAW);
    if (pass->variant & PL_VARIANT_TILED)
        upload_tiles(renderer, pass->data, &kept->frames[turn].tiles);
}

static void use_geometry_sheets(pl_renderer *renderer) {
    pl_lamp_resources *kept = &renderer->lamps;
    int width = renderer->target->width, height = renderer->target->height;
    pl_sheet_use(&kept->glosses, width, height, GL_R32UI, false, PL_SURFACE_GLOSSES_UNIT);
    pl_sheet_use(&kept->guide, width, height, GL_RG32UI, true, PL_SURFACE_GUIDE_UNIT);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_TEXTURE_2D,
                           kept->glosses.texture, 0);
    glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
}

static void draw_geometry(pl_renderer *renderer, const pl_pass *slice) {
    use_geometry_sheets(renderer);
    if (!renderer->drawn) pl_sheet_clear(0);
    pl_submit(renderer, slice);
}

static void draw_light(pl_renderer *renderer, const pl_pass *pass) {
    pl_sheet_use(&renderer->lamps.light, renderer->target->width, renderer->target->height,
                 GL_RGBA32UI, false, PL_SURFACE_LIGHT_UNIT);
    /* Its shader names that unit too, and a driver might take that for a feedback loop. */
    pl_bind_texture(PL_SURFACE_LIGHT_UNIT, renderer->lamps.guide.texture);
    pl_use_program(renderer, pass);
    pl_cover_viewport();
    pl_bind_texture(PL_SURFACE_LIGHT_UNIT, renderer->lamps.light.texture);
}

static void add_deferred_passes(pl_renderer *renderer, unsigned variant) {
    pl_pass *opaque = pl_renderer_pass(renderer, PL_STAGE_OPAQUE);
    if (!opaque->count) return;
    opaque->variant |= variant;
    pl_renderer_add_pass(renderer,
                         &(pl_pass){PL_STAGE_PREPARE, &GEOMETRY_SHADER, .draws = opaque->draws,
                                    .count = opaque->count, .draw = draw_geometry});
    pl_renderer_add_pass(renderer,
                         &(pl_pass){PL_STAGE_PREPARE, &LIGHT_SHADER,
                                    variant | PL_VARIANT_METALLIC_ROUGHNESS, .draw = draw_light});
}

void pl_add_lights(pl_renderer *renderer, const pl_light *lights, size_t count,
                   pl_light_path path) {
    pl_lamps *lamps = PL_NEW_ZEROED(&renderer->list.arena, pl_lamps, 1);
    pl_arrange_lights(lights, count, renderer->scene, &renderer->list.frustum, &renderer->rig,
                      lamps);
    if (!lamps->count || renderer->view.unlit) return;
    if (path == PL_PATH_AUTO)
        path = lamps->count > MOST_FORWARD_LAMPS ? PL_PATH_DEFERRED : PL_PATH_FORWARD;

    unsigned variant = PL_VARIANT_LAMPS | (path == PL_PATH_DEFERRED ? PL_VARIANT_TILED : 0);
    pl_renderer_pass(renderer, PL_STAGE_OPAQUE)->variant |= variant;
    pl_renderer_pass(renderer, PL_STAGE_BLENDED)->variant |= variant;
    pl_renderer_add_pass(renderer, &(pl_pass){PL_STAGE_PREPARE, .variant = variant,
                                              .draw = upload_lamps, .data = lamps});
    if (path == PL_PATH_DEFERRED) add_deferred_passes(renderer, variant | PL_VARIANT_DEFERRED);
}
