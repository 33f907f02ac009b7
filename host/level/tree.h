/* Builds a four-way tree of boxes by the surface area heuristic. */
#ifndef LEVEL_TREE_H
#define LEVEL_TREE_H

#include <math.h>

#include "base/jobs.h"
#include "base/status.h"
#include "kernels/level_layout.h"

enum { NODE_WORDS = sizeof(Node) / sizeof(uint32_t), LEAF_WORDS = sizeof(Leaf) / sizeof(uint32_t) };

/* The fourth numbers mean nothing. They let the compiler treat each corner as one vector. */
typedef struct box {
    float low[4];
    float high[4];
} box;

#define EMPTY_BOX                                                                                            \
    ((box){{INFINITY, INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY, -INFINITY}})

static inline box box_between(const float low[3], const float high[3])
{
    return (box){{low[0], low[1], low[2], 0}, {high[0], high[1], high[2], 0}};
}

static inline void box_add(box *restrict sum, const box *restrict added)
{
#pragma GCC unroll 1 /* unrolled first, the loop would stay scalar */
    for (uint32_t axis = 0; axis < 4; axis++) {
        sum->low[axis] = added->low[axis] < sum->low[axis] ? added->low[axis] : sum->low[axis];
        sum->high[axis] = added->high[axis] > sum->high[axis] ? added->high[axis] : sum->high[axis];
    }
}

static inline void box_add_point(box *sum, const float point[3])
{
    const box added = box_between(point, point);
    box_add(sum, &added);
}

/* Half of the surface. */
static inline float box_area(const box *self)
{
    const float x = self->high[0] - self->low[0];
    const float y = self->high[1] - self->low[1];
    const float z = self->high[2] - self->low[2];
    return x * y + y * z + z * x;
}

typedef struct tree_item {
    box bounds;
    uint32_t link; /* the caller's, until tree_write */
} tree_item;

typedef struct tree_plan {
    tree_item *items;
    struct tree_fork *forks;
    uint32_t capacity;
    uint32_t count; /* of items; at least 1 */
    uint32_t root;
} tree_plan;

throng_status tree_reserve(tree_plan *self, uint32_t items, throng_error *error);
void tree_destroy(tree_plan *self);

/* Puts the items in the tree's order, and returns the number of nodes, which is at most that of items.
 * 4^(levels - 1) must be at least the number of items. */
uint32_t tree_divide(tree_plan *self, uint32_t levels, const job_system *jobs);

/* Writes the nodes, each before its children. An item's link is by now a Branch's, as from the first node. */
void tree_write(const tree_plan *self, Node *nodes);

/* Its link is set already. */
void branch_set_bounds(Branch *self, const box *bounds);
box node_bounds(const Node *self);

#endif
