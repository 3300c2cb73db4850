#include "render/display.h"

#include "render/wires.h"
#include "shaders.h"

static const pl_shader SHADERS[] = {
    [PL_DISPLAY_NORMALS] = {.fragment = {DISPLAY_NORMALS_GLSL}},
    [PL_DISPLAY_UV] = {.fragment = {HEADLIGHT_GLSL, DISPLAY_UV_GLSL}},
    [PL_DISPLAY_FACING] = {.fragment = {HEADLIGHT_GLSL, DISPLAY_FACING_GLSL}}};

static void leave_out_faces(pl_renderer *renderer, pl_stage stage) {
    pl_pass *pass = pl_renderer_pass(renderer, stage);
    PL_ARRAY(pl_draw) kept = {};
    for (size_t i = 0; i < pass->count; i++)
        if (pass->draws[i].batch->primitive != PL_TRIANGLES)
            *PL_PUSH(&renderer->list.arena, kept) = pass->draws[i];
    pass->draws = kept.items;
    pass->count = kept.count;
}

static void draw_normals(pl_renderer *renderer, const pl_pass *slice) {
    pl_basis basis = renderer->list.frustum.basis;
    mat3 to_world;
    pl_point_store(basis.right, to_world[0]);
    pl_point_store(basis.up, to_world[1]);
    pl_point_store(basis.back, to_world[2]);
    GLuint program = pl_program_of(&renderer->programs, slice->shader, renderer->variant)->name;
    glUseProgram(program);
    glUniformMatrix3fv(glGetUniformLocation(program, "to_world"), 1, GL_FALSE, to_world[0]);
    pl_submit(renderer, slice);
}

/* Every face is solid here, whatever its material. */
static void add_face_pass(pl_renderer *renderer, pl_display display) {
    pl_draw_list *list = &renderer->list;
    PL_ARRAY(pl_draw) faces = {};
    for (size_t i = 0; i < list->draws.count; i++) {
        pl_draw draw = list->draws.items[i];
        if (draw.batch->primitive != PL_TRIANGLES) continue;
        draw.look = (pl_look){
            .variant = display == PL_DISPLAY_UV && draw.batch->mapped ? PL_VARIANT_TEXTURED : 0,
            .single_sided = draw.look.single_sided && display != PL_DISPLAY_FACING};
        *PL_PUSH(&list->arena, faces) = draw;
    }
    if (!faces.count) return;
    pl_renderer_add_pass(
        renderer,
        &(pl_pass){PL_STAGE_OPAQUE, &SHADERS[display], .draws = faces.items, .count = faces.count,
                   .draw = display == PL_DISPLAY_NORMALS ? draw_normals : nullptr});
}

void pl_add_display_passes(pl_renderer *renderer, pl_display display) {
    if (display < PL_DISPLAY_WIREFRAME) return;
    if (display != PL_DISPLAY_EDGES) {
        leave_out_faces(renderer, PL_STAGE_OPAQUE);
        leave_out_faces(renderer, PL_STAGE_BLENDED);
    }
    if (display > PL_DISPLAY_EDGES)
        add_face_pass(renderer, display);
    else
        pl_add_wire_pass(renderer, display == PL_DISPLAY_EDGES);
}
