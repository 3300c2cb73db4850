/* The cross-section of the scene in one plane: its outline, and the loops that enclose solid. */
#pragma once

#include "scene/loops.h"
#include "scene/search.h"

/* Beyond this, the outline is left incomplete and nothing is filled. */
constexpr int PL_MOST_PROFILE_SEGMENTS = 200'000;

typedef enum {
    PL_PROFILE_NONE,
    PL_PROFILE_TRACING,
    PL_PROFILE_JOINING,
    PL_PROFILE_CHECKING,
    PL_PROFILE_DONE
} pl_profile_stage;

/* A zeroed profile is empty. A point is solid if the loops wind round it at all, either way. */
typedef struct pl_profile {
    pl_plane plane;
    pl_point origin, x, y; /* Of the coordinates within the plane. */
    pl_box bounds;         /* In those. */
    pl_arena arena;
    PL_ARRAY(pl_segment) outline;
    pl_loops solid; /* A loop round no solid has a count of 0. */
    bool filled;

    pl_profile_stage stage;
    uint32_t next;
    const uint32_t *longest_first;
    uint64_t source; /* A hash of all that it was made from. */
    double effort;
} pl_profile;

/* Starts anew, unless it is of this very plane and scene already. */
void pl_profile_aim(pl_profile *profile, const pl_scene *scene, pl_plane plane, bool filled);

/* Does a few milliseconds of work, and gives whether there is more. `world` must have no cuts, and
   cull nothing. */
bool pl_profile_advance(pl_profile *profile, const pl_world *world);

void pl_profile_clear(pl_profile *profile);

/* Whether it is finished, and of this plane. */
bool pl_profile_fits(const pl_profile *profile, pl_plane plane);

/* From the plane's coordinates to the scene's. */
pl_point pl_profile_point(const pl_profile *profile, pl_point within);

/* The `t` at which the beam first meets a filled cap, or infinity. Sets `cap` to a triangle in its
   plane, with the object and part whose edge is nearest. */
double pl_beam_meets_caps(const pl_world *world, pl_beam beam, pl_find *cap);
