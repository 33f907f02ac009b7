/* Words that the host edits anywhere and kernels read. Only the pages that changed go to the device, packed
 * into one upload, so the host may go on editing while a step is in flight. */
#ifndef MOTION_MIRROR_H
#define MOTION_MIRROR_H

#include "base/number_set.h"
#include "device/device.h"
#include "kernels/order_layout.h"

/* Starts zeroed. */
typedef struct mirror {
    uint32_t *words; /* moves when it grows */
    uint32_t pages;
    uint32_t room; /* in pages; the host never touches those past `pages` */
    number_set changed;
    buffer buffer;
    buffer parcel;
    staging staged;
} mirror;

void mirror_destroy(mirror *self, device *owner);

/* Makes it at least that long. New words are 0. */
throng_status mirror_reserve(mirror *self, uint64_t words, throng_error *error);

/* The words from `first` on, for the caller to change. */
static inline void *mirror_edit(mirror *self, uint32_t first, uint32_t count)
{
    for (uint32_t page = first / PAGE_WORDS; page <= (first + count - 1) / PAGE_WORDS; page++)
        set_add(&self->changed, page);
    return self->words + first;
}

/* Queues the changes, at most once between two waits. After growth or a great change it waits itself.
 * `scatter` is mirror_pages of kernels/orders.cl. */
throng_status mirror_flush(mirror *self, device *owner, kernel *scatter, throng_error *error);

#endif
