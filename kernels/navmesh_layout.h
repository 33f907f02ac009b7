/* A navmesh as the host and the kernels read it: three arrays of records that name each other by number.
 *
 * Coordinates are from the navmesh's origin. A polygon's corners run anticlockwise as seen from above, so
 * (x, z) is inside the edge from a to b when (b.z - a.z) * (x - a.x) - (b.x - a.x) * (z - a.z) >= 0. */
#ifndef KERNELS_NAVMESH_LAYOUT_H
#define KERNELS_NAVMESH_LAYOUT_H

#define NO_POLYGON 0xFFFFFFFFu
#define UNBUILT_POLYGON 0xFFFFFFFEu /* somewhere in a tile that is not built yet */

enum { NAV_CORNERS = 6 };

/* Convex, and never across tiles. Edge i runs from corner i to the next. */
typedef struct NavPolygon {
    float x[NAV_CORNERS]; /* places past the last corner repeat the first */
    float z[NAV_CORNERS];
    float centre[3];
    float slope[2];   /* with no details, the height is centre's + slope . ((x, z) - centre's) */
    float area;       /* as seen from above; may be 0 */
    unsigned corners; /* 0 if the number is not in use */
    unsigned born;    /* the revision at which the number last came to mean this polygon */
    unsigned tile;
    unsigned first_portal;
    unsigned portal_count; /* those on edges come first, in order of edge, and then links */
    unsigned first_detail;
    unsigned detail_count;
    unsigned open_edges; /* bit i: one portal with a built neighbour spans all of edge i */
} NavPolygon;

/* In place of an edge's number. */
enum { PORTAL_JUMP = NAV_CORNERS, PORTAL_LADDER };

enum { PORTAL_OUT = 1, PORTAL_IN = 2 };

/* The open part of an edge, from ends[0] to ends[1] in the edge's direction; the rest of it is wall. Or an
 * off-mesh link, from ends[0] in this polygon to ends[1] in the neighbour. The neighbour has a portal back,
 * so that a search can run either way. */
typedef struct NavPortal {
    float ends[2][3];
    unsigned neighbour; /* or UNBUILT_POLYGON */
    unsigned short edge;
    unsigned short ways; /* PORTAL_OUT and PORTAL_IN; only a one-way link lacks one */
} NavPortal;

/* One of the triangles that give the height of a polygon which is not flat. They cover it. */
typedef struct NavDetail {
    float corners[3][3];
} NavDetail;

/* It follows a polygon's details if they are many, as on rough ground. After it comes a set of details, a bit
 * for each, for each strip across x and then for each across z: those that reach into the strip. */
typedef struct NavDetailIndex {
    float low[2];
    float strips_a_metre[2];
} NavDetailIndex;

enum { MOST_UNINDEXED_DETAILS = 6, DETAIL_STRIPS = 16 };

#define DETAIL_SET_WORDS(count) (((count) + 31) / 32)
#define STRIP_NUMBER(strips)                                                                                 \
    ((strips) > 0 ? (strips) < DETAIL_STRIPS ? (unsigned)(strips) : DETAIL_STRIPS - 1 : 0)
#define DETAIL_STRIP(index, axis, coordinate)                                                                \
    STRIP_NUMBER(((coordinate) - (index)->low[axis]) * (index)->strips_a_metre[axis])

/* Where the set for a coordinate's strip begins, in words past the index. */
#define DETAIL_SET(index, count, axis, coordinate)                                                           \
    (((axis)*DETAIL_STRIPS + DETAIL_STRIP(index, axis, coordinate)) * DETAIL_SET_WORDS(count))

/* A point that is this far outside each detail that the index gives, in barycentric weight, is tried on all.
 */
#define WELL_OUTSIDE (-0.01f)

#endif
