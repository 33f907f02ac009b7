/* The navmesh for one size of body, and the questions that it answers. level/navigation.h keeps it up to
 * date.
 *
 * Points are floats from `origin`. A polygon keeps its number until its own tile is rebuilt with other
 * content, and a snapshot keeps the numbers and the revisions. A number taken at revision r still holds while
 * the polygon has corners and `born` <= r. The numbers of portals and details mean nothing and are not kept,
 * so name a portal by its place among its polygon's. No question allocates or changes an answer. Those that
 * take a const navmesh may be asked on many threads at once. */
#ifndef LEVEL_NAVMESH_H
#define LEVEL_NAVMESH_H

#include <throng/navmesh.h>

#include "level/pool.h"
#include "level/tile_plan.h"

#define NO_TILE UINT32_MAX

enum { TILE_BINS = 8 }; /* along each side, so that a set of bins is a word */
enum { DUE_AT_ONCE = 1, FURTHEST_TILE = 1 << 30 };

/* Polygons between which one can walk both ways. */
typedef struct nav_island {
    float area;
    float low[3], high[3]; /* round the centres of all the polygons that can be reached from it */
    uint32_t first_exit;   /* among `exits` */
    uint32_t visit;
    bool leaks; /* a way leads from it to a tile that is not built */
    bool fed;   /* a way may lead to it from one */
} nav_island;

/* Polygons that are joined within one tile. The least of them, its root, stands for it. */
typedef struct nav_piece {
    uint32_t root;
    nav_island alone;
} nav_piece;

/* A way there and back between a piece and a polygon of another. */
typedef struct nav_border {
    uint32_t root;
    uint32_t beyond;
} nav_border;

typedef struct nav_tile {
    tile_place place;
    uint32_t built;    /* a tile that is built but due still has its old polygons */
    uint32_t due;      /* 0, DUE_AT_ONCE, or its turn among those that need building */
    uint32_t loading;  /* it is due because a fixed part has come, which may open ways */
    uint32_t born;     /* the revision of its polygons */
    uint32_t revision; /* of its polygons or their portals */
    pool_run polygons;
    uint32_t needs_portals;
    uint64_t key;

    /* What it was before its last change, which spares Recast when a door goes back. It is not saved. */
    uint64_t former_key;
    tile_plan former_plan;

    /* These follow from the above and the plan. */
    tile_plan plan;
    pool_run portals;
    pool_run details;
    nav_piece *pieces;
    nav_border *borders;
    uint32_t piece_count, border_count, border_room;
} nav_tile;

/* A point on the navmesh. */
typedef struct nav_place {
    float point[3];
    uint32_t polygon; /* or NO_POLYGON, or UNBUILT_POLYGON if a tile that could hold it is not built */
} nav_place;

typedef struct nav_link {
    nav_place ends[2];
    uint32_t edge; /* PORTAL_JUMP or PORTAL_LADDER */
    uint32_t one_way;
} nav_link;

/* A one-way link between islands. */
typedef struct nav_exit {
    uint32_t from;
    uint32_t to;
    uint32_t next; /* from the same island */
} nav_exit;

/* A portal to UNBUILT_POLYGON. */
typedef struct nav_frontier {
    uint32_t polygon;
    uint32_t portal;
} nav_frontier;

typedef struct navmesh {
    tile_recipe recipe;
    double origin[3];
    bool nearby;       /* tiles are built only where they are wanted */
    uint32_t revision; /* grows with every change, also when the navmesh is replaced */
    uint32_t born;     /* the revision at which it last started afresh: a copy from before must too */

    pool polygons; /* of NavPolygon */
    pool portals;  /* of NavPortal */
    pool details;  /* of NavDetail */

    uint64_t *bins_of; /* for each polygon, those of its tile that it overlaps */
    uint32_t bin_room;

    nav_tile *tiles; /* none is removed; their order means nothing */
    uint32_t tile_count, tile_room;
    uint32_t due_count, loading_count;
    bool has_needs;       /* some tile is due at once */
    bool unsettled;       /* it is in the middle of a change */
    uint32_t *tile_table; /* hashed by place */
    uint32_t table_size;

    nav_link *links;
    uint32_t link_count, link_room;

    uint32_t *root_of; /* these two for each polygon */
    uint32_t *island_of;
    nav_island *islands;
    nav_exit *exits;
    uint32_t island_count, island_room, exit_count, exit_room;
    nav_frontier *frontier;
    uint32_t frontier_count, frontier_room;
    uint32_t main_island; /* the one of greatest area */

    /* Room for searches. */
    uint32_t *stack;
    uint32_t visit, visited_from;
    struct nav_search *search;
} navmesh;

static inline const NavPolygon *navmesh_polygon(const navmesh *self, uint32_t polygon)
{
    return (const NavPolygon *)self->polygons.records + polygon;
}

static inline const NavPortal *navmesh_portal(const navmesh *self, uint32_t portal)
{
    return (const NavPortal *)self->portals.records + portal;
}

static inline bool place_is_found(const nav_place *place)
{
    return place->polygon < UNBUILT_POLYGON;
}

static inline float distance_between(const float a[3], const float b[3])
{
    return sqrtf((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) +
                 (a[2] - b[2]) * (a[2] - b[2]));
}

static inline void navmesh_from_world(const navmesh *self, const double world[3], float point[3])
{
    for (uint32_t axis = 0; axis < 3; axis++)
        point[axis] = (float)(world[axis] - self->origin[axis]);
}

static inline void navmesh_to_world(const navmesh *self, const float point[3], double world[3])
{
    for (uint32_t axis = 0; axis < 3; axis++)
        world[axis] = self->origin[axis] + point[axis];
}

/* The greatest difference in height between neighbouring polygons. */
static inline float navmesh_climb(const navmesh *self)
{
    return (float)self->recipe.climb * self->recipe.cell_height;
}

/* The same, with room for the rounding of heights. */
static inline float navmesh_step(const navmesh *self)
{
    return navmesh_climb(self) + 2 * self->recipe.cell_height;
}

/* Of the host's memory, leaving out room that has never been used. */
uint64_t navmesh_bytes(const navmesh *self);

tile_place navmesh_tile_place(const navmesh *self, float x, float z);

/* The tile's number, or NO_TILE. */
uint32_t navmesh_find_tile(const navmesh *self, tile_place place);

/* Whether a tile there has yet to be built for the first time. */
bool navmesh_awaits(const navmesh *self, tile_place place);

/* Moves `tile`, which starts as NO_TILE, on to the next that changed after revision `since`. To mirror the
 * records, use pool_next_change. */
bool navmesh_next_changed_tile(const navmesh *self, uint32_t since, uint32_t *tile);

/* A point in the tile that a portal to UNBUILT_POLYGON leads to, for navigation_want. */
void navmesh_point_beyond(const navmesh *self, const NavPortal *portal, float point[3]);

/* The portal to UNBUILT_POLYGON that is nearest to a point, among those by which one could go on from the
 * polygon, or with PORTAL_IN come to it. NULL if there is none. */
const NavPortal *navmesh_nearest_frontier(navmesh *self, uint32_t polygon, uint32_t way,
                                          const float point[3]);

/* Of the polygon over (x, z), or near that if the point is outside. */
float navmesh_height(const navmesh *self, uint32_t polygon, float x, float z);

/* The polygon's point that is nearest as seen from above. It is just inside, never on an edge. */
nav_place navmesh_nearest_in(const navmesh *self, uint32_t polygon, const float point[3]);

/* The nearest place within `across` of the point on the level and `vertical` above or below it. A floor
 * below is preferred to one as far above. */
nav_place navmesh_snap(const navmesh *self, const float point[3], float across, float vertical);

/* The same, among the places that no wall parts from the point at the height of a step. `walls` may be NULL
 * for none. */
nav_place navmesh_snap_this_side(const navmesh *self, const level *walls, const float point[3], float across,
                                 float vertical);

/* The same, among the places that can be reached from polygon `from`. It is UNBUILT_POLYGON if there is none
 * yet, but tiles that are not built could give one. */
nav_place navmesh_snap_reachable(navmesh *self, uint32_t from, const float point[3], float across,
                                 float vertical);

/* Walks straight towards (x, z), and moves `place` to where that ends: there, which gives true, or at a wall.
 */
bool navmesh_walk(const navmesh *self, nav_place *place, float x, float z);

/* THRONG_REACHABLE, THRONG_UNREACHABLE or THRONG_PENDING: whether a path leads from one polygon to the other,
 * or to anywhere within `range` of a point. */
uint32_t navmesh_reaches(navmesh *self, uint32_t from, uint32_t to);
uint32_t navmesh_reaches_near(navmesh *self, uint32_t from, const float point[3], float range);

/* The length of a path to each goal, from one search that goes no further than `ceiling`. It is infinite for
 * a goal that is further, out of reach or not found. */
void navmesh_path_costs(navmesh *self, const nav_place *from, const nav_place *goals, uint32_t count,
                        float ceiling, float *costs);

#endif
