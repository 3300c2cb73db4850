#include "scene/profile.h"

#include "core/map.h"
#include "core/sort.h"

/* The widest crack that a loop may have, as a share of the outline's size. */
constexpr double CRACK = 1e-4;
/* How many primitives may be read to check loops. The shorter ones that are left count as solid. */
constexpr double MOST_EFFORT = 3e6;
enum { CHUNKS_PER_STEP = 8 };

typedef struct {
    pl_search search;
    pl_profile *profile;
} tracing;

typedef struct {
    pl_search search;
    pl_beam beam;
} probing;

static uint64_t hash_scene(const pl_scene *scene) {
    uint64_t hash = 0;
    for (size_t slot = 0; slot < scene->objects.count; slot++) {
        const pl_object *object = &scene->objects.items[slot];
        if (!object->visible) continue;
        const pl_transform *transform = &object->transform;
        hash = pl_hash(pl_hash(hash, slot), pl_hash_bytes(transform->linear, sizeof(mat3)));
        hash = pl_hash(hash, pl_hash_bytes(&transform->position, sizeof(pl_point)));
        for (size_t i = 0; i < object->pieces.count; i++) {
            const pl_piece *piece = &object->pieces.items[i];
            if (piece->level != PL_NONE) continue;
            hash = pl_hash(hash, pl_hash_bytes(&piece->header, sizeof piece->header));
            hash = pl_hash(hash, piece->arrangement.hidden_hash);
        }
    }
    return hash;
}

void pl_profile_clear(pl_profile *profile) {
    pl_arena_release(&profile->arena);
    *profile = (pl_profile){};
}

void pl_profile_aim(pl_profile *profile, const pl_scene *scene, pl_plane plane, bool filled) {
    uint64_t source = pl_hash(hash_scene(scene) + filled, pl_hash_bytes(&plane, sizeof plane));
    if (source == profile->source) return;
    pl_profile_clear(profile);
    pl_box bounds = pl_scene_bounds(scene);
    if (pl_box_is_empty(bounds)) return;
    pl_point center = pl_box_center(bounds), x = pl_across(plane.normal);
    *profile =
        (pl_profile){.plane = plane,
                     .origin = pl_step(center, plane.normal, -pl_plane_height(plane, center)),
                     .x = x,
                     .y = pl_cross(plane.normal, x),
                     .bounds = PL_EMPTY_BOX,
                     .filled = filled,
                     .source = source,
                     .stage = PL_PROFILE_TRACING};
}

bool pl_profile_fits(const pl_profile *profile, pl_plane plane) {
    return profile->stage == PL_PROFILE_DONE &&
           pl_length(pl_sub(profile->plane.point, plane.point)) == 0 &&
           pl_length(pl_sub(profile->plane.normal, plane.normal)) == 0;
}

pl_point pl_profile_point(const pl_profile *profile, pl_point within) {
    return pl_add(profile->origin, pl_step(pl_scale(profile->x, within.x), profile->y, within.y));
}

static pl_point within_plane(const pl_profile *profile, pl_point point) {
    pl_point way = pl_sub(point, profile->origin);
    return (pl_point){pl_dot(way, profile->x), pl_dot(way, profile->y), 0};
}

/* An edge is always cut from its kept end, so that both of its triangles get the same point. */
static void trace(pl_search *search, const pl_find *find) {
    pl_profile *profile = ((tracing *)search)->profile;
    if (find->primitive != PL_TRIANGLES) return;
    pl_segment segment = {.object = find->object, .part = find->part};
    for (int k = 0; k < PL_TRIANGLES; k++) {
        pl_point ends[] = {find->corners[k], find->corners[(k + 1) % PL_TRIANGLES]};
        bool starts_away = pl_plane_height(profile->plane, ends[0]) > 0;
        if (starts_away == (pl_plane_height(profile->plane, ends[1]) > 0)) continue;
        *(starts_away ? &segment.to : &segment.from) = within_plane(
            profile, pl_plane_crossing(profile->plane, ends[starts_away], ends[!starts_away]));
    }
    if (segment.from.x == segment.to.x && segment.from.y == segment.to.y) return;
    pl_box_include(&profile->bounds, segment.from);
    pl_box_include(&profile->bounds, segment.to);
    *PL_PUSH(&profile->arena, profile->outline) = segment;
}

static void trace_some(pl_profile *profile, const pl_world *world) {
    tracing state = {{world, trace, .skipped = profile->next, .most = CHUNKS_PER_STEP}, profile};
    profile->next = pl_search_plane(&state.search, profile->plane);
    if (profile->outline.count > PL_MOST_PROFILE_SEGMENTS)
        profile->stage = PL_PROFILE_DONE;
    else if (!profile->next)
        profile->stage = profile->filled ? PL_PROFILE_JOINING : PL_PROFILE_DONE;
}

static void join(pl_profile *profile) {
    profile->solid = pl_find_loops(&profile->arena, profile->outline.items, profile->outline.count,
                                   CRACK * pl_box_diagonal(profile->bounds));
    size_t count = profile->solid.loops.count;
    uint32_t *keys = PL_NEW(&profile->arena, uint32_t, count);
    for (size_t i = 0; i < count; i++)
        keys[i] = pl_sort_key((float)-profile->solid.loops.items[i].length);
    profile->longest_first = pl_sort_order(&profile->arena, keys, count);
    profile->stage = count ? PL_PROFILE_CHECKING : PL_PROFILE_DONE;
}

static void stop_at_face(pl_search *search, const pl_find *find) {
    if (search->reach >= 0 && find->primitive == PL_TRIANGLES &&
        pl_beam_meets(search->world, ((probing *)search)->beam, find) <= 1)
        search->reach = -1;
}

/* Whether there is a face on each side of the plane, straight out from the point. */
static bool is_enclosed(pl_profile *profile, const pl_world *world, pl_point within) {
    double size = pl_box_diagonal(pl_scene_bounds(world->scene));
    for (int side = -1; side <= 1; side += 2) {
        pl_point way = pl_scale(profile->plane.normal, side * size);
        /* From just across the plane, for a face that lies in it. */
        pl_point start = pl_step(pl_profile_point(profile, within), way, -1e-9);
        probing state = {{world, stop_at_face, .reach = 1}, {start, way}};
        pl_search_beam(&state.search, state.beam);
        profile->effort += state.search.effort;
        if (state.search.reach >= 0) return false;
    }
    return true;
}

/* A pipe without ends, or a hill of a terrain, also meets a plane in a closed loop. */
static bool borders_solid(pl_profile *profile, const pl_world *world, pl_loop loop) {
    pl_point from = {}, way = {};
    for (uint32_t i = loop.first; i < loop.first + loop.count; i++) {
        const pl_segment *edge = &profile->solid.edges.items[i];
        if (pl_length(pl_sub(edge->to, edge->from)) <= pl_length(way)) continue;
        from = edge->from;
        way = pl_sub(edge->to, from);
    }
    pl_point on_edge = pl_step(from, way, 0.382), left = {-way.y, way.x, 0};
    return is_enclosed(profile, world, pl_step(on_edge, left, 1e-5)) ||
           is_enclosed(profile, world, pl_step(on_edge, left, -1e-5));
}

static void check_next_loop(pl_profile *profile, const pl_world *world) {
    pl_loop *loop = &profile->solid.loops.items[profile->longest_first[profile->next++]];
    if (!borders_solid(profile, world, *loop)) loop->count = 0;
    if (profile->next == profile->solid.loops.count || profile->effort > MOST_EFFORT)
        profile->stage = PL_PROFILE_DONE;
}

bool pl_profile_advance(pl_profile *profile, const pl_world *world) {
    if (profile->stage == PL_PROFILE_TRACING)
        trace_some(profile, world);
    else if (profile->stage == PL_PROFILE_JOINING)
        join(profile);
    else if (profile->stage == PL_PROFILE_CHECKING)
        check_next_loop(profile, world);
    return profile->stage != PL_PROFILE_NONE && profile->stage != PL_PROFILE_DONE;
}

/* The nearest edge if the point is solid, and else null. */
static const pl_segment *edge_round(const pl_loops *solid, pl_point point) {
    const pl_segment *nearest = nullptr;
    double least = INFINITY;
    int winding = 0;
    for (size_t i = 0; i < solid->loops.count; i++) {
        const pl_segment *edges = solid->edges.items + solid->loops.items[i].first;
        for (const pl_segment *edge = edges; edge < edges + solid->loops.items[i].count; edge++) {
            pl_point from = pl_sub(edge->from, point), to = pl_sub(edge->to, point);
            if ((from.y > 0) == (to.y > 0)) continue;
            double x = from.x + (to.x - from.x) * from.y / (from.y - to.y);
            if (x > 0) winding += to.y > 0 ? 1 : -1;
            /* Of two solids that touch, the edge that has the point on its left. */
            double distance = fabs(x) * ((x > 0) == (to.y > 0) ? 1 : 1.001);
            if (distance >= least) continue;
            least = distance;
            nearest = edge;
        }
    }
    return winding ? nearest : nullptr;
}

double pl_beam_meets_caps(const pl_world *world, pl_beam beam, pl_find *cap) {
    double first = INFINITY;
    for (uint32_t i = 0; i < world->cuts.count; i++) {
        const pl_profile *profile = &world->profiles[i];
        pl_plane plane = world->cuts.planes[i];
        double t = -pl_plane_height(plane, beam.start) / pl_dot(beam.way, plane.normal);
        if (!pl_profile_fits(profile, plane) || !(t >= 0 && t <= 1 && t < first)) continue;
        pl_point point = pl_step(beam.start, beam.way, t);
        if (pl_world_lacks(world, point)) continue;
        const pl_segment *edge = edge_round(&profile->solid, within_plane(profile, point));
        if (!edge) continue;
        first = t;
        *cap = (pl_find){.corners = {{0}, profile->x, profile->y},
                         .object = edge->object,
                         .part = edge->part,
                         .opacity = 1,
                         .primitive = PL_TRIANGLES};
    }
    return first;
}
