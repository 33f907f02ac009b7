/* The traffic with the device: orders and teleports out, and reports back. */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "motion/order_book.h"
#include "store/batch.h"

enum { ORDERED_PER_GROUP = 4096, FETCHED_AHEAD = 8, WALKERS_PER_BUDGET = 100000 };

/* Reports: that a step fetches beyond those it expects, and that their copy has room for at first. */
enum { LEAST_EXPECTED = 256, LEAST_COPIED = 1024 };

/* An agent arrives within this share of its radius, which leaves the rest for its goal to shift in. */
#define ARRIVAL_SHARE 0.9F
#define LEAST_RADIUS 0.03F

static size_t report_bytes(uint32_t count)
{
    return sizeof(Reports) + count * sizeof(Report);
}

/* The copy is as long as reports have been, as few agents make one in most steps. */
static throng_status reserve_report_copy(orders *self, uint32_t count, throng_error *error)
{
    if (report_bytes(count) <= self->report_copy.backing.bytes)
        return THRONG_OK;
    staging copy = {0};
    TRY(staging_create(self->agents->device, report_bytes(count + count / 4), &copy, error));
    staging_destroy(self->agents->device, &self->report_copy);
    self->report_copy = copy;
    return THRONG_OK;
}

throng_status orders_reserve_traffic(orders *self, uint32_t capacity, throng_error *error)
{
    device *owner = self->agents->device;
    if (report_bytes(capacity) <= self->reports.bytes)
        return THRONG_OK;
    TRY(RESIZE_ARRAY(self->changed, capacity, error));
    TRY(RESIZE_ARRAY(self->report_of, capacity, error));
    TRY(order_copy_reserve(&self->copy, owner, capacity, error));
    TRY(reserve_report_copy(self, LEAST_COPIED, error));
    buffer reports = {0};
    TRY(buffer_create(owner, report_bytes(capacity), &reports, error));
    buffer_destroy(owner, &self->reports);
    self->reports = reports;
    device_fill(owner, &reports, 0, sizeof(uint32_t), self->reported);
    return THRONG_OK;
}

throng_status orders_reserve_placings(orders *self, uint32_t more, throng_error *error)
{
    const uint64_t count = (uint64_t)self->placed_count + self->landing.count + more;
    TRY(GROW_ARRAY(self->placed_ids, self->placed_id_room, count, error));
    return GROW_ARRAY(self->placings, self->placing_room, count, error);
}

throng_status orders_place(orders *self, uint32_t slot, const nav_place *place, throng_error *error)
{
    if (self->placed_count == self->placed_id_room || self->placed_count == self->placing_room)
        TRY(orders_reserve_placings(self, 1, error));
    placing *next = &self->placings[self->placed_count];
    for (uint32_t axis = 0; axis < 3; axis++)
        next->position[axis] = self->agents->origin[axis] + place->point[axis];
    next->polygon = place_is_found(place) ? place->polygon | POLYGON_FRESH : NO_POLYGON;
    self->placed_ids[self->placed_count++] = ids_of_slot(&self->agents->ids, slot);
    return THRONG_OK;
}

void orders_bind_placings(const orders *self, placing *placings, bindings *inputs)
{
    for (uint32_t axis = 0; axis < 3; axis++)
        inputs->of[COLUMN_X + axis] =
            (binding){(char *)&placings->position[axis], sizeof *placings, THRONG_F64};
    if (self->walkers)
        inputs->of[columns_find(&self->agents->columns, ".polygon")] =
            (binding){(char *)&placings->polygon, sizeof *placings, THRONG_U32};
}

throng_status orders_move_placed(orders *self, bool stop, throng_error *error)
{
    const uint32_t count = self->placed_count;
    self->placed_count = 0;
    if (count == 0)
        return THRONG_OK;
    float zero = 0;
    bindings inputs = {0};
    orders_bind_placings(self, self->placings, &inputs);
    for (uint32_t axis = 0; stop && axis < 3; axis++)
        inputs.of[COLUMN_VX + axis] = (binding){(char *)&zero, 0, THRONG_F32};
    return store_write(self->agents, self->placed_ids, count, &inputs, error);
}

/* A walker whose point is too far from the navmesh is put there all the same, and finds its feet as a stray.
 */
throng_status orders_teleport_all(orders *self, throng_error *error)
{
    if (!orders_are_taken(self) || self->landing.count == 0)
        return THRONG_OK;
    navigation *owner = self->navigation;
    TRY(orders_reserve_placings(self, 0, error));
    TRY(navigation_catch_up(owner, error));
    FOR_EACH_NUMBER(slot, &self->landing)
        if (orders_mesh_of(self, slot))
            orders_need_ground(self, orders_mesh_of(self, slot), order_row_of(self, slot)->landing);
    TRY(navigation_build(owner, BUILD_NEEDED, error));
    FOR_EACH_NUMBER(slot, &self->landing) {
        order_row *row = order_row_of(self, slot);
        const navmesh *mesh = orders_mesh_of(self, slot);
        const float *point = row->landing;
        const nav_place place = mesh ? navigation_snap(owner, mesh, point)
                                     : (nav_place){{point[0], point[1], point[2]}, NO_POLYGON};
        TRY(orders_place(self, slot, &place, error));
        orders_freeze(self, slot, false);
        row->flags &= ~(uint32_t)ROW_LANDS;
    }
    set_clear(&self->landing);
    return orders_move_placed(self, true, error);
}

static void pack_row(orders *self, uint32_t slot)
{
    const order_row *row = order_row_of(self, slot);
    const float radius =
        row->radius * ARRIVAL_SHARE > LEAST_RADIUS ? row->radius * ARRIVAL_SHARE : LEAST_RADIUS;
    uint32_t signal = 0;
    memcpy(&signal, &radius, sizeof signal);
    PackedOrder *packed = order_copy_next(&self->copy, self->agents->device);
    *packed = (PackedOrder){.slot = slot,
                            .signal = (signal & SIGNAL_RADIUS) | (row->flags & ROW_SIGNAL),
                            .order = {.goal = {row->goal.point[0], row->goal.point[1], row->goal.point[2]},
                                      .drift = row->drift,
                                      .spread = row->spread,
                                      .stamp = row->stamp},
                            .bearing = {{row->face[0], row->face[1]}, {row->thrown[0], row->thrown[1]}}};
    for (uint32_t i = 0; i < COUNT_OF(row->routes); i++)
        if (row->routes[i] != NO_ROUTE)
            packed->order.routes[i] = routes_at(&self->routes, row->routes[i])->header;
}

static uint32_t moved_on(uint32_t flags, uint32_t serial)
{
    return (flags & ~serial) | ((flags + (serial & ~(serial << 1))) & serial);
}

static void dispatch_row(orders *self, uint32_t slot)
{
    order_row *row = order_row_of(self, slot);
    if (row->flags & ROW_NEW_GOAL) {
        navmesh *mesh = orders_mesh_of(self, slot);
        row->flags &= ~(uint32_t)(SIGNAL_PARTIAL | SIGNAL_UNPLACED | ROW_ALONE);
        row->goal = (nav_place){{row->point[0], row->point[1], row->point[2]}, NO_POLYGON};
        row->stamp = 0;
        if (mesh && row->flags & SIGNAL_GOES)
            guidance_begin(self, mesh, row);
        else
            orders_leave_routes(self, row);
    }
    if (row->flags & (ROW_NEW_GOAL | ROW_RESTARTS))
        row->flags = moved_on(row->flags, SIGNAL_SERIAL);
    if (row->flags & ROW_THROWN)
        row->flags = moved_on(row->flags, SIGNAL_THROW);
    row->flags &= ~(uint32_t)(ROW_DUE | ROW_NEW_GOAL | ROW_RESTARTS | ROW_THROWN);
    pack_row(self, slot);
}

/* Starts to bring the next few of a set's rows into the cache. Returns where to go on from. */
static uint32_t fetch_rows(const orders *self, const number_set *slots, uint32_t from, uint32_t count)
{
    for (; count > 0 && from != NO_NUMBER; count--) {
        from = set_next(slots, from);
        if (from == NO_NUMBER)
            break;
        PREFETCH(order_row_of(self, from));
        PREFETCH(order_row_of(self, from)->routes);
        from++;
    }
    return from;
}

throng_status orders_dispatch(orders *self, throng_error *error)
{
    if (!orders_are_taken(self))
        return THRONG_OK;
    uint32_t kept = 0; /* of the changed, some may have been despawned */
    for (uint32_t i = 0; i < self->changed_count; i++)
        if (order_row_of(self, self->changed[i])->flags & ROW_CHANGED)
            self->changed[kept++] = self->changed[i];
    self->changed_count = kept;
    uint32_t ahead = fetch_rows(self, &self->due, 0, FETCHED_AHEAD);
    FOR_EACH_NUMBER(slot, &self->due) {
        ahead = fetch_rows(self, &self->due, ahead, 1);
        dispatch_row(self, slot);
    }
    if (self->sends_all)
        FOR_EACH_LIVING(slot, &self->agents->ids)
            if (!set_has(&self->due, slot))
                pack_row(self, slot);
    self->sends_all = false;
    set_clear(&self->due);
    order_copy_send(&self->copy, self->agents->device);
    return mirror_flush(&self->routes.words, self->agents->device, self->scatter, error);
}

Ordering orders_layout(const orders *self, uint32_t kinds)
{
    const store *agents = self->agents;
    return (Ordering){agents->ids.living, agents->memory.stride, kinds,
                      columns_find(&agents->columns, ".gait"), self->reported};
}

void orders_steer_fliers(orders *self)
{
    const store *agents = self->agents;
    /* Beside walkers, even fliers that take no orders are born with a facing, and must lose it. */
    if (!self->fliers && !(self->walkers && ids_population(&agents->ids, self->flight->fliers) > 0))
        return;
    const Ordering layout = orders_layout(self, self->fliers);
    const Flight columns = flight_layout(self->flight);
    table_upload(&self->paces);
    LAUNCH(agents->device, self->order_fliers, "orders",
           kernel_groups(self->order_fliers, layout.agents, ORDERED_PER_GROUP), VALUE_ARGUMENT(layout),
           VALUE_ARGUMENT(columns), BUFFER_ARGUMENT(agents->memory.state), BUFFER_ARGUMENT(self->copy.words),
           BUFFER_ARGUMENT(self->paces.buffer), BUFFER_ARGUMENT(self->reports));
}

void orders_request_reports(orders *self)
{
    if (!orders_are_taken(self))
        return;
    const uint32_t living = self->agents->ids.living;
    const uint32_t room = (uint32_t)((self->report_copy.backing.bytes - sizeof(Reports)) / sizeof(Report));
    const uint32_t most = living < room ? living : room;
    self->expected = self->expected + LEAST_EXPECTED < most ? self->expected + LEAST_EXPECTED : most;
    device_download(self->agents->device, self->report_copy.data, &self->reports, 0,
                    report_bytes(self->expected));
}

throng_status orders_plan(orders *self, throng_error *error)
{
    if (!self->walkers)
        return THRONG_OK;
    const uint64_t walkers = ids_population(&self->agents->ids, self->walkers);
    const uint64_t budget =
        walkers > WALKERS_PER_BUDGET ? self->budget * walkers / WALKERS_PER_BUDGET : self->budget;
    return routes_search(&self->routes, budget < INT32_MAX ? (uint32_t)budget : INT32_MAX, error);
}

throng_status orders_collect_reports(orders *self, throng_error *error)
{
    const uint32_t count = ((const Reports *)self->report_copy.data)->total - self->reported;
    self->reported += count;
    if (count > self->expected) {
        TRY(reserve_report_copy(self, count, error));
        device_download(self->agents->device, self->report_copy.data, &self->reports, 0, report_bytes(count));
        TRY(device_wait(self->agents->device, error));
    }
    self->expected = count + count / 2;
    set_clear(&self->reporting);
    const Report *items = orders_reports(self);
    for (uint32_t i = 0; i < count; i++) {
        set_add(&self->reporting, items[i].slot);
        self->report_of[items[i].slot] = i;
    }
    return THRONG_OK;
}

static void take_status(orders *self, const Report *report)
{
    order_row *row = order_row_of(self, report->slot);
    if (row->status == report->status)
        return;
    row->status = report->status;
    orders_mark_changing(self, report->slot);
    if (row->status != ROUTE_ARRIVED && row->status != ROUTE_UNREACHABLE)
        return;
    store *agents = self->agents;
    throng_event *event = events_add(
        &agents->events, row->status == ROUTE_ARRIVED ? THRONG_EVENT_ARRIVED : THRONG_EVENT_UNREACHABLE,
        &agents->ids, report->slot);
    for (uint32_t axis = 0; axis < 3; axis++)
        event->position[axis] = agents->origin[axis] + report->position[axis];
    orders_leave_routes(self, row);
    orders_mark_due(self, report->slot, 0);
}

static void list_changed(orders *self)
{
    for (uint32_t i = 0; i < self->changed_count; i++)
        order_row_of(self, self->changed[i])->flags &= ~(uint32_t)ROW_CHANGED;
    self->changed_count = 0;
    FOR_EACH_NUMBER(slot, &self->changing) {
        order_row_of(self, slot)->flags ^= ROW_CHANGING | ROW_CHANGED;
        self->changed[self->changed_count++] = slot;
    }
    set_clear(&self->changing);
}

throng_status orders_take_reports(orders *self, throng_counters *counters, throng_error *error)
{
    if (!orders_are_taken(self))
        return THRONG_OK;
    TRY(orders_collect_reports(self, error));
    TRY(events_reserve(&self->agents->events, self->reporting.count, error));
    uint32_t ahead = fetch_rows(self, &self->reporting, 0, FETCHED_AHEAD);
    FOR_EACH_NUMBER(slot, &self->reporting) {
        ahead = fetch_rows(self, &self->reporting, ahead, 1);
        const Report *report = orders_report_of(self, slot);
        self->agents->displaced |= report->need == NEED_FOOTING;
        if (order_row_of(self, slot)->flags & ROW_NEW_GOAL || report->status > ROUTE_UNREACHABLE)
            continue;
        take_status(self, report);
        TRY(guidance_answer(self, report, error));
    }
    list_changed(self);
    counters->routes = routes_living(&self->routes);
    counters->searches_begun = self->routes.searches_begun;
    counters->polygons_searched = self->routes.polygons_searched;
    self->routes.searches_begun = self->routes.polygons_searched = 0;
    return THRONG_OK;
}
