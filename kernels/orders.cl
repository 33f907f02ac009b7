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

/* It comes before the steering, so the phase is that of the last step, and says nothing of a new order. */
kernel void order_fliers(Ordering ordering, Flight flight, global uint *state, global const uint *orders,
                         global const FlierPaces *paces, global Reports *reports)
{
    const size_t stride = ordering.stride;
    FOR_MY_AGENTS(place, ordering.agents) {
        global uint *agent = state + place;
        const uint kind = agent[COLUMN_KIND * stride];
        if (!(ordering.kinds >> kind & 1))
            continue;
        const uint slot = agent[COLUMN_SLOT * stride];
        const uint signal = orders[SIGNAL_WORD(slot)];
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
