/* Builds a tree of boxes by the surface area heuristic. */
#ifndef LEVEL_TREE_H
#define LEVEL_TREE_H

#include "base/jobs.h"
#include "base/status.h"
#include "level/node.h"

typedef struct tree_item {
    box bounds;
    uint32_t link; /* the caller's, until tree_write */
} tree_item;

typedef struct tree_plan {
    tree_item *items;
    struct tree_fork *forks;
    uint32_t capacity;
    uint32_t count; /* of items; at least 1 */
    uint32_t width; /* of a node */
} tree_plan;

throng_status tree_reserve(tree_plan *self, uint32_t items, throng_error *error);
void tree_destroy(tree_plan *self);

/* Puts the items in the tree's order, and returns the number of nodes, which is at most that of items.
 * 4^(levels - 1) must be at least the number of items. */
uint32_t tree_divide(tree_plan *self, uint32_t levels, const job_system *jobs);

/* Writes the nodes, each before its children, and returns the box round all. An item's link is by now a
 * branch's, as from the first node. */
box tree_write(const tree_plan *self, uint32_t *words);

#endif
