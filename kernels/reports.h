/* Reading an agent's order, and reporting back to the host. */
#ifndef KERNELS_REPORTS_H
#define KERNELS_REPORTS_H

#include "lanes.h"
#include "layout.h"
#include "order_layout.h"

#define STATUS_OF(gait) (((gait)&GAIT_STATUS) >> GAIT_STATUS_SHIFT)
#define WITH_STATUS(gait, status) (((gait) & ~(uint)GAIT_STATUS) | (status) << GAIT_STATUS_SHIFT)

INLINE global const Order *order_of(global const uint *orders, uint slot)
{
    return (global const Order *)(orders + ORDER_WORD(slot));
}

/* `agent` points at its place in column 0. */
INLINE void report(global Reports *reports, const Ordering *ordering, global const uint *agent, uint need,
                   uint polygon)
{
    const size_t stride = ordering->stride;
    global Report *items = (global Report *)(reports + 1);
    items[atomic_inc(&reports->total) - ordering->reported] =
        (Report){agent[COLUMN_SLOT * stride],
                 (ushort)STATUS_OF(agent[ordering->gait * stride]),
                 (ushort)need,
                 polygon,
                 {as_float(agent[0]), as_float(agent[stride]), as_float(agent[2 * stride])}};
}

#endif
