/* The search that grows a route.
 *
 * It is A* from the goal towards the box round the polygons that users wait in: narrow for one walker or a
 * pack, and Dijkstra's search for a whole crowd. A path is not tied to the middles of portals. Each lead
 * keeps the last corner that its path turned at, so its cost is close to that of the taut path. */
#include <string.h>

#include "base/memory.h"
#include "motion/routes.h"

/* Trusting the estimate a little more than it deserves keeps a lone walker's search narrow. */
#define EAGERNESS 1.1F

/* The least that a search is given in its turn, and the most tiles that it waits for at once. */
enum { LEAST_TURN = 512, MOST_AWAITED = 8 };

typedef struct searching {
    route_pool *pool;
    route *one;
    navmesh *mesh;
} searching;

static float apart(const float a[2], const float b[2])
{
    return sqrtf((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]));
}

static float clamped(float value, float low, float high)
{
    const float raised = value > low ? value : low;
    return raised < high ? raised : high;
}

/* Positive if the point is beyond that side of the view. */
static float beyond(const view *seen, uint32_t side, const float point[2])
{
    const float left = (seen->sides[side][1] - seen->corner[1]) * (point[0] - seen->corner[0]) -
                       (seen->sides[side][0] - seen->corner[0]) * (point[1] - seen->corner[1]);
    return side ? left : -left;
}

static float cost_of(const view *seen, const float point[2])
{
    for (uint32_t side = 0; side < 2; side++)
        if (beyond(seen, side, point) > 0)
            return seen->cost + apart(seen->corner, seen->sides[side]) + apart(seen->sides[side], point);
    return seen->cost + apart(seen->corner, point);
}

static view view_through(const view *before, const float ends[2][2])
{
    view after = *before;
    for (uint32_t side = 0; side < 2; side++) {
        const float *turn = before->sides[side];
        if (beyond(before, side, ends[1 - side]) > 0)
            return (view){{turn[0], turn[1]},
                          before->cost + apart(before->corner, turn),
                          {{ends[0][0], ends[0][1]}, {ends[1][0], ends[1][1]}}};
        if (beyond(before, side, ends[side]) <= 0)
            memcpy(after.sides[side], ends[side], sizeof ends[side]);
    }
    return after;
}

/* Each polygon has one way on, so it takes that which is best for its middle. */
static float estimate_of(const searching *job, const lead *way)
{
    const float *centre = navmesh_polygon(job->mesh, way->polygon)->centre;
    const level_box *aim = &job->one->facts.aiming;
    const float middle[2] = {centre[0], centre[2]};
    const float target[2] = {clamped(middle[0], aim->low[0], aim->high[0]),
                             clamped(middle[1], aim->low[1], aim->high[1])};
    return cost_of(&way->seen, middle) + EAGERNESS * apart(middle, target);
}

static lead lead_through(const searching *job, const lead *from, const NavPortal *portal)
{
    const float ends[2][2] = {{portal->ends[0][0], portal->ends[0][2]},
                              {portal->ends[1][0], portal->ends[1][2]}};
    lead next = {.polygon = portal->neighbour, .parent = from->polygon};
    if (portal->edge < NAV_CORNERS)
        next.seen = view_through(&from->seen, ends);
    else
        next.seen = view_from(ends[1], cost_of(&from->seen, ends[0]) +
                                           distance_between(portal->ends[0], portal->ends[1]));
    next.estimate = estimate_of(job, &next);
    return next;
}

static void push_lead(route *one, const lead *added)
{
    uint32_t at = one->lead_count++;
    for (; at > 0 && one->leads[(at - 1) / 2].estimate > added->estimate; at = (at - 1) / 2)
        one->leads[at] = one->leads[(at - 1) / 2];
    one->leads[at] = *added;
}

static void sink_lead(route *one, uint32_t at, lead moved)
{
    lead *leads = one->leads;
    for (uint32_t child = 2 * at + 1; child < one->lead_count; at = child, child = 2 * at + 1) {
        child += child + 1 < one->lead_count && leads[child + 1].estimate < leads[child].estimate;
        if (!(leads[child].estimate < moved.estimate))
            break;
        leads[at] = leads[child];
    }
    leads[at] = moved;
}

static lead pop_lead(route *one)
{
    const lead first = one->leads[0];
    sink_lead(one, 0, one->leads[--one->lead_count]);
    return first;
}

/* A few users may be far apart, with a great box between them, so they are sought one by one. */
static level_box box_to_seek(const searching *job)
{
    const route_facts *facts = &job->one->facts;
    for (uint32_t i = 0; facts->wants <= FEW_WANTS && i < facts->wants; i++) {
        const uint32_t polygon = facts->first_wants[i];
        if (polygon >= job->mesh->polygons.count ||
            route_entry(job->pool, job->one, polygon)->next & ENTRY_SETTLED)
            continue;
        const float *centre = navmesh_polygon(job->mesh, polygon)->centre;
        return (level_box){{centre[0], centre[2]}, {centre[0], centre[2]}};
    }
    return facts->wanting;
}

/* Returns the work that it took. */
static uint32_t aim_leads(const searching *job)
{
    route *one = job->one;
    const level_box sought = box_to_seek(job);
    if (memcmp((const char *)&one->facts.aiming, (const char *)&sought, sizeof(level_box)) == 0)
        return 0;
    one->facts.aiming = sought;
    for (uint32_t i = 0; i < one->lead_count; i++)
        if (one->leads[i].polygon < job->mesh->polygons.count)
            one->leads[i].estimate = estimate_of(job, &one->leads[i]);
    for (uint32_t i = one->lead_count / 2; i-- > 0;)
        sink_lead(one, i, one->leads[i]);
    return one->lead_count / 8;
}

/* Whether a way into the polygon may come from a tile that is not built, which it then asks for. */
static bool awaits_tiles(const searching *job, const NavPolygon *polygon)
{
    bool awaits = false;
    for (uint32_t i = 0; job->mesh->nearby && i < polygon->portal_count; i++) {
        const NavPortal *portal = navmesh_portal(job->mesh, polygon->first_portal + i);
        if (portal->neighbour != UNBUILT_POLYGON || !(portal->ways & PORTAL_IN))
            continue;
        float point[3];
        navmesh_point_beyond(job->mesh, portal, point);
        navigation *owner = job->pool->navigation;
        navigation_want(owner, job->mesh, point, navigation_reach_beyond(owner, portal));
        awaits = true;
    }
    return awaits;
}

/* A neighbour gets a way at once, which a better one may replace. That gives walkers a margin to stray in. */
static throng_status settle(const searching *job, const lead *way, throng_error *error)
{
    route *one = job->one;
    const NavPolygon *polygon = navmesh_polygon(job->mesh, way->polygon);
    TRY(route_make_table(job->pool, one, polygon->portal_count + 1, error));
    if (one->lead_count + polygon->portal_count + MOST_AWAITED > one->lead_room)
        TRY(GROW_ARRAY(one->leads, one->lead_room, one->lead_count + polygon->portal_count + MOST_AWAITED,
                       error));
    route_write(job->pool, one, route_entry(job->pool, one, way->polygon), way->polygon,
                way->parent | ENTRY_SETTLED);
    box_take_in(&one->facts.covered, polygon->centre[0], polygon->centre[2]);
    const NavPortal *portal = navmesh_portal(job->mesh, polygon->first_portal);
    for (uint32_t i = 0; i < polygon->portal_count; i++, portal++) {
        if (portal->neighbour == way->parent || portal->neighbour == UNBUILT_POLYGON ||
            !(portal->ways & PORTAL_IN))
            continue;
        RouteEntry *entry = route_entry(job->pool, one, portal->neighbour);
        if (entry->next & ENTRY_SETTLED)
            continue;
        if (!entry->key || (entry->next & POLYGON_NUMBER) == NEXT_UNKNOWN)
            route_write(job->pool, one, entry, portal->neighbour,
                        way->polygon | (entry->next & ENTRY_WANTED));
        const lead next = lead_through(job, way, portal);
        push_lead(one, &next);
    }
    return THRONG_OK;
}

/* Adds to `work` the leads that it takes. Those that wait for tiles are put back at the end. */
static throng_status take_turn(const searching *job, uint32_t end, uint32_t *work, throng_error *error)
{
    route *one = job->one;
    lead awaiting[MOST_AWAITED];
    uint32_t awaited = 0;
    uint32_t aiming = aim_leads(job);
    while (one->wanted_count && one->lead_count && awaited < MOST_AWAITED && *work < end) {
        const lead way = pop_lead(one);
        ++*work;
        if (way.polygon >= job->mesh->polygons.count ||
            route_entry(job->pool, one, way.polygon)->next & ENTRY_SETTLED)
            continue;
        if (awaits_tiles(job, navmesh_polygon(job->mesh, way.polygon))) {
            awaiting[awaited++] = way;
            continue;
        }
        const uint32_t wanted = one->wanted_count;
        TRY(settle(job, &way, error));
        if (one->wanted_count > 0 && one->wanted_count < wanted && one->facts.wants <= FEW_WANTS)
            aiming += aim_leads(job);
    }
    for (uint32_t i = 0; i < awaited; i++)
        push_lead(one, &awaiting[i]);
    *work += aiming; /* last, so that every turn gets somewhere */
    return THRONG_OK;
}

/* Most searches never go on, and a horde has thousands, so one gives back the room that it does not use. */
static void rest_search(route_pool *self, uint32_t number)
{
    route *one = &self->items[number];
    set_remove(&self->searching, number);
    if (one->lead_room > MOST_KEPT_LEADS && RESIZE_ARRAY(one->leads, one->lead_count, NULL) == THRONG_OK)
        one->lead_room = one->lead_count;
}

throng_status routes_search(route_pool *self, uint32_t budget, throng_error *error)
{
    uint32_t work = 0;
    for (uint32_t left = self->searching.count; left > 0 && work < budget; left--) {
        uint32_t number = set_next(&self->searching, self->turn);
        number = number == NO_NUMBER ? set_next(&self->searching, 0) : number;
        self->turn = number + 1;
        route *one = &self->items[number];
        const uint32_t rest = budget - work;
        const uint32_t share = rest / left > LEAST_TURN ? rest / left : LEAST_TURN;
        const searching job = {self, one, &self->navigation->meshes[one->facts.mesh]};
        TRY(take_turn(&job, work + (share < rest ? share : rest), &work, error));
        if (one->wanted_count == 0)
            rest_search(self, number);
        else if (one->lead_count == 0) /* which only a change of the navmesh brings about */
            routes_retire(self, number);
    }
    self->polygons_searched += work;
    return THRONG_OK;
}
