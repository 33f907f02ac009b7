/* The lengths of paths from one place to many.
 *
 * It is a search over portals, but no path is tied to their middles. Each portal keeps the taut paths to its
 * two ends, as chains of corners that it shares with the portals before it, and the path to any point beyond
 * bends round one of those. So a length is always that of a true path, and nearly always of the shortest. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "level/navmesh_edit.h"

#define NONE UINT32_MAX

typedef struct corner {
    float point[3];
    float cost;
    const struct corner *before;
} corner;

/* The last corners of the paths to a portal's right end and to its left. */
typedef struct funnel {
    const corner *tips[2];
} funnel;

typedef struct label {
    corner ends[2]; /* a tip is one of these, or an earlier portal's in the same place */
    funnel way;
    float cost;       /* of its middle, which decides between two ways to one portal */
    float least_cost; /* of any goal by way of it */
    uint32_t from;    /* the portal's own polygon */
    uint32_t portal;
    bool done;
} label;

typedef struct entry {
    float estimate;
    uint32_t portal;
} entry;

typedef struct nav_search {
    label *labels;       /* in the order that the search made them, so a short one touches little memory */
    uint32_t *label_of;  /* for each portal; it is stale unless that label names the portal */
    uint32_t *has_goals; /* for each polygon, the last search in which it did */
    entry *heap;
    uint32_t label_room, polygon_room;
    uint32_t label_count, most_labels;
    uint32_t heap_count;
    uint32_t number;
} nav_search;

typedef struct errand {
    const nav_place *goals;
    float *costs;
    uint32_t count;
    float bound;     /* no path that is longer is of use */
    float centre[3]; /* of a ball round the goals that need the search */
    float radius;
} errand;

/* A portal enters the heap once, and again for each of the few better ways to it that fit. */
enum { ENTRIES_PER_PORTAL = 2 };

static void forget_searches(nav_search *self)
{
    memset(self->label_of, 0, self->label_room * sizeof *self->label_of);
    memset(self->has_goals, 0, self->polygon_room * sizeof *self->has_goals);
    self->number = 0;
}

throng_status navmesh_reserve_search(navmesh *self, throng_error *error)
{
    if (!self->search)
        self->search = calloc(1, sizeof *self->search);
    nav_search *search = self->search;
    if (!search)
        return fail_no_memory(error);
    if (search->label_room > self->portals.count && search->polygon_room > self->polygons.count)
        return THRONG_OK;
    const uint32_t labels = self->portals.count + self->portals.count / 2 + 16;
    const uint32_t polygons = self->polygons.count + self->polygons.count / 2 + 16;
    TRY(RESIZE_ARRAY(search->labels, labels, error));
    TRY(RESIZE_ARRAY(search->label_of, labels, error));
    TRY(RESIZE_ARRAY(search->heap, (size_t)labels * ENTRIES_PER_PORTAL, error));
    TRY(RESIZE_ARRAY(search->has_goals, polygons, error));
    search->label_room = labels;
    search->polygon_room = polygons;
    forget_searches(search);
    return THRONG_OK;
}

uint64_t navmesh_search_bytes(const navmesh *self)
{
    const nav_search *search = self->search;
    return search ? search->most_labels * (sizeof(label) + sizeof(entry)) +
                        ((uint64_t)search->label_room + search->polygon_room) * sizeof(uint32_t)
                  : 0;
}

void navmesh_destroy_search(navmesh *self)
{
    if (!self->search)
        return;
    free(self->search->labels);
    free(self->search->label_of);
    free(self->search->has_goals);
    free(self->search->heap);
    free(self->search);
}

/* NULL if this search has not come to the portal. */
static label *label_of(const nav_search *self, uint32_t portal)
{
    label *found = &self->labels[self->label_of[portal]];
    return self->label_of[portal] < self->label_count && found->portal == portal ? found : NULL;
}

static void heap_push(nav_search *self, entry added)
{
    uint32_t at = self->heap_count++;
    for (; at > 0 && self->heap[(at - 1) / 2].estimate > added.estimate; at = (at - 1) / 2)
        self->heap[at] = self->heap[(at - 1) / 2];
    self->heap[at] = added;
}

static entry heap_pop(nav_search *self)
{
    const entry first = self->heap[0];
    const entry last = self->heap[--self->heap_count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < self->heap_count; at = child, child = 2 * at + 1) {
        child += child + 1 < self->heap_count && self->heap[child + 1].estimate < self->heap[child].estimate;
        if (self->heap[child].estimate >= last.estimate)
            break;
        self->heap[at] = self->heap[child];
    }
    self->heap[at] = last;
    return first;
}

/* Whether a path to the point bends round the corner, which is on that side of it. */
static bool bends_round(const corner *turn, uint32_t side, const float point[3])
{
    const float *from = turn->before->point;
    const float left =
        (turn->point[2] - from[2]) * (point[0] - from[0]) - (turn->point[0] - from[0]) * (point[2] - from[2]);
    return side ? left > 0 : left < 0;
}

/* Goes back along both chains, the further first, until one holds the path or they meet. */
static corner path_to(funnel way, const float point[3])
{
    const corner *last = way.tips[0];
    while (way.tips[0] != way.tips[1]) {
        const uint32_t side = way.tips[1]->cost > way.tips[0]->cost || way.tips[1]->before == way.tips[0] ||
                              !way.tips[0]->before;
        last = way.tips[side];
        if (bends_round(last, side, point))
            break;
        last = way.tips[side] = last->before;
    }
    return (corner){{point[0], point[1], point[2]}, last->cost + distance_between(last->point, point), last};
}

/* A link is crossed from its one end to the other, and what follows starts afresh from there. */
static void pass_through(label *made, funnel way, const NavPortal *portal)
{
    for (uint32_t side = 0; side < 2; side++) {
        const float *end = portal->ends[side];
        const corner *tip = way.tips[side];
        if (portal->edge >= NAV_CORNERS && side == 1) {
            made->ends[1] = path_to((funnel){{made->way.tips[0], made->way.tips[0]}}, end);
            made->way = (funnel){{&made->ends[1], &made->ends[1]}};
        } else if (tip->point[0] == end[0] && tip->point[2] == end[2]) {
            made->way.tips[side] = tip;
        } else {
            made->ends[side] = path_to(way, end);
            made->way.tips[side] = &made->ends[side];
        }
    }
}

/* Goals that cannot be reached have a cost of NaN meanwhile, which no comparison picks. */
static void visit_goals(errand *work, uint32_t polygon, funnel way)
{
    float greatest = 0;
    for (uint32_t i = 0; i < work->count; i++) {
        if (work->goals[i].polygon == polygon) {
            const float cost = path_to(way, work->goals[i].point).cost;
            work->costs[i] = cost < work->costs[i] ? cost : work->costs[i];
        }
        greatest = work->costs[i] > greatest ? work->costs[i] : greatest;
    }
    work->bound = greatest < work->bound ? greatest : work->bound;
}

static void offer(navmesh *self, const errand *work, uint32_t polygon, uint32_t number, label *known,
                  funnel way)
{
    const NavPortal *portal = navmesh_portal(self, number);
    const bool is_link = portal->edge >= NAV_CORNERS;
    const float width = distance_between(portal->ends[0], portal->ends[1]);
    float middle[3];
    for (uint32_t axis = 0; axis < 3; axis++)
        middle[axis] = is_link ? portal->ends[1][axis] : (portal->ends[0][axis] + portal->ends[1][axis]) / 2;
    const float cost = is_link ? path_to(way, portal->ends[0]).cost + width : path_to(way, middle).cost;
    const float half = is_link ? 0 : width / 2;
    const float gap = distance_between(middle, work->centre) - work->radius;
    const float least_cost = cost - half + (gap > half ? gap - half : 0);
    if (least_cost > work->bound || (known && cost >= known->cost))
        return;
    if (!known) {
        self->search->label_of[number] = self->search->label_count;
        known = &self->search->labels[self->search->label_count++];
    }
    *known = (label){.cost = cost, least_cost, is_link ? NONE : polygon, number, false};
    pass_through(known, way, portal);
    heap_push(self->search, (entry){cost + (gap > 0 ? gap : 0), number});
}

static void enter(navmesh *self, errand *work, uint32_t polygon, uint32_t from, funnel way)
{
    const nav_search *search = self->search;
    if (search->has_goals[polygon] == search->number)
        visit_goals(work, polygon, way);
    const NavPolygon *own = navmesh_polygon(self, polygon);
    for (uint32_t i = own->first_portal; i < own->first_portal + own->portal_count; i++) {
        const NavPortal *portal = navmesh_portal(self, i);
        label *known = label_of(search, i);
        const bool settled = known && (known->done || search->heap_count >= search->label_room);
        const bool goes_back = portal->neighbour == from && portal->edge < NAV_CORNERS;
        if (!settled && !goes_back && portal->neighbour != UNBUILT_POLYGON && portal->ways & PORTAL_OUT)
            offer(self, work, polygon, i, known, way);
    }
}

static void run_search(navmesh *self, const nav_place *from, errand *work)
{
    nav_search *search = self->search;
    search->heap_count = search->label_count = 0;
    const corner start = {{from->point[0], from->point[1], from->point[2]}, 0, NULL};
    enter(self, work, from->polygon, NONE, (funnel){{&start, &start}});
    while (search->heap_count) {
        const uint32_t portal = heap_pop(search).portal;
        label *known = &search->labels[search->label_of[portal]];
        if (known->done || known->least_cost > work->bound)
            continue;
        known->done = true;
        enter(self, work, navmesh_portal(self, portal)->neighbour, known->from, known->way);
    }
    if (search->label_count > search->most_labels)
        search->most_labels = search->label_count;
}

static void enclose_goals(errand *work)
{
    box bounds = EMPTY_BOX;
    for (uint32_t i = 0; i < work->count; i++)
        if (work->costs[i] == INFINITY)
            box_add_point(&bounds, work->goals[i].point);
    for (uint32_t axis = 0; axis < 3; axis++)
        work->centre[axis] = (bounds.low[axis] + bounds.high[axis]) / 2;
    work->radius = distance_between(work->centre, bounds.high);
}

/* Returns whether the goal needs the search. */
static bool start_goal(navmesh *self, const nav_place *from, const nav_place *goal, float ceiling,
                       float *cost)
{
    const float straight = distance_between(from->point, goal->point);
    *cost = NAN;
    if (straight > ceiling || navmesh_reaches(self, from->polygon, goal->polygon) != THRONG_REACHABLE)
        return false;
    nav_place walked = *from;
    if (navmesh_walk(self, &walked, goal->point[0], goal->point[2]) &&
        fabsf(walked.point[1] - goal->point[1]) <= navmesh_climb(self)) {
        *cost = straight;
        return false;
    }
    *cost = INFINITY;
    self->search->has_goals[goal->polygon] = self->search->number;
    return true;
}

void navmesh_path_costs(navmesh *self, const nav_place *from, const nav_place *goals, uint32_t count,
                        float ceiling, float *costs)
{
    if (self->search && self->search->number == UINT32_MAX)
        forget_searches(self->search);
    if (self->search)
        self->search->number++;
    bool needed = false;
    for (uint32_t i = 0; i < count; i++)
        needed |= start_goal(self, from, &goals[i], ceiling, &costs[i]);
    if (needed) {
        errand work = {goals, costs, count, .bound = ceiling};
        enclose_goals(&work);
        run_search(self, from, &work);
    }
    for (uint32_t i = 0; i < count; i++)
        costs[i] = costs[i] <= ceiling ? costs[i] : INFINITY;
}
