#include "render/lamp_passes.h"

#include "render/renderer.h"
#include "shaders.h"

enum { MOST_FORWARD_LAMPS = 8 };
/* As in shaders/lamps.glsl. */
enum { TILE_PIXELS = 32, TILE_WORDS = PL_MAX_LIGHTS / 32, SLICES = 64 };

static const pl_shader GEOMETRY_SHADER = {.fragment = {BUMPS_GLSL, LIGHTING_GLSL, BLINN_PHONG_GLSL,
                                                       MICROFACETS_GLSL, METALLIC_ROUGHNESS_GLSL,
                                                       GUIDE_GLSL, DEFERRED_GEOMETRY_GLSL}};
static const pl_shader LIGHT_SHADER = {COVER_VERTEX_GLSL,
                                       {LIGHTING_GLSL, MICROFACETS_GLSL, LAMPS_GLSL, GUIDE_GLSL,
                                        DEFERRED_GLSL, STORED_GLSL, DEFERRED_LIGHT_GLSL}};
static const pl_shader EDGE_SHADER = {
    COVER_VERTEX_GLSL, {DEFERRED_EDGES_GLSL}, .textures = {"lit_surfaces"}};

static int tile_at(float place, int pixels) {
    return PL_MIN((int)((place + 1) / 2 * (float)pixels), pixels - 1) / TILE_PIXELS;
}

/* View space's unit is no less than the distance to the far plane. */
static int slice_at(float z) {
    return (int)PL_CLAMP(-z * SLICES, 0, SLICES - 1);
}

static void upload_tiles(pl_renderer *renderer, const pl_lamps *lamps, pl_sheet *tiles) {
    int width = renderer->target->width, height = renderer->target->height;
    int stride = TILE_WORDS * (tile_at(1, width) + 1), rows = SLICES + tile_at(1, height) + 1;
    uint32_t *words = PL_NEW_ZEROED(&renderer->list.arena, uint32_t, (size_t)(stride * rows));
    for (int i = 0; i < lamps->count; i++) {
        vec4 bounds;
        if (!pl_lamp_bounds(&lamps->items[i], &renderer->list, bounds)) continue;
        float z = lamps->items[i].place[2],
              range = 1 / sqrtf(lamps->items[i].inverse_range_squared + 1e-30F);
        for (int slice = slice_at(z + range); slice <= slice_at(z - range); slice++)
            words[slice * stride + i / 32] |= 1U << i % 32;
        int left = tile_at(bounds[0], width), right = tile_at(bounds[2], width);
        for (int row = tile_at(bounds[1], height); row <= tile_at(bounds[3], height); row++)
            for (int column = left; column <= right; column++)
                words[(SLICES + row) * stride + column * TILE_WORDS + i / 32] |= 1U << i % 32;
    }
    pl_sheet_use(tiles, stride / 4, rows, GL_RGBA32UI, false, PL_LAMP_TILES_UNIT);
    glBindTexture(GL_TEXTURE_2D, tiles->texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, stride / 4, rows, GL_RGBA_INTEGER, GL_UNSIGNED_INT,
                    words);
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

static void draw_geometry(pl_renderer *renderer, const pl_pass *slice) {
    pl_lamp_resources *kept = &renderer->lamps;
    int width = renderer->target->width, height = renderer->target->height;
    bool stores = slice->variant & PL_VARIANT_STORED;
    pl_sheet *second = stores ? &kept->stored : &kept->glosses;
    pl_sheet_use(second, width, height, stores ? GL_RGBA32UI : GL_R32UI, false,
                 PL_SURFACE_GLOSSES_UNIT);
    pl_sheet_use(&kept->guide, width, height, GL_RG32UI, true, PL_SURFACE_GUIDE_UNIT);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_TEXTURE_2D, second->texture, 0);
    glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    if (!renderer->drawn) pl_sheet_clear(0);
    pl_submit(renderer, slice);
}

static void draw_light(pl_renderer *renderer, const pl_pass *pass) {
    int width = renderer->target->width, height = renderer->target->height;
    if (pass->variant & PL_VARIANT_STORED) {
        pl_sheet_use(&renderer->lamps.lit, width, height, GL_RGBA8, false, PL_FIRST_OWN_UNIT);
        glClearBufferfv(GL_COLOR, 0, (float[4]){});
    } else {
        pl_sheet_use(&renderer->lamps.light, width, height, GL_RGBA32UI, false,
                     PL_SURFACE_LIGHT_UNIT);
    }
    pl_use_program(renderer, pass);
    pl_cover_viewport();
}

static void draw_edges(pl_renderer *renderer, const pl_pass *pass) {
    glEnable(GL_BLEND);
    pl_use_program(renderer, pass);
    pl_cover_viewport();
}

/* The opaque pass stays, and applies the materials to the light. */
static void add_multisampled_passes(pl_renderer *renderer, pl_pass *opaque, unsigned variant) {
    opaque->variant |= variant;
    pl_renderer_add_pass(renderer,
                         &(pl_pass){PL_STAGE_PREPARE, &GEOMETRY_SHADER, .draws = opaque->draws,
                                    .count = opaque->count, .draw = draw_geometry});
    pl_renderer_add_pass(renderer,
                         &(pl_pass){PL_STAGE_PREPARE, &LIGHT_SHADER,
                                    variant | PL_VARIANT_METALLIC_ROUGHNESS, .draw = draw_light});
}

/* The opaque pass becomes the only one over the geometry. */
static void add_quick_passes(pl_renderer *renderer, pl_pass *opaque, unsigned variant) {
    opaque->variant = (opaque->variant & ~variant) | PL_VARIANT_STORED;
    opaque->draw = draw_geometry;
    pl_renderer_add_pass(renderer, &(pl_pass){PL_STAGE_OPAQUE, &LIGHT_SHADER,
                                              variant | PL_VARIANT_STORED, .draw = draw_light});
    pl_renderer_add_pass(renderer, &(pl_pass){PL_STAGE_OPAQUE, &EDGE_SHADER, .draw = draw_edges});
    renderer->could_refine = true;
}

/* Passes that go over the surfaces again need their exact depths. */
static bool may_be_quick(const pl_renderer *renderer, const pl_pass *opaque) {
    bool may = renderer->quality != PL_QUALITY_BEST && !renderer->view.cuts.count;
    for (size_t i = 0; i < opaque->count; i++)
        may &= !(opaque->draws[i].look.variant & PL_VARIANT_METALLIC_ROUGHNESS);
    for (const pl_pass *pass = opaque + 1; pass < renderer->passes.items + renderer->passes.count;
         pass++)
        may &= !pass->count || pass->shader == &PL_SURFACE_SHADER;
    return may;
}

static void add_deferred_passes(pl_renderer *renderer, unsigned variant) {
    pl_pass *opaque = pl_renderer_pass(renderer, PL_STAGE_OPAQUE);
    if (!opaque->count) return;
    (may_be_quick(renderer, opaque) ? add_quick_passes : add_multisampled_passes)(renderer, opaque,
                                                                                  variant);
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
