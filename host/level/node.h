/* Reads and writes the nodes of a tree, whose columns are as wide as the device likes them. */
#ifndef LEVEL_NODE_H
#define LEVEL_NODE_H

#include "kernels/level_layout.h"
#include "level/box.h"

/* Branches that are in use come first. */
typedef struct tree_node {
    uint32_t *words;
    uint32_t width;
} tree_node;

static inline uint32_t node_words(uint32_t width)
{
    return NODE_COLUMNS * width;
}

/* 0 for a branch that is unused, or beyond the last. */
static inline uint32_t node_link(tree_node self, uint32_t branch)
{
    return branch < self.width ? self.words[NODE_LINK * self.width + branch] : 0;
}

/* Leaves every branch unused. */
void node_clear(tree_node self, uint32_t axis);
void node_set_branch(tree_node self, uint32_t branch, uint32_t link, const box *bounds);

/* A bit for each branch whose box touches the one from `low` to `high`. */
uint32_t node_branches_within(tree_node self, const double low[3], const double high[3]);

#endif
