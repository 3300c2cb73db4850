#include "analysis/box_tree.h"

#include "core/sort.h"

static uint32_t morton_key(pl_point point, pl_box all) {
    pl_point cell = pl_scale(pl_sub(point, all.low), 1023 / (pl_box_diagonal(all) + 1e-300));
    uint32_t x = (uint32_t)cell.x, y = (uint32_t)cell.y, z = (uint32_t)cell.z, key = 0;
    for (int bit = 9; bit >= 0; bit--)
        key = key << 3 | (x >> bit & 1) << 2 | (y >> bit & 1) << 1 | (z >> bit & 1);
    return key;
}

pl_box_tree pl_box_tree_make(pl_arena *arena, const pl_box_node *leaves, size_t count) {
    pl_arena scratch = {};
    pl_box all = PL_EMPTY_BOX;
    for (size_t i = 0; i < count; i++) pl_box_include(&all, leaves[i].box.low);
    uint32_t *keys = PL_NEW(&scratch, uint32_t, count);
    for (size_t i = 0; i < count; i++) keys[i] = morton_key(leaves[i].box.low, all);
    const uint32_t *order = pl_sort_order(&scratch, keys, count);

    size_t width = 1;
    while (width < count) width *= 2;
    pl_box_node *nodes = PL_NEW(arena, pl_box_node, 2 * width);
    for (size_t i = 0; i < width; i++)
        nodes[width + i] = i < count ? leaves[order[i]] : (pl_box_node){PL_EMPTY_BOX};
    for (size_t i = width - 1; i > 0; i--) {
        nodes[i].box = nodes[2 * i].box;
        pl_box_join(&nodes[i].box, nodes[2 * i + 1].box);
    }
    pl_arena_release(&scratch);
    return (pl_box_tree){nodes, width};
}

static bool touch(const pl_box *a, const pl_box *b) {
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.y <= b->high.y &&
           b->low.y <= a->high.y && a->low.z <= b->high.z && b->low.z <= a->high.z;
}

const pl_box_node *pl_box_tree_next(const pl_box_tree *tree, const pl_box *box, size_t *cursor) {
    while (*cursor) {
        size_t at = *cursor;
        bool touches = touch(&tree->nodes[at].box, box);
        if (touches && at < tree->leaf_count) {
            *cursor = 2 * at;
            continue;
        }
        /* Up past the right children, then across. From the last of all this ends at 0. */
        while (*cursor & 1) *cursor >>= 1;
        *cursor += *cursor != 0;
        if (touches) return &tree->nodes[at];
    }
    return nullptr;
}
