/* A tree over agents or marks, made afresh on the device. kernels/points_layout.h describes it. */
#ifndef SENSES_POINT_TREE_H
#define SENSES_POINT_TREE_H

#include "kernels/points_layout.h"
#include "store/bodies.h"

/* Starts zeroed. */
typedef struct point_kernels {
    program *program;
    kernel *fill, *gather, *key, *count, *scan, *scatter;
    kernel *probe_tree, *probe_sweep;
} point_kernels;

/* Does nothing if they are built. Destroy their program. */
throng_status point_kernels_build(point_kernels *self, device *owner, throng_error *error);

/* Starts zeroed. */
typedef struct point_tree {
    PointTree layout;
    buffer words;
    bool borrows_keys; /* from each source, in place of these: */
    buffer keys[2];
    buffer digits;
    uint32_t room;
    uint32_t known; /* places that have an order */
} point_tree;

void point_tree_destroy(point_tree *self, device *owner);
throng_status point_tree_reserve(point_tree *self, device *owner, uint32_t count, throng_error *error);

typedef struct point_source {
    const char *stage;
    uint32_t count;
    Filling filling; /* with its `body_words`, `lift` and `strength` */
    const buffer *items;
    const buffer *records;
    bool sorts;     /* else points keep the order that they last had */
    bool unboxed;   /* only the columns are needed */
    buffer keys[2]; /* two words for each point, if the tree borrows them */
} point_source;

/* Queues the launches. The tree must have room. */
void point_tree_build(point_tree *self, device *owner, const point_kernels *kernels,
                      const point_source *source);

#endif
