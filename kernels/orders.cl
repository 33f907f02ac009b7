/* Brings the host's changes into the routes and the orders, and hands fliers their orders. */
#include "flight_layout.h"
#include "groups.h"
#include "reports.h"

/* `parcel` holds the pages, and then their numbers. */
kernel void mirror_pages(uint count, global const uint16 *parcel, global uint16 *pages)
{
    global const uint *numbers = (global const uint *)(parcel + count);
    FOR_MY_AGENTS(i, count)
        pages[numbers[i]] = parcel[i];
}

kernel void unpack_orders(uint count, global const PackedOrder *parcel, global uint *orders)
{
    FOR_MY_AGENTS(i, count) {
        const uint slot = parcel[i].slot;
        orders[SIGNAL_WORD(slot)] = parcel[i].signal;
        *(global Order *)(orders + ORDER_WORD(slot)) = parcel[i].order;
        *(global Bearing *)(orders + BEARING_WORD(slot)) = parcel[i].bearing;
    }
}

/* A flier turns at once. With no point it has no facing, and senses and minds go by its velocity. */
INLINE void face_point(const Flight *flight, global uint *agent, global const Bearing *bearing, bool faces)
{
    const size_t stride = flight->stride;
    const float x = faces ? bearing->face[0] - as_float(agent[COLUMN_X * stride]) : 0.0f;
    const float z = faces ? bearing->face[1] - as_float(agent[COLUMN_Z * stride]) : 0.0f;
    const float length = sqrt(fma(x, x, z * z));
    agent[flight->facing * stride] = as_uint(length > 1e-3f ? x / length : 0.0f);
    agent[(flight->facing + 1) * stride] = as_uint(length > 1e-3f ? z / length : 0.0f);
}

/* It comes before the senses and the steering, so the phase is that of the last step, and says nothing of a
 * new order. */
kernel void order_fliers(Ordering ordering, Flight flight, global uint *state, global const uint *orders,
                         global const FlierPaces *paces, global Reports *reports)
{
    const size_t stride = ordering.stride;
    FOR_MY_AGENTS(place, ordering.agents) {
        global uint *agent = state + place;
        const uint kind = agent[COLUMN_KIND * stride];
        if (!(flight.fliers >> kind & 1))
            continue;
        const bool ordered = ordering.kinds >> kind & 1;
        const uint slot = agent[COLUMN_SLOT * stride];
        const uint signal = ordered ? orders[SIGNAL_WORD(slot)] : 0;
        if (flight.facing)
            face_point(&flight, agent, (global const Bearing *)(orders + BEARING_WORD(slot)),
                       signal & SIGNAL_FACES);
        if (!ordered)
            continue;
        const uint before = agent[ordering.gait * stride];
        const bool fresh = (before ^ signal) & SIGNAL_SERIAL;
        global uint *own = agent + flight.own_goal * stride;
        const float pace = paces[kind].of[(signal & SIGNAL_PROFILE) >> SIGNAL_PROFILE_SHIFT];
        own[OWN_GOAL_PACE * stride] = as_uint(signal & SIGNAL_GOES ? pace : 0.0f);
        own[OWN_GOAL_RADIUS * stride] = signal & SIGNAL_RADIUS;
        for (uint axis = 0; axis < 3; axis++)
            own[(OWN_GOAL_PLACE + axis) * stride] = as_uint(order_of(orders, slot)->goal[axis]);

        const bool arrived = !fresh && agent[(flight.follower + FOLLOWER_PHASE) * stride] == PHASE_ARRIVED;
        const uint status = !(signal & SIGNAL_GOES) ? ROUTE_NONE : arrived ? ROUTE_ARRIVED : ROUTE_MOVING;
        agent[ordering.gait * stride] = WITH_STATUS(signal & GAIT_SEEN, status);
        if (fresh || status != STATUS_OF(before))
            report(reports, &ordering, agent, NEED_NOTHING, 0);
    }
}
