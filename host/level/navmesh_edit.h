/* The changes that level/navigation.h makes to a navmesh. After a failure it is fit only to restart. */
#ifndef LEVEL_NAVMESH_EDIT_H
#define LEVEL_NAVMESH_EDIT_H

#include "level/navmesh.h"

/* The places of the tiles in a box, both ends included. */
typedef struct tile_range {
    tile_place low;
    tile_place high;
} tile_range;

/* Empties a navmesh, which may be zeroed, and keeps its revision growing. */
void navmesh_restart(navmesh *self, const tile_recipe *recipe, const double origin[3], bool nearby);
void navmesh_destroy(navmesh *self);

/* Starts a revision, unless one is under way. navmesh_join ends it. */
void navmesh_unsettle(navmesh *self);

tile_range navmesh_tiles_round(const navmesh *self, const float low[3], const float high[3], float margin);

static inline double tile_range_count(tile_range range)
{
    return ((double)range.high.x - range.low.x + 1) * ((double)range.high.z - range.low.z + 1);
}

/* Moves `tile`, which starts as NO_TILE, on to the next that the navmesh has in the range. */
bool navmesh_next_tile_in(const navmesh *self, tile_range range, uint32_t *tile);

/* Adds a tile that is neither built nor due, unless there is one in that place. */
throng_status navmesh_add_tile(navmesh *self, tile_place place, uint32_t *tile, throng_error *error);
void navmesh_make_due(navmesh *self, uint32_t tile, uint32_t round);

/* Makes due every missing tile in which the part has something to walk on, or stops on passing `most`. */
throng_status navmesh_survey(navmesh *self, const level_part *part, const double level_origin[3],
                             uint32_t round, uint32_t most, throng_error *error);

/* Gives a tile the order's plan, if that changed, at the navmesh's revision. */
throng_status navmesh_take_order(navmesh *self, uint32_t tile, tile_order *order, throng_error *error);

/* Makes the records of a tile that has its plan, its `born` and the numbers of its polygons. */
throng_status navmesh_lay_tile(navmesh *self, uint32_t tile, throng_error *error);

/* Ends a round of changes: finds the links' ends, and renews the portals and islands that need it. */
throng_status navmesh_join(navmesh *self, const throng_link *links, uint32_t count, float snap_distance,
                           throng_error *error);

throng_status navmesh_find_islands(navmesh *self, throng_error *error);
throng_status navmesh_reserve_search(navmesh *self, throng_error *error);
uint64_t navmesh_search_bytes(const navmesh *self);
void navmesh_destroy_search(navmesh *self);

/* The step from a tile to the one beyond a side. */
static inline tile_place tile_beyond(tile_place place, uint32_t side)
{
    return (tile_place){place.x + (side == 2) - (side == 0), place.z + (side == 1) - (side == 3)};
}

static inline float plane_height(const NavPolygon *polygon, float x, float z)
{
    return polygon->centre[1] + polygon->slope[0] * (x - polygon->centre[0]) +
           polygon->slope[1] * (z - polygon->centre[2]);
}

/* Twice the area of the triangle of edge `i` and the point, which is negative outside the edge. */
static inline float edge_side(const NavPolygon *polygon, uint32_t i, float x, float z)
{
    const uint32_t next = i + 1 == NAV_CORNERS ? 0 : i + 1;
    return (polygon->z[next] - polygon->z[i]) * (x - polygon->x[i]) -
           (polygon->x[next] - polygon->x[i]) * (z - polygon->z[i]);
}

#endif
