/* engine-full.wasm: the scene as searches see it. */
#pragma once

#include "scene/search.h"

/* The section planes that are in force. */
extern pl_cuts pl_engine_cuts;

/* Uses the request's `pageIn` and `cullBackFaces`. */
pl_world pl_request_world(void);
