#include "mesh/normals.h"

#include <string.h>

/* A face joins a fan within 40° of it, so a twelve-sided tube is round and a 45° chamfer sharp.
   In a smoothing group only the back of a two-sided sheet, past 135°, stays apart. */
#define CREASE_COSINE 0.766F
#define GROUP_COSINE (-0.707F)

typedef struct {
    float sum[3];
    uint32_t site;
    uint32_t next; /* At the same site. */
} fan;

typedef struct {
    uint64_t key; /* 0 if no other vertex can be at this site. */
    uint32_t first_fan;
    uint32_t
        balance; /* Each edge that leaves the site cancels one that arrives, if it is closed. */
    uint32_t smoothing;
} site;

typedef struct {
    pl_arena *arena;
    pl_map site_numbers;
    PL_ARRAY(site) sites;
    PL_ARRAY(fan) fans;
} fan_set;

static uint32_t add_site(fan_set *set, uint64_t key, uint32_t smoothing) {
    *PL_PUSH(set->arena, set->sites) =
        (site){.key = key, .first_fan = PL_NONE, .smoothing = smoothing};
    return (uint32_t)set->sites.count - 1;
}

static uint32_t find_site(fan_set *set, uint64_t key, uint32_t smoothing) {
    uint32_t number =
        pl_map_intern(set->arena, &set->site_numbers, key, (uint32_t)set->sites.count);
    return number == set->sites.count ? add_site(set, key, smoothing) : number;
}

static uint32_t start_fan(fan_set *set, uint32_t site_number, uint32_t next) {
    *PL_PUSH(set->arena, set->fans) = (fan){.site = site_number, .next = next};
    return (uint32_t)set->fans.count - 1;
}

/* `normal` is of unit length, or zero. The search is bounded, so no crowd of faces makes it slow.
 */
PL_INLINE uint32_t join_fan(fan_set *set, uint32_t site_number, const float normal[3],
                            float weight) {
    site *at = &set->sites.items[site_number];
    float cosine = at->smoothing == PL_SMOOTH_BY_ANGLE ? CREASE_COSINE : GROUP_COSINE;
    uint32_t number = at->first_fan;
    for (int tries = 32; number != PL_NONE;
         number = --tries ? set->fans.items[number].next : PL_NONE) {
        const float *sum = set->fans.items[number].sum;
        float along = sum[0] * normal[0] + sum[1] * normal[1] + sum[2] * normal[2];
        float size_squared = sum[0] * sum[0] + sum[1] * sum[1] + sum[2] * sum[2];
        if (along * fabsf(along) >= cosine * fabsf(cosine) * size_squared || weight == 0) break;
    }
    if (number == PL_NONE) number = at->first_fan = start_fan(set, site_number, at->first_fan);
    for (int k = 0; k < 3; k++) set->fans.items[number].sum[k] += weight * normal[k];
    return number;
}

/* The angle between two edges in right angles, from its sine and cosine times any one factor.
   Exact at multiples of 45°, and within 4° between, which is plenty for a weight. */
PL_INLINE float angle_of(double sine, double cosine) {
    return (float)(1.000001 - cosine / (fabs(sine) + fabs(cosine) + 1e-300));
}

typedef struct {
    fan_set set;
    pl_mesh *mesh;
    const pl_citation *citations;
    uint32_t *balance_of_source; /* Like a site's. */
    uint32_t *site_of_source;    /* The latest, which is nearly always the next too. */
    uint32_t *fan_of_corner;
} maker;

/* By angle, all vertices at one place are a site: exporters repeat them along UV seams, or for
   every face. A smoothing group joins only those that the file shares. */
static uint64_t site_key(const maker *state, uint32_t source, uint32_t smoothing) {
    if (smoothing != PL_SMOOTH_BY_ANGLE)
        return pl_hash(0, pl_pair(smoothing, state->citations[source].position));
    pl_point place = pl_add(state->mesh->positions[source], (pl_point){0}); /* -0 becomes 0. */
    uint64_t words[3];
    memcpy(words, &place, sizeof words);
    return pl_hash(pl_hash(pl_hash(1, words[0]), words[1]), words[2]);
}

/* Most vertices are surrounded by their own faces, and need no search for twins. */
static uint32_t look_up_site(maker *state, uint32_t source, uint32_t smoothing) {
    if (smoothing == PL_SMOOTH_BY_ANGLE && !state->balance_of_source[source])
        return add_site(&state->set, 0, smoothing);
    return find_site(&state->set, site_key(state, source, smoothing), smoothing);
}

PL_INLINE uint32_t site_of(maker *state, uint32_t corner, uint32_t smoothing) {
    uint32_t source = state->mesh->corners[corner], *latest = &state->site_of_source[source];
    if (*latest == PL_NONE || state->set.sites.items[*latest].smoothing != smoothing)
        *latest = look_up_site(state, source, smoothing);
    return *latest;
}

/* Any tag will do that is no linear function of the number, or a grid's edges would cancel. */
PL_INLINE uint32_t tag(uint32_t number) {
    uint32_t mixed = (number + 1) * 0x9E3779B1U;
    return (mixed ^ mixed >> 15) * 0x85EBCA6BU;
}

static void balance_sources(maker *state, pl_element face) {
    const uint32_t *corners = state->mesh->corners + face.first;
    for (uint32_t i = 0, from = corners[face.count - 1]; i < face.count; from = corners[i++]) {
        state->balance_of_source[from] += tag(corners[i]);
        state->balance_of_source[corners[i]] -= tag(from);
    }
}

static void add_smooth_face(maker *state, pl_element face, pl_point normal, uint32_t smoothing) {
    const pl_mesh *mesh = state->mesh;
    float direction[3];
    pl_point_store(normal, direction);
    float has_area = pl_dot(normal, normal) > 0.5 ? 1 : 0;
    uint32_t end = face.first + face.count;
    uint32_t before = site_of(state, end - 1, smoothing),
             here = site_of(state, face.first, smoothing);
    pl_point place = pl_mesh_position(mesh, face.first);
    pl_point arriving = pl_sub(place, pl_mesh_position(mesh, end - 1));
    for (uint32_t corner = face.first; corner < end; corner++) {
        uint32_t next = corner + 1 < end ? corner + 1 : face.first,
                 after = site_of(state, next, smoothing);
        pl_point next_place = pl_mesh_position(mesh, next), leaving = pl_sub(next_place, place);
        state->set.sites.items[here].balance += tag(after) - tag(before);
        float angle =
            angle_of(pl_dot(pl_cross(arriving, leaving), normal), -pl_dot(arriving, leaving));
        state->fan_of_corner[corner] = join_fan(&state->set, here, direction, has_area * angle);
        before = here;
        here = after;
        place = next_place;
        arriving = leaving;
    }
}

static void add_face(maker *state, pl_element face, uint32_t smoothing) {
    pl_point normal = pl_unit(pl_mesh_face_normal(state->mesh, face));
    if (smoothing != PL_SMOOTH_NEVER) {
        add_smooth_face(state, face, normal, smoothing);
        return;
    }
    uint32_t number = start_fan(&state->set, PL_NONE, PL_NONE);
    pl_point_store(normal, state->set.fans.items[number].sum);
    for (uint32_t i = 0; i < face.count; i++) state->fan_of_corner[face.first + i] = number;
}

static bool lacks_normals(const pl_mesh *mesh, pl_element element) {
    if (mesh->styles[element.style].primitive != PL_TRIANGLES) return false;
    for (uint32_t i = 0; i < element.count; i++)
        if (mesh->vertices.items[mesh->corners[element.first + i]].normal == PL_NO_NORMAL)
            return true;
    return false;
}

/* Leaves each vertex in one fan at most, and gives that fan. */
static uint32_t *split_vertices(maker *state) {
    pl_mesh *mesh = state->mesh;
    size_t source_count = mesh->vertices.count;
    PL_ARRAY(uint32_t) fans = {PL_NEW_NONES(mesh->arena, source_count), source_count, source_count};
    pl_map copies = {0};
    for (size_t corner = 0; corner < mesh->corner_count; corner++) {
        uint32_t source = mesh->corners[corner], number = state->fan_of_corner[corner];
        if (number == PL_NONE || fans.items[source] == number) continue;
        if (mesh->vertices.items[source].normal != PL_NO_NORMAL) continue;
        if (fans.items[source] == PL_NONE) {
            fans.items[source] = number;
            continue;
        }
        uint32_t fresh = (uint32_t)mesh->vertices.count, copy = fresh;
        if (state->set.fans.items[number].site != PL_NONE)
            copy = pl_map_intern(mesh->arena, &copies, pl_hash(0, pl_pair(source, number)), fresh);
        if (copy == fresh) {
            *PL_PUSH(mesh->arena, mesh->vertices) = (pl_vertex){source, PL_NO_NORMAL};
            *PL_PUSH(mesh->arena, fans) = number;
        }
        mesh->corners[corner] = copy;
    }
    return fans.items;
}

/* Stores the normals, and renumbers `fan_of_vertex` to count the open fans only. */
static pl_open_fans finish_fans(maker *state, uint32_t *fan_of_vertex) {
    pl_mesh *mesh = state->mesh;
    PL_ARRAY(pl_seam) open = {0};
    uint32_t *open_number = PL_NEW_NONES(mesh->arena, state->set.fans.count);
    for (size_t vertex = 0; vertex < mesh->vertices.count; vertex++) {
        uint32_t number = fan_of_vertex[vertex];
        if (number == PL_NONE) continue;
        const fan *own = &state->set.fans.items[number];
        mesh->vertices.items[vertex].normal = pl_normal_pack(pl_point_from(own->sum));
        const site *at = own->site == PL_NONE ? NULL : &state->set.sites.items[own->site];
        if (at && at->key && at->balance && open_number[number] == PL_NONE) {
            open_number[number] = (uint32_t)open.count;
            *PL_PUSH(mesh->arena, open) = (pl_seam){.site = at->key,
                                                    .sum = {own->sum[0], own->sum[1], own->sum[2]},
                                                    .in_group = at->smoothing != PL_SMOOTH_BY_ANGLE,
                                                    .counts = true};
        }
        fan_of_vertex[vertex] = open_number[number];
    }
    return (pl_open_fans){open.count ? fan_of_vertex : NULL, open.items};
}

pl_open_fans pl_make_normals(pl_mesh *mesh, const pl_citation *citations) {
    pl_arena scratch = {0};
    size_t source_count = mesh->vertices.count;
    maker state = {.set.arena = &scratch,
                   .mesh = mesh,
                   .citations = citations,
                   .balance_of_source = PL_NEW_ZEROED(&scratch, uint32_t, source_count),
                   .site_of_source = PL_NEW_NONES(&scratch, source_count),
                   .fan_of_corner = PL_NEW_NONES(&scratch, mesh->corner_count)};

    (void)PL_RESERVE(&scratch, state.set.sites, source_count);
    (void)PL_RESERVE(&scratch, state.set.fans, source_count);
    for (size_t i = 0; i < mesh->element_count; i++) {
        pl_style style = mesh->styles[mesh->elements[i].style];
        if (style.primitive == PL_TRIANGLES && style.smoothing == PL_SMOOTH_BY_ANGLE)
            balance_sources(&state, mesh->elements[i]);
    }
    for (size_t i = 0; i < mesh->element_count; i++) {
        pl_element element = mesh->elements[i];
        if (lacks_normals(mesh, element))
            add_face(&state, element, mesh->styles[element.style].smoothing);
    }
    pl_open_fans open = finish_fans(&state, split_vertices(&state));
    pl_arena_release(&scratch);
    return open;
}

pl_mend *pl_join_seams(pl_arena *arena, const pl_seam *seams, size_t count) {
    fan_set set = {.arena = arena};
    pl_mend *mends = PL_NEW(arena, pl_mend, count);
    pl_map_reserve(arena, &set.site_numbers, count / 2);
    for (size_t i = 0; i < count; i++) {
        pl_point sum = pl_point_from(seams[i].sum);
        float normal[3];
        pl_point_store(pl_unit(sum), normal);
        uint32_t at = find_site(&set, seams[i].site,
                                seams[i].in_group ? PL_SMOOTH_GROUPS : PL_SMOOTH_BY_ANGLE);
        /* A repeated fan must still find its own side of a crease, so it keeps a trace of weight.
         */
        float weight = (float)pl_length(sum) * (seams[i].counts ? 1 : 1e-6F);
        mends[i] = (pl_mend){seams[i].vertex, join_fan(&set, at, normal, weight)};
    }
    for (size_t i = 0; i < count; i++)
        mends[i].normal = pl_normal_pack(pl_point_from(set.fans.items[mends[i].normal].sum));
    return mends;
}
