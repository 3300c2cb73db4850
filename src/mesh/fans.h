/* The faces that meet at a site form fans, one for each smooth side of it. A fan has one normal:
   the weighted mean of its faces'. */
#pragma once

#include "mesh/draft.h"
#include "mesh/face_angles.h"

/* A face joins a fan within 40° of it, so a twelve-sided tube is round and a 45° chamfer sharp. */
constexpr float PL_CREASE_COSINE = 0.766F;
constexpr float PL_HALF_CREASE_COSINE = 0.94F;

typedef struct {
    pl_direction sum;
    uint32_t site;
    uint32_t next; /* At the same site. */
} pl_fan;

typedef struct {
    uint64_t key; /* 0 if no other vertex can be at this site. */
    uint32_t first_fan;
    uint32_t
        balance; /* Each edge that leaves the site cancels one that arrives, if it is closed. */
    uint32_t smoothing;
} pl_site;

typedef struct {
    pl_arena *arena;
    pl_map site_numbers;
    PL_ARRAY(pl_site) sites;
    PL_ARRAY(pl_fan) fans;
} pl_fan_set;

/* Adds the site unless its key is known. */
uint32_t pl_find_site(pl_fan_set *set, uint64_t key, uint32_t smoothing);

/* Adds a face, or part of a fan, to the fan at `site` that it suits, and gives that fan. With no
   site it is a fan of its own. `normal` is of unit length, or zero. */
uint32_t pl_join_fan(pl_fan_set *set, uint32_t site, pl_direction normal, float weight);

/* A chunk's vertex whose fan may go on in another draft. */
typedef struct {
    uint64_t site;    /* Its key, which is the same in every draft. */
    pl_direction sum; /* Of the fan's weighted normals. */
    uint16_t vertex;
    uint8_t in_group; /* A smoothing group, not the angle, made the fan. */
    uint8_t counts;   /* False if another record has this fan's sum already. */
} pl_seam;

/* Joins the fans of all of a model's drafts. Gives one mend for each seam, in `arena`. */
pl_mend *pl_join_seams(pl_arena *arena, const pl_seam *seams, size_t count);

PL_INLINE float pl_direction_dot(pl_direction a, pl_direction b) {
    return a.xyz[0] * b.xyz[0] + a.xyz[1] * b.xyz[1] + a.xyz[2] * b.xyz[2];
}

PL_INLINE void pl_direction_add(pl_direction *sum, pl_direction added, float weight) {
    for (int k = 0; k < 3; k++) sum->xyz[k] += weight * added.xyz[k];
}

/* Whether the unit `normal` is within the angle of that cosine of `sum`. */
PL_INLINE bool pl_direction_is_near(pl_direction sum, pl_direction normal, float cosine) {
    float along = pl_direction_dot(sum, normal);
    return along * fabsf(along) >= cosine * fabsf(cosine) * pl_direction_dot(sum, sum);
}
