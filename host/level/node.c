/* The columns of a node, as kernels/level_layout.h lays them out. */
#include "level/node.h"

#include <stdbool.h>
#include <string.h>

static uint32_t *word_at(tree_node self, uint32_t column, uint32_t branch)
{
    return self.words + (size_t)column * self.width + branch;
}

static uint32_t bits_of(float real)
{
    uint32_t bits = 0;
    memcpy(&bits, &real, sizeof bits);
    return bits;
}

static float real_at(tree_node self, uint32_t column, uint32_t branch)
{
    float real = 0;
    memcpy(&real, word_at(self, column, branch), sizeof real);
    return real;
}

void node_clear(tree_node self, uint32_t axis)
{
    for (uint32_t column = 0; column < NODE_COLUMNS; column++) {
        const uint32_t word = column == NODE_LINK ? 0 : column == NODE_SHAPE ? axis : bits_of(NOWHERE);
        for (uint32_t branch = 0; branch < self.width; branch++)
            *word_at(self, column, branch) = word;
    }
}

void node_set_branch(tree_node self, uint32_t branch, uint32_t link, const box *bounds)
{
    for (uint32_t axis = 0; axis < 3; axis++) {
        *word_at(self, NODE_LOW + axis, branch) = bits_of(bounds->low[axis]);
        *word_at(self, NODE_HIGH + axis, branch) = bits_of(bounds->high[axis]);
    }
    *word_at(self, NODE_LINK, branch) = link;
    const uint32_t size = link & LINKS_TO_LEAF ? 0 : bits_of(box_longest_side(bounds));
    uint32_t *shape = word_at(self, NODE_SHAPE, branch);
    *shape = (size & ~(uint32_t)SHAPE_AXIS) | (*shape & SHAPE_AXIS);
}

uint32_t node_branches_within(tree_node self, const double low[3], const double high[3])
{
    uint32_t found = 0;
    for (uint32_t branch = 0; node_link(self, branch); branch++) {
        bool touches = true;
        for (uint32_t axis = 0; axis < 3; axis++) {
            touches &= high[axis] >= real_at(self, NODE_LOW + axis, branch);
            touches &= low[axis] <= real_at(self, NODE_HIGH + axis, branch);
        }
        found |= (uint32_t)touches << branch;
    }
    return found;
}
