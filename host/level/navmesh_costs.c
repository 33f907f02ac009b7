/* The lengths of paths from one place to many.
 *
 * It is Dijkstra's search over portals, but a path is not tied to their middles. Each portal keeps the last
 * corner that the path to it turned at, and the part of itself that can be seen from there. So a length is
 * always that of a true path, and nearly always of the shortest. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "level/navmesh_edit.h"

#define NONE UINT32_MAX

/* All that can be seen from `corner` between two points: on its right and on its left. */
typedef struct view {
    float corner[3];
    float cost; /* of the corner */
    float sides[2][3];
    bool all_round;
} view;

typedef struct label {
    view seen;
    float middle_cost; /* decides between two ways to one portal */
    uint32_t from;     /* the portal's own polygon */
    uint32_t search;
    bool done;
} label;

typedef struct entry {
    float least_cost;
    uint32_t portal;
} entry;

typedef struct nav_search {
    label *labels;       /* for each portal */
    uint32_t *has_goals; /* for each polygon, the last search in which it did */
    entry *heap;
    uint32_t label_room, polygon_room;
    uint32_t heap_count;
    uint32_t number;
} nav_search;

typedef struct errand {
    const nav_place *goals;
    float *costs;
    uint32_t count;
    float bound; /* no path that is longer is of use */
} errand;

/* A portal enters the heap once, and again for each of the few better ways to it that fit. */
enum { ENTRIES_PER_PORTAL = 2 };

static void forget_searches(nav_search *self)
{
    for (uint32_t i = 0; i < self->label_room; i++)
        self->labels[i].search = 0;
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
    TRY(GROW_ARRAY(search->labels, search->label_room, self->portals.count + 1, error));
    TRY(GROW_ARRAY(search->has_goals, search->polygon_room, self->polygons.count + 1, error));
    TRY(RESIZE_ARRAY(search->heap, (size_t)search->label_room * ENTRIES_PER_PORTAL, error));
    forget_searches(search);
    return THRONG_OK;
}

void navmesh_destroy_search(navmesh *self)
{
    if (!self->search)
        return;
    free(self->search->labels);
    free(self->search->has_goals);
    free(self->search->heap);
    free(self->search);
}

static void heap_push(nav_search *self, entry added)
{
    uint32_t at = self->heap_count++;
    for (; at > 0 && self->heap[(at - 1) / 2].least_cost > added.least_cost; at = (at - 1) / 2)
        self->heap[at] = self->heap[(at - 1) / 2];
    self->heap[at] = added;
}

static entry heap_pop(nav_search *self)
{
    const entry first = self->heap[0];
    const entry last = self->heap[--self->heap_count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < self->heap_count; at = child, child = 2 * at + 1) {
        child +=
            child + 1 < self->heap_count && self->heap[child + 1].least_cost < self->heap[child].least_cost;
        if (self->heap[child].least_cost >= last.least_cost)
            break;
        self->heap[at] = self->heap[child];
    }
    self->heap[at] = last;
    return first;
}

/* Positive if the point is beyond that side of the view. */
static float beyond_side(const view *seen, uint32_t side, const float point[3])
{
    const float *corner = seen->corner;
    const float left = (seen->sides[side][2] - corner[2]) * (point[0] - corner[0]) -
                       (seen->sides[side][0] - corner[0]) * (point[2] - corner[2]);
    return seen->all_round ? -1 : side ? left : -left;
}

static view view_from(const view *before, const float corner[3])
{
    return (view){{corner[0], corner[1], corner[2]},
                  before->cost + distance_between(before->corner, corner),
                  .all_round = true};
}

static float cost_of(const view *seen, const float point[3])
{
    for (uint32_t side = 0; side < 2; side++)
        if (beyond_side(seen, side, point) > 0)
            return view_from(seen, seen->sides[side]).cost + distance_between(seen->sides[side], point);
    return seen->cost + distance_between(seen->corner, point);
}

static view view_through(const view *before, const NavPortal *portal)
{
    if (portal->edge >= NAV_CORNERS) {
        view foot = {.cost = cost_of(before, portal->ends[0])};
        memcpy(foot.corner, portal->ends[0], sizeof foot.corner);
        return view_from(&foot, portal->ends[1]);
    }
    view after = *before;
    memcpy(after.sides, portal->ends, sizeof after.sides);
    for (uint32_t side = 0; side < 2; side++) {
        const float near = beyond_side(before, side, portal->ends[side]);
        const float far = beyond_side(before, side, portal->ends[1 - side]);
        if (near > 0 && far >= 0) {
            after = view_from(before, before->sides[side]);
            memcpy(after.sides, portal->ends, sizeof after.sides);
            break;
        }
        for (uint32_t axis = 0; near > 0 && axis < 3; axis++)
            after.sides[side][axis] +=
                (portal->ends[1 - side][axis] - portal->ends[side][axis]) * (near / (near - far));
    }
    after.all_round = false;
    /* A corner on the portal's own line sees all of the next polygon, once it has come to the portal. */
    if (beyond_side(&after, 0, after.sides[1]) > -1e-6F) {
        const bool second =
            distance_between(after.corner, after.sides[1]) < distance_between(after.corner, after.sides[0]);
        const float apart = distance_between(after.sides[0], after.sides[1]);
        const bool on_it = distance_between(after.corner, after.sides[!second]) <= apart;
        return view_from(&after, on_it ? after.corner : after.sides[second]);
    }
    return after;
}

static float least_cost_of(const view *seen)
{
    if (seen->all_round)
        return seen->cost;
    float along[3];
    float dot = 0;
    float square = 1e-12F;
    for (uint32_t axis = 0; axis < 3; axis++) {
        along[axis] = seen->sides[1][axis] - seen->sides[0][axis];
        dot += along[axis] * (seen->corner[axis] - seen->sides[0][axis]);
        square += along[axis] * along[axis];
    }
    const float share = dot > 0 ? dot < square ? dot / square : 1 : 0;
    for (uint32_t axis = 0; axis < 3; axis++)
        along[axis] = seen->sides[0][axis] + share * along[axis];
    return seen->cost + distance_between(seen->corner, along);
}

/* Goals that cannot be reached have a cost of NaN meanwhile, which no comparison picks. */
static void visit_goals(errand *work, uint32_t polygon, const view *seen)
{
    float greatest = 0;
    for (uint32_t i = 0; i < work->count; i++) {
        if (work->goals[i].polygon == polygon) {
            const float cost = cost_of(seen, work->goals[i].point);
            work->costs[i] = cost < work->costs[i] ? cost : work->costs[i];
        }
        greatest = work->costs[i] > greatest ? work->costs[i] : greatest;
    }
    work->bound = greatest < work->bound ? greatest : work->bound;
}

static void enter(navmesh *self, errand *work, uint32_t polygon, uint32_t from, const view *seen)
{
    nav_search *search = self->search;
    if (search->has_goals[polygon] == search->number)
        visit_goals(work, polygon, seen);
    const NavPolygon *own = navmesh_polygon(self, polygon);
    for (uint32_t i = own->first_portal; i < own->first_portal + own->portal_count; i++) {
        const NavPortal *portal = navmesh_portal(self, i);
        label *known = &search->labels[i];
        const bool met = known->search == search->number;
        if (portal->neighbour == from || portal->neighbour == UNBUILT_POLYGON ||
            !(portal->ways & PORTAL_OUT) ||
            (met && (known->done || search->heap_count >= search->label_room)))
            continue;
        const view next = view_through(seen, portal);
        const float least_cost = least_cost_of(&next);
        if (least_cost > work->bound)
            continue;
        float middle[3];
        for (uint32_t axis = 0; axis < 3; axis++)
            middle[axis] = (portal->ends[0][axis] + portal->ends[1][axis]) / 2;
        const float middle_cost = cost_of(&next, middle);
        if (met && middle_cost >= known->middle_cost)
            continue;
        *known =
            (label){next, middle_cost, portal->edge < NAV_CORNERS ? polygon : NONE, search->number, false};
        heap_push(search, (entry){least_cost, i});
    }
}

static void run_search(navmesh *self, const nav_place *from, errand *work)
{
    nav_search *search = self->search;
    search->heap_count = 0;
    const view start = {{from->point[0], from->point[1], from->point[2]}, .all_round = true};
    enter(self, work, from->polygon, NONE, &start);
    while (search->heap_count && search->heap[0].least_cost <= work->bound) {
        const uint32_t portal = heap_pop(search).portal;
        label *known = &search->labels[portal];
        if (known->done)
            continue;
        known->done = true;
        enter(self, work, navmesh_portal(self, portal)->neighbour, known->from, &known->seen);
    }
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
    if (needed)
        run_search(self, from, &(errand){goals, costs, count, ceiling});
    for (uint32_t i = 0; i < count; i++)
        costs[i] = costs[i] <= ceiling ? costs[i] : INFINITY;
}
