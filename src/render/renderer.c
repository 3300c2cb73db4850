#include "render/renderer.h"

#include "render/resources.h"

#define GL_TEXTURE_MAX_ANISOTROPY_EXT 0x84FE

#define HURRIED_FRAME_MS 12
#define SLICE_MS 60
enum { SLICE_DRAWS = 5000 };

/* Software GL sets up each triangle once for each sample. */
#define SOFTWARE_ANTIALIASING_COST 3.5
#define MOST_PRIMITIVES_TO_ANTIALIAS_AT_ONCE 15000

/* Where a front and a back face coincide, the front must win. Up to this many primitives, back
   faces get a pass of their own, set a little deeper. Beyond it that would cost too much, and the
   vertex shader sets back the vertices whose normals face away. */
#define MOST_PRIMITIVES_FOR_TWO_PASSES 150000

/* The Frame block of shaders/frame.glsl, in std140. */
typedef struct {
    mat4 projection;
    vec4 lights[2];
    float lit, perspective, point_size, pixel, back_shift, padding[3];
} frame_uniforms;

/* What is bound, to save binding it again. */
typedef struct {
    const pl_program *program;
    const pl_object *object;
    const pl_piece *piece;
    const pl_surface *surface;
    int is_face;
} bindings;

void pl_renderer_open(pl_renderer *renderer, pl_gpu_features features) {
    pl_arena_release(&renderer->list.arena);
    *renderer = (pl_renderer){.software = features.software,
                              .programs.can_poll = features.parallel_compile,
                              .pace = pl_pace_guess(features.software)};
    glGenBuffers(1, &renderer->frame_buffer);
    glGenBuffers(1, &renderer->sorted_indices);
    glGenSamplers(2, renderer->samplers);
    for (int clamp = 0; clamp < 2; clamp++) {
        GLuint sampler = renderer->samplers[clamp];
        glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, clamp ? GL_CLAMP_TO_EDGE : GL_REPEAT);
        glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, clamp ? GL_CLAMP_TO_EDGE : GL_REPEAT);
        if (features.anisotropy)
            glSamplerParameterf(sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, features.software ? 2 : 16);
    }
    renderer->white = pl_gpu_texture_create(&(pl_texture_desc){.width = 1, .height = 1});
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                    (uint8_t[]){255, 255, 255, 255});
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glPolygonOffset(0.25F, 4);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

double pl_renderer_hurried_budget(const pl_renderer *renderer) {
    return pl_pace_budget(&renderer->pace, HURRIED_FRAME_MS);
}

void pl_renderer_begin(pl_renderer *renderer, const pl_picture_desc *desc) {
    renderer->scene = desc->scene;

    renderer->view = desc->view;
    renderer->drawn = 0;
    renderer->begun = false;

    pl_draw_list_build(&renderer->list, desc->scene, &desc->view,
                       desc->quality == PL_QUALITY_HURRIED ? pl_renderer_hurried_budget(renderer)
                                                           : INFINITY);
    pl_sort_blended(&renderer->list, desc->page_in);

    bool heavy = renderer->list.primitives > MOST_PRIMITIVES_TO_ANTIALIAS_AT_ONCE ||
                 !renderer->list.full_detail;
    bool aliased =
        desc->aliased || (renderer->software && heavy && desc->quality != PL_QUALITY_BEST);
    renderer->target = desc->offscreen ? &renderer->offscreen
                       : aliased       ? &renderer->aliased
                                       : &renderer->antialiased;
    pl_target_resize(renderer->target, desc->view.tile.width, desc->view.tile.height, !aliased);
}

/* What one primitive of the picture in hand counts for. */
static double weight(const pl_renderer *renderer) {
    return renderer->software && renderer->target != &renderer->aliased ? SOFTWARE_ANTIALIASING_COST
                                                                        : 1;
}

double pl_renderer_milliseconds(const pl_renderer *renderer) {
    return renderer->list.primitives * weight(renderer) / renderer->pace.primitives_per_ms;
}

bool pl_renderer_is_final(const pl_renderer *renderer) {
    return renderer->list.full_detail && renderer->target != &renderer->aliased;
}

static bool has_two_passes(const pl_renderer *renderer) {
    return !renderer->view.cull_back_faces &&
           renderer->list.primitives <= MOST_PRIMITIVES_FOR_TWO_PASSES;
}

static bool programs_ready(pl_renderer *renderer) {
    uint32_t needed = 0;
    for (size_t i = 0; i < renderer->list.draws.count; i++)
        needed |= 1U << renderer->list.draws.items[i].look.variant;
    bool ready = true;
    for (unsigned variant = 0; variant < PL_VARIANT_COUNT; variant++)
        if (needed >> variant & 1) ready &= pl_program_ready(&renderer->programs, variant);
    return ready;
}

static void start_picture(pl_renderer *renderer) {
    const pl_view *view = &renderer->view;
    pl_draw_list *list = &renderer->list;
    /* A key light above the left shoulder and a fill from the right. They move with the camera,
       so that every side of a model can be read. */
    frame_uniforms frame = {.lights = {{-0.36F, 0.48F, 0.8F, 0.75F}, {0.8F, 0, 0.6F, 0.25F}},
                            .lit = view->unlit ? 0 : 1.0F,
                            .perspective = view->camera.orthographic ? 0 : 1.0F,
                            .point_size = PL_MAX(2.5F * view->pixel_ratio, 1),
                            .pixel = (float)(list->frustum.pixel /
                                             (view->camera.orthographic ? list->frustum.unit : 1)),
                            .back_shift = has_two_passes(renderer) ? 0 : 0.1F};
    glm_mat4_copy(list->projection, frame.projection);
    glBindBufferBase(GL_UNIFORM_BUFFER, PL_FRAME_BINDING, renderer->frame_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof frame, &frame, GL_STREAM_DRAW);
    if (list->indices.count) {
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->sorted_indices);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(list->indices.count * sizeof(uint16_t)),
                     list->indices.items, GL_STREAM_DRAW);
    }
    const float *color = view->background;
    glViewport(0, 0, view->tile.width, view->tile.height);
    glClearColor(color[0] * color[3], color[1] * color[3], color[2] * color[3], color[3]);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    renderer->begun = true;
}

static void enable(GLenum capability, bool on) {
    (on ? glEnable : glDisable)(capability);
}

static void bind_surface(const pl_renderer *renderer, const pl_draw *draw, uint32_t number) {
    const pl_surface *surface = &draw->object->surfaces.items[number];
    glBindBufferRange(GL_UNIFORM_BUFFER, PL_MATERIAL_BINDING, draw->object->material_buffer,
                      (GLintptr)number * PL_MATERIAL_STRIDE, sizeof(pl_material_uniforms));
    unsigned maps = draw->look.variant & PL_VARIANT_ALL_MAPS   ? PL_MAP_COUNT
                    : draw->look.variant & PL_VARIANT_TEXTURED ? 1
                                                               : 0;
    for (unsigned role = 0; role < maps; role++) {
        uint32_t slot = surface->textures[role];
        glActiveTexture(GL_TEXTURE0 + role);
        pl_gpu_texture_bind(slot == PL_NONE ? renderer->white
                                            : renderer->scene->textures.items[slot]);
        glBindSampler(role, renderer->samplers[surface->material.maps[role].clamp != 0]);
    }
}

static void bind_piece(const pl_renderer *renderer, const pl_draw *draw, const bindings *bound) {
    glBindVertexArray(draw->piece->gpu.vertex_array);
    pl_point origin = draw->piece->header.origin;
    if (bound->piece && bound->object == draw->object &&
        pl_length(pl_sub(origin, bound->piece->header.origin)) == 0)
        return;
    mat4 model_view;
    mat3 normal_matrix;
    pl_frustum_model_view(&renderer->list.frustum, &draw->object->transform, origin, model_view,
                          normal_matrix);
    glUniformMatrix4fv(bound->program->model_view, 1, GL_FALSE, model_view[0]);
    glUniformMatrix3fv(bound->program->normal_matrix, 1, GL_FALSE, normal_matrix[0]);
    glFrontFace(pl_transform_mirrors(&draw->object->transform) ? GL_CW : GL_CCW);
}

static void submit(const pl_renderer *renderer, const pl_draw *draw, bindings *bound) {
    static const GLenum modes[] = {
        [PL_POINTS] = GL_POINTS, [PL_LINES] = GL_LINES, [PL_TRIANGLES] = GL_TRIANGLES};
    const pl_program *program = &renderer->programs.variants[draw->look.variant];
    uint32_t number = pl_object_surface(draw->object, draw->batch->material);
    bindings wanted = {program, draw->object, draw->piece, &draw->object->surfaces.items[number],
                       draw->batch->primitive == PL_TRIANGLES};
    if (bound->program != program) {
        glUseProgram(program->name);
        *bound = (bindings){.program = program, .is_face = -1};
    }
    if (!bound->piece || bound->piece != wanted.piece) bind_piece(renderer, draw, bound);
    if (bound->surface != wanted.surface) bind_surface(renderer, draw, number);
    if (bound->is_face != wanted.is_face) glUniform1i(program->is_face, wanted.is_face);
    *bound = wanted;

    if (draw->reordered) glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->sorted_indices);
    glDrawElements(modes[draw->batch->primitive], (GLsizei)draw->count, GL_UNSIGNED_SHORT,
                   (const void *)(draw->first * sizeof(uint16_t)));
    if (draw->reordered) glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, draw->piece->gpu.index_buffer);
}

/* The draws are all opaque or all blended. */
static void submit_all(const pl_renderer *renderer, const pl_draw *draws, size_t count) {
    if (!count) return;
    bool blended = draws->look.blended, two_passes = !blended && has_two_passes(renderer);
    bindings bound = {0};
    enable(GL_BLEND, blended);
    glDepthMask(!blended);
    enable(GL_CULL_FACE, two_passes || renderer->view.cull_back_faces);
    for (int backs = 0; backs <= two_passes; backs++) {
        glCullFace(backs ? GL_FRONT : GL_BACK);
        enable(GL_POLYGON_OFFSET_FILL, backs);
        for (size_t i = 0; i < count; i++)
            if (!backs || draws[i].batch->primitive == PL_TRIANGLES)
                submit(renderer, &draws[i], &bound);
    }
    glBindVertexArray(0);
}

bool pl_renderer_continue(pl_renderer *renderer, double now) {
    if (!renderer->begun && !programs_ready(renderer)) {
        pl_pace_mark(&renderer->pace, 0, now);
        return false;
    }
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->target->framebuffer);
    if (!renderer->begun) start_picture(renderer);

    const pl_draw_list *list = &renderer->list;
    size_t start = renderer->drawn, end = start;
    double primitives = 0, budget = pl_pace_budget(&renderer->pace, SLICE_MS);
    for (; end < list->draws.count && end - start < SLICE_DRAWS && primitives < budget; end++)
        primitives += weight(renderer) * list->draws.items[end].count /
                      list->draws.items[end].batch->primitive;
    size_t middle = PL_CLAMP(list->opaque_count, start, end);
    submit_all(renderer, list->draws.items + start, middle - start);
    submit_all(renderer, list->draws.items + middle, end - middle);
    renderer->drawn = end;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    pl_pace_mark(&renderer->pace, primitives, now);
    return end == list->draws.count;
}
