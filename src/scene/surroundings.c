#include "scene/surroundings.h"

/* Of the primitives that are smaller than a cell, one is kept in each. So a dense scan costs no
   more to walk on than a coarse one. */
constexpr double CELL = 0.02;
/* Wide enough to span such cells and a scan's cracks, and narrow enough not to reach a wall. */
constexpr double FOOT_RADIUS = 0.05;
/* The cosine of the steepest slope that can be stood on, 50 degrees. */
constexpr double LEAST_UPNESS = 0.64;

typedef struct {
    pl_search search;
    pl_surroundings *near;
    pl_point last_cell; /* Neighbours come in a row, and this spares most of them the map. */
} gathering;

pl_point pl_surroundings_from_scene(const pl_surroundings *near, pl_point point) {
    pl_point way = pl_scale(pl_sub(point, near->origin), 1 / near->unit);
    return (pl_point){pl_dot(way, near->x), pl_dot(way, near->y), pl_dot(way, near->up)};
}

pl_point pl_surroundings_to_scene(const pl_surroundings *near, pl_point point) {
    pl_point way =
        pl_step(pl_step(pl_scale(near->x, point.x), near->y, point.y), near->up, point.z);
    return pl_step(near->origin, way, near->unit);
}

static bool is_small(const pl_surroundings *near, const pl_point corners[PL_TRIANGLES]) {
    pl_point a = pl_sub(corners[1], corners[0]), b = pl_sub(corners[2], corners[0]);
    return pl_dot(a, a) + pl_dot(b, b) < CELL * CELL * near->unit * near->unit;
}

static void add_obstacle(gathering *state, const pl_point corners[PL_TRIANGLES], bool is_point) {
    pl_surroundings *near = state->near;
    bool small = is_small(near, corners);
    pl_point at = pl_scale(pl_surroundings_from_scene(near, corners[0]), 1 / CELL);
    pl_point cell = {floor(at.x), floor(at.y), floor(at.z)}, last = state->last_cell;
    if (small && cell.x == last.x && cell.y == last.y && cell.z == last.z) return;

    pl_point normal = pl_cross(pl_sub(corners[1], corners[0]), pl_sub(corners[2], corners[0]));
    double upness = is_point ? 1 : pl_dot(pl_unit(normal), near->up);
    if (small) {
        state->last_cell = cell;
        uint64_t key = pl_hash_bytes(&cell, sizeof cell) + (fabs(upness) >= LEAST_UPNESS);
        uint32_t fresh = (uint32_t)near->obstacles.count;
        if (pl_map_intern(&near->arena, &near->cells, key, fresh) != fresh) return;
    }
    pl_obstacle *obstacle = PL_PUSH(&near->arena, near->obstacles);
    *obstacle = (pl_obstacle){.bounds = PL_EMPTY_BOX, .upness = upness};
    for (int k = 0; k < PL_TRIANGLES; k++) {
        obstacle->corners[k] = pl_surroundings_from_scene(near, corners[k]);
        pl_box_include(&obstacle->bounds, obstacle->corners[k]);
    }
}

static void gather(pl_search *search, const pl_find *find) {
    gathering *state = (gathering *)search;
    const pl_point *given = find->corners;
    if (find->primitive == PL_POINTS && !pl_world_lacks(search->world, given[0]))
        add_obstacle(state, (pl_point[]){given[0], given[0], given[0]}, true);
    if (find->primitive != PL_TRIANGLES) return;
    const pl_cuts *cuts = &search->world->cuts;
    if (!cuts->count) {
        add_obstacle(state, given, false);
        return;
    }
    pl_polygon left = {{given[0], given[1], given[2]}, PL_TRIANGLES};
    for (uint32_t i = 0; i < cuts->count; i++) pl_polygon_clip(&left, cuts->planes[i]);
    for (uint32_t k = 2; k < left.count; k++)
        add_obstacle(state, (pl_point[]){left.corners[0], left.corners[k - 1], left.corners[k]},
                     false);
}

void pl_surroundings_clear(pl_surroundings *near) {
    pl_arena_release(&near->arena);
    *near = (pl_surroundings){};
}

void pl_surroundings_gather(pl_surroundings *near, const pl_world *world, pl_point origin,
                            pl_point up, double unit, double reach) {
    pl_surroundings_clear(near);
    pl_point x = pl_across(up);
    *near = (pl_surroundings){
        .origin = origin, .x = x, .y = pl_cross(up, x), .up = up, .unit = unit, .reach = reach};
    pl_box bounds = pl_scene_bounds(world->scene);
    double middle = pl_dot(pl_sub(pl_box_center(bounds), origin), up),
           half = pl_box_reach(bounds, up) + unit, radius = reach * unit;
    gathering state = {{world, gather, .reach = 1}, near, {NAN}};
    pl_search_beam(&state.search, (pl_beam){pl_step(origin, up, middle - half),
                                            pl_scale(up, 2 * half), radius, radius});
}

static double level_distance(pl_point a, pl_point b) {
    return pl_length((pl_point){a.x - b.x, a.y - b.y, 0});
}

static bool is_within(pl_box box, pl_point at, double radius) {
    return at.x >= box.low.x - radius && at.x <= box.high.x + radius &&
           at.y >= box.low.y - radius && at.y <= box.high.y + radius;
}

/* The point of a convex polygon's rim that is nearest to `at`, as seen from above. Sets `covers` if
   the polygon lies over or under `at`. */
static pl_point nearest_on_rim(const pl_point *corners, uint32_t count, pl_point at, bool *covers) {
    pl_point nearest = corners[0];
    uint32_t lefts = 0, rights = 0;
    for (uint32_t k = 0; k < count; k++) {
        pl_point from = corners[k], way = pl_sub(corners[(k + 1) % count], from),
                 to_at = pl_sub(at, from);
        double squared = way.x * way.x + way.y * way.y, side = pl_cross(way, to_at).z;
        double share = squared > 0 ? (way.x * to_at.x + way.y * to_at.y) / squared : 0;
        pl_point point = pl_step(from, way, PL_CLAMP(share, 0, 1));
        if (level_distance(point, at) < level_distance(nearest, at)) nearest = point;
        lefts += side > 1e-12;
        rights += side < -1e-12;
    }
    *covers = !lefts != !rights;
    return nearest;
}

double pl_obstacle_floor(const pl_obstacle *obstacle, pl_point at, bool *squarely) {
    if (fabs(obstacle->upness) < LEAST_UPNESS || !is_within(obstacle->bounds, at, FOOT_RADIUS))
        return NAN;
    const pl_point *corners = obstacle->corners;
    pl_point rim = nearest_on_rim(corners, PL_TRIANGLES, at, squarely);
    if (!*squarely) return level_distance(rim, at) <= FOOT_RADIUS ? rim.z : NAN;
    pl_point normal = pl_cross(pl_sub(corners[1], corners[0]), pl_sub(corners[2], corners[0]));
    return at.z + pl_dot(pl_sub(corners[0], at), normal) / normal.z;
}

double pl_floor_below(const pl_surroundings *near, pl_point at) {
    double highest[2] = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < near->obstacles.count; i++) {
        bool squarely = false;
        double height = pl_obstacle_floor(&near->obstacles.items[i], at, &squarely);
        if (height <= at.z) highest[squarely] = PL_MAX(highest[squarely], height);
    }
    /* On a slope, the foot's edge is a little higher than its middle. */
    return highest[highest[true] >= highest[false] - 1.2 * FOOT_RADIUS];
}

pl_point pl_way_from_wall(const pl_surroundings *near, pl_point at, double top, double radius) {
    pl_point way = {radius, 0, 0};
    for (size_t i = 0; i < near->obstacles.count; i++) {
        const pl_obstacle *obstacle = &near->obstacles.items[i];
        if (obstacle->bounds.high.z < at.z || obstacle->bounds.low.z > top ||
            !is_within(obstacle->bounds, at, radius))
            continue;
        const pl_point *corners = obstacle->corners;
        pl_polygon part = {{corners[0], corners[1], corners[2]}, PL_TRIANGLES};
        pl_polygon_clip(&part, (pl_plane){at, {0, 0, -1}});
        pl_polygon_clip(&part, (pl_plane){{0, 0, top}, {0, 0, 1}});
        if (!part.count) continue;
        bool covers;
        pl_point rim = nearest_on_rim(part.corners, part.count, at, &covers);
        if (covers) return (pl_point){};
        if (level_distance(rim, at) < pl_length(way))
            way = (pl_point){at.x - rim.x, at.y - rim.y, 0};
    }
    return way;
}
