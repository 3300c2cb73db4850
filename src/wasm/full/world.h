/* engine-full.wasm: the scene as searches see it. */
#pragma once

#include "scene/profile.h"

/* Of the cuts that pl_trace_sections was last given. */
extern pl_profile pl_engine_profiles[PL_MAX_CUTS];

/* The request's `cuts`: a point and a unit normal for each. */
pl_cuts pl_request_cuts();

/* Uses the request's `pageIn`, `cuts` and `cullBackFaces`. */
pl_world pl_request_world();
