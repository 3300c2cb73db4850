/* Finds which of many boxes touch a given one. */
#pragma once

#include "core/point.h"

typedef struct {
    pl_box box;
    uint32_t item;
} pl_box_node;

/* Node n has the children 2n and 2n + 1; the leaves start at `leaf_count`. */
typedef struct {
    pl_box_node *nodes;
    size_t leaf_count;
} pl_box_tree;

pl_box_tree pl_box_tree_make(pl_arena *arena, const pl_box_node *leaves, size_t count);

/* Gives the next leaf that touches `box`, or null. `*cursor` starts as 1. */
const pl_box_node *pl_box_tree_next(const pl_box_tree *tree, const pl_box *box, size_t *cursor);
