#include "mesh/normals.h"

#include <string.h>

/* All of a source's faces taken as one fan, which on a scan or a sculpt is nearly always right. */
typedef struct {
    pl_direction sum;
    uint32_t balance; /* Like a site's. */
} whole_fan;

typedef struct {
    pl_fan_set set;
    pl_mesh *mesh;
    const pl_citation *citations;
    pl_direction *face_normals;
    float *corner_weights;
    whole_fan *whole_fans;    /* By source. */
    uint32_t *site_of_source; /* The latest, which is nearly always the next too. */
    uint32_t *fan_of_corner;
} maker;

/* Any tag will do that is no linear function of the number, or a grid's edges would cancel. */
PL_INLINE uint32_t tag(uint32_t number) {
    uint32_t mixed = (number + 1) * 0x9E3779B1U;
    return (mixed ^ mixed >> 15) * 0x85EBCA6BU;
}

static bool lacks_normals(const pl_mesh *mesh, pl_element element) {
    if (mesh->styles[element.style].primitive != PL_TRIANGLES) return false;
    for (uint32_t i = 0; i < element.count; i++)
        if (mesh->vertices.items[mesh->corners[element.first + i]].normal == PL_NO_NORMAL)
            return true;
    return false;
}

/* Measures the faces, and settles each vertex that its faces surround and that is on no crease. */
static void settle_plain_vertices(maker *state) {
    pl_mesh *mesh = state->mesh;
    bool *is_special = PL_NEW_ZEROED(state->set.arena, bool, mesh->vertices.count);
    for (size_t i = 0; i < mesh->element_count; i++) {
        pl_element face = mesh->elements[i];
        if (mesh->styles[face.style].primitive != PL_TRIANGLES) continue;
        const uint32_t *corners = mesh->corners + face.first;
        float *weights = state->corner_weights + face.first;
        pl_direction normal = state->face_normals[i] = pl_face_angles(mesh, face, weights);
        for (uint32_t k = 0, from = corners[face.count - 1]; k < face.count; from = corners[k++]) {
            pl_direction_add(&state->whole_fans[corners[k]].sum, normal, weights[k]);
            state->whole_fans[corners[k]].balance -= tag(from);
            state->whole_fans[from].balance += tag(corners[k]);
        }
    }
    for (size_t i = 0; i < mesh->element_count; i++) {
        pl_element face = mesh->elements[i];
        const pl_style *style = &mesh->styles[face.style];
        for (uint32_t k = 0; style->primitive == PL_TRIANGLES && k < face.count; k++) {
            uint32_t source = mesh->corners[face.first + k];
            bool is_near = pl_direction_is_near(state->whole_fans[source].sum,
                                                state->face_normals[i], PL_HALF_CREASE_COSINE);
            if (!is_near || style->smoothing != PL_SMOOTH_BY_ANGLE) is_special[source] = true;
        }
    }
    for (size_t source = 0; source < mesh->vertices.count; source++) {
        whole_fan fan = state->whole_fans[source];
        pl_vertex *vertex = &mesh->vertices.items[source];
        /* Two sides of a sheet cancel out, and are near any direction. */
        if (!is_special[source] && !fan.balance && vertex->normal == PL_NO_NORMAL &&
            pl_direction_dot(fan.sum, fan.sum) > 1e-6F)
            vertex->normal = pl_normal_pack(pl_point_from(fan.sum.xyz));
    }
}

/* By angle, all vertices at one place are a site: exporters repeat them along UV seams, or for
   every face. A smoothing group joins only those that the file shares. */
static uint64_t site_key(const maker *state, uint32_t source, uint32_t smoothing) {
    if (smoothing != PL_SMOOTH_BY_ANGLE)
        return pl_hash(0, pl_pair(smoothing, state->citations[source].position));
    if (!state->whole_fans[source].balance) return 0;
    pl_point place = pl_add(state->mesh->positions[source], (pl_point){}); /* -0 becomes 0. */
    uint64_t words[3];
    memcpy(words, &place, sizeof words);
    return pl_hash(pl_hash(pl_hash(1, words[0]), words[1]), words[2]);
}

static uint32_t site_of(maker *state, uint32_t corner, uint32_t smoothing) {
    uint32_t source = state->mesh->corners[corner], *latest = &state->site_of_source[source];
    if (*latest == PL_NONE || state->set.sites.items[*latest].smoothing != smoothing)
        *latest = pl_find_site(&state->set, site_key(state, source, smoothing), smoothing);
    return *latest;
}

static void add_face(maker *state, pl_element face, pl_direction normal) {
    uint32_t smoothing = state->mesh->styles[face.style].smoothing, end = face.first + face.count;
    if (smoothing == PL_SMOOTH_NEVER) {
        uint32_t fan = pl_join_fan(&state->set, PL_NONE, normal, 1);
        for (uint32_t corner = face.first; corner < end; corner++)
            state->fan_of_corner[corner] = fan;
        return;
    }
    for (uint32_t corner = face.first, before = site_of(state, end - 1, smoothing); corner < end;
         corner++) {
        uint32_t here = site_of(state, corner, smoothing);
        state->set.sites.items[before].balance += tag(here);
        state->set.sites.items[here].balance -= tag(before);
        state->fan_of_corner[corner] =
            pl_join_fan(&state->set, here, normal, state->corner_weights[corner]);
        before = here;
    }
}

/* Leaves each vertex in one fan at most, and gives that fan. */
static uint32_t *split_vertices(maker *state) {
    pl_mesh *mesh = state->mesh;
    size_t source_count = mesh->vertices.count;
    PL_ARRAY(uint32_t) fans = {PL_NEW_NONES(mesh->arena, source_count), source_count, source_count};
    pl_map copies = {};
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
    PL_ARRAY(pl_seam) open = {};
    uint32_t *open_number = PL_NEW_NONES(mesh->arena, state->set.fans.count);
    for (size_t vertex = 0; vertex < mesh->vertices.count; vertex++) {
        uint32_t number = fan_of_vertex[vertex];
        if (number == PL_NONE) continue;
        const pl_fan *own = &state->set.fans.items[number];
        mesh->vertices.items[vertex].normal = pl_normal_pack(pl_point_from(own->sum.xyz));
        const pl_site *at = own->site == PL_NONE ? nullptr : &state->set.sites.items[own->site];
        if (at && at->key && at->balance && open_number[number] == PL_NONE) {
            open_number[number] = (uint32_t)open.count;
            *PL_PUSH(mesh->arena, open) = (pl_seam){.site = at->key,
                                                    .sum = own->sum,
                                                    .in_group = at->smoothing != PL_SMOOTH_BY_ANGLE,
                                                    .counts = true};
        }
        fan_of_vertex[vertex] = open_number[number];
    }
    return (pl_open_fans){open.count ? fan_of_vertex : nullptr, open.items};
}

pl_open_fans pl_make_normals(pl_mesh *mesh, const pl_citation *citations) {
    pl_arena scratch = {};
    maker state = {.set.arena = &scratch,
                   .mesh = mesh,
                   .citations = citations,
                   .face_normals = PL_NEW(&scratch, pl_direction, mesh->element_count),
                   .corner_weights = PL_NEW(&scratch, float, mesh->corner_count),
                   .whole_fans = PL_NEW_ZEROED(&scratch, whole_fan, mesh->vertices.count),
                   .site_of_source = PL_NEW_NONES(&scratch, mesh->vertices.count),
                   .fan_of_corner = PL_NEW_NONES(&scratch, mesh->corner_count)};
    (void)PL_RESERVE(&scratch, state.set.sites, mesh->vertices.count / 8);
    (void)PL_RESERVE(&scratch, state.set.fans, mesh->vertices.count / 8);
    settle_plain_vertices(&state);
    for (size_t i = 0; i < mesh->element_count; i++)
        if (lacks_normals(mesh, mesh->elements[i]))
            add_face(&state, mesh->elements[i], state.face_normals[i]);
    pl_open_fans open = finish_fans(&state, split_vertices(&state));
    pl_arena_release(&scratch);
    return open;
}
