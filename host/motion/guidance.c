/* Puts walkers' goals on the navmesh, and answers their requests for routes. */
#include <string.h>

#include "motion/order_book.h"

/* In metres: the widest look for a stand-in, and the grain of the points that share one. */
#define WIDEST_LOOK 1024.0F
#define STAND_IN_GRAIN 0.25F

/* A goal that a change of the navmesh moves by less than this, in metres, does not start the walker again. */
#define SAME_PLACE 0.05F

static bool still_holds(const navmesh *mesh, uint32_t polygon, uint32_t revision)
{
    return polygon < mesh->polygons.count && navmesh_polygon(mesh, polygon)->corners &&
           navmesh_polygon(mesh, polygon)->born <= revision;
}

static uint32_t number_of(const orders *self, const navmesh *mesh)
{
    return (uint32_t)(mesh - self->navigation->meshes);
}

/* Where the walker's route should end. */
static nav_place route_end(const orders *self, navmesh *mesh, const order_row *row)
{
    if (row->flags & (ROW_ALONE | SIGNAL_PARTIAL) || distance_between(row->point, row->shared) == 0)
        return row->goal;
    const nav_place shared = navigation_snap(self->navigation, mesh, row->shared);
    return place_is_found(&shared) && mesh->island_of[shared.polygon] == mesh->island_of[row->goal.polygon]
               ? shared
               : row->goal;
}

/* A near end must be in plain view of the new one. Whether a far one will do depends on where the walker is,
 * so it judges that itself. */
static bool still_serves(const orders *self, navmesh *mesh, const route_facts *old, const nav_place *end)
{
    if (old->mesh != number_of(self, mesh) || !still_holds(mesh, old->end.polygon, old->revision) ||
        mesh->island_of[old->end.polygon] != mesh->island_of[end->polygon])
        return false;
    if (old->end.polygon == end->polygon || distance_between(old->end.point, end->point) > self->routes.slack)
        return true;
    nav_place walked = old->end;
    return navmesh_walk(mesh, &walked, end->point[0], end->point[2]) &&
           fabsf(walked.point[1] - end->point[1]) <= navmesh_climb(mesh);
}

static void measure_route(const orders *self, order_row *row, const nav_place *end)
{
    row->drift = distance_between(routes_at(&self->routes, row->routes[0])->facts.end.point, end->point);
    row->spread = distance_between(end->point, row->goal.point);
}

void guidance_begin(orders *self, navmesh *mesh, order_row *row)
{
    row->goal = navigation_snap(self->navigation, mesh, row->point);
    row->stamp = orders_stamp(self, mesh);
    row->flags |= place_is_found(&row->goal) ? 0 : SIGNAL_UNPLACED;
    if (row->routes[0] == NO_ROUTE)
        return;
    const nav_place end = place_is_found(&row->goal) ? route_end(self, mesh, row) : row->goal;
    if (place_is_found(&end) &&
        still_serves(self, mesh, &routes_at(&self->routes, row->routes[0])->facts, &end))
        measure_route(self, row, &end);
    else
        orders_leave_routes(self, row);
}

/* A horde that chases someone on a roof asks about the same few points. */
static nav_place find_stand_in(orders *self, navmesh *mesh, uint32_t from, const float wanted[3])
{
    stand_in key = {.island = mesh->island_of[from], .stamp = orders_stamp(self, mesh)};
    uint32_t hash = key.island;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const float grains = floorf(wanted[axis] / STAND_IN_GRAIN + 0.5F);
        key.point[axis] = grains * STAND_IN_GRAIN;
        hash = (hash + (uint32_t)(int64_t)grains) * 0x9E3779B1U;
    }
    stand_in *known = &self->stand_ins[(hash >> 16) % STAND_INS];
    if (memcmp((const char *)known, (const char *)&key, offsetof(stand_in, place)) == 0)
        return known->place;
    key.place.polygon = NO_POLYGON;
    for (uint32_t across = 4; key.place.polygon == NO_POLYGON && (float)across <= WIDEST_LOOK; across *= 2)
        key.place = navmesh_snap_reachable(mesh, from, key.point, (float)across, WIDEST_LOOK);
    /* Whether tiles are awaited can change with no new revision. */
    if (key.place.polygon != UNBUILT_POLYGON)
        *known = key;
    return key.place;
}

static bool goal_still_holds(const orders *self, navmesh *mesh, const order_row *row)
{
    if (row->flags & SIGNAL_UNPLACED || row->stamp % MOST_NAVMESHES != number_of(self, mesh) || !row->stamp ||
        !still_holds(mesh, row->goal.polygon, row->stamp / MOST_NAVMESHES - 1))
        return false;
    return !(row->flags & SIGNAL_PARTIAL) || row->stamp == orders_stamp(self, mesh);
}

/* Gives the row a goal that the walker can reach, or may once tiles are built. With none at all in range, the
 * walker has come as near as it can. */
static void review_goal(orders *self, navmesh *mesh, const Report *report, order_row *row)
{
    const bool holds = goal_still_holds(self, mesh, row);
    row->stamp = orders_stamp(self, mesh);
    if (holds && navmesh_reaches(mesh, report->polygon, row->goal.polygon) != THRONG_UNREACHABLE)
        return;
    nav_place goal = navigation_snap(self->navigation, mesh, row->point);
    uint32_t flags = 0;
    if (navmesh_reaches(mesh, report->polygon, goal.polygon) == THRONG_UNREACHABLE) {
        goal = find_stand_in(self, mesh, report->polygon, row->point);
        if (goal.polygon == NO_POLYGON)
            goal = navmesh_nearest_in(mesh, report->polygon, report->position);
        flags = distance_between(goal.point, row->point) > row->radius ? SIGNAL_PARTIAL : 0;
    }
    flags = place_is_found(&goal) ? flags : SIGNAL_UNPLACED;
    if (flags != (row->flags & (SIGNAL_PARTIAL | SIGNAL_UNPLACED)) ||
        distance_between(goal.point, row->goal.point) > SAME_PLACE) {
        row->flags = (row->flags & ~(uint32_t)(SIGNAL_PARTIAL | SIGNAL_UNPLACED)) | flags | ROW_RESTARTS;
        orders_leave_routes(self, row);
    }
    row->goal = goal;
}

/* The old route serves until the new one covers the walker, if it leads roughly the right way. */
static throng_status change_route(orders *self, navmesh *mesh, const Report *report, order_row *row,
                                  throng_error *error)
{
    const nav_place end = route_end(self, mesh, row);
    uint32_t old = row->routes[0];
    uint32_t taken = NO_ROUTE;
    TRY(routes_take(&self->routes, number_of(self, mesh), &end, &taken, error));
    row->routes[0] = taken;
    measure_route(self, row, &end);
    if (old != NO_ROUTE && old != taken && routes_next(&self->routes, old, report->polygon) != NEXT_UNKNOWN) {
        const uint32_t older = row->routes[1];
        row->routes[1] = old;
        old = older;
    }
    routes_leave(&self->routes, &old);
    if (row->routes[1] == NO_ROUTE)
        return THRONG_OK;
    const route_facts *former = &routes_at(&self->routes, row->routes[1])->facts;
    const float leeway = self->routes.slack + ROUGHLY_RIGHT * distance_between(report->position, end.point);
    if (former->mesh != number_of(self, mesh) || distance_between(former->end.point, end.point) > leeway)
        routes_leave(&self->routes, &row->routes[1]);
    return THRONG_OK;
}

throng_status guidance_answer(orders *self, const Report *report, throng_error *error)
{
    navmesh *mesh = orders_mesh_of(self, report->slot);
    order_row *row = order_row_of(self, report->slot);
    if (!mesh || !still_holds(mesh, report->polygon, UINT32_MAX))
        return THRONG_OK;
    if (report->status == ROUTE_ARRIVED)
        navigation_want(self->navigation, mesh, report->position, (float)self->navigation->settings.reach);
    if (report->need == NEED_NOTHING || !(row->flags & SIGNAL_GOES))
        return THRONG_OK;
    orders_mark_due(self, report->slot, report->need == NEED_OWN_ROUTE ? ROW_ALONE : 0);
    review_goal(self, mesh, report, row);
    if (mesh->nearby && navmesh_reaches(mesh, report->polygon, row->goal.polygon) != THRONG_REACHABLE)
        navigation_explore(self->navigation, mesh, report->polygon, row->point);
    if (row->flags & SIGNAL_UNPLACED || report->need == NEED_REVIEW)
        return THRONG_OK;
    const route_facts *present = row->routes[0] ? &routes_at(&self->routes, row->routes[0])->facts : NULL;
    if (report->need != NEED_ROUTE || !present || present->retired || present->mesh != number_of(self, mesh))
        TRY(change_route(self, mesh, report, row, error));
    return routes_want(&self->routes, row->routes[0], report->polygon, error);
}
