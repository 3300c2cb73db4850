#include "render/wires.h"

#include "core/edges.h"
#include "core/map.h"
#include "render/ink.h"
#include "shaders.h"

static const pl_shader WIRE_SHADER = {.fragment = {WIRE_GLSL}};
static const pl_batch LINES = {.primitive = PL_LINES};

bool pl_wires_are_stale(const pl_piece *piece) {
    return piece->batch_count && !piece->preview &&
           (!piece->wires.index_buffer ||
            piece->wires.hidden_hash != piece->arrangement.hidden_hash);
}

void pl_wires_update(const pl_object *object, pl_piece *piece, pl_chunk chunk) {
    pl_arena scratch = {};
    pl_edges edges = pl_edges_open(&scratch, chunk);
    for (const pl_span *span = chunk.spans; span < chunk.spans + chunk.header->span_count; span++)
        if (span->primitive == PL_TRIANGLES && !pl_span_is_hidden(&object->states, span))
            pl_edges_add(&edges, span);
    pl_wires *wires = &piece->wires;
    wires->count = 2 * (uint32_t)edges.list.count;
    wires->hidden_hash = piece->arrangement.hidden_hash;
    if (!wires->index_buffer) glGenBuffers(1, &wires->index_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, wires->index_buffer);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(edges.list.count * sizeof(pl_edge)),
                 edges.list.items, GL_STATIC_DRAW);
    glFlush(); /* As for meshes. */
    pl_arena_release(&scratch);
}

static void lend_indices(const pl_pass *slice, bool wires) {
    for (size_t i = 0; i < slice->count; i++) {
        const pl_piece *piece = slice->draws[i].piece;
        glBindVertexArray(piece->gpu.vertex_array);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER,
                     wires ? piece->wires.index_buffer : piece->gpu.index_buffer);
    }
    glBindVertexArray(0);
}

static void draw_wires(pl_renderer *renderer, const pl_pass *slice) {
    GLuint program = pl_program_of(&renderer->programs, slice->shader, renderer->variant)->name;
    glUseProgram(program);
    glUniform4fv(glGetUniformLocation(program, "ink"), 1, slice->data);
    lend_indices(slice, true);
    pl_submit(renderer, slice);
    lend_indices(slice, false);
}

void pl_add_wire_pass(pl_renderer *renderer, bool over_faces) {
    static const float on_faces[4] = {0.04F, 0.045F, 0.06F, 0.85F};
    pl_draw_list *list = &renderer->list;
    PL_ARRAY(pl_draw) draws = {};
    pl_map seen = {};
    for (uint32_t i = 0; i < list->draws.count; i++) {
        const pl_draw *draw = &list->draws.items[i];
        if (draw->piece->wires.count &&
            pl_map_intern(&list->arena, &seen, pl_hash(0, (uintptr_t)draw->piece), i) == i)
            *PL_PUSH(&list->arena, draws) =
                (pl_draw){draw->object, draw->piece, &LINES, .count = draw->piece->wires.count};
    }
    if (!draws.count) return;
    pl_renderer_add_pass(renderer,
                         &(pl_pass){over_faces ? PL_STAGE_OVERLAY : PL_STAGE_OPAQUE, &WIRE_SHADER,
                                    .draws = draws.items, .count = draws.count,
                                    .faces = PL_FACES_ALL, .blends = over_faces, .draw = draw_wires,
                                    .data = over_faces ? on_faces : pl_view_ink(&renderer->view)});
}
