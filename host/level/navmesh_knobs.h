/* The knobs of the navmeshes and of a scene's off-mesh links. */
#ifndef LEVEL_NAVMESH_KNOBS_H
#define LEVEL_NAVMESH_KNOBS_H

#include "config/knob.h"

enum { TILES_AHEAD, TILES_NEARBY };
enum { LONGEST_SNAP = 1000, MOST_TILE_CELLS = 1024 };

typedef struct navmesh_settings {
    uint32_t build; /* TILES_... */
    double reach;
    uint32_t tiles_per_step;
    uint32_t max_tiles;
    double snap_distance;
    double cell_size;
    double cell_height;
    uint32_t tile_cells;
    uint32_t cache;
} navmesh_settings;

extern const knob_group navmesh_knobs;

/* Its settings are a throng_link. */
extern const knob_collection link_collection;
extern const knob_group link_knobs;

#endif
