#include "scene/walker.h"

/* In eye heights and seconds. For a person: a body 0.5 m wide, steps of 0.41 m, a jump of 0.5 m. */
constexpr double RADIUS = 0.15;
constexpr double STEP = 0.25;
constexpr double HEAD = 1.06;
constexpr double GRAVITY = 6.0;
constexpr double JUMP_SPEED = 1.9;
constexpr double FASTEST_FALL = 24.0;
constexpr double LAG_SECONDS = 0.08;
/* A fall this far onto nothing is taken back. */
constexpr double LONGEST_DROP = 2.0;

/* In a tick, no fall may pass a whole step, and no stride the body's radius. */
constexpr double TICK = 1.0 / 120;
constexpr double LONGEST_TICK_STRIDE = RADIUS / 2;
constexpr double LONGEST_STRIDE = 30.0;

/* How far round the surroundings are gathered: to go some way, or just to stand. */
constexpr double WALKING_REACH = 0.6;
constexpr double STANDING_REACH = RADIUS;

constexpr double EYE_METRES = 1.65;
enum { PLACES_TO_TRY = 24 };
enum { FACES_UP = 1, FACES_DOWN = 2 };

/* Places to start at, from the worst to the best. */
typedef enum { NO_ROOM, IN_SOLID, ON_ROOF, ON_GROUND } room;

typedef struct {
    pl_walker *walker;
    const pl_world *world;
    pl_box bounds;
    pl_point up;
    double unit;
} walk;

double pl_usual_eye_height(pl_box scene, pl_point up) {
    pl_point x = pl_across(up);
    double tall = 2 * pl_box_reach(scene, up),
           wide = 2 * PL_MAX(pl_box_reach(scene, x), pl_box_reach(scene, pl_cross(up, x)));
    if (PL_MAX(wide, tall) < 2.5) return pl_box_diagonal(scene) > 0 ? PL_MAX(wide, tall) / 12 : 1;
    /* A mountain in metres is as large as a house in millimetres, but far from the origin. */
    bool surveyed = pl_length(pl_box_center(scene)) > 10 * wide;
    return tall >= 2000 && !surveyed ? 1000 * EYE_METRES : EYE_METRES;
}

void pl_walker_clear(pl_walker *walker) {
    pl_surroundings_clear(&walker->near);
    *walker = (pl_walker){};
}

static walk walk_of(pl_walker *walker, const pl_camera *camera, const pl_stride *stride) {
    walk way = {walker, stride->world, pl_scene_bounds(stride->world->scene), pl_unit(camera->up),
                stride->eye_height};
    if (walker->near.unit != way.unit || pl_length(pl_sub(walker->near.up, way.up)) > 0)
        pl_surroundings_clear(&walker->near);
    return way;
}

/* Makes sure of the surroundings of `point`, and gives it in their coordinates. */
static pl_point approach(const walk *way, pl_point point, double reach) {
    pl_surroundings *near = &way->walker->near;
    if (near->unit > 0) {
        pl_point at = pl_surroundings_from_scene(near, point);
        if (hypot(at.x, at.y) < near->reach - 2 * RADIUS) return at;
    }
    pl_surroundings_gather(near, way->world, point, way->up, way->unit, reach);
    return (pl_point){};
}

static pl_point raised(pl_point at, double by) {
    return (pl_point){at.x, at.y, at.z + by};
}

/* In the coordinates of the surroundings. */
static double bottom_of(const walk *way) {
    return pl_surroundings_from_scene(&way->walker->near, pl_box_center(way->bounds)).z -
           pl_box_reach(way->bounds, way->up) / way->unit;
}

/* Pushes `feet` out of walls, and gives how deep in one the body still is. */
static double slide_clear(const pl_surroundings *near, pl_point *feet) {
    for (int push = 0;; push++) {
        pl_point way = pl_way_from_wall(near, raised(*feet, STEP), feet->z + HEAD, RADIUS);
        double depth = RADIUS - pl_length(way);
        if (depth < 1e-6 || depth >= RADIUS || push == 4) return depth;
        *feet = pl_step(*feet, pl_unit(way), PL_MIN(depth, LONGEST_TICK_STRIDE));
    }
}

static double depth_in_walls(const pl_surroundings *near, pl_point feet) {
    return RADIUS - pl_length(pl_way_from_wall(near, raised(feet, STEP), feet.z + HEAD, RADIUS));
}

/* Exact for any length of time, so that the frame rate makes no difference. */
static double fall(pl_walker *walker, double seconds) {
    double before = walker->rising;
    walker->rising = PL_MAX(before - GRAVITY * seconds, -FASTEST_FALL);
    return (before + walker->rising) / 2 * seconds;
}

static void tick(const walk *way, pl_point stride, double seconds) {
    pl_walker *walker = way->walker;
    const pl_surroundings *near = &walker->near;
    pl_point from = approach(way, walker->feet, WALKING_REACH);
    pl_point to = pl_surroundings_from_scene(near, pl_add(walker->feet, stride));
    to.z = from.z + (walker->standing ? 0 : fall(walker, seconds));
    double depth = slide_clear(near, &to);
    /* In too narrow a gap, or under too low a ceiling. A body that was put there may leave. */
    if (depth > 0.1 * RADIUS && depth > depth_in_walls(near, from)) {
        bool was_falling = to.z < from.z;
        pl_point straight = {from.x, from.y, to.z};
        to = depth_in_walls(near, straight) > 0.1 * RADIUS ? from : straight;
        if (to.z == from.z) walker->rising = 0;
        if (to.z == from.z && was_falling) {
            walker->standing = true;
            return;
        }
    }
    double floor = pl_floor_below(near, raised(to, STEP)), bottom = bottom_of(way);
    double ground = PL_MAX(floor, bottom);
    walker->standing =
        walker->standing ? ground >= to.z - STEP : walker->rising <= 0 && ground >= to.z;
    if (walker->standing) {
        if (walker->rising == 0 || ground > from.z) walker->lag += from.z - ground;
        walker->rising = 0;
        to.z = ground;
    }
    walker->feet = pl_surroundings_to_scene(near, to);

    if (walker->standing && floor > -INFINITY) {
        walker->firm = walker->feet;
        walker->has_firm = true;
    } else if (walker->has_firm && floor == -INFINITY &&
               pl_surroundings_from_scene(near, walker->firm).z > to.z + LONGEST_DROP) {
        walker->feet = walker->firm;
        walker->rising = 0;
        walker->standing = true;
    }
}

/* Which ways the surfaces at `feet` face. The ground under a solid faces both. */
static unsigned facings_at(const pl_surroundings *near, pl_point feet) {
    unsigned facings = 0;
    for (size_t i = 0; i < near->obstacles.count; i++) {
        const pl_obstacle *obstacle = &near->obstacles.items[i];
        bool squarely;
        if (fabs(pl_obstacle_floor(obstacle, feet, &squarely) - feet.z) < 1e-3)
            facings |= obstacle->upness > 0 ? FACES_UP : FACES_DOWN;
    }
    return facings;
}

/* Moves `*place` straight up or down to the best floor with room to stand on. */
static room find_room(const walk *way, pl_point *place) {
    const pl_surroundings *near = &way->walker->near;
    pl_point at = approach(way, *place, STANDING_REACH);
    room best = NO_ROOM;
    /* Floors within a step of each other are one. */
    for (at.z = pl_floor_below(near, (pl_point){at.x, at.y, 1e12}); at.z > -INFINITY;
         at.z = pl_floor_below(near, raised(at, -STEP))) {
        unsigned facings = facings_at(near, at);
        if (facings & FACES_UP) best = PL_MIN(best, ON_ROOF);
        room here = depth_in_walls(near, at) > 1e-6 ? NO_ROOM
                    : facings == FACES_UP           ? ON_GROUND
                                                    : IN_SOLID;
        if (here < best) continue;
        best = here;
        *place = pl_surroundings_to_scene(near, at);
    }
    return best;
}

/* Halfway from the middle to the camera's side, or further along a spiral that spreads its tries
   evenly. Failing that, in front of the scene. */
static pl_point find_start(const walk *way, pl_point back) {
    pl_point middle = pl_box_center(way->bounds), side = pl_cross(way->up, back);
    double deep = pl_box_reach(way->bounds, back), wide = pl_box_reach(way->bounds, side);
    pl_point start = pl_step(pl_step(middle, back, deep + 2 * way->unit), way->up,
                             -pl_box_reach(way->bounds, way->up));
    room best = NO_ROOM;
    for (int i = 0; i < PLACES_TO_TRY && best != ON_GROUND; i++) {
        int ring = (i + PLACES_TO_TRY / 3) % PLACES_TO_TRY;
        double out = 0.9 * sqrt((double)ring / PLACES_TO_TRY), turn = 2.4 * i;
        pl_point place =
            pl_step(pl_step(middle, back, deep * out * cos(turn)), side, wide * out * sin(turn));
        room found = find_room(way, &place);
        if (found <= best) continue;
        best = found;
        start = place;
    }
    return start;
}

static void put_camera(const walk *way, pl_camera *camera, pl_point view) {
    pl_walker *walker = way->walker;
    camera->eye = walker->eye = pl_step(walker->feet, way->up, (1 + walker->lag) * way->unit);
    camera->target = pl_step(camera->eye, view, 2 * way->unit);
}

static pl_point level_back(const pl_camera *camera) {
    return pl_cross(pl_camera_basis(camera).right, pl_unit(camera->up));
}

static void start_at(pl_walker *walker, pl_point feet, bool standing) {
    *walker = (pl_walker){.near = walker->near, .feet = feet, .standing = standing};
}

static void start_anew(const walk *way, pl_camera *camera) {
    pl_point back = level_back(camera);
    start_at(way->walker, find_start(way, back), true);
    pl_point inwards = pl_sub(pl_box_center(way->bounds), way->walker->feet);
    inwards = pl_step(inwards, way->up, -pl_dot(inwards, way->up));
    put_camera(way, camera, pl_unit(pl_step(inwards, back, -1e-3 * way->unit)));
}

/* After a script, a key or a load has moved the camera. */
static void follow_camera(const walk *way, pl_camera *camera) {
    const pl_surroundings *near = &way->walker->near;
    pl_point eye = approach(way, camera->eye, STANDING_REACH);
    double floor = pl_floor_below(near, eye), bottom = bottom_of(way);
    if (floor == -INFINITY && (eye.z < bottom || eye.z > bottom + 1 + LONGEST_DROP)) {
        start_anew(way, camera);
        return;
    }
    double ground = PL_MAX(floor, bottom);
    eye.z = PL_MAX(eye.z - 1, ground);
    start_at(way->walker, pl_surroundings_to_scene(near, eye), eye.z - ground < 1e-6);
    put_camera(way, camera, pl_unit(pl_sub(camera->target, camera->eye)));
}

void pl_walker_enter(pl_walker *walker, pl_camera *camera, const pl_stride *stride, bool placed) {
    walk way = walk_of(walker, camera, stride);
    pl_point eye = approach(&way, camera->eye, STANDING_REACH);
    pl_point below = {eye.x, eye.y, pl_floor_below(&walker->near, eye)};
    if (below.z == -INFINITY && !placed) {
        start_anew(&way, camera);
    } else if (below.z == -INFINITY || eye.z - below.z < 1 + LONGEST_DROP) {
        follow_camera(&way, camera);
    } else {
        start_at(walker, pl_surroundings_to_scene(&walker->near, below), true);
        put_camera(&way, camera, pl_scale(level_back(camera), -1));
    }
}

bool pl_walker_advance(pl_walker *walker, pl_camera *camera, const pl_stride *stride) {
    walk way = walk_of(walker, camera, stride);
    if (pl_length(pl_sub(camera->eye, walker->eye)) > 0) follow_camera(&way, camera);
    if (stride->jumps && walker->standing) {
        walker->standing = false;
        walker->rising = JUMP_SPEED;
    }
    pl_basis basis = pl_camera_basis(camera);
    pl_point whole =
        pl_step(pl_scale(basis.right, stride->right), level_back(camera), -stride->ahead);
    double length = PL_MIN(pl_length(whole), LONGEST_STRIDE);
    int ticks = (int)ceil(PL_MAX(PL_MAX(stride->seconds / TICK, length / LONGEST_TICK_STRIDE), 1));
    pl_point each = pl_scale(pl_unit(whole), length * way.unit / ticks), before = walker->feet;
    double lag = walker->lag;
    for (int i = 0; i < ticks; i++) {
        tick(&way, each, stride->seconds / ticks);
        walker->lag *= exp(-stride->seconds / ticks / LAG_SECONDS);
    }
    if (fabs(walker->lag) < 1e-4) walker->lag = 0;

    /* Rounding alone must not move the camera, or it would never come to rest. */
    double moved = pl_length(pl_sub(walker->feet, before)) + fabs(walker->lag - lag) * way.unit;
    double height = pl_length(pl_sub(camera->eye, before)) / way.unit - lag;
    if (moved > 1e-6 * way.unit || fabs(height - 1) > 1e-6)
        put_camera(&way, camera, pl_scale(basis.back, -1));
    else
        walker->feet = before;
    return walker->standing && walker->lag == 0;
}
