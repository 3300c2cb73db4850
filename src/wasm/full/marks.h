#pragma once

#include "render/renderer.h"

/* If the request asks for `marks`. */
void pl_add_requested_marks(pl_renderer *renderer);
