/* Turns draws into GL calls. */
#pragma once

#include "render/pass.h"

/* Makes the Frame block, and the matrices of later draws, those of seeing through `frustum`. */
void pl_submit_view(pl_renderer *renderer, const pl_frustum *frustum, mat4 projection);

/* Draws the pass's draws with its shader, into whichever framebuffer is bound. */
void pl_submit(pl_renderer *renderer, const pl_pass *pass);

/* For a pass without draws: makes its program current. */
const pl_program *pl_use_program(pl_renderer *renderer, const pl_pass *pass);

bool pl_hides_backs(const pl_renderer *renderer, const pl_draw *draw);

void pl_gl_enable(GLenum capability, bool on);
