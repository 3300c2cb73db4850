/* Ear clipping, kept from quadratic time in two ways: a clip changes only its two neighbours, so
   only they are tested again; and the corners that can block an ear are kept in a tree of boxes. */
#include "mesh/ear_clipping.h"

#include "core/sort.h"

#include <math.h>

enum { LEAF_SIZE = 8 };

typedef struct {
    pl_flat_point low, high;
    uint32_t blockers; /* Still at large below this node. */
} node;

typedef struct {
    uint32_t before, after;
    uint32_t leaf; /* Its node while it is reflex or straight, and so may block an ear; else 0. */
    bool queued, clipped;
} corner;

typedef struct {
    const pl_flat_point *points;
    corner *corners;
    uint32_t left;
    uint32_t *triangles;

    node *nodes; /* From 1; the children of n are 2n and 2n + 1. */
    uint32_t *blockers, blocker_count;
    int64_t steps_left;

    uint32_t *queue, queue_size, queue_start, queued;
} clipper;

/* Positive if c is to the left of the way from a to b. */
static double turn(pl_flat_point a, pl_flat_point b, pl_flat_point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool same(pl_flat_point a, pl_flat_point b) {
    return a.x == b.x && a.y == b.y;
}

static double turn_at(const clipper *clip, uint32_t at) {
    return turn(clip->points[clip->corners[at].before], clip->points[at],
                clip->points[clip->corners[at].after]);
}

/* The tree */

static node bounds_of(const clipper *clip, const uint32_t *corners, uint32_t count) {
    node box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}, count};
    for (uint32_t i = 0; i < count; i++) {
        pl_flat_point point = clip->points[corners[i]];
        box.low = (pl_flat_point){PL_MIN(box.low.x, point.x), PL_MIN(box.low.y, point.y)};
        box.high = (pl_flat_point){PL_MAX(box.high.x, point.x), PL_MAX(box.high.y, point.y)};
    }
    return box;
}

/* Along a Z curve, so that halving the list halves the region, all the way down. */
static void sort_blockers(pl_arena *scratch, clipper *clip) {
    node box = bounds_of(clip, clip->blockers, clip->blocker_count);
    double scale = 65535 / (PL_MAX(box.high.x - box.low.x, box.high.y - box.low.y) + 1e-100);
    uint32_t *keys = PL_NEW_ZEROED(scratch, uint32_t, clip->blocker_count);
    for (uint32_t i = 0; i < clip->blocker_count; i++) {
        pl_flat_point point = clip->points[clip->blockers[i]];
        uint32_t x = (uint32_t)((point.x - box.low.x) * scale),
                 y = (uint32_t)((point.y - box.low.y) * scale);
        for (unsigned bit = 0; bit < 16; bit++)
            keys[i] |= ((x >> bit & 1) | (y >> bit & 1) << 1) << 2 * bit;
    }
    uint32_t *order = pl_sort_order(scratch, keys, clip->blocker_count);
    for (uint32_t i = 0; i < clip->blocker_count; i++) order[i] = clip->blockers[order[i]];
    clip->blockers = order;
}

static void build_node(clipper *clip, uint32_t number, uint32_t first, uint32_t count) {
    clip->nodes[number] = bounds_of(clip, clip->blockers + first, count);
    if (count <= LEAF_SIZE) {
        for (uint32_t i = first; i < first + count; i++)
            clip->corners[clip->blockers[i]].leaf = number;
        return;
    }
    build_node(clip, 2 * number, first, count / 2);
    build_node(clip, 2 * number + 1, first + count / 2, count - count / 2);
}

static void build_tree(pl_arena *scratch, clipper *clip, uint32_t count) {
    clip->blockers = PL_NEW(scratch, uint32_t, clip->left);
    for (uint32_t i = 0; i < count; i++)
        if (!clip->corners[i].clipped && turn_at(clip, i) <= 0)
            clip->blockers[clip->blocker_count++] = i;
    if (clip->blocker_count > 8 * LEAF_SIZE) sort_blockers(scratch, clip);
    clip->nodes = PL_NEW(scratch, node, 4 + 4 * (size_t)clip->blocker_count / LEAF_SIZE);
    build_node(clip, 1, 0, clip->blocker_count);
}

static void stop_blocking(clipper *clip, uint32_t at) {
    if (!clip->nodes) return; /* Needless corners are cut before there is a tree. */
    for (uint32_t number = clip->corners[at].leaf; number; number /= 2)
        clip->nodes[number].blockers--;
    clip->corners[at].leaf = 0;
}

typedef struct {
    pl_flat_point points[4]; /* The first again, last. */
    node box;
} ear;

static bool misses(const ear *shape, const node *box) {
    if (box->low.x > shape->box.high.x || box->high.x < shape->box.low.x ||
        box->low.y > shape->box.high.y || box->high.y < shape->box.low.y)
        return true;
    for (int i = 0; i < 3; i++) {
        pl_flat_point from = shape->points[i], to = shape->points[i + 1];
        pl_flat_point leftmost = {to.y > from.y ? box->low.x : box->high.x,
                                  to.x > from.x ? box->high.y : box->low.y};
        if (turn(from, to, leftmost) < 0) return true;
    }
    return false;
}

/* The ear's own corners do not count, nor their twins on the other side of a bridge. */
static bool covers(const ear *shape, pl_flat_point point) {
    for (int i = 0; i < 3; i++)
        if (same(point, shape->points[i]) ||
            turn(shape->points[i], shape->points[i + 1], point) < 0)
            return false;
    return true;
}

static bool is_blocked(clipper *clip, const ear *shape, uint32_t number, uint32_t first,
                       uint32_t count) {
    clip->steps_left--;
    if (!clip->nodes[number].blockers || misses(shape, &clip->nodes[number])) return false;
    if (count > LEAF_SIZE)
        return is_blocked(clip, shape, 2 * number, first, count / 2) ||
               is_blocked(clip, shape, 2 * number + 1, first + count / 2, count - count / 2);
    for (uint32_t i = first; i < first + count; i++)
        if (clip->corners[clip->blockers[i]].leaf && covers(shape, clip->points[clip->blockers[i]]))
            return true;
    return false;
}

/* Clipping */

/* A repeated corner, or the tip of a spike of no width, such as a bridge with nothing left on it.
 */
static bool is_needless(const clipper *clip, uint32_t at) {
    pl_flat_point a = clip->points[clip->corners[at].before], b = clip->points[at],
                  c = clip->points[clip->corners[at].after];
    return turn(a, b, c) == 0 && (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) <= 0;
}

static bool is_ear(clipper *clip, uint32_t at) {
    if (turn_at(clip, at) <= 0) return false;
    uint32_t own[4] = {clip->corners[at].before, at, clip->corners[at].after,
                       clip->corners[at].before};
    ear shape = {.box = bounds_of(clip, own, 3)};
    for (int i = 0; i < 4; i++) shape.points[i] = clip->points[own[i]];
    return !is_blocked(clip, &shape, 1, 0, clip->blocker_count);
}

static void enqueue(clipper *clip, uint32_t at) {
    if (clip->corners[at].queued) return;
    clip->corners[at].queued = true;
    clip->queue[(clip->queue_start + clip->queued++) % clip->queue_size] = at;
}

static void cut(clipper *clip, uint32_t at) {
    uint32_t before = clip->corners[at].before, after = clip->corners[at].after;
    *clip->triangles++ = before;
    *clip->triangles++ = at;
    *clip->triangles++ = after;
    clip->corners[before].after = after;
    clip->corners[after].before = before;
    clip->corners[at].clipped = true;
    clip->left--;
}

/* Needless corners go at once, since they would mislead the test for ears. Gives a corner left. */
static uint32_t cut_needless(clipper *clip, uint32_t at, uint32_t corners_to_check) {
    while (corners_to_check && clip->left > 2) {
        if (is_needless(clip, at)) {
            stop_blocking(clip, at);
            cut(clip, at);
            at = clip->corners[at].before;
            corners_to_check = PL_MAX(corners_to_check, 2);
            continue;
        }
        if (turn_at(clip, at) > 0) stop_blocking(clip, at);
        enqueue(clip, at);
        at = clip->corners[at].after;
        corners_to_check--;
    }
    return at;
}

/* Every other ear, so that triangles stay plump and their searches short, as a fan's would not. */
static uint32_t cut_ears(clipper *clip, uint32_t survivor) {
    for (uint32_t spared = PL_NONE; clip->queued && clip->left > 2 && clip->steps_left > 0;) {
        uint32_t at = clip->queue[clip->queue_start++ % clip->queue_size];
        clip->queued--;
        clip->corners[at].queued = false;
        if (clip->corners[at].clipped) continue;
        if (at == spared) {
            spared = PL_NONE;
            enqueue(clip, at);
        } else if (is_ear(clip, at)) {
            stop_blocking(clip, at);
            cut(clip, at);
            spared = clip->corners[at].after;
            survivor = cut_needless(clip, clip->corners[at].before, 2);
        }
    }
    return survivor;
}

bool pl_clip_ears(pl_arena *scratch, const pl_flat_point *outline, uint32_t count,
                  uint32_t *triangles) {
    clipper clip = {.points = outline,
                    .corners = PL_NEW(scratch, corner, count),
                    .left = count,
                    .triangles = triangles,
                    .steps_left = 1000 * (int64_t)count,
                    .queue = PL_NEW(scratch, uint32_t, count),
                    .queue_size = count};
    for (uint32_t i = 0; i < count; i++)
        clip.corners[i] = (corner){.before = (i + count - 1) % count, .after = (i + 1) % count};
    /* First, since a repeated corner may turn out reflex once its twin is gone. */
    uint32_t at = cut_needless(&clip, 0, count);
    build_tree(scratch, &clip, count);

    /* Where the outline touches itself, a clip can free a distant ear, so go round until none is.
     */
    for (uint32_t before = 0; clip.left > 2 && clip.left != before && clip.steps_left > 0;) {
        before = clip.left;
        clip.steps_left -= clip.left;
        at = cut_ears(&clip, cut_needless(&clip, at, clip.left));
    }

    double stray_area = 0, area = 0;
    for (uint32_t i = 2; i < count; i++) area += turn(outline[0], outline[i - 1], outline[i]);
    for (; clip.left > 2; at = clip.corners[at].after) {
        stray_area += PL_MAX(-turn_at(&clip, at), 0);
        cut(&clip, at);
    }
    return stray_area <= 1e-6 * fabs(area);
}
