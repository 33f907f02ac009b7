/* Grows the device's copy of the orders, and sends it parcels. */
#include "motion/order_copy.h"

/* A parcel holds an order for one slot in this many, which is more than change in a usual step. */
enum { SLOTS_PER_PACKED = 16, LEAST_PACKED = 1024, UNPACKED_PER_GROUP = 8192 };

void order_copy_destroy(order_copy *self, device *owner)
{
    buffer_destroy(owner, &self->words);
    buffer_destroy(owner, &self->parcel);
    staging_destroy(owner, &self->staged);
}

static throng_status make_room(order_copy *self, device *owner, uint32_t capacity, size_t bytes,
                               throng_error *error)
{
    const size_t packed = (capacity / SLOTS_PER_PACKED + LEAST_PACKED) * sizeof(PackedOrder);
    TRY(buffer_create(owner, packed, &self->parcel, error));
    TRY(staging_create(owner, packed, &self->staged, error));
    return buffer_create(owner, bytes, &self->words, error);
}

throng_status order_copy_reserve(order_copy *self, device *owner, uint32_t capacity, throng_error *error)
{
    const uint64_t words = ((uint64_t)capacity / PAGE_WORDS + 1) * ORDER_BLOCK_WORDS;
    if (words > UINT32_MAX)
        return fail(error, THRONG_NO_MEMORY, "the orders of %u agents need more than 16 GiB", capacity);
    const size_t bytes = words * sizeof(uint32_t), kept = self->words.bytes;
    if (bytes <= kept)
        return THRONG_OK;
    order_copy grown = {.unpack = self->unpack};
    const throng_status status = make_room(&grown, owner, capacity, bytes, error);
    if (status == THRONG_OK) {
        device_copy(owner, &grown.words, 0, &self->words, 0, kept);
        device_fill(owner, &grown.words, kept, bytes - kept, 0);
    }
    order_copy_destroy(status == THRONG_OK ? self : &grown, owner);
    if (status == THRONG_OK)
        *self = grown;
    return status;
}

void order_copy_send(order_copy *self, device *owner)
{
    const uint32_t count = self->packed;
    if (count == 0)
        return;
    self->packed = 0;
    device_upload(owner, &self->parcel, 0, self->staged.data, count * sizeof(PackedOrder));
    LAUNCH(owner, self->unpack, "orders", kernel_groups(self->unpack, count, UNPACKED_PER_GROUP),
           VALUE_ARGUMENT(count), BUFFER_ARGUMENT(self->parcel), BUFFER_ARGUMENT(self->words));
}
