/* The inside of motion/orders.h: each agent's row, and the traffic of orders and reports with the device.
 *
 * A step dispatches the rows that have changed. Walkers find their own way from there, and report only a new
 * status or a need, such as for a route. */
#ifndef MOTION_ORDER_BOOK_H
#define MOTION_ORDER_BOOK_H

#include "device/table.h"
#include "motion/flight.h"
#include "motion/order_copy.h"
#include "motion/orders.h"
#include "motion/routes.h"
#include "store/binding.h"
#include "store/health.h"

/* A row's flags. The first are those of the signal. */
enum {
    ROW_SIGNAL = (1 << 13) - 1,
    ROW_DUE = 1 << 13,      /* for dispatch, which also acts on these four: */
    ROW_NEW_GOAL = 1 << 14, /* reports are of an older one */
    ROW_RESTARTS = 1 << 15,
    ROW_THROWN = 1 << 16,
    ROW_LANDS = 1 << 17,
    ROW_COMMANDED = 1 << 18, /* it has had an order, and runs no errands */
    ROW_ALONE = 1 << 19,     /* the shared route has brought it as far as it can */
    ROW_FROZEN = 1 << 20,
    ROW_CHANGING = 1 << 21, /* its status or sleep, since the last step */
    ROW_CHANGED = 1 << 22   /* and in it */
};

typedef struct order_row {
    uint32_t flags;
    uint32_t status;
    float point[3];
    float radius;
    float shared[3];
    float face[2];
    nav_place goal;
    uint32_t stamp; /* of the navmesh on which the goal was placed */
    uint32_t routes[2];
    float drift; /* these two as in Order */
    float spread;
    float thrown[2];
    float landing[3];
    uint32_t errands; /* that it has begun */
    uint32_t place;   /* that it roams to */
    float rested;     /* s */
} order_row;

/* An agent that the host puts somewhere. */
typedef struct placing {
    double position[3];
    uint32_t polygon;
} placing;

/* The nearest place to a point that can be reached from an island. */
typedef struct stand_in {
    float point[3];
    uint32_t island;
    uint32_t stamp;
    nav_place place;
} stand_in;

enum { STAND_INS = 256 };

/* Starts zeroed, but for the first three. */
struct orders {
    store *agents;
    navigation *navigation;
    flight *flight;

    bool includes_fliers;
    bool ordered_fliers;                                /* the caller has, which includes them too */
    uint32_t walkers;                                   /* a bit for each kind, as are these: */
    uint32_t fliers;                                    /* that take orders */
    uint32_t profiles[THRONG_MAX_KINDS];                /* a bit for each that the kind has */
    float speeds[THRONG_MAX_KINDS][SPEED_PROFILES + 1]; /* as from orders_read_speeds */
    uint32_t budget;
    const char *labels[ROUTE_UNREACHABLE + 1];

    ledger book;
    number_set due, landing, changing, reporting;
    uint32_t *changed;
    uint32_t changed_count;
    route_pool routes;
    uint32_t seen_stamps[THRONG_MAX_KINDS]; /* of each kind's navmesh, when strays were last looked for */
    stand_in stand_ins[STAND_INS];          /* only saves time */

    program *program;
    kernel *scatter, *order_fliers;
    order_copy copy;
    bool sends_all; /* the rows have come from a snapshot */
    device_table paces;
    buffer reports;
    staging report_copy;
    uint32_t reported;     /* the total that the host has taken */
    uint32_t expected;     /* how many the step brings back without a second wait */
    uint32_t *report_of;   /* by slot */
    throng_id *placed_ids; /* these two are the list that orders_place makes */
    placing *placings;
    uint32_t placed_count, placed_id_room, placing_room;
};

void orders_destroy(orders *self);

/* Comes after the navigation's and before the flight's. With no walkers, and fliers not included, it adds
 * nothing. */
throng_status orders_configure(orders *self, const throng_scene *scene, column_table *columns,
                               throng_error *error);

/* A kind's speed at the start, and then in each profile. Returns a bit for each profile that it has. */
uint32_t orders_read_speeds(const throng_scene *scene, uint32_t kind, double speeds[SPEED_PROFILES + 1]);

static inline order_row *order_row_of(const orders *self, uint32_t slot)
{
    return (order_row *)self->book.rows + slot;
}

static inline navmesh *orders_mesh_of(const orders *self, uint32_t slot)
{
    return navigation_mesh_of(self->navigation, ids_kind(&self->agents->ids, slot));
}

/* Changes with the navmesh, and from one navmesh to another. Never 0. */
static inline uint32_t orders_stamp(const orders *self, const navmesh *mesh)
{
    return (mesh->revision + 1) * MOST_NAVMESHES + (uint32_t)(mesh - self->navigation->meshes);
}

static inline void orders_mark_due(orders *self, uint32_t slot, uint32_t flags)
{
    order_row_of(self, slot)->flags |= ROW_DUE | flags;
    set_add(&self->due, slot);
}

static inline void orders_mark_changing(orders *self, uint32_t slot)
{
    order_row_of(self, slot)->flags |= ROW_CHANGING;
    set_add(&self->changing, slot);
}

/* As orders_go_with, but it leaves the agent free for errands. */
void orders_send(orders *self, uint32_t slot, const float point[3], float radius, const float shared[3]);

/* The victims stop, take no more goals, and are in nobody's way from then on. */
void orders_fell(orders *self, const blow_list *fatal);

void orders_knock_back(orders *self, uint32_t slot, float x, float z);
void orders_take_over(orders *self, uint32_t slot, bool taken);

/* A teleport that leaves the order as it is. */
void orders_land(orders *self, uint32_t slot, const float point[3]);

/* The step's calls, in order. The first two come before anything is queued. */
throng_status orders_teleport_all(orders *self, throng_error *error);
throng_status orders_dispatch(orders *self, throng_error *error);
void orders_steer_fliers(orders *self);
void orders_request_reports(orders *self);
throng_status orders_plan(orders *self, throng_error *error); /* while the device works */
throng_status orders_take_reports(orders *self, throng_counters *counters, throng_error *error);

/* The rest is shared with the walkers' files. */

Ordering orders_layout(const orders *self, uint32_t kinds);
throng_status orders_reserve_traffic(orders *self, uint32_t capacity, throng_error *error);

/* After the wait that follows a request: lists the agents that reported in `reporting`. */
throng_status orders_collect_reports(orders *self, throng_error *error);

static inline const Report *orders_reports(const orders *self)
{
    return (const Report *)((const Reports *)self->report_copy.data + 1);
}

static inline const Report *orders_report_of(const orders *self, uint32_t slot)
{
    return orders_reports(self) + self->report_of[slot];
}

/* Room to list all who are about to land, and `more`. */
throng_status orders_reserve_placings(orders *self, uint32_t more, throng_error *error);

/* The first lists an agent, and the second moves all that are listed, and may bring them to rest. */
throng_status orders_place(orders *self, uint32_t slot, const nav_place *place, throng_error *error);
throng_status orders_move_placed(orders *self, bool stop, throng_error *error);

void orders_bind_placings(const orders *self, placing *placings, bindings *inputs);

/* For a walker that is about to be put there. */
static inline void orders_need_ground(orders *self, navmesh *mesh, const float point[3])
{
    navigation_want(self->navigation, mesh, point, (float)self->navigation->settings.reach);
    navigation_need(self->navigation, mesh, point, (float)self->navigation->settings.snap_distance);
}

void orders_freeze(orders *self, uint32_t slot, bool frozen);
void orders_leave_routes(orders *self, order_row *row);

/* Puts a walker's new goal on the navmesh, and keeps its route if that still serves. */
void guidance_begin(orders *self, navmesh *mesh, order_row *row);

throng_status guidance_answer(orders *self, const Report *report, throng_error *error);

#endif
