/* The navmesh: where walkers can stand, and what they can reach.
 *
 * There is one for each size of walker, made from the level, so each call names a kind that walks. It follows
 * the level by a few tiles a step. A question first builds as many, and any that are under its own points, so
 * a run that is to repeat must ask the same ones. docs/navmesh.md has the details. */
#ifndef THRONG_NAVMESH_H
#define THRONG_NAVMESH_H

#include "level.h"

typedef struct throng_place {
    double point[3]; /* where nothing was found, the point that was given */
    uint32_t found;
    uint32_t reserved;
} throng_place;

/* For each sphere, the nearest place that is within its radius on the level, and as far above or below. */
THRONG_API throng_status throng_navmesh_snap(throng_world *world, uint32_t kind, const throng_sphere *spheres,
                                             uint32_t count, throng_place *places);

/* The answer is pending while it depends on tiles that are not built. Asking has them built in time. */
enum { THRONG_UNREACHABLE = 0, THRONG_REACHABLE = 1, THRONG_PENDING = 2 };

/* Its start is snapped within navmesh.snap_distance. */
typedef struct throng_journey {
    double from[3];
    double to[3];
    double range; /* how near to `to` is near enough, in metres */
} throng_journey;

/* Whether a path leads to anywhere within range of each goal. It makes no search. */
THRONG_API throng_status throng_navmesh_reach(throng_world *world, uint32_t kind,
                                              const throng_journey *journeys, uint32_t count,
                                              uint32_t *answers);

/* The length of the path to the nearest place in range that can be reached, or infinity. Neighbours in the
 * list with one start share a search. */
THRONG_API throng_status throng_navmesh_path_lengths(throng_world *world, uint32_t kind,
                                                     const throng_journey *journeys, uint32_t count,
                                                     double *lengths);

/* Where a straight walk along each line ends. It is `found` if it met no wall; the goal's height is ignored.
 */
THRONG_API throng_status throng_navmesh_walk(throng_world *world, uint32_t kind, const throng_line *lines,
                                             uint32_t count, throng_place *ends);

/* Builds at once every tile that is waiting, and all within the spheres, of which there may be none. */
THRONG_API throng_status throng_navmesh_build(throng_world *world, const throng_sphere *spheres,
                                              uint32_t count);

typedef struct throng_navmesh_info {
    uint32_t size;
    uint32_t revision; /* grows with every change; a snapshot brings its own */
    uint32_t built_tiles;
    uint32_t waiting_tiles;
    uint32_t polygons;
    uint32_t islands; /* areas with no way there and back between them */
    uint32_t links;   /* whose ends are both on this navmesh */
    uint32_t reserved;
    uint64_t tiles_made; /* by Recast and from the disk, for all kinds, since the world was made or loaded */
    uint64_t tiles_from_cache;
    double area;
    double cell_size;
    double tile_size;
} throng_navmesh_info;

/* As of the last step or question; it builds nothing. Pass the struct's sizeof. */
THRONG_API throng_status throng_navmesh_describe(throng_world *world, uint32_t kind,
                                                 throng_navmesh_info *info, uint32_t size);

/* Counts from 1 in the order of adding, and is never used again. */
typedef uint32_t throng_link_id;

enum { THRONG_LINK_JUMP = 0, THRONG_LINK_LADDER = 1 };
enum { THRONG_MAX_LINKS = 65536 };

/* A way between two places that no floor joins. It serves each navmesh that comes within
 * navmesh.snap_distance of both ends, for as long as it does. */
typedef struct throng_link {
    double from[3];
    double to[3];
    uint32_t type;    /* THRONG_LINK_... */
    uint32_t one_way; /* 0 or 1 */
} throng_link;

/* Adds links beside the scene's own, and gives their ids unless `ids` is NULL. */
THRONG_API throng_status throng_links_add(throng_world *world, const throng_link *links, uint32_t count,
                                          throng_link_id *ids);

/* Each id may appear once. One that is not a link's gives THRONG_STALE_ID. */
THRONG_API throng_status throng_links_remove(throng_world *world, const throng_link_id *ids, uint32_t count);

#endif
