#include "mesh/fans.h"

/* In a smoothing group only the back of a two-sided sheet, past 135°, stays apart. */
constexpr float GROUP_COSINE = -0.707F;

/* So that no crowd of faces at one site makes the search slow. */
enum { MOST_FANS_TRIED = 32 };

uint32_t pl_find_site(pl_fan_set *set, uint64_t key, uint32_t smoothing) {
    uint32_t fresh = (uint32_t)set->sites.count;
    uint32_t number = key ? pl_map_intern(set->arena, &set->site_numbers, key, fresh) : fresh;
    if (number == fresh)
        *PL_PUSH(set->arena, set->sites) =
            (pl_site){.key = key, .first_fan = PL_NONE, .smoothing = smoothing};
    return number;
}

static uint32_t find_fan(const pl_fan_set *set, const pl_site *site, pl_direction normal,
                         float weight) {
    float cosine = site->smoothing == PL_SMOOTH_BY_ANGLE ? PL_CREASE_COSINE : GROUP_COSINE;
    uint32_t number = site->first_fan;
    for (int tried = 0; number != PL_NONE && tried < MOST_FANS_TRIED; tried++) {
        if (weight == 0 || pl_direction_is_near(set->fans.items[number].sum, normal, cosine))
            return number;
        number = set->fans.items[number].next;
    }
    return PL_NONE;
}

uint32_t pl_join_fan(pl_fan_set *set, uint32_t site, pl_direction normal, float weight) {
    pl_site *at = site == PL_NONE ? nullptr : &set->sites.items[site];
    uint32_t number = at ? find_fan(set, at, normal, weight) : PL_NONE;
    if (number == PL_NONE) {
        number = (uint32_t)set->fans.count;
        *PL_PUSH(set->arena, set->fans) =
            (pl_fan){.site = site, .next = at ? at->first_fan : PL_NONE};
        if (at) at->first_fan = number;
    }
    pl_direction_add(&set->fans.items[number].sum, normal, weight);
    return number;
}

pl_mend *pl_join_seams(pl_arena *arena, const pl_seam *seams, size_t count) {
    pl_fan_set set = {.arena = arena};
    pl_mend *mends = PL_NEW(arena, pl_mend, count);
    pl_map_reserve(arena, &set.site_numbers, count / 2);
    for (size_t i = 0; i < count; i++) {
        pl_point sum = pl_point_from(seams[i].sum.xyz);
        pl_direction normal;
        pl_point_store(pl_unit(sum), normal.xyz);
        uint32_t site = pl_find_site(&set, seams[i].site,
                                     seams[i].in_group ? PL_SMOOTH_GROUPS : PL_SMOOTH_BY_ANGLE);
        /* A repeated fan must still find its own side of a crease, so it keeps a trace of weight.
         */
        float weight = (float)pl_length(sum) * (seams[i].counts ? 1 : 1e-6F);
        mends[i] = (pl_mend){seams[i].vertex, pl_join_fan(&set, site, normal, weight)};
    }
    for (size_t i = 0; i < count; i++)
        mends[i].normal = pl_normal_pack(pl_point_from(set.fans.items[mends[i].normal].sum.xyz));
    return mends;
}
