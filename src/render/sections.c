#include "render/sections.h"

#include "shaders.h"

static const pl_shader CAP_SHADER = {CAP_VERTEX_GLSL, {CUTS_GLSL, CAP_FRAGMENT_GLSL}};

constexpr float OUTLINE_SHADE = 0.5F;
enum { COVER_CORNERS = 4 };

/* A copy, since the profile may be made anew while the picture is in hand. */
typedef struct {
    pl_transform transform;
    pl_cuts others;
    vec3 fill, line;
    PL_ARRAY(vec2) corners; /* A rectangle over it all, then fans, then the outline. */
    GLsizei fan_corners;
} cap;

void pl_send_cuts(const pl_program *program, const pl_cuts *cuts, const pl_frustum *frustum) {
    vec4 planes[PL_MAX_CUTS] = {};
    for (uint32_t i = 0; i < cuts->count; i++) {
        pl_point normal = cuts->planes[i].normal;
        pl_point_store((pl_point){pl_dot(normal, frustum->basis.right),
                                  pl_dot(normal, frustum->basis.up),
                                  pl_dot(normal, frustum->basis.back)},
                       planes[i]);
        /* Survey coordinates cancel here, in doubles. */
        planes[i][3] =
            (float)(pl_plane_height(cuts->planes[i], frustum->camera.eye) / frustum->unit);
    }
    glUniform4fv(glGetUniformLocation(program->name, "cuts"), PL_MAX_CUTS, planes[0]);
}

/* The fans count in the stencil how often the loops wind round each sample. The rectangle then
   paints where that is not zero, and clears the count. */
static void fill(const cap *shape) {
    glEnable(GL_STENCIL_TEST);
    glDisable(GL_DEPTH_TEST);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glClear(GL_STENCIL_BUFFER_BIT);
    glStencilFunc(GL_ALWAYS, 0, 255);
    glStencilOpSeparate(GL_FRONT, GL_KEEP, GL_KEEP, GL_INCR_WRAP);
    glStencilOpSeparate(GL_BACK, GL_KEEP, GL_KEEP, GL_DECR_WRAP);
    glDrawArrays(GL_TRIANGLES, COVER_CORNERS, shape->fan_corners);

    glEnable(GL_DEPTH_TEST);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glStencilFunc(GL_NOTEQUAL, 0, 255);
    glStencilOp(GL_ZERO, GL_ZERO, GL_ZERO);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, COVER_CORNERS);
    glStencilFunc(GL_ALWAYS, 0, 255);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    glDisable(GL_STENCIL_TEST);
}

static void draw_cap(pl_renderer *renderer, const pl_pass *pass) {
    const cap *shape = pass->data;
    const pl_program *program = pl_use_program(renderer, pass);
    mat4 model_view;
    mat3 normal_matrix;
    pl_frustum_model_view(&renderer->list.frustum, &shape->transform, (pl_point){}, model_view,
                          normal_matrix);
    glUniformMatrix4fv(program->model_view, 1, GL_FALSE, model_view[0]);
    pl_send_cuts(program, &shape->others, &renderer->list.frustum);

    if (!renderer->cap_buffer) glGenBuffers(1, &renderer->cap_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->cap_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(shape->corners.count * sizeof(vec2)),
                 shape->corners.items, GL_STREAM_DRAW);
    glVertexAttribPointer(PL_POSITION_ATTRIBUTE, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(PL_POSITION_ATTRIBUTE);

    GLint color = glGetUniformLocation(program->name, "color");
    glUniform1i(program->is_face, true);
    glUniform3fv(color, 1, shape->fill);
    if (shape->fan_corners) fill(shape);
    glUniform1i(program->is_face, false);
    glUniform3fv(color, 1, shape->line);
    GLint first = COVER_CORNERS + shape->fan_corners;
    glDrawArrays(GL_LINES, first, (GLsizei)shape->corners.count - first);
    glDisableVertexAttribArray(PL_POSITION_ATTRIBUTE);
}

static void add_corner(pl_arena *arena, cap *shape, pl_point corner) {
    glm_vec2_copy((vec2){(float)corner.x, (float)corner.y}, *PL_PUSH(arena, shape->corners));
}

static void add_corners(pl_arena *arena, cap *shape, const pl_profile *profile) {
    for (int i = 0; i < COVER_CORNERS; i++)
        add_corner(arena, shape, pl_box_corner(profile->bounds, i));
    for (size_t i = 0; i < profile->solid.loops.count; i++) {
        const pl_segment *edges = profile->solid.edges.items + profile->solid.loops.items[i].first;
        for (uint32_t k = 0; k < profile->solid.loops.items[i].count; k++) {
            add_corner(arena, shape, edges[0].from);
            add_corner(arena, shape, edges[k].from);
            add_corner(arena, shape, edges[k].to);
        }
    }
    shape->fan_corners = (GLsizei)shape->corners.count - COVER_CORNERS;
    for (size_t i = 0; i < profile->outline.count; i++) {
        add_corner(arena, shape, profile->outline.items[i].from);
        add_corner(arena, shape, profile->outline.items[i].to);
    }
}

static cap *make_cap(pl_renderer *renderer, const pl_profile *profile, const vec3 color) {
    cap *shape = PL_NEW_ZEROED(&renderer->list.arena, cap, 1);
    shape->transform.position = profile->origin;
    pl_point_store(profile->x, shape->transform.linear[0]);
    pl_point_store(profile->y, shape->transform.linear[1]);
    pl_point_store(profile->plane.normal, shape->transform.linear[2]);
    add_corners(&renderer->list.arena, shape, profile);

    /* Enough shading to tell two caps apart where they meet. */
    const pl_basis *basis = &renderer->list.frustum.basis;
    pl_point light = pl_unit(pl_step(pl_step(basis->back, basis->up, 0.6), basis->right, -0.45));
    double shade =
        renderer->view.unlit ? 1 : 0.74 + 0.26 * fabs(pl_dot(light, profile->plane.normal));
    for (int i = 0; i < 3; i++) {
        shape->fill[i] = color[i] * (float)shade;
        shape->line[i] = color[i] * (shape->fan_corners ? OUTLINE_SHADE : 1);
    }
    return shape;
}

void pl_add_section_passes(pl_renderer *renderer, const pl_profile *profiles, const vec3 *colors) {
    const pl_cuts *cuts = &renderer->view.cuts;
    if (!cuts->count) return;
    renderer->variant |= PL_VARIANT_CUT_AWAY;
    pl_frustum *frustum = &renderer->list.frustum;
    for (uint32_t i = 0; i < cuts->count; i++) {
        if (!pl_profile_fits(&profiles[i], cuts->planes[i]) || !profiles[i].outline.count) continue;
        cap *shape = make_cap(renderer, &profiles[i], colors[i]);
        pl_box box = pl_transform_box(&shape->transform, profiles[i].bounds);
        if (!pl_frustum_sees(frustum, box)) continue;
        shape->others = *cuts;
        shape->others.planes[i] = cuts->planes[--shape->others.count];
        /* In the middle of a large solid, a cap is nearer than any chunk in view. */
        pl_frustum_include(frustum, box);
        pl_renderer_add_pass(
            renderer, &(pl_pass){PL_STAGE_BETWEEN, &CAP_SHADER, .draw = draw_cap, .data = shape});
    }
    pl_frustum_finish(frustum, renderer->list.projection);
}
