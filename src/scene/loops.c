#include "scene/loops.h"

#include "core/map.h"
#include "core/sort.h"

/* How many loose ends, in the order of a sweep, each is compared with. */
enum { BRIDGE_WINDOW = 32 };

typedef struct {
    pl_point at;
    uint32_t ends[2]; /* Lists of the segments that start here, and of those that stop here. */
    uint32_t degree;
    uint32_t place; /* In the path, or PL_NONE. */
} node;

/* End 2n is the start of segment n, and end 2n + 1 its stop. */
typedef struct {
    uint32_t node, next;
} end;

typedef struct {
    pl_arena arena;
    PL_ARRAY(pl_segment) segments;
    PL_ARRAY(node) nodes;
    PL_ARRAY(end) ends;
    pl_map node_of_point;
    bool *used;
    PL_ARRAY(uint32_t) path; /* The ends by which it left each node. */
} graph;

static void add_end(graph *net, pl_point at) {
    double key[] = {at.x + 0.0, at.y + 0.0}; /* Without negative zeros. */
    uint32_t fresh = (uint32_t)net->nodes.count, number = (uint32_t)net->ends.count;
    uint32_t found =
        pl_map_intern(&net->arena, &net->node_of_point, pl_hash_bytes(key, sizeof key), fresh);
    if (found == fresh)
        *PL_PUSH(&net->arena, net->nodes) = (node){at, {PL_NONE, PL_NONE}, .place = PL_NONE};
    node *owner = &net->nodes.items[found];
    *PL_PUSH(&net->arena, net->ends) = (end){found, owner->ends[number % 2]};
    owner->ends[number % 2] = number;
    owner->degree++;
}

static void add_segment(graph *net, pl_segment segment) {
    *PL_PUSH(&net->arena, net->segments) = segment;
    add_end(net, segment.from);
    add_end(net, segment.to);
}

static void bridge(graph *net, node from, node to) {
    bool stops_here = from.ends[1] != PL_NONE;
    pl_segment segment = net->segments.items[from.ends[stops_here] / 2];
    segment.from = stops_here ? from.at : to.at;
    segment.to = stops_here ? to.at : from.at;
    add_segment(net, segment);
}

/* Chunks round a shared vertex differently, and exports have hairline cracks. */
static void bridge_gaps(graph *net, double gap) {
    uint32_t *loose = PL_NEW(&net->arena, uint32_t, net->nodes.count), count = 0,
             *keys = PL_NEW(&net->arena, uint32_t, net->nodes.count);
    for (uint32_t i = 0; i < net->nodes.count; i++) {
        const node *each = &net->nodes.items[i];
        if (each->degree % 2 == 0) continue;
        /* Aslant, since walls along an axis would give many ends the same key. */
        keys[count] = pl_sort_key((float)(0.8 * each->at.x + 0.6 * each->at.y));
        loose[count++] = i;
    }
    const uint32_t *order = pl_sort_order(&net->arena, keys, count);
    for (uint32_t i = 0; i < count; i++) {
        const node *from = &net->nodes.items[loose[order[i]]], *nearest = nullptr;
        double least = gap;
        for (uint32_t k = i + 1; from->degree % 2 && k < PL_MIN(count, i + BRIDGE_WINDOW); k++) {
            const node *to = &net->nodes.items[loose[order[k]]];
            double distance = pl_length(pl_sub(to->at, from->at));
            if (to->degree % 2 == 0 || distance > least) continue;
            least = distance;
            nearest = to;
        }
        if (nearest) bridge(net, *from, *nearest);
    }
}

/* Takes an unused end at the node. It keeps to the `sense` so far if it can, which tells solids
   that touch apart, and else goes against it, past a flipped face. */
static uint32_t leave(graph *net, node *here, uint32_t sense) {
    for (uint32_t turn = 0; turn < 2; turn++) {
        uint32_t *list = &here->ends[sense ^ turn];
        while (*list != PL_NONE && net->used[*list / 2]) *list = net->ends.items[*list].next;
        if (*list == PL_NONE) continue;
        net->used[*list / 2] = true;
        return *list;
    }
    return PL_NONE;
}

/* Moves the path's tail, from `place` on, into a loop. */
static void close_loop(pl_arena *arena, pl_loops *found, graph *net, uint32_t place) {
    double lengths[2] = {0, 0};
    for (size_t i = place; i < net->path.count; i++) {
        const pl_segment *segment = &net->segments.items[net->path.items[i] / 2];
        lengths[net->path.items[i] % 2] += pl_length(pl_sub(segment->to, segment->from));
    }
    *PL_PUSH(arena, found->loops) = (pl_loop){
        (uint32_t)found->edges.count, (uint32_t)net->path.count - place, lengths[0] + lengths[1]};
    uint32_t usual = lengths[1] > lengths[0];
    for (size_t i = place; i < net->path.count; i++) {
        uint32_t left_by = net->path.items[i];
        pl_segment edge = net->segments.items[left_by / 2];
        if (left_by % 2 != usual) edge = (pl_segment){edge.to, edge.from, edge.object, edge.part};
        *PL_PUSH(arena, found->edges) = edge;
        net->nodes.items[net->ends.items[left_by].node].place = PL_NONE;
    }
    net->path.count = place;
}

/* Closes a loop whenever the path meets itself, and backs out of dead ends. */
static void wander(pl_arena *arena, pl_loops *found, graph *net, node *here) {
    for (;;) {
        if (here->place != PL_NONE) close_loop(arena, found, net, here->place);
        size_t steps = net->path.count;
        uint32_t left_by = leave(net, here, steps ? net->path.items[steps - 1] % 2 : 0);
        if (left_by != PL_NONE) {
            here->place = (uint32_t)steps;
            *PL_PUSH(&net->arena, net->path) = left_by;
            here = &net->nodes.items[net->ends.items[left_by ^ 1].node];
        } else if (steps) {
            here = &net->nodes.items[net->ends.items[net->path.items[--net->path.count]].node];
            here->place = PL_NONE;
        } else {
            return;
        }
    }
}

pl_loops pl_find_loops(pl_arena *arena, const pl_segment *segments, size_t count, double gap) {
    pl_loops found = {};
    if (!count) return found;
    graph net = {};
    pl_map_reserve(&net.arena, &net.node_of_point, count + 1);
    for (size_t i = 0; i < count; i++) add_segment(&net, segments[i]);
    bridge_gaps(&net, gap);
    net.used = PL_NEW_ZEROED(&net.arena, bool, net.segments.count);
    for (size_t i = 0; i < net.nodes.count; i++) wander(arena, &found, &net, &net.nodes.items[i]);
    pl_arena_release(&net.arena);
    return found;
}
