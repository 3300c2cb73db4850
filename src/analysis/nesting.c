#include "analysis/nesting.h"

#include "analysis/showing.h"

typedef struct pl_nest {
    bool solid, may_enclose, may_be_enclosed, within_open_sheet;
    int depth;   /* How many solids it is in. */
    int winding; /* The same, with those that face inwards counted as -1. */
} pl_nest;

/* A solid that touches more boxes is taken to be both in and round some, which keeps this linear.
 */
enum { MOST_NEIGHBOURS = 64 };

/* The side of most of its area. */
static int main_side(const pl_sheet *sheet) {
    return sheet->whole.area[1] > sheet->whole.area[0];
}

static int outer_side(const pl_sheet *sheet) {
    return sheet->whole.volume < 0;
}

/* 1 if most of it faces outwards, and else -1. */
static int facing(const pl_sheet *sheet) {
    return main_side(sheet) == outer_side(sheet) ? 1 : -1;
}

static bool is_rounding_error(double volume, pl_box bounds) {
    return fabs(volume) <= 1e-12 * pow(pl_box_diagonal(bounds), 3);
}

/* A sheet with a face on each side is closed, but has no volume. */
static bool is_solid(const pl_sheet *sheet) {
    return !sheet->open && !is_rounding_error(sheet->whole.volume, sheet->whole.bounds);
}

static bool contains(pl_box outer, pl_box inner) {
    return outer.low.x < inner.low.x && outer.low.y < inner.low.y && outer.low.z < inner.low.z &&
           outer.high.x > inner.high.x && outer.high.y > inner.high.y &&
           outer.high.z > inner.high.z;
}

static bool overlap(pl_box a, pl_box b) {
    return a.low.x < b.high.x && b.low.x < a.high.x && a.low.y < b.high.y && b.low.y < a.high.y &&
           a.low.z < b.high.z && b.low.z < a.high.z;
}

static void compare_boxes(pl_nesting *nesting, const pl_box_tree *tree, uint32_t number,
                          pl_findings *findings) {
    pl_nest *own = &nesting->nests[number];
    pl_box box = nesting->sheets[number].whole.bounds;
    size_t cursor = 1, seen = 0;
    for (const pl_box_node *leaf; (leaf = pl_box_tree_next(tree, &box, &cursor));) {
        if (seen++ == MOST_NEIGHBOURS) {
            own->may_enclose = own->may_be_enclosed = true;
            return;
        }
        pl_nest *other = &nesting->nests[leaf->item];
        if (other == own) continue;
        if (!other->solid)
            own->within_open_sheet |= contains(leaf->box, box);
        else if (contains(leaf->box, box))
            own->may_be_enclosed = other->may_enclose = true;
        else if (!contains(box, leaf->box))
            findings->may_overlap |= overlap(box, leaf->box);
    }
}

pl_nesting pl_nesting_make(pl_arena *arena, pl_sheet *sheets, size_t count, pl_findings *findings) {
    pl_nesting nesting = {sheets, count, PL_NEW_ZEROED(arena, pl_nest, count)};
    bool has_solid = false;
    for (size_t i = 0; i < count; i++) has_solid |= nesting.nests[i].solid = is_solid(&sheets[i]);
    if (!has_solid) return nesting;

    pl_arena scratch = {};
    pl_box_node *leaves = PL_NEW(&scratch, pl_box_node, count);
    for (uint32_t i = 0; i < count; i++) leaves[i] = (pl_box_node){sheets[i].whole.bounds, i};
    pl_box_tree tree = pl_box_tree_make(&scratch, leaves, count);
    size_t ray_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (nesting.nests[i].solid) compare_boxes(&nesting, &tree, i, findings);
        pl_point probe = sheets[i].whole.probe;
        if (nesting.nests[i].may_be_enclosed)
            leaves[ray_count++] = (pl_box_node){{probe, {INFINITY, probe.y, probe.z}}, i};
    }
    nesting.rays = pl_box_tree_make(arena, leaves, ray_count);
    pl_arena_release(&scratch);
    return nesting;
}

bool pl_nesting_may_enclose(const pl_nesting *nesting, uint32_t sheet) {
    return nesting->nests[sheet].may_enclose;
}

/* Which way the edge passes the X axis. One that meets it passes as if the axis were a little off,
   so that a ray through an edge crosses just one of its faces. */
static int passing(pl_point from, pl_point to) {
    double turn = from.y * to.z - from.z * to.y;
    if (turn == 0) turn = from.z != to.z ? from.z - to.z : to.y - from.y;
    return (turn > 0) - (turn < 0);
}

/* 1 if the ray along +X from `start` passes from the face's back to its front, -1 the other way. */
static int crossing(pl_point start, const pl_point corners[3]) {
    pl_point a = pl_sub(corners[0], start), b = pl_sub(corners[1], start),
             c = pl_sub(corners[2], start);
    int way = passing(a, b);
    if (passing(b, c) != way || passing(c, a) != way) return 0;
    return way * pl_dot(a, pl_cross(pl_sub(b, a), pl_sub(c, a))) > 0 ? way : 0;
}

void pl_nesting_cross(pl_nesting *nesting, pl_link sheet, const pl_point corners[3]) {
    const pl_sheet *outer = &nesting->sheets[sheet >> 1];
    pl_box box = PL_EMPTY_BOX;
    for (int i = 0; i < 3; i++) pl_box_include(&box, corners[i]);
    size_t cursor = 1;
    for (const pl_box_node *ray; (ray = pl_box_tree_next(&nesting->rays, &box, &cursor));) {
        if (!contains(outer->whole.bounds, nesting->sheets[ray->item].whole.bounds)) continue;
        int leaves = crossing(ray->box.low, corners);
        if ((int)(sheet & 1) != outer_side(outer)) leaves = -leaves;
        nesting->nests[ray->item].depth += leaves;
        nesting->nests[ray->item].winding += leaves * facing(outer);
    }
}

/* Calls the faces of `side` wrong. */
static void blame(pl_sheet *sheet, int side, pl_findings *findings) {
    if (!sheet->whole.faces[side]) return;
    bool all = !sheet->whole.faces[!side];
    sheet->faults[side] = all ? PL_FAULT_INSIDE_OUT : PL_FAULT_FLIPPED;
    findings->faults[sheet->faults[side]].count += all ? 1 : sheet->whole.faces[side];
}

/* Gives what it adds to the volume. */
static double judge_solid(pl_sheet *sheet, const pl_nest *nest, pl_findings *findings) {
    /* It faces as the solid round it does: one body sunk in another. */
    bool buried = facing(sheet) * nest->winding > 0;
    bool cavity = !buried && (nest->depth % 2 || (nest->within_open_sheet && facing(sheet) < 0));
    blame(sheet, cavity ? outer_side(sheet) : !outer_side(sheet), findings);
    findings->cavities += cavity;
    findings->may_overlap |=
        buried || (nest->may_be_enclosed && !nest->may_enclose && !nest->depth);
    return buried ? 0 : fabs(sheet->whole.volume) * (cavity ? -1 : 1);
}

void pl_nesting_judge(const pl_nesting *nesting, pl_findings *findings) {
    double volume = 0, open_volume = 0;
    pl_box open_bounds = PL_EMPTY_BOX;
    for (size_t i = 0; i < nesting->count; i++) {
        pl_sheet *sheet = &nesting->sheets[i];
        if (nesting->nests[i].solid) {
            volume += judge_solid(sheet, &nesting->nests[i], findings);
            continue;
        }
        open_volume += main_side(sheet) ? -sheet->whole.volume : sheet->whole.volume;
        pl_box_join(&open_bounds, sheet->whole.bounds);
        if (sheet->whole.faces[main_side(sheet)]) blame(sheet, !main_side(sheet), findings);
    }
    if (is_rounding_error(open_volume, open_bounds)) open_volume = 0;
    findings->volume =
        fabs((volume + fabs(open_volume)) * pl_determinant(&findings->transform)) / 6;
}
