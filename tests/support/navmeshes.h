/* Worlds with a navmesh, and single questions to it. A failure fails the test. */
#ifndef TESTS_NAVMESHES_H
#define TESTS_NAVMESHES_H

#include "levels.h"

/* Kind 0 walks, and no tile comes from the disk. More YAML may follow. */
#define WALKERS "navmesh.cache: false\nkinds.walker: {body.type: walker, spawn.count: 0}\n"

/* The same, on a floor at height 0 that is 24 m square round the origin. */
#define YARD WALKERS "level: {shape: box, size: [24, 1, 24], position: [0, -0.5, 0]}\n"

#define AT(x, y, z) ((const double[3]){x, y, z})

/* Between two corners. */
throng_part_id add_block(throng_world *world, const double low[3], const double high[3], bool obstacle);

/* A flat quadrilateral that spans x, and rises from `low` to `high` along z. */
throng_part_id add_slab(throng_world *world, const double low[3], const double high[3]);

throng_navmesh_info navmesh_of(throng_world *world, uint32_t kind);
throng_place snap_point(throng_world *world, const double point[3], double radius);

/* For kind 0, to within 0.3 m of the goal. */
throng_journey journey_between(const double from[3], const double to[3]);
uint32_t reach_between(throng_world *world, const double from[3], const double to[3]);
double path_between(throng_world *world, const double from[3], const double to[3]);

#endif
