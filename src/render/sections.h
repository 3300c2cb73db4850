/* Draws what section planes do: cuts every pass of the scene's meshes, and adds caps and outlines.
 */
#pragma once

#include "render/renderer.h"
#include "scene/profile.h"

/* For the view's `cuts`, each of which has a profile and an sRGB colour. It may move the near and
   far planes, so it must come before any pass that reads them. */
void pl_add_section_passes(pl_renderer *renderer, const pl_profile *profiles, const vec3 *colors);

/* Sets the uniform of shaders/cuts.glsl in the current program. */
void pl_send_cuts(const pl_program *program, const pl_cuts *cuts, const pl_frustum *frustum);
