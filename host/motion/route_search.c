/* The search that grows a route.
 *
 * It is A* from the goal towards the box round the polygons that users wait in: narrow for one walker or a
 * pack, and Dijkstra's search for a whole crowd. A path is not tied to the middles of portals. Each lead
 * keeps the last corner that its path turned at, so its cost is close to that of the taut path. */
#include <string.h>

#include "base/memory.h"
#include "motion/routes.h"

/* Trusting the estimate a little more than it deserves cuts a lone walker's search to a third. */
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

static void nearest_in_box(const level_box *box, const float point[2], float nearest[2])
{
    for (uint32_t axis = 0; axis < 2; axis++)
        nearest[axis] = clamped(point[axis], box->low[axis], box->high[axis]);
}

static float estimate_of(const lead *way, const level_box *box)
{
    float target[2];
    nearest_in_box(box, way->entrance, target);
    return cost_of(&way->seen, way->entrance) + EAGERNESS * apart(way->entrance, target);
}

/* The share of the way along a portal at which a path from `corner` to the box would cross it. */
static float best_crossing(const float ends[2][2], const float corner[2], const level_box *box)
{
    const float along[2] = {ends[1][0] - ends[0][0], ends[1][1] - ends[0][1]};
    float target[2];
    nearest_in_box(box, (float[]){ends[0][0] + along[0] / 2, ends[0][1] + along[1] / 2}, target);
    const float near[2] = {corner[0] - ends[0][0], corner[1] - ends[0][1]};
    const float far[2] = {target[0] - ends[0][0], target[1] - ends[0][1]};
    const float near_depth = fabsf(along[1] * near[0] - along[0] * near[1]);
    const float far_depth = fabsf(along[1] * far[0] - along[0] * far[1]);
    const float weighed = (along[0] * near[0] + along[1] * near[1]) * far_depth +
                          (along[0] * far[0] + along[1] * far[1]) * near_depth;
    return clamped(
        weighed / ((along[0] * along[0] + along[1] * along[1]) * (near_depth + far_depth) + 1e-12F), 0, 1);
}

static lead lead_through(const lead *from, const NavPortal *portal, const level_box *box)
{
    const float ends[2][2] = {{portal->ends[0][0], portal->ends[0][2]},
                              {portal->ends[1][0], portal->ends[1][2]}};
    lead next = {.polygon = portal->neighbour, .parent = from->polygon};
    float share = 1;
    if (portal->edge < NAV_CORNERS) {
        next.seen = view_through(&from->seen, ends);
        share = best_crossing(ends, next.seen.corner, box);
    } else {
        next.seen = (view){{ends[1][0], ends[1][1]},
                           cost_of(&from->seen, ends[0]) + distance_between(portal->ends[0], portal->ends[1]),
                           {{ends[1][0], ends[1][1]}, {ends[1][0], ends[1][1]}}};
    }
    for (uint32_t axis = 0; axis < 2; axis++)
        next.entrance[axis] = ends[0][axis] + (ends[1][axis] - ends[0][axis]) * share;
    next.estimate = estimate_of(&next, box);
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

/* Returns the work that it took. */
static uint32_t aim_leads(route *one)
{
    if (memcmp((const char *)&one->facts.aiming, (const char *)&one->facts.wanting, sizeof(level_box)) == 0)
        return 0;
    one->facts.aiming = one->facts.wanting;
    for (uint32_t i = 0; i < one->lead_count; i++)
        one->leads[i].estimate = estimate_of(&one->leads[i], &one->facts.aiming);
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
        navigation_want(owner, job->mesh, point,
                        portal->edge < NAV_CORNERS ? 0 : owner->joined_snap_distance);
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
        const lead next = lead_through(way, portal, &one->facts.aiming);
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
    *work += aim_leads(one);
    for (uint32_t least = LEAST_TURN / 8;
         one->wanted_count && one->lead_count && awaited < MOST_AWAITED && (*work < end || least > 0);
         least -= least > 0) {
        const lead way = pop_lead(one);
        ++*work;
        if (way.polygon >= job->mesh->polygons.count ||
            route_entry(job->pool, one, way.polygon)->next & ENTRY_SETTLED)
            continue;
        if (awaits_tiles(job, navmesh_polygon(job->mesh, way.polygon)))
            awaiting[awaited++] = way;
        else
            TRY(settle(job, &way, error));
    }
    for (uint32_t i = 0; i < awaited; i++)
        push_lead(one, &awaiting[i]);
    return THRONG_OK;
}

throng_status routes_search(route_pool *self, uint32_t budget, throng_error *error)
{
    uint32_t work = 0;
    for (uint32_t left = self->searching.count; left > 0 && work < budget; left--) {
        uint32_t number = set_next(&self->searching, self->turn);
        number = number == NO_NUMBER ? set_next(&self->searching, 0) : number;
        self->turn = number + 1;
        route *one = &self->items[number];
        const uint32_t share = (budget - work) / left;
        const searching job = {self, one, &self->navigation->meshes[one->facts.mesh]};
        TRY(take_turn(&job, work + (share > LEAST_TURN ? share : LEAST_TURN), &work, error));
        if (one->wanted_count == 0)
            set_remove(&self->searching, number);
        else if (one->lead_count == 0) /* which only a change of the navmesh brings about */
            routes_retire(self, number);
    }
    self->polygons_searched += work;
    return THRONG_OK;
}
