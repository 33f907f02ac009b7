/* What the host and the kernels share about orders: the agents' rows, and their reports back. */
#ifndef KERNELS_ORDER_LAYOUT_H
#define KERNELS_ORDER_LAYOUT_H

/* A mirror goes to the device in pages of this many words: a cache line. */
enum { PAGE_WORDS = 16 };

enum { ROUTE_NONE, ROUTE_PENDING, ROUTE_MOVING, ROUTE_ARRIVED, ROUTE_PARTIAL, ROUTE_UNREACHABLE };

enum { SPEED_PROFILES = 5 };

/* An agent's signal is the one word of its order that every step reads. */
enum {
    SIGNAL_SERIAL = 3,     /* moves on with each new goal */
    SIGNAL_THROW = 3 << 2, /* and with each knock-back */
    SIGNAL_TAKEN = 1 << 4,
    SIGNAL_FALLEN = 1 << 5, /* it is dead, and in nobody's way */
    SIGNAL_GOES = 1 << 6,
    SIGNAL_FACES = 1 << 7,
    SIGNAL_PARTIAL = 1 << 8,  /* the goal stands in for one that cannot be reached */
    SIGNAL_UNPLACED = 1 << 9, /* the goal has no place on the navmesh yet */
    SIGNAL_PROFILE_SHIFT = 10,
    SIGNAL_PROFILE = 7 << SIGNAL_PROFILE_SHIFT /* one more than its number, or 0 for the kind's own */
};

/* The upper half of the float that is the radius of arrival. */
#define SIGNAL_RADIUS 0xFFFF0000u

/* What a walker reads when it takes aim. */
typedef struct Order {
    float goal[3];
    unsigned routes[2]; /* where their headers are, or 0; the second serves until the first is ready */
    float drift;        /* from the first route's end to the point that it is shared by */
    float spread;       /* from there to the goal */
    unsigned stamp;     /* of the navmesh on which the goal was placed */
} Order;

/* What it reads only if its signal says so. Both are x and z. */
typedef struct Bearing {
    float face[2];
    float thrown[2];
} Bearing;

/* For each PAGE_WORDS slots there is a block: their signals, their orders, and their bearings. */
enum {
    ORDER_WORDS = 8,
    BEARING_WORDS = 4,
    ORDER_BLOCK_WORDS = PAGE_WORDS * (1 + ORDER_WORDS + BEARING_WORDS)
};

#define WORD_IN_BLOCK(slot, before, words)                                                                   \
    ((slot) / PAGE_WORDS * ORDER_BLOCK_WORDS + PAGE_WORDS * (before) + (slot) % PAGE_WORDS * (words))
#define SIGNAL_WORD(slot) WORD_IN_BLOCK(slot, 0, 1)
#define ORDER_WORD(slot) WORD_IN_BLOCK(slot, 1, ORDER_WORDS)
#define BEARING_WORD(slot) WORD_IN_BLOCK(slot, 1 + ORDER_WORDS, BEARING_WORDS)

/* All three, on their way to the device. */
typedef struct PackedOrder {
    unsigned slot;
    unsigned signal;
    Order order;
    Bearing bearing;
} PackedOrder;

/* The column ".gait": how far an agent has come with its order. It begins with the signal's first six bits,
 * as the agent last saw them. */
enum {
    GAIT_SEEN = SIGNAL_SERIAL | SIGNAL_THROW | SIGNAL_TAKEN | SIGNAL_FALLEN,
    GAIT_STATUS_SHIFT = 6,
    GAIT_STATUS = 7 << GAIT_STATUS_SHIFT,
    GAIT_CLOSING = 1 << 9,    /* its aim is its goal */
    GAIT_LOST = 1 << 10,      /* it has no route, and coasts to its aim */
    GAIT_COMMITTED = 1 << 11, /* its aim is a corner of its present route */
    GAIT_THROWN = 1 << 12,
    GAIT_COUNT_LIMIT = 511,  /* of these two counts of steps: */
    GAIT_WAIT_SHIFT = 13,    /* until it next takes aim, */
    GAIT_STALLED_SHIFT = 22, /* and for which it has been held up or lost */
    GAIT_WAIT = GAIT_COUNT_LIMIT << GAIT_WAIT_SHIFT,
    GAIT_STALLED = GAIT_COUNT_LIMIT << GAIT_STALLED_SHIFT
};

/* It had so many neighbours that it minds only the near ones. */
#define GAIT_CROWDED 0x80000000u

enum { NEED_NOTHING, NEED_ROUTE, NEED_NEWER_ROUTE, NEED_OWN_ROUTE, NEED_REVIEW, NEED_FOOTING };

/* An agent makes at most one in a launch. */
typedef struct Report {
    unsigned slot;
    unsigned short status;
    unsigned short need;
    unsigned polygon;
    float position[3];
} Report;

/* The reports follow this, in any order. */
typedef struct Reports {
    unsigned total; /* ever made; the host takes differences */
} Reports;

/* One launch over the agents. */
typedef struct Ordering {
    unsigned agents;
    unsigned stride;
    unsigned kinds;    /* a bit for each that it is about */
    unsigned gait;     /* the column */
    unsigned reported; /* the total of reports that the host has taken */
} Ordering;

/* The share of its top speed at which a flier goes, by the signal's profile. */
typedef struct FlierPaces {
    float of[SPEED_PROFILES + 1];
} FlierPaces;

#endif
