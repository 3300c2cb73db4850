#pragma once

#include "render/renderer.h"

/* Those of the last pl_set_lights, by the request's `lightPath`. */
void pl_add_requested_lights(pl_renderer *renderer);
