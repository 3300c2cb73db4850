#include "render/marks.h"

#include "shaders.h"

typedef struct pl_mark_batch {
    pl_point origin;
    float color[3];
    bool is_face;
    GLuint vertex_array, buffer;
    GLsizei count;
} pl_mark_batch;

constexpr float SEGMENT_RADIUS = 1.75F; /* In CSS pixels. */

static const pl_shader MARK_SHADER = {MARK_VERTEX_GLSL, {MARK_FRAGMENT_GLSL}};

/* A triangle's vertex has its position in both attributes. A segment is an instance of a quad. */
static void add_batch(pl_marks *marks, const pl_marks_desc *desc, bool is_face) {
    pl_bytes coordinates = is_face ? desc->triangles : desc->segments;
    if (!coordinates.size) return;
    size_t stride = sizeof(float[3]) * (is_face ? 1 : 2);
    pl_mark_batch *batch = PL_PUSH(&marks->arena, marks->batches);
    *batch = (pl_mark_batch){desc->origin,
                             {desc->color[0], desc->color[1], desc->color[2]},
                             is_face,
                             .count = (GLsizei)(coordinates.size / stride)};
    glGenVertexArrays(1, &batch->vertex_array);
    glGenBuffers(1, &batch->buffer);
    glBindVertexArray(batch->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, batch->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)coordinates.size, coordinates.data, GL_STATIC_DRAW);
    for (GLuint end = 0; end < 2; end++) {
        glEnableVertexAttribArray(end);
        glVertexAttribPointer(end, 3, GL_FLOAT, GL_FALSE, (GLsizei)stride,
                              (const void *)(end * (stride - sizeof(float[3]))));
        glVertexAttribDivisor(end, !is_face);
    }
    glBindVertexArray(0);
}

void pl_marks_add(pl_marks *marks, const pl_marks_desc *desc) {
    add_batch(marks, desc, true);
    add_batch(marks, desc, false);
}

void pl_marks_clear(pl_marks *marks) {
    for (size_t i = 0; i < marks->batches.count; i++) {
        glDeleteVertexArrays(1, &marks->batches.items[i].vertex_array);
        glDeleteBuffers(1, &marks->batches.items[i].buffer);
    }
    pl_arena_release(&marks->arena);
    *marks = (pl_marks){};
}

static void draw_batch(pl_renderer *renderer, const pl_pass *pass) {
    const pl_mark_batch *batch = pass->data;
    const pl_view *view = &renderer->view;
    const pl_program *program = pl_use_program(renderer, pass);
    mat4 model_view;
    mat3 normal_matrix;
    pl_frustum_model_view(&renderer->list.frustum, &PL_NO_TRANSFORM, batch->origin, model_view,
                          normal_matrix);
    glUniformMatrix4fv(program->model_view, 1, GL_FALSE, model_view[0]);
    glUniform1i(program->is_face, batch->is_face);
    float diameter = 2 * SEGMENT_RADIUS * view->pixel_ratio;
    glUniform2f(glGetUniformLocation(program->name, "radius"), diameter / (float)view->tile.width,
                diameter / (float)view->tile.height);

    glDisable(GL_CULL_FACE);
    glBindVertexArray(batch->vertex_array);
    static const float opacities[2][2] = {{0.4F, 1}, {0.18F, 0.8F}}; /* By is_face and in view. */
    for (int in_view = 0; in_view < 2; in_view++) {
        glDepthFunc(in_view ? GL_LEQUAL : GL_GREATER);
        glUniform4f(glGetUniformLocation(program->name, "color"), batch->color[0], batch->color[1],
                    batch->color[2], opacities[batch->is_face][in_view]);
        if (batch->is_face)
            glDrawArrays(GL_TRIANGLES, 0, batch->count);
        else
            glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, batch->count);
    }
    glBindVertexArray(0);
}

void pl_marks_add_passes(const pl_marks *marks, pl_renderer *renderer) {
    for (int faces = 1; faces >= 0; faces--)
        for (size_t i = 0; i < marks->batches.count; i++)
            if (marks->batches.items[i].is_face == faces)
                pl_renderer_add_pass(renderer, &(pl_pass){PL_STAGE_OVERLAY, &MARK_SHADER,
                                                          .blends = true, .draw = draw_batch,
                                                          .data = &marks->batches.items[i]});
}
