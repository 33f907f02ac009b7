/* What the host and share.cl share. */
#ifndef KERNELS_SHARE_LAYOUT_H
#define KERNELS_SHARE_LAYOUT_H

#include "layout.h"

/* The scratch's columns hold two lists of places, and the keys of the first. Each list has a count. */
enum { FIRST_LIST, SECOND_LIST, LISTS, LIST_KEYS = LISTS, NO_LIST };

/* Space is cut into layers along one axis. A layer is a cell of the widest search, but the two at the ends
 * also take all beyond them. */
typedef struct Layers {
    unsigned axis;
    float cells_per_metre;
    int lowest; /* the cell that is layer 0 */
    unsigned count;
} Layers;

typedef struct Span {
    unsigned first;
    unsigned length;
} Span;

/* Lists the agents at `places` whose key is in `wanted` and not in `unwanted`. The key is the word in
 * `column`, or the layer if there are layers. */
typedef struct Pick {
    Span places;
    unsigned column;
    Layers layers;
    Span wanted;
    Span unwanted;
    unsigned stride; /* of the agents' columns */
    unsigned list;
    unsigned list_stride;
} Pick;

/* One end of a copy. Row i is at the list's entry i, or without a list at `first` + i. */
typedef struct Side {
    unsigned list;
    unsigned first;
    unsigned row_step; /* words */
    unsigned column_step;
} Side;

/* Column i of the copy is column[i] of the original. Between two lists it copies no more than both have. */
typedef struct Copy {
    Side from;
    Side to;
    unsigned list_stride;
    unsigned count;
    unsigned columns;
    unsigned column[MOST_COLUMNS];
} Copy;

#endif
