/* What can be reached from where, without a search over polygons.
 *
 * Each tile keeps its pieces and their borders, so a change looks at the polygons of the changed tiles alone,
 * and then joins the pieces into islands. */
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

static uint32_t find_root(uint32_t *parents, uint32_t member)
{
    while (parents[member] != member)
        member = parents[member] = parents[parents[member]];
    return member;
}

/* The lesser root stays one. */
static void unite(uint32_t *parents, uint32_t one, uint32_t other)
{
    one = find_root(parents, one);
    other = find_root(parents, other);
    parents[one > other ? one : other] = one > other ? other : one;
}

static pool_run portals_of(const navmesh *self, uint32_t polygon)
{
    return (pool_run){navmesh_polygon(self, polygon)->first_portal,
                      navmesh_polygon(self, polygon)->portal_count};
}

static const nav_island no_island = {
    .low = {INFINITY, INFINITY, INFINITY}, .high = {-INFINITY, -INFINITY, -INFINITY}, .first_exit = NONE};

/* Returns how many roots the tile has. */
static uint32_t find_roots(navmesh *self, const nav_tile *tile)
{
    FOR_EACH_IN_RUN(polygon, tile->polygons)
        self->root_of[polygon] = polygon;
    FOR_EACH_IN_RUN(polygon, tile->polygons)
        FOR_EACH_IN_RUN(number, portals_of(self, polygon)) {
            const NavPortal *portal = navmesh_portal(self, number);
            if (portal->edge < NAV_CORNERS && portal->neighbour - tile->polygons.first < tile->polygons.count)
                unite(self->root_of, polygon, portal->neighbour);
        }
    uint32_t roots = 0;
    FOR_EACH_IN_RUN(polygon, tile->polygons) {
        self->root_of[polygon] = find_root(self->root_of, polygon);
        roots += self->root_of[polygon] == polygon;
    }
    return roots;
}

static throng_status list_pieces(navmesh *self, nav_tile *tile, throng_error *error)
{
    tile->piece_count = 0;
    TRY(RESIZE_ARRAY(tile->pieces, find_roots(self, tile), error));
    uint32_t *piece_of = self->stack; /* each root */
    FOR_EACH_IN_RUN(polygon, tile->polygons) {
        if (self->root_of[polygon] == polygon) {
            piece_of[polygon] = tile->piece_count++;
            tile->pieces[piece_of[polygon]] = (nav_piece){polygon, no_island};
        }
        nav_island *alone = &tile->pieces[piece_of[self->root_of[polygon]]].alone;
        const NavPolygon *own = navmesh_polygon(self, polygon);
        alone->area += own->area;
        take_in(alone, own->centre, own->centre);
        FOR_EACH_IN_RUN(number, portals_of(self, polygon)) {
            const NavPortal *portal = navmesh_portal(self, number);
            alone->leaks |= portal->neighbour == UNBUILT_POLYGON && portal->ways & PORTAL_OUT;
            alone->fed |= portal->neighbour == UNBUILT_POLYGON && portal->ways & PORTAL_IN;
        }
    }
    return THRONG_OK;
}

/* A tile is renewed with those beside it, so one border serves for a whole piece of theirs. The tile at a
 * link's far end may be divided anew without it. */
static throng_status add_border(const navmesh *self, nav_tile *tile, uint32_t root, const NavPortal *portal,
                                throng_error *error)
{
    const nav_border added = {root, portal->edge < NAV_CORNERS ? self->root_of[portal->neighbour]
                                                               : portal->neighbour};
    for (uint32_t i = tile->border_count; i-- > 0;)
        if (tile->borders[i].root == root && tile->borders[i].beyond == added.beyond)
            return THRONG_OK;
    TRY(GROW_ARRAY(tile->borders, tile->border_room, tile->border_count + 1, error));
    tile->borders[tile->border_count++] = added;
    return THRONG_OK;
}

static throng_status list_borders(const navmesh *self, nav_tile *tile, throng_error *error)
{
    tile->border_count = 0;
    FOR_EACH_IN_RUN(polygon, tile->polygons)
        FOR_EACH_IN_RUN(number, portals_of(self, polygon)) {
            const NavPortal *portal = navmesh_portal(self, number);
            if (portal->neighbour != UNBUILT_POLYGON && portal->ways == (PORTAL_OUT | PORTAL_IN) &&
                self->root_of[portal->neighbour] != self->root_of[polygon])
                TRY(add_border(self, tile, self->root_of[polygon], portal, error));
        }
    return THRONG_OK;
}

#define FOR_EACH_TILE(tile, mesh)                                                                            \
    for (nav_tile * (tile) = (mesh)->tiles; (tile) != (mesh)->tiles + (mesh)->tile_count; (tile)++)

/* Leaves in `parents` the sets of roots that are one island. */
static void join_pieces(navmesh *self, uint32_t *parents)
{
    FOR_EACH_TILE(tile, self)
        for (uint32_t i = 0; i < tile->piece_count; i++)
            parents[tile->pieces[i].root] = tile->pieces[i].root;
    FOR_EACH_TILE(tile, self)
        for (uint32_t i = 0; i < tile->border_count; i++)
            unite(parents, tile->borders[i].root, self->root_of[tile->borders[i].beyond]);
}

static throng_status add_to_island(navmesh *self, uint32_t *parents, const nav_piece *piece,
                                   throng_error *error)
{
    uint32_t *number = &self->island_of[find_root(parents, piece->root)];
    if (*number == NONE) {
        TRY(GROW_ARRAY(self->islands, self->island_room, self->island_count + 1, error));
        self->islands[self->island_count] = no_island;
        *number = self->island_count++;
    }
    self->island_of[piece->root] = *number;
    nav_island *island = &self->islands[*number];
    island->area += piece->alone.area;
    island->leaks |= piece->alone.leaks;
    island->fed |= piece->alone.fed;
    take_in(island, piece->alone.low, piece->alone.high);
    if (island->area > self->islands[self->main_island].area)
        self->main_island = *number;
    return THRONG_OK;
}

static void list_frontier(navmesh *self, const nav_tile *tile)
{
    FOR_EACH_IN_RUN(polygon, tile->polygons)
        FOR_EACH_IN_RUN(number, portals_of(self, polygon))
            if (navmesh_portal(self, number)->neighbour == UNBUILT_POLYGON)
                self->frontier[self->frontier_count++] = (nav_frontier){polygon, number};
}

static throng_status gather_islands(navmesh *self, throng_error *error)
{
    memset(self->island_of, 0xFF, self->polygons.count * sizeof *self->island_of);
    self->island_count = self->frontier_count = self->main_island = self->visit = 0;
    self->visited_from = NONE;
    join_pieces(self, self->stack);
    FOR_EACH_TILE(tile, self) {
        bool is_open = false;
        for (const nav_piece *piece = tile->pieces; piece != tile->pieces + tile->piece_count; piece++) {
            TRY(add_to_island(self, self->stack, piece, error));
            is_open |= piece->alone.leaks || piece->alone.fed;
        }
        FOR_EACH_IN_RUN(polygon, tile->polygons)
            self->island_of[polygon] = self->island_of[self->root_of[polygon]];
        if (is_open)
            list_frontier(self, tile);
    }
    return THRONG_OK;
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
    TRY(RESIZE_ARRAY(self->root_of, count + (size_t)1, error));
    TRY(RESIZE_ARRAY(self->island_of, count + (size_t)1, error));
    TRY(RESIZE_ARRAY(self->stack, count + (size_t)1, error));
    TRY(GROW_ARRAY(self->exits, self->exit_room, self->link_count, error));
    TRY(GROW_ARRAY(self->frontier, self->frontier_room, self->portals.count, error));
    FOR_EACH_TILE(tile, self)
        if (tile->revision == self->revision)
            TRY(list_pieces(self, tile, error));
    FOR_EACH_TILE(tile, self)
        if (tile->revision == self->revision)
            TRY(list_borders(self, tile, error));
    TRY(gather_islands(self, error));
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
