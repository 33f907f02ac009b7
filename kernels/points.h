/* The parts of a tree over points. */
#ifndef KERNELS_POINTS_H
#define KERNELS_POINTS_H

#include "groups.h"
#include "points_layout.h"
#include "vectors.h"

#define POINT_COLUMN(tree, words, number) ((words) + (size_t)(number) * (tree)->stride)

#define BOXES(tree, words, level)                                                                            \
    ((global Bounds *)POINT_COLUMN(tree, words, POINT_COLUMNS) + (tree)->starts[level])

INLINE uint box_count(const PointTree *tree, uint level)
{
    return tree->starts[level + 1] - tree->starts[level];
}

#endif
