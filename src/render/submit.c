#include "render/submit.h"

#include "render/renderer.h"
#include "render/resources.h"
#include "render/sections.h"

#include <string.h>

#define GL_TEXTURE_MAX_ANISOTROPY_EXT 0x84FE

/* Where a front and a back face coincide, the front must win. Up to this many primitives, back
   faces get a pass of their own, set a little deeper. Beyond it that would cost too much, and the
   vertex shader sets back the vertices whose normals face away. */
constexpr int MOST_PRIMITIVES_FOR_TWO_PASSES = 150'000;

/* The Frame block of shaders/frame.glsl, in std140. */
typedef struct {
    mat4 projection;
    pl_rig rig;
    float up[3], lit, perspective, point_size, line_width, pixel, back_shift, green, padding[2];
    vec4 mask_place;
} frame_uniforms;

/* What is bound, to save binding it again. */
typedef struct {
    pl_program *program;
    const pl_object *object;
    const pl_piece *piece;
    const pl_surface *surface;
    int is_face;
} bindings;

void pl_gl_enable(GLenum capability, bool on) {
    (on ? glEnable : glDisable)(capability);
}

static bool has_two_passes(const pl_renderer *renderer) {
    return !renderer->view.cull_back_faces &&
           renderer->list.primitives <= MOST_PRIMITIVES_FOR_TWO_PASSES;
}

void pl_submit_view(pl_renderer *renderer, const pl_frustum *frustum, mat4 projection) {
    const pl_view *view = &renderer->view;
    bool orthographic = frustum->camera.orthographic;
    frame_uniforms frame = {.rig = renderer->rig,
                            .line_width = (float)pl_view_line_width(view),
                            .green = PL_FULL && view->green_down ? -1 : 1,
                            .lit = (float)!view->unlit,
                            .perspective = (float)!orthographic,
                            .point_size = pl_view_point_size(view),
                            .pixel = (float)(frustum->pixel / (orthographic ? frustum->unit : 1)),
                            .back_shift = has_two_passes(renderer) ? 0 : 0.1F};
    pl_point_store(pl_frustum_turn(frustum, pl_unit(view->camera.up)), frame.up);
    glm_vec4_copy(renderer->shadows.mask_place, frame.mask_place);
    glm_mat4_copy(projection, frame.projection);
    /* They take turns, so that none is written while the GPU may still be reading it. */
    GLuint buffer = renderer->frame_buffers[renderer->frames++ % PL_COUNT(renderer->frame_buffers)];
    glBindBufferBase(GL_UNIFORM_BUFFER, PL_FRAME_BINDING, buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof frame, &frame, GL_STREAM_DRAW);
    renderer->frustum = frustum;
}

static GLuint sampler_of(pl_renderer *renderer, const pl_material_map *map) {
    static const GLint wraps[] = {[PL_WRAP_REPEAT] = GL_REPEAT,
                                  [PL_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [PL_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    bool nearest = PL_FULL && map->nearest;
    GLuint *sampler = &renderer->samplers[nearest][map->wrap_s][map->wrap_t];
    if (*sampler) return *sampler;
    glGenSamplers(1, sampler);
    glSamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, wraps[map->wrap_s]);
    glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, wraps[map->wrap_t]);
    if (nearest)
        glSamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    else if (renderer->anisotropy > 0)
        glSamplerParameterf(*sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT,
                            renderer->software ? 2 : PL_MIN(renderer->anisotropy, 16));
    return *sampler;
}

static void bind_surface(pl_renderer *renderer, const pl_draw *draw, uint32_t number,
                         unsigned variant) {
    const pl_surface *surface = &draw->object->surfaces.items[number];
    glBindBufferRange(GL_UNIFORM_BUFFER, PL_MATERIAL_BINDING, draw->object->material_buffer,
                      (GLintptr)number * PL_MATERIAL_STRIDE, sizeof(pl_material_uniforms));
    unsigned maps = variant & PL_VARIANT_ALL_MAPS   ? PL_MAP_COUNT
                    : variant & PL_VARIANT_TEXTURED ? 1
                                                    : 0;
    for (unsigned role = 0; role < maps; role++) {
        uint32_t slot = surface->textures[role];
        glActiveTexture(GL_TEXTURE0 + role);
        pl_gpu_texture_bind(slot == PL_NONE ? renderer->white
                                            : renderer->scene->textures.items[slot]);
        glBindSampler(role, sampler_of(renderer, &surface->material.maps[role]));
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
    pl_frustum_model_view(renderer->frustum, &draw->object->transform, origin, model_view,
                          normal_matrix);
    glFrontFace(pl_transform_mirrors(&draw->object->transform) ? GL_CW : GL_CCW);
    /* NOLINTNEXTLINE(*-memory-comparison, *.NullArg): it is a copy, and a program is bound. */
    if (!memcmp(bound->program->placed, model_view, sizeof model_view)) return;
    memcpy(bound->program->placed, model_view, sizeof model_view);
    glUniformMatrix4fv(bound->program->model_view, 1, GL_FALSE, model_view[0]);
    glUniformMatrix3fv(bound->program->normal_matrix, 1, GL_FALSE, normal_matrix[0]);
}

const pl_program *pl_use_program(pl_renderer *renderer, const pl_pass *pass) {
    const pl_program *program = pl_program_of(&renderer->programs, pass->shader, pass->variant);
    glUseProgram(program->name);
    return program;
}

static void submit_draw(pl_renderer *renderer, const pl_pass *pass, const pl_draw *draw,
                        bindings *bound) {
    static const GLenum modes[] = {
        [PL_POINTS] = GL_POINTS, [PL_LINES] = GL_LINES, [PL_TRIANGLES] = GL_TRIANGLES};
    pl_program *program = pl_program_of(&renderer->programs, pass->shader,
                                        draw->look.variant | pass->variant | renderer->variant);
    uint32_t number = pl_object_surface(draw->object, draw->batch->material);
    bindings wanted = {program, draw->object, draw->piece, &draw->object->surfaces.items[number],
                       draw->batch->primitive == PL_TRIANGLES};
    if (bound->program != program) {
        glUseProgram(program->name);
        *bound = (bindings){.program = program, .is_face = -1};
        if (PL_FULL && program->variant & PL_VARIANT_CUT_AWAY)
            pl_send_cuts(program, &renderer->view.cuts, renderer->frustum);
    }
    if (!bound->piece || bound->piece != wanted.piece) bind_piece(renderer, draw, bound);
    if (bound->surface != wanted.surface) bind_surface(renderer, draw, number, program->variant);
    if (bound->is_face != wanted.is_face) glUniform1i(program->is_face, wanted.is_face);
    *bound = wanted;
    if (PL_FULL && pass->prepare_draw) pass->prepare_draw(pass, draw, program);

    if (draw->reordered) glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->sorted_indices);
    int width = program->variant & PL_VARIANT_WIDE ? pl_view_line_width(&renderer->view) : 1;
    const void *first = (const void *)(draw->first * sizeof(uint16_t));
    if (width > 1)
        glDrawElementsInstanced(GL_LINES, (GLsizei)draw->count, GL_UNSIGNED_SHORT, first,
                                width * width);
    else
        glDrawElements(modes[draw->batch->primitive], (GLsizei)draw->count, GL_UNSIGNED_SHORT,
                       first);
    if (draw->reordered) glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, draw->piece->gpu.index_buffer);
}

bool pl_hides_backs(const pl_renderer *renderer, const pl_draw *draw) {
    return renderer->view.cull_back_faces || (PL_FULL && draw->look.single_sided);
}

void pl_submit(pl_renderer *renderer, const pl_pass *pass) {
    bool usual = pass->faces == PL_FACES_USUAL, culling = false;
    bool two_passes = usual && !pass->blends && has_two_passes(renderer);
    bindings bound = {};
    for (int backs = 0; backs <= two_passes; backs++) {
        glCullFace(backs || pass->faces == PL_FACES_BACK ? GL_FRONT : GL_BACK);
        if (backs) glEnable(GL_POLYGON_OFFSET_FILL);
        for (const pl_draw *draw = pass->draws; draw < pass->draws + pass->count; draw++) {
            bool fronts_only = usual && pl_hides_backs(renderer, draw);
            if (backs && (fronts_only || draw->batch->primitive != PL_TRIANGLES)) continue;
            bool culls = usual ? two_passes || fronts_only : pass->faces != PL_FACES_ALL;
            if (culls != culling) pl_gl_enable(GL_CULL_FACE, culling = culls);
            submit_draw(renderer, pass, draw, &bound);
        }
    }
    if (two_passes) glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_CULL_FACE);
    glBindVertexArray(0);
}
