/* The device's copy of the orders, as kernels/order_layout.h lays it out. The host keeps none of its own: it
 * writes the orders that have changed into a parcel, which a kernel unpacks. */
#ifndef MOTION_ORDER_COPY_H
#define MOTION_ORDER_COPY_H

#include "device/device.h"
#include "kernels/order_layout.h"

/* Starts zeroed, but for the kernel. */
typedef struct order_copy {
    kernel *unpack; /* unpack_orders of kernels/orders.cl */
    buffer words;
    buffer parcel;
    staging staged;
    uint32_t packed;
} order_copy;

void order_copy_destroy(order_copy *self, device *owner);

/* Makes room for that many slots, and keeps the orders. The parcel must be empty. */
throng_status order_copy_reserve(order_copy *self, device *owner, uint32_t capacity, throng_error *error);

/* Queues what is packed. The device must be waited for before any more is. */
void order_copy_send(order_copy *self, device *owner);

/* The place for one more order. A full parcel is first sent and waited for. */
static inline PackedOrder *order_copy_next(order_copy *self, device *owner)
{
    if ((self->packed + 1) * sizeof(PackedOrder) > self->parcel.bytes) {
        order_copy_send(self, owner);
        device_wait(owner, NULL); /* a fault sticks, so the step reports it */
    }
    return (PackedOrder *)self->staged.data + self->packed++;
}

#endif
