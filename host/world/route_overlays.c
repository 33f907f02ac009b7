/* Draws where agents are going, and the searches that lead them. Nothing here touches the navmesh. */
#include "world/route_overlays.h"

#include <string.h>

#include "store/batch.h"

/* In metres above the ground, so that it does not hide the lines. */
#define LIFT 0.15

static const ink status_inks[] = {INK_GREY, INK_YELLOW, INK_GREEN, INK_CYAN, INK_ORANGE, INK_RED};

typedef struct pen {
    canvas *sheet;
    const double *origin;
    ink colour;
    float at[3];
} pen;

static void lift(const pen *self, const float point[3], double lifted[3])
{
    for (uint32_t axis = 0; axis < 3; axis++)
        lifted[axis] = self->origin[axis] + point[axis] + (axis == 1 ? LIFT : 0);
}

static void line_to(pen *self, const float point[3])
{
    double ends[2][3];
    lift(self, self->at, ends[0]);
    lift(self, point, ends[1]);
    draw_line(self->sheet, ends[0], ends[1], self->colour);
    memcpy(self->at, point, sizeof self->at);
}

static const NavPortal *portal_between(const navmesh *mesh, uint32_t polygon, uint32_t next)
{
    if (polygon >= mesh->polygons.count)
        return NULL;
    const NavPolygon *own = navmesh_polygon(mesh, polygon);
    for (uint32_t i = 0; i < own->portal_count; i++)
        if (navmesh_portal(mesh, own->first_portal + i)->neighbour == next)
            return navmesh_portal(mesh, own->first_portal + i);
    return NULL;
}

/* Through the middles of the route's portals, leaving out those that a straight walk can. */
static bool trace_route(const orders *book, uint32_t number, uint32_t polygon, pen *line)
{
    const route *one = routes_at(&book->routes, number);
    const navmesh *mesh = &book->navigation->meshes[one->facts.mesh];
    nav_place from = {{line->at[0], line->at[1], line->at[2]}, polygon};
    nav_place last = from;
    for (uint32_t left = one->entry_count; left > 0; left--) {
        const uint32_t next = routes_next(&book->routes, number, polygon);
        const NavPortal *portal = portal_between(mesh, polygon, next);
        if (!portal) {
            line_to(line, last.point);
            return next == NEXT_IS_GOAL;
        }
        nav_place gate = {.polygon = next};
        for (uint32_t axis = 0; axis < 3; axis++)
            gate.point[axis] =
                portal->ends[0][axis] +
                (portal->edge < NAV_CORNERS ? (portal->ends[1][axis] - portal->ends[0][axis]) / 2 : 0);
        nav_place walked = from;
        if (!navmesh_walk(mesh, &walked, gate.point[0], gate.point[2]) ||
            fabsf(walked.point[1] - gate.point[1]) > 1) {
            line_to(line, last.point);
            from = navmesh_nearest_in(mesh, last.polygon, last.point);
        }
        last = gate;
        if (portal->edge >= NAV_CORNERS) {
            line_to(line, gate.point);
            line_to(line, portal->ends[1]);
            from = last = navmesh_nearest_in(mesh, next, portal->ends[1]);
        }
        polygon = next;
    }
    return false;
}

static throng_status draw_route(throng_world *world, canvas *sheet, const subject *one)
{
    const orders *book = &world->orders;
    const order_row *row = order_row_of(book, slot_of_id(one->id));
    if (!(row->flags & SIGNAL_GOES))
        return THRONG_OK;
    pen line = {sheet, world->agents.origin, .colour = status_inks[row->status]};
    for (uint32_t axis = 0; axis < 3; axis++)
        line.at[axis] = (float)(one->position[axis] - line.origin[axis]);
    uint32_t polygon = NO_POLYGON;
    uint32_t gait = GAIT_CLOSING;
    if (book->walkers >> one->kind & 1) {
        bindings outputs = {0};
        outputs.of[columns_find(&world->agents.columns, ".polygon")] =
            (binding){(char *)&polygon, 0, THRONG_U32};
        outputs.of[columns_find(&world->agents.columns, ".gait")] = (binding){(char *)&gait, 0, THRONG_U32};
        TRY(store_read(&world->agents, &one->id, 1, &outputs, &world->error));
    }
    const float *goal = row->flags & ROW_NEW_GOAL ? row->point : row->goal.point;
    if (gait & GAIT_CLOSING || row->routes[0] == NO_ROUTE ||
        !trace_route(book, row->routes[0], polygon & POLYGON_NUMBER, &line))
        line.colour = ink_faded(line.colour, gait & GAIT_CLOSING ? 1 : 0.3);
    line_to(&line, goal);
    double centre[3];
    lift(&line, goal, centre);
    draw_ring(sheet, centre, (double[]){0, 1, 0}, row->radius, status_inks[row->status]);
    line.colour = INK_RED;
    if (row->flags & SIGNAL_PARTIAL)
        line_to(&line, row->point);
    return THRONG_OK;
}

throng_status draw_routes(throng_world *world, canvas *sheet)
{
    for (uint32_t i = 0; orders_are_taken(&world->orders) && i < sheet->subject_count; i++)
        TRY(draw_route(world, sheet, &sheet->subjects[i]));
    return THRONG_OK;
}

static void draw_search(throng_world *world, canvas *sheet, uint32_t number)
{
    const route_pool *held = &world->orders.routes;
    const route *one = routes_at(held, number);
    const navmesh *mesh = &world->navigation.meshes[one->facts.mesh];
    const RouteHeader *header = route_header(held, one);
    const RouteEntry *entries = (const RouteEntry *)(held->words.words + header->entries);
    for (uint32_t i = 0; i < 1U << header->bits && !canvas_is_full(sheet); i++) {
        const uint32_t next = entries[i].next & POLYGON_NUMBER;
        if (!portal_between(mesh, entries[i].key - 1, next))
            continue;
        pen line = {sheet, mesh->origin,
                    .colour = ink_faded(entries[i].next & ENTRY_SETTLED ? INK_VIOLET : INK_YELLOW, 0.6)};
        memcpy(line.at, navmesh_polygon(mesh, entries[i].key - 1)->centre, sizeof line.at);
        line_to(&line, navmesh_polygon(mesh, next)->centre);
    }
}

/* Of the world, it draws the first subject's that has one. */
throng_status draw_route_searches(throng_world *world, canvas *sheet)
{
    for (uint32_t i = 0; orders_are_taken(&world->orders) && i < sheet->subject_count; i++) {
        const uint32_t number = order_row_of(&world->orders, slot_of_id(sheet->subjects[i].id))->routes[0];
        if (number != NO_ROUTE) {
            draw_search(world, sheet, number);
            break;
        }
    }
    return THRONG_OK;
}

throng_status describe_order(throng_world *world, throng_id agent, description *text)
{
    if (!orders_are_taken(&world->orders))
        return THRONG_OK;
    const order_row *row = order_row_of(&world->orders, slot_of_id(agent));
    const double *origin = world->agents.origin;
    if (row->flags & SIGNAL_GOES)
        describe(text, "goal", "%.2f, %.2f, %.2f m, within %.2f m", origin[0] + row->point[0],
                 origin[1] + row->point[1], origin[2] + row->point[2], row->radius);
    if (row->routes[0] != NO_ROUTE) {
        const route *one = routes_at(&world->orders.routes, row->routes[0]);
        describe(text, "search", "%u polygons, shared by %u", one->entry_count, one->users);
    }
    if (orders_is_asleep(&world->orders, slot_of_id(agent)))
        describe(text, "asleep", "%s", row->flags & SIGNAL_TAKEN ? "taken over" : "its ground is not loaded");
    return THRONG_OK;
}
