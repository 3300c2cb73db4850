#include "render/programs.h"

#include "shaders.h"

#define GL_COMPLETION_STATUS_KHR 0x91B1

static void attach(GLuint program, GLenum stage, unsigned variant) {
    bool vertex = stage == GL_VERTEX_SHADER;
    const char *sources[] = {"#version 300 es\nprecision highp float;\n",
                             variant & PL_VARIANT_TEXTURED ? "#define TEXTURED\n" : "",
                             variant & PL_VARIANT_ALL_MAPS ? "#define ALL_MAPS\n" : "",
                             variant & PL_VARIANT_COLORED ? "#define COLORED\n" : "",
                             variant & PL_VARIANT_CUT_OUT ? "#define CUT_OUT\n" : "",
                             FRAME_GLSL,
                             SRGB_GLSL,
                             vertex ? NORMAL_PACKING_GLSL : MATERIAL_GLSL,
                             vertex ? "" : BUMPS_GLSL,
                             vertex ? "" : BLINN_PHONG_GLSL,
                             vertex ? SURFACE_VERTEX_GLSL : SURFACE_FRAGMENT_GLSL};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, PL_COUNT(sources), sources, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader); /* It lives as long as the program. */
}

/* Each of these questions waits for the GPU process, so they are asked once the link is done. */
static void find_uniforms(pl_program *program) {
    static const char *const samplers[PL_MAP_COUNT] = {
        "diffuse_map",   "ambient_map", "specular_map", "emissive_map",
        "shininess_map", "opacity_map", "bump_map",     "normal_map"};
    GLuint name = program->name;
    glUniformBlockBinding(name, glGetUniformBlockIndex(name, "Frame"), PL_FRAME_BINDING);
    glUniformBlockBinding(name, glGetUniformBlockIndex(name, "Material"), PL_MATERIAL_BINDING);
    program->model_view = glGetUniformLocation(name, "model_view");
    program->normal_matrix = glGetUniformLocation(name, "normal_matrix");
    program->is_face = glGetUniformLocation(name, "is_face");
    glUseProgram(name);
    for (int role = 0; role < PL_MAP_COUNT; role++)
        glUniform1i(glGetUniformLocation(name, samplers[role]), role);
    program->linked = true;
}

bool pl_program_ready(pl_programs *programs, unsigned variant) {
    pl_program *program = &programs->variants[variant];
    if (program->linked) return true;
    if (!program->name) {
        program->name = glCreateProgram();
        attach(program->name, GL_VERTEX_SHADER, variant);
        attach(program->name, GL_FRAGMENT_SHADER, variant);
        glLinkProgram(program->name);
        return false;
    }
    GLint complete = GL_TRUE;
    if (programs->can_poll) glGetProgramiv(program->name, GL_COMPLETION_STATUS_KHR, &complete);
    if (complete) find_uniforms(program);
    return complete;
}
