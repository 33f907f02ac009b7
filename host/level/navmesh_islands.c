/* What can be reached from where, without a search over polygons. */
#include <string.h>

#include "base/memory.h"
#include "level/navmesh_edit.h"

#define NONE UINT32_MAX

/* Returns whether its box grew. */
static bool take_in(nav_island *island, const float low[3], const float high[3])
{
    bool grew = false;
    for (uint32_t axis = 0; axis < 3; axis++) {
        grew |= low[axis] < island->low[axis] || high[axis] > island->high[axis];
        island->low[axis] = low[axis] < island->low[axis] ? low[axis] : island->low[axis];
        island->high[axis] = high[axis] > island->high[axis] ? high[axis] : island->high[axis];
    }
    return grew;
}

/* Gives the next island to all that can be walked to and from `seed`. */
static nav_island flood(navmesh *self, uint32_t seed)
{
    nav_island made = {
        .low = {INFINITY, INFINITY, INFINITY}, .high = {-INFINITY, -INFINITY, -INFINITY}, .first_exit = NONE};
    uint32_t depth = 0;
    self->stack[depth++] = seed;
    self->island_of[seed] = self->island_count;
    while (depth) {
        const uint32_t number = self->stack[--depth];
        const NavPolygon *polygon = navmesh_polygon(self, number);
        made.area += polygon->area;
        take_in(&made, polygon->centre, polygon->centre);
        for (uint32_t i = 0; i < polygon->portal_count; i++) {
            const NavPortal *portal = navmesh_portal(self, polygon->first_portal + i);
            if (portal->neighbour == UNBUILT_POLYGON) {
                self->frontier[self->frontier_count++] = (nav_frontier){number, polygon->first_portal + i};
                made.leaks |= (portal->ways & PORTAL_OUT) != 0;
                made.fed |= (portal->ways & PORTAL_IN) != 0;
            } else if (portal->ways == (PORTAL_OUT | PORTAL_IN) &&
                       self->island_of[portal->neighbour] == NONE) {
                self->island_of[portal->neighbour] = self->island_count;
                self->stack[depth++] = portal->neighbour;
            }
        }
    }
    return made;
}

static void list_exits(navmesh *self)
{
    self->exit_count = 0;
    for (uint32_t i = 0; i < self->link_count; i++) {
        const nav_place *ends = self->links[i].ends;
        if (!place_is_found(&ends[0]) || !place_is_found(&ends[1]))
            continue;
        const uint32_t from = self->island_of[ends[0].polygon];
        const uint32_t to = self->island_of[ends[1].polygon];
        if (from == to)
            continue;
        self->exits[self->exit_count] = (nav_exit){from, to, self->islands[from].first_exit};
        self->islands[from].first_exit = self->exit_count++;
    }
}

static void spread_along_exits(navmesh *self)
{
    for (bool spreading = true; spreading;) {
        spreading = false;
        for (uint32_t i = 0; i < self->exit_count; i++) {
            nav_island *from = &self->islands[self->exits[i].from];
            nav_island *to = &self->islands[self->exits[i].to];
            spreading |= (to->leaks && !from->leaks) || (from->fed && !to->fed);
            spreading |= take_in(from, to->low, to->high);
            from->leaks |= to->leaks;
            to->fed |= from->fed;
        }
    }
}

throng_status navmesh_find_islands(navmesh *self, throng_error *error)
{
    const uint32_t count = self->polygons.count;
    TRY(RESIZE_ARRAY(self->island_of, count + (size_t)1, error));
    TRY(RESIZE_ARRAY(self->stack, count + (size_t)1, error));
    TRY(GROW_ARRAY(self->exits, self->exit_room, self->link_count, error));
    TRY(GROW_ARRAY(self->frontier, self->frontier_room, self->portals.count, error));
    memset(self->island_of, 0xFF, count * sizeof *self->island_of);
    self->island_count = self->frontier_count = self->main_island = self->visit = 0;
    self->visited_from = NONE;
    for (uint32_t seed = 0; seed < count; seed++) {
        if (self->island_of[seed] != NONE || !navmesh_polygon(self, seed)->corners)
            continue;
        TRY(GROW_ARRAY(self->islands, self->island_room, self->island_count + 1, error));
        self->islands[self->island_count] = flood(self, seed);
        if (self->islands[self->island_count].area > self->islands[self->main_island].area)
            self->main_island = self->island_count;
        self->island_count++;
    }
    list_exits(self);
    spread_along_exits(self);
    return THRONG_OK;
}

/* Marks the islands that one-way links lead to from `start`. The marks serve until another is asked about. */
static void visit_from(navmesh *self, uint32_t start)
{
    if (self->visited_from == start)
        return;
    self->visited_from = start;
    if (++self->visit == 0) {
        for (uint32_t i = 0; i < self->island_count; i++)
            self->islands[i].visit = 0;
        self->visit = 1;
    }
    uint32_t depth = 0;
    self->stack[depth++] = start;
    self->islands[start].visit = self->visit;
    while (depth)
        for (uint32_t i = self->islands[self->stack[--depth]].first_exit; i != NONE; i = self->exits[i].next)
            if (self->islands[self->exits[i].to].visit != self->visit) {
                self->islands[self->exits[i].to].visit = self->visit;
                self->stack[depth++] = self->exits[i].to;
            }
}

uint32_t navmesh_reaches(navmesh *self, uint32_t from, uint32_t to)
{
    if (from == NO_POLYGON || to == NO_POLYGON)
        return THRONG_UNREACHABLE;
    if (from == UNBUILT_POLYGON)
        return THRONG_PENDING;
    const nav_island *start = &self->islands[self->island_of[from]];
    if (to == UNBUILT_POLYGON)
        return start->leaks || self->loading_count ? THRONG_PENDING : THRONG_UNREACHABLE;
    const nav_island *goal = &self->islands[self->island_of[to]];
    if (start == goal)
        return THRONG_REACHABLE;
    if (start->first_exit != NONE) {
        visit_from(self, self->island_of[from]);
        if (goal->visit == self->visit)
            return THRONG_REACHABLE;
    }
    return (start->leaks && goal->fed) || self->loading_count ? THRONG_PENDING : THRONG_UNREACHABLE;
}

const NavPortal *navmesh_nearest_frontier(navmesh *self, uint32_t polygon, uint32_t way, const float point[3])
{
    const NavPortal *nearest = NULL;
    float least = INFINITY;
    for (uint32_t i = 0; i < self->frontier_count; i++) {
        const nav_frontier *next = &self->frontier[i];
        const NavPortal *portal = navmesh_portal(self, next->portal);
        const float distance =
            distance_between(portal->ends[0], point) + distance_between(portal->ends[1], point);
        if (distance < least && portal->ways & way &&
            (way == PORTAL_OUT ? navmesh_reaches(self, polygon, next->polygon)
                               : navmesh_reaches(self, next->polygon, polygon)) == THRONG_REACHABLE) {
            least = distance;
            nearest = portal;
        }
    }
    return nearest;
}
