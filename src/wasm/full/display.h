#pragma once

#include "render/renderer.h"

/* Adds what the request's `display`, `grid` and `tintsSelection` ask for. */
void pl_add_requested_display(pl_renderer *renderer);
