/* The one call into Recast: triangles in, one tile's polygons out. */
#ifndef LEVEL_RECAST_H
#define LEVEL_RECAST_H

#include <stdbool.h>
#include <stdint.h>

#include "kernels/navmesh_layout.h"

#ifdef __cplusplus
extern "C" {
#endif

/* All that a tile depends on besides its triangles. It has no padding, so that its bytes can be compared. */
typedef struct tile_recipe {
    double cell_size;
    float cell_height;
    float least_upness; /* the cosine of the steepest slope */
    int32_t cells;      /* along a tile's side */
    int32_t radius;     /* in cells */
    int32_t height;     /* these two in cell heights */
    int32_t climb;
} tile_recipe;

/* Cells beyond the radius that a tile looks at on each side, and cell heights that one call can span. */
enum { TILE_MARGIN = 3, BAND_HEIGHT = 8000 };

/* Recast keeps distances from walls and headroom in bytes. */
enum { MOST_RADIUS_CELLS = 64, MOST_HEIGHT_CELLS = 180 };

/* X and Z are from the tile's corner. */
typedef struct tile_triangle {
    float corners[3][3];
    uint32_t walkable;
    uint32_t solid; /* neighbours in the list with the same number above 0 are the skin of one solid */
} tile_triangle;

/* In place of a neighbour: a wall, or the tile's side at least x, greatest z, greatest x or least z. */
enum { PLAN_WALL = 0xFFFF, PLAN_SIDE = 0x8000, TILE_SIDES = 4 };

typedef struct plan_polygon {
    float y[NAV_CORNERS];
    uint16_t x[NAV_CORNERS]; /* in cells */
    uint16_t z[NAV_CORNERS];
    uint16_t neighbours[NAV_CORNERS];
    uint32_t corners;
    uint32_t detail_count;
} plan_polygon;

/* A tile on its own. Its details are in the order of its polygons. */
typedef struct tile_plan {
    plan_polygon *polygons;
    NavDetail *details;
    uint32_t polygon_count;
    uint32_t detail_count;
} tile_plan;

/* Adds the floors from `base` up to BAND_HEIGHT cell heights above it to a plan, whose arrays are malloc's.
 * False if memory runs out, or the tile is too intricate for Recast's 16-bit numbers. */
bool recast_add_floors(const tile_recipe *recipe, const tile_triangle *triangles, uint32_t count, float base,
                       tile_plan *plan);

#ifdef __cplusplus
}
#endif

#endif
