/* The navmeshes' and the links' rows of the knob table. */
#include "level/navmesh_knobs.h"

#include <throng/navmesh.h>

#include "level/mesh.h"

#define AT(field) offsetof(navmesh_settings, field)

static const char *const build_names[] = {"ahead", "nearby", NULL};

static const knob navmesh_rows[] = {
    {"navmesh.build", THRONG_KNOB_CHOICE, AT(build), "", 0, 1, "ahead",
     .help = "Whether all tiles are built at the start, or only those near walkers, actors and routes",
     .choices = build_names},
    {"navmesh.reach", THRONG_KNOB_REAL, AT(reach), "m", 0, 1000, "20",
     .help = "How far round a walker or an actor counts as nearby"},
    {"navmesh.tiles_per_step", THRONG_KNOB_INTEGER, AT(tiles_per_step), "", 1, 1e6, "4",
     .help = "How many waiting tiles a step builds"},
    {"navmesh.max_tiles", THRONG_KNOB_INTEGER, AT(max_tiles), "", 1, 1e7, "16384",
     .help = "A part or a question that would need more tiles built at once is refused"},
    {"navmesh.snap_distance", THRONG_KNOB_REAL, AT(snap_distance), "m", 0.001, LONGEST_SNAP, "2",
     .help = "How far from the navmesh a start, a goal or a link's end may be"},
    {"navmesh.cell_size", THRONG_KNOB_REAL, AT(cell_size), "m", 0.005, 50, "auto",
     .help = "The grain of its outline; auto is a quarter of the body's radius, and at least 0.05",
     .allows_auto = true},
    {"navmesh.cell_height", THRONG_KNOB_REAL, AT(cell_height), "m", 0.001, 50, "auto",
     .help = "The grain of steps and headroom; auto is the body's height over 36", .allows_auto = true},
    {"navmesh.tile_cells", THRONG_KNOB_INTEGER, AT(tile_cells), "", 16, MOST_TILE_CELLS, "128",
     .help = "The cells along a tile's side"},
    {"navmesh.cache", THRONG_KNOB_SWITCH, AT(cache), "", 0, 1, "true",
     .help = "Whether built tiles are kept in the cache folder"},
};

const knob_group navmesh_knobs = {navmesh_rows, COUNT_OF(navmesh_rows), .per_kind = false};

const knob_collection link_collection = {"links", "link", 1024, "Jumps and ladders between floors"};

static const char *const type_names[] = {"jump", "ladder", NULL};

static const knob link_rows[] = {
    {"from", THRONG_KNOB_VECTOR, offsetof(throng_link, from), "m", -FURTHEST_COORDINATE, FURTHEST_COORDINATE,
     "[0, 0, 0]", .help = "Where it starts"},
    {"to", THRONG_KNOB_VECTOR, offsetof(throng_link, to), "m", -FURTHEST_COORDINATE, FURTHEST_COORDINATE,
     "[0, 0, 0]", .help = "Where it ends"},
    {"type", THRONG_KNOB_CHOICE, offsetof(throng_link, type), "", 0, 1, "jump",
     .help = "How a walker crosses it", .choices = type_names},
    {"one_way", THRONG_KNOB_SWITCH, offsetof(throng_link, one_way), "", 0, 1, "false",
     .help = "Whether there is no way back along it"},
};

const knob_group link_knobs = {link_rows, COUNT_OF(link_rows), .collection = &link_collection};
