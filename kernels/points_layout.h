/* A tree over points, as the host sizes it and the kernels build and read it: one buffer of words.
 *
 * It begins with the points' columns. Each run of LEAF_POINTS is a leaf, and each run of FAN boxes has a
 * parent, so the tree needs no links. The points' order decides how tight the boxes are, and never a result.
 */
#ifndef KERNELS_POINTS_LAYOUT_H
#define KERNELS_POINTS_LAYOUT_H

#include "record_layout.h"

enum { LEAF_POINTS = 16, FAN = 4, MOST_ROOTS = 16, MOST_POINT_LEVELS = 13, LEVELS_AT_ONCE = 3 };

enum {
    POINT_POSITION = 0,
    POINT_STRENGTH = 3, /* how loud or how large it is */
    POINT_ITEM,         /* an agent's slot, or a mark's number */
    POINT_CLASS,
    POINT_COLUMNS
};

/* An agent's class is its kind, and an actor's is its slot past the first. */
enum { KIND_CLASSES = RECORD_KIND + 1, CLASS_OF_NOBODY = KIND_CLASSES, FIRST_ACTOR_CLASS };

/* The class of a place that holds nothing to find. */
#define ABSENT 0xFFFFFFFFU

typedef struct Bounds {
    float low[3];
    unsigned kinds; /* a bit for each class that is a kind, and every bit for any other */
    float high[3];
    float strength; /* the greatest */
    unsigned least_item;
} Bounds;

typedef struct PointTree {
    unsigned count;
    unsigned stride; /* of the columns */
    unsigned levels;
    unsigned starts[MOST_POINT_LEVELS + 1]; /* each level's first box, from the leaves up; then their end */
} PointTree;

/* A point that is not an agent: an actor, or a noise. */
typedef struct Mark {
    float position[3];
    float velocity[3];
    float lift; /* of the point over the position */
    float strength;
    unsigned class_number;
    unsigned who;        /* made a noise */
    unsigned generation; /* of that one, or of the actor */
} Mark;

/* Where a tree's points come from: marks, or else records that begin with a position. */
typedef struct Filling {
    unsigned body_words; /* 0 for marks */
    unsigned known;      /* places that keep their item; the others take their own number */
    unsigned item_mask;  /* if not 0, they take it from the sorted keys instead */
    float lift[KIND_CLASSES];
    float strength[KIND_CLASSES];
} Filling;

/* One pass of a radix sort of keys, each above its item in 64 bits. Work-items take a chunk each. */
typedef struct Sorting {
    unsigned count;
    unsigned chunks;
    unsigned digit_bits;
    unsigned shift; /* of the pass's digit */
} Sorting;

enum { CLASS_BITS = 6 };

/* A ray or a sphere that looks for agents. */
typedef struct Probe {
    float point[3];
    float reach; /* the length, or the radius */
    float direction[3];
} Probe;

typedef struct Finding {
    float distance; /* a ray's length, until it is cut to a hit */
    unsigned found; /* the slot that a ray hit, or ABSENT; a sphere's count, and then where its slots go */
} Finding;

/* One kind's body. */
typedef struct Shape {
    float radius;
    float half_height; /* 0 for a ball */
} Shape;

/* A sweep takes two passes over rays: one for their distances, and one for whose those are. */
enum { PROBE_RAY, PROBE_OWNER, PROBE_COUNT, PROBE_LIST };

typedef struct Probing {
    unsigned count;
    unsigned kinds;
    unsigned task; /* PROBE_... */
} Probing;

#endif
