/* Routes: searches that grow backwards from a goal, as far as their users are.
 *
 * A route tells each polygon that it has come to which is the next on the way, so any number of walkers can
 * share it, and kernels follow it. Its search rests when it covers all who have asked, and goes on when
 * another does. A route lives while it has users. Numbers count from 1. */
#ifndef MOTION_ROUTES_H
#define MOTION_ROUTES_H

#include "kernels/walk_layout.h"
#include "level/navigation.h"
#include "motion/mirror.h"

#define NO_ROUTE 0U

/* Marks on an entry's `next`. */
enum { ENTRY_SETTLED = 1 << 28, ENTRY_WANTED = 1 << 29 };

enum { LEAST_TABLE_BITS = 5, MOST_TABLE_BITS = 29, FEW_WANTS = 6, MOST_KEPT_LEADS = 16 };

/* What can be seen from the last corner of a path, between two points. They are that corner itself while
 * nothing narrows the view. All are x and z. */
typedef struct view {
    float corner[2];
    float cost;        /* from the goal to the corner */
    float sides[2][2]; /* right and left */
} view;

static inline view view_from(const float point[2], float cost)
{
    return (view){{point[0], point[1]}, cost, {{point[0], point[1]}, {point[0], point[1]}}};
}

/* A way into a polygon that the search has yet to take. */
typedef struct lead {
    float estimate;
    uint32_t polygon;
    uint32_t parent;
    view seen;
} lead;

typedef struct level_box {
    float low[2];
    float high[2];
} level_box;

/* The part of a route that a snapshot holds as it is. */
typedef struct route_facts {
    uint32_t mesh;
    uint32_t revision; /* of the navmesh, when the search began */
    nav_place end;
    int32_t cell[2];
    uint32_t retired;  /* nobody new takes it, and its search is over */
    uint32_t doubted;  /* 0, or the steps since the navmesh changed under it */
    level_box wanting; /* round the polygons that it has yet to settle for a user */
    uint32_t wants;    /* how many those have been since it last rested */
    uint32_t first_wants[FEW_WANTS];
    level_box aiming; /* what the leads' estimates are for */
    level_box covered;
} route_facts;

typedef struct route {
    route_facts facts;
    uint32_t users;
    uint32_t header; /* its word in the mirror, which the number keeps for good */
    uint32_t entry_count;
    uint32_t wanted_count;
    uint32_t next_listed;
    lead *leads; /* a heap */
    uint32_t lead_count, lead_room;
} route;

/* Starts zeroed, but for the navigation. */
typedef struct route_pool {
    navigation *navigation;
    float slack; /* m; ends that are this near serve for each other */
    route *items;
    uint32_t room;    /* a power of two, and also that of `listed` */
    uint32_t *listed; /* chains of those that are not retired, hashed by their ends */
    number_set unused, searching, doubted;
    uint32_t turn; /* the number from which the searches go on */
    uint32_t seen_revisions[MOST_NAVMESHES];

    mirror words;
    uint32_t words_used;
    uint32_t spare_tables[MOST_TABLE_BITS + 1]; /* by size, chained through their first words */

    uint32_t searches_begun; /* since the counters last took them */
    uint32_t polygons_searched;
} route_pool;

void routes_destroy(route_pool *self, device *owner);

/* On the host. */
uint64_t routes_bytes(const route_pool *self);

static inline route *routes_at(const route_pool *self, uint32_t number)
{
    return &self->items[number];
}

static inline uint32_t routes_living(const route_pool *self)
{
    return self->room ? self->room - 1 - self->unused.count : 0;
}

/* A route that ends in that place's polygon and near it, which may be a new one. The caller becomes a user.
 */
throng_status routes_take(route_pool *self, uint32_t mesh, const nav_place *end, uint32_t *number,
                          throng_error *error);

/* Accepts NO_ROUTE, and leaves that. */
void routes_leave(route_pool *self, uint32_t *number);

/* Has the search go on until it covers the polygon. */
throng_status routes_want(route_pool *self, uint32_t number, uint32_t polygon, throng_error *error);

/* The polygon after this one, NEXT_IS_GOAL, or NEXT_UNKNOWN. */
uint32_t routes_next(const route_pool *self, uint32_t number, uint32_t polygon);

/* Once a step: retires the routes under which the navmesh has changed. */
void routes_follow_navmesh(route_pool *self, double step_rate);

/* Takes about that many leads, shared in turn among the searches. It may run while a step is in flight. */
throng_status routes_search(route_pool *self, uint32_t budget, throng_error *error);

/* Loading leaves each route with no users, whom the caller then adds. */
void routes_save(const route_pool *self, byte_writer *out);
throng_status routes_load(route_pool *self, uint32_t most_number, byte_reader *in, throng_error *error);

/* The rest is shared by the routes' own files. */

static inline const RouteHeader *route_header(const route_pool *self, const route *one)
{
    return (const RouteHeader *)(self->words.words + one->header);
}

/* The polygon's entry, or the free one where it belongs. */
static inline RouteEntry *route_entry(const route_pool *self, const route *one, uint32_t polygon)
{
    const RouteHeader *header = route_header(self, one);
    RouteEntry *entries = (RouteEntry *)(self->words.words + header->entries);
    for (uint32_t at = FIRST_PROBE(polygon, header->bits);; at += PROBE_STRIDE(polygon)) {
        RouteEntry *entry = &entries[at & ((1U << header->bits) - 1)];
        if (entry->key == polygon + 1 || entry->key == 0)
            return entry;
    }
}

/* Room must have been made, if the entry is free. */
static inline void route_write(route_pool *self, route *one, RouteEntry *entry, uint32_t polygon,
                               uint32_t next)
{
    one->entry_count += entry->key == 0;
    one->wanted_count +=
        (uint32_t)((next & ENTRY_WANTED) != 0) - (uint32_t)((entry->next & ENTRY_WANTED) != 0);
    *entry = (RouteEntry){polygon + 1, next};
    set_add(&self->words.changed, (uint32_t)((uint32_t *)entry - self->words.words) / PAGE_WORDS);
}

static inline void box_take_in(level_box *grown, float x, float z)
{
    *grown = (level_box){{x < grown->low[0] ? x : grown->low[0], z < grown->low[1] ? z : grown->low[1]},
                         {x > grown->high[0] ? x : grown->high[0], z > grown->high[1] ? z : grown->high[1]}};
}

throng_status routes_reserve(route_pool *self, uint32_t end, throng_error *error);
throng_status routes_open(route_pool *self, uint32_t number, const route_facts *facts, throng_error *error);

/* Makes room for that many more entries. It may move the mirror's words. */
throng_status route_make_table(route_pool *self, route *one, uint32_t count, throng_error *error);

void routes_retire(route_pool *self, uint32_t number);

#endif
