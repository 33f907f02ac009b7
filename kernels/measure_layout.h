/* What the host and measure.cl share. */
#ifndef KERNELS_MEASURE_LAYOUT_H
#define KERNELS_MEASURE_LAYOUT_H

#include "layout.h"

/* A value is summed as two whole numbers of this many bits, each raised by LIMB so that none is negative. */
enum { LIMB_BITS = 30, LIMB = 1 << LIMB_BITS };

/* What a column comes to. The extremes are words that order as ints as their values do. */
typedef struct Totals {
    int least;
    int greatest;
    unsigned high[2]; /* the sums of the limbs: low word, high word */
    unsigned low[2];
} Totals;

typedef struct Reduction {
    unsigned agents;
    unsigned stride;
    unsigned kinds; /* a bit for each that counts */
    unsigned column;
    unsigned whole; /* 1 if it holds whole numbers */
    float scale;    /* a power of two that brings every real below LIMB */
    unsigned row;   /* of the totals */
} Reduction;

/* The columns that measure_motion leaves in the sorted copy. */
enum {
    DERIVED_OFFSET = 0, /* from the centre, to the nearest image */
    DERIVED_SPREAD = 3, /* its squares */
    DERIVED_HEADING = 0,
    DERIVED_TURNING = 3,
    DERIVED_SPEED = 6,
    MOST_REDUCED = 6
};

typedef struct Motion {
    Space space;
    unsigned agents;
    unsigned stride;
    float centre[3];
    unsigned offsets; /* 1 derives the first two of those, and 0 the rest */
} Motion;

/* An agent's distance to its nearest neighbour while that is unknown. */
#define UNRESOLVED 0xFFFFFFFFU

#endif
