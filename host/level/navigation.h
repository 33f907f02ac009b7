/* A world's navmeshes, one for each size of walker, and the work of keeping them true to the level.
 *
 * They change only inside navigation_step, navigation_catch_up and navigation_build, so call none of those
 * while a copy of the records is on its way to the device. Whoever keeps polygons then compares `revision`.
 * After any of the three, every navmesh's origin is the store's, provided that there are agents. Work is
 * counted in tiles, so neither the cache nor threads change a result. */
#ifndef LEVEL_NAVIGATION_H
#define LEVEL_NAVIGATION_H

#include "base/bytes.h"
#include "base/canvas.h"
#include "base/log.h"
#include "level/navmesh.h"
#include "level/navmesh_knobs.h"
#include "store/actors.h"

enum { MOST_NAVMESHES = 8, NO_NAVMESH = MOST_NAVMESHES };

/* A part of the level as the navmeshes last saw it. */
typedef struct seen_part {
    throng_part_id id;
    uint32_t obstacle;
    throng_pose pose;
    double low[3];
    double high[3];
} seen_part;

/* The box of a fixed part that has gone, until the step after the navmeshes have lost it too. */
typedef struct lost_ground {
    double low[3];
    double high[3];
    uint32_t settled;
} lost_ground;

typedef struct link_list {
    throng_link *items;
    uint32_t count, room;
} link_list;

/* Starts zeroed, but for the first five. */
typedef struct navigation {
    const level *level;
    const store *agents;
    const logger *log;
    const char *cache_folder; /* empty for none */
    const actor_list *actors;

    /* From the scene. */
    navmesh_settings settings;
    uint8_t mesh_of_kind[THRONG_MAX_KINDS]; /* or NO_NAVMESH for a flier */
    tile_recipe recipes[MOST_NAVMESHES];    /* zero where no kind needs one */
    link_list scene_links;

    navmesh meshes[MOST_NAVMESHES]; /* one keeps its place while any kind uses it */
    link_list links;                /* the caller's, in order of id */
    throng_link_id *link_ids;
    throng_link_id last_link;
    link_list joined_links; /* both kinds, as the navmeshes have them */
    float joined_snap_distance;
    seen_part *seen;
    uint32_t seen_count, seen_room;
    lost_ground *lost;
    uint32_t lost_count, lost_room;
    uint32_t round; /* of building; tiles wait their turn by it */

    /* These are not saved. */
    bool edited; /* the knobs or links may have changed */
    bool failed; /* a wish could not be noted for want of memory */
    uint64_t seen_revision;
    uint64_t tiles_made, tiles_from_cache;
} navigation;

void navigation_destroy(navigation *self);

/* Only takes note. The navmeshes follow at the next catching up. */
throng_status navigation_configure(navigation *self, const throng_scene *scene, throng_error *error);

/* Also gives the kinds their places anew, as a world that loaded this one would. */
void navigation_discard_meshes(navigation *self);

/* Refuses a level that is too large to build ahead, or on which some walker can stand nowhere. The parts from
 * `first_new` on have just been added, and `leaving`, which may be NULL, is about to go. With no scene, the
 * new parts are the caller's. */
throng_status navigation_check(const navigation *self, const throng_scene *scene, uint32_t first_new,
                               const level_part *leaving, throng_error *error);

/* NULL for a flier. */
static inline navmesh *navigation_mesh_of(navigation *self, uint32_t kind)
{
    return self->mesh_of_kind[kind] == NO_NAVMESH ? NULL : &self->meshes[self->mesh_of_kind[kind]];
}

static inline bool navmesh_is_in_use(const navmesh *mesh)
{
    return mesh->recipe.cells != 0;
}

/* Takes in edits to the knobs, links and level, and builds a navmesh that is new and to be built ahead. With
 * no edits it costs a few comparisons. Between steps, call it before using a navmesh. */
throng_status navigation_catch_up(navigation *self, throng_error *error);

typedef enum build_extent {
    BUILD_NEEDED, /* the tiles named to navigation_need */
    BUILD_SOME,   /* and a step's share of the others that wait */
    BUILD_ALL
} build_extent;

/* Catches up, and then builds. */
throng_status navigation_build(navigation *self, build_extent extent, throng_error *error);

/* The world calls it at the start of each step, before anything is queued. */
throng_status navigation_step(navigation *self, throng_error *error);

/* The greatest radius that tiles are wanted within, which holds about settings.max_tiles of them. */
static inline double navigation_widest(const navigation *self, const tile_recipe *recipe)
{
    return sqrt(self->settings.max_tiles) / 2 * tile_side(recipe);
}

/* Asks for the tiles within `radius` of a point to be built in their turn. It does nothing to a navmesh that
 * is built ahead, and changes no polygon, so it may be called during a step. Round a walker that spawns or is
 * teleported, pass settings.reach. */
void navigation_want(navigation *self, navmesh *mesh, const float point[3], float radius);

/* The same, but ahead of all others and whatever the budget, also for tiles that are only out of date. To
 * place a batch of points: catch up, need each, navigation_build(BUILD_NEEDED), and snap. */
void navigation_need(navigation *self, navmesh *mesh, const float point[3], float radius);

/* How far round navmesh_point_beyond the tiles lie that a portal waits for: a link's end has yet to be
 * snapped. */
static inline float navigation_reach_beyond(const navigation *self, const NavPortal *portal)
{
    return portal->edge < NAV_CORNERS ? 0 : self->joined_snap_distance;
}

/* For a route or a question that is pending: wants the next tiles between polygon `from` and the goal. Asked
 * at every step, it ends in an answer. */
void navigation_explore(navigation *self, navmesh *mesh, uint32_t from, const float goal[3]);

/* The nearest place within settings.snap_distance. */
static inline nav_place navigation_snap(const navigation *self, const navmesh *mesh, const float point[3])
{
    return navmesh_snap(mesh, point, (float)self->settings.snap_distance,
                        (float)self->settings.snap_distance);
}

/* Fails with THRONG_BAD_INPUT and the likely reason why a point of the caller's has no place. `what` names
 * it, as in "agent 3". */
throng_status navigation_refuse_point(const navigation *self, const navmesh *mesh, const char *what,
                                      const double point[3], throng_error *error);

/* Why a walker is off the navmesh. */
typedef enum footing_cause { FOOTING_MOVED, FOOTING_CHANGED, FOOTING_FROZEN } footing_cause;

/* Where a walker stands who was moved, or whose navmesh has changed: on the floor under it, or else at the
 * nearest free place. An obstacle pushes it through no wall. If that leaves no place, or its ground was
 * unloaded, it should stay frozen until there is one. So also for UNBUILT_POLYGON, for which
 * the caller should want the tiles. */
nav_place navigation_footing(const navigation *self, const navmesh *mesh, const float point[3],
                             footing_cause cause);

throng_status navigation_add_links(navigation *self, const throng_link *links, uint32_t count,
                                   throng_link_id *ids, throng_error *error);
throng_status navigation_remove_links(navigation *self, const throng_link_id *ids, uint32_t count,
                                      throng_error *error);

/* A snapshot holds the tiles themselves. Loading comes after the level's, and before configuring. */
void navigation_save(const navigation *self, byte_writer *out);
throng_status navigation_load(navigation *self, byte_reader *in, throng_error *error);

/* Draws the navmesh in that place. */
void navigation_draw(const navigation *self, uint32_t place, canvas *sheet);

/* The rest is shared by the navigation's own files. */

/* What a tile that comes due now waits its turn by. */
static inline uint32_t navigation_turn(const navigation *self)
{
    return DUE_AT_ONCE + 1 + self->round;
}

/* Whether the navmesh in that place is of the sort that the knobs ask for. */
static inline bool navigation_has_made(const navigation *self, uint32_t place)
{
    return same_recipe(&self->meshes[place].recipe, &self->recipes[place]) &&
           self->meshes[place].nearby == (self->settings.build == TILES_NEARBY);
}

throng_status navigation_survey(navigation *self, navmesh *mesh, const level_part *part, throng_error *error);
throng_status navigation_follow_parts(navigation *self, throng_error *error);
void navigation_age_lost_ground(navigation *self);
throng_status link_check(const throng_link *link, uint32_t index, throng_error *error);

#endif
