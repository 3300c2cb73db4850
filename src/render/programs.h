/* The shader variants, compiled on first use without making the page wait. */
#pragma once

#include "render/look.h"

#include <GLES3/gl3.h>

enum { PL_FRAME_BINDING, PL_MATERIAL_BINDING };
enum { PL_POSITION_ATTRIBUTE, PL_NORMAL_ATTRIBUTE, PL_UV_ATTRIBUTE, PL_COLOR_ATTRIBUTE };

typedef struct {
    GLuint name;
    bool linked;
    GLint model_view, normal_matrix, is_face;
} pl_program;

typedef struct {
    pl_program variants[PL_VARIANT_COUNT];
    bool can_poll; /* KHR_parallel_shader_compile is on. */
} pl_programs;

/* Starts on the variant at the first call, which gives false; let the GPU catch up before the next.
 */
bool pl_program_ready(pl_programs *programs, unsigned variant);
