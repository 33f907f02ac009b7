/* What the host and share.cl share. */
#ifndef KERNELS_SHARE_LAYOUT_H
#define KERNELS_SHARE_LAYOUT_H

#include "layout.h"

/* The scratch's columns hold two lists of places, and the keys of the first. Each list has a count. */
enum { FIRST_LIST, SECOND_LIST, LISTS, LIST_KEYS = LISTS, NO_LIST };

/* Lists the agents at `places` whose key is in the zone. The key is their layer, or the word in `column` if
 * the zone has no layers. */
typedef struct Pick {
    Span places;
    unsigned column;
    Zone zone;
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
