/* What the host and the walkers' kernels share: the ground, routes, and each kind's numbers. */
#ifndef KERNELS_WALK_LAYOUT_H
#define KERNELS_WALK_LAYOUT_H

#include "navmesh_layout.h"
#include "order_layout.h"

/* The walkers' columns, which lie side by side. */
enum { WALK_FACING = 0, WALK_AIM = 2, WALK_POLYGON = 5, WALK_COLUMNS };

/* Marks on the number in the column ".polygon". On a link, that is the polygon at its far end. */
enum {
    POLYGON_NUMBER = (1 << 28) - 1,
    POLYGON_FRESH = 1 << 28, /* the host has just put the walker there */
    POLYGON_JUMPING = 1 << 29,
    POLYGON_CLIMBING = 1 << 30
};

/* In place of a neighbour: some of the edge is open, and its portals say where. */
#define PARTLY_OPEN 0xFFFFFFFDu

/* A NavPolygon in two cache lines, from which a walk across it needs nothing else. */
typedef struct Patch {
    float x[8]; /* places past the last corner repeat the first */
    float z[8];
    unsigned across[NAV_CORNERS]; /* each edge: a polygon, NO_POLYGON or PARTLY_OPEN */
    float centre[3];
    float slope[2];
    unsigned corners;
    unsigned portals; /* the word at which they begin */
    unsigned portal_count;
    unsigned details;
    unsigned detail_count;
} Patch;

/* A route is a table of the polygons that its search has come to, each with the next on the way. */
typedef struct RouteHeader {
    unsigned entries;  /* the word at which they begin */
    unsigned bits;     /* there are 1 << bits of them */
    unsigned outdated; /* the navmesh has changed, and its users should ask for another */
    float end[2];      /* x and z */
} RouteHeader;

typedef struct RouteEntry {
    unsigned key;  /* one more than the polygon; 0 if the entry is free */
    unsigned next; /* a polygon or one of the two below, and the host's marks above POLYGON_NUMBER */
} RouteEntry;

enum { NEXT_UNKNOWN = POLYGON_NUMBER, NEXT_IS_GOAL = POLYGON_NUMBER - 1 };

/* A route leads roughly the right way if it ends within this share of the walker's distance from its goal. */
#define ROUGHLY_RIGHT 0.3f

/* The first try keeps a tile's polygons in one cache line. Later ones scatter, so that runs do not merge. */
#define FIRST_PROBE(polygon, bits) ((polygon) + ((polygon) >> (bits)) * 0x9E3779B1u)
#define PROBE_STRIDE(polygon) ((polygon)*0x85EBCA6Bu >> 11 | 1u)

#define NO_HEIGHT (-1e30f)

/* One kind's numbers. Kernels hold those that a packet uses with a lane for each walker. */
#define WALKER_FIELDS(real)                                                                                  \
    real radius;                                                                                             \
    real height;                                                                                             \
    real priority;                                                                                           \
    real personal_space;                                                                                     \
    real squeeze;                                                                                            \
    real widest_touch; /* its radius and the greatest */                                                     \
    real range;                                                                                              \
    real standing_range; /* less, unless it has betters to give way to */                                    \
    real acceleration;                                                                                       \
    real turn[2]; /* the cosine and sine of a step's greatest */                                             \
    real fade;    /* what a step leaves of a knock-back */                                                   \
    real speeds[SPEED_PROFILES + 1]

typedef struct WalkerKind {
    WALKER_FIELDS(float);
    float corner_margin;
    float climbing_speed;
    float climb;      /* the greatest step between polygons */
    unsigned patches; /* the word at which its navmesh's begin */
    unsigned patch_count;
    unsigned stamp; /* changes with its navmesh */
} WalkerKind;

/* An actor, as walkers see it. */
typedef struct Bystander {
    float position[3];
    float velocity[2];
    float radius;
    float height;
} Bystander;

/* One step's launch. */
typedef struct Walking {
    Ordering orders;
    unsigned first_column;
    unsigned counted; /* the passing column that takes fliers' counts of neighbours through the sort, or 0 */
    unsigned bystanders;
    unsigned second; /* in steps */
    float route_slack;
} Walking;

#endif
