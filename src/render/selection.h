#pragma once

#include "render/renderer.h"

/* Tints the selected parts, and shows them faintly through whatever hides them. */
void pl_add_selection_passes(pl_renderer *renderer);
