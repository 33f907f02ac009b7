/* What minds, groups and callers tell bodies to do, fliers and walkers alike.
 *
 * An order only notes a wish in the agent's row. It cannot fail, may be given while a step is in flight, and
 * acts from the next step. Repeating one, or shifting its point a little, costs a comparison. Slots are of
 * living agents, and points are from the store's origin, as in store/bodies.h. */
#ifndef MOTION_ORDERS_H
#define MOTION_ORDERS_H

#include <throng/walkers.h>

#include "store/store.h"

typedef struct orders orders;

#define NO_SPEED_PROFILE UINT32_MAX

/* Gives fliers orders too, from the next configuring on. Walkers always take them. */
void orders_include_fliers(orders *self, bool wanted);

/* Goes to within `radius` of the point. A walker takes the nearest place on the navmesh. */
void orders_go_to(orders *self, uint32_t slot, const float point[3], float radius);

/* The same, by the route to `shared`, which is near the point: one search serves all who name it. */
void orders_go_with(orders *self, uint32_t slot, const float point[3], float radius, const float shared[3]);

void orders_stop(orders *self, uint32_t slot);

/* The number of a speed profile, or NO_SPEED_PROFILE. Setting that, or a profile that the agent's kind lacks,
 * leaves the speed as it is. */
uint32_t orders_find_speed(const char *name);
void orders_set_speed(orders *self, uint32_t slot, uint32_t profile);

/* In m/s: how fast it goes when nothing is in its way. */
float orders_speed(const orders *self, uint32_t slot);

/* With NULL it faces where it goes. */
void orders_face(orders *self, uint32_t slot, const float point[3]);

/* Also stops it. */
void orders_teleport(orders *self, uint32_t slot, const float point[3]);

/* Whether the world has walkers, or fliers that take orders. If not, give none. */
bool orders_are_taken(const orders *self);

/* THRONG_ROUTE_NONE, _PENDING, _MOVING, _ARRIVED, _PARTIAL or _UNREACHABLE, for the last order given: it is
 * pending from the call on, unless the order only repeats the one before. */
uint32_t orders_status(const orders *self, uint32_t slot);

/* Its ground is unloaded, or the caller has taken its body over. Its mind should sleep. */
bool orders_is_asleep(const orders *self, uint32_t slot);

/* The slots whose status or sleep changed in the last finished step, in order, for waking their minds. */
const uint32_t *orders_changed(const orders *self, uint32_t *count);

#endif
