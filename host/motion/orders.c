/* Noting orders in the agents' rows. */
#include <math.h>
#include <string.h>

#include "motion/order_book.h"
#include "motion/walk_knobs.h"

/* A goal that shifts by less than this share of its radius is the same goal. */
#define SAME_GOAL_SHARE 0.1F

/* In metres, likewise, for a shared point and a point to face. */
#define SAME_SHARED_POINT 1.0F
#define SAME_FACED_POINT 0.05F

/* As far as a caller may put an agent. */
#define FURTHEST_POINT 1e9F

const char *throng_route_name(uint32_t status)
{
    static const char *const names[] = {"none", "pending", "moving", "arrived", "partial", "unreachable"};
    return status < COUNT_OF(names) ? names[status] : NULL;
}

void orders_include_fliers(orders *self, bool wanted)
{
    self->includes_fliers = wanted;
}

/* Also turns NaN into a number, so that no mind's mistake reaches the device. */
static float tamed(float value)
{
    return fabsf(value) <= FURTHEST_POINT ? value : value < 0 ? -FURTHEST_POINT : FURTHEST_POINT;
}

static void copy_point(float to[3], const float from[3])
{
    for (uint32_t axis = 0; axis < 3; axis++)
        to[axis] = tamed(from[axis]);
}

static bool is_within(const float a[3], const float b[3], float distance)
{
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) + (a[2] - b[2]) * (a[2] - b[2]) <=
           distance * distance;
}

void orders_send(orders *self, uint32_t slot, const float point[3], float radius, const float shared[3])
{
    order_row *row = order_row_of(self, slot);
    if (row->flags & SIGNAL_FALLEN)
        return;
    const float leeway = SAME_GOAL_SHARE * radius;
    if (row->flags & SIGNAL_GOES && row->radius == radius && is_within(row->point, point, leeway) &&
        is_within(row->shared, shared, leeway + SAME_SHARED_POINT))
        return;
    copy_point(row->point, point);
    copy_point(row->shared, shared);
    row->radius = radius > 0 ? tamed(radius) : 0;
    row->status = ROUTE_PENDING;
    orders_mark_due(self, slot, SIGNAL_GOES | ROW_NEW_GOAL);
}

void orders_go_with(orders *self, uint32_t slot, const float point[3], float radius, const float shared[3])
{
    order_row_of(self, slot)->flags |= ROW_COMMANDED;
    orders_send(self, slot, point, radius, shared);
}

void orders_go_to(orders *self, uint32_t slot, const float point[3], float radius)
{
    orders_go_with(self, slot, point, radius, point);
}

void orders_stop(orders *self, uint32_t slot)
{
    order_row *row = order_row_of(self, slot);
    row->flags |= ROW_COMMANDED;
    if (!(row->flags & SIGNAL_GOES))
        return;
    row->flags &= ~(uint32_t)SIGNAL_GOES;
    row->status = ROUTE_NONE;
    orders_mark_due(self, slot, ROW_NEW_GOAL);
}

uint32_t orders_find_speed(const char *name)
{
    for (uint32_t profile = 0; profile < SPEED_PROFILES; profile++)
        if (strcmp(name, speed_profile_names[profile]) == 0)
            return profile;
    return NO_SPEED_PROFILE;
}

/* Sets some of the signal's bits. */
static void signal(orders *self, uint32_t slot, uint32_t field, uint32_t value)
{
    order_row *row = order_row_of(self, slot);
    if ((row->flags & field) == value)
        return;
    row->flags &= ~field;
    orders_mark_due(self, slot, value);
}

void orders_set_speed(orders *self, uint32_t slot, uint32_t profile)
{
    if (profile < SPEED_PROFILES && self->profiles[ids_kind(&self->agents->ids, slot)] >> profile & 1)
        signal(self, slot, SIGNAL_PROFILE, (profile + 1) << SIGNAL_PROFILE_SHIFT);
}

float orders_speed(const orders *self, uint32_t slot)
{
    const uint32_t profile = (order_row_of(self, slot)->flags & SIGNAL_PROFILE) >> SIGNAL_PROFILE_SHIFT;
    return self->speeds[ids_kind(&self->agents->ids, slot)][profile];
}

void orders_face(orders *self, uint32_t slot, const float point[3])
{
    order_row *row = order_row_of(self, slot);
    if (!point) {
        signal(self, slot, SIGNAL_FACES, 0);
    } else if (!(row->flags & SIGNAL_FACES) ||
               !is_within((float[]){row->face[0], point[1], row->face[1]}, point, SAME_FACED_POINT)) {
        row->face[0] = tamed(point[0]);
        row->face[1] = tamed(point[2]);
        orders_mark_due(self, slot, SIGNAL_FACES);
    }
}

void orders_land(orders *self, uint32_t slot, const float point[3])
{
    order_row *row = order_row_of(self, slot);
    copy_point(row->landing, point);
    row->flags = (row->flags & ~(uint32_t)ROW_THROWN) | ROW_LANDS;
    set_add(&self->landing, slot);
}

void orders_teleport(orders *self, uint32_t slot, const float point[3])
{
    orders_stop(self, slot);
    orders_land(self, slot, point);
}

void orders_fell(orders *self, const blow_list *fatal)
{
    for (uint32_t i = 0; orders_are_taken(self) && i < fatal->count; i++) {
        const throng_id victim = fatal->items[i].victim;
        if (is_actor(victim))
            continue;
        orders_stop(self, slot_of_id(victim));
        signal(self, slot_of_id(victim), SIGNAL_FALLEN | SIGNAL_FACES, SIGNAL_FALLEN);
    }
}

void orders_knock_back(orders *self, uint32_t slot, float x, float z)
{
    order_row *row = order_row_of(self, slot);
    row->thrown[0] = row->flags & ROW_THROWN ? tamed(row->thrown[0] + x) : x;
    row->thrown[1] = row->flags & ROW_THROWN ? tamed(row->thrown[1] + z) : z;
    orders_mark_due(self, slot, ROW_THROWN);
}

void orders_take_over(orders *self, uint32_t slot, bool taken)
{
    if (taken != ((order_row_of(self, slot)->flags & SIGNAL_TAKEN) != 0))
        orders_mark_changing(self, slot);
    signal(self, slot, SIGNAL_TAKEN, taken ? SIGNAL_TAKEN : 0);
}

void orders_freeze(orders *self, uint32_t slot, bool frozen)
{
    order_row *row = order_row_of(self, slot);
    if (frozen == ((row->flags & ROW_FROZEN) != 0))
        return;
    row->flags ^= ROW_FROZEN;
    orders_mark_changing(self, slot);
}

void orders_leave_routes(orders *self, order_row *row)
{
    routes_leave(&self->routes, &row->routes[0]);
    routes_leave(&self->routes, &row->routes[1]);
}

bool orders_are_taken(const orders *self)
{
    return self->book.open_size > 0;
}

uint32_t orders_status(const orders *self, uint32_t slot)
{
    return order_row_of(self, slot)->status;
}

bool orders_is_asleep(const orders *self, uint32_t slot)
{
    return (order_row_of(self, slot)->flags & (SIGNAL_TAKEN | ROW_FROZEN)) != 0;
}

const uint32_t *orders_changed(const orders *self, uint32_t *count)
{
    *count = self->changed_count;
    return self->changed;
}
