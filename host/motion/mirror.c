/* Keeps a mirror's copy on the device up to date. */
#include "motion/mirror.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { PAGE_BYTES = PAGE_WORDS * sizeof(uint32_t), PACKED_BYTES = PAGE_BYTES + sizeof(uint32_t) };
enum { LEAST_PAGES = 1024, PAGES_PER_GROUP = 8192 };

#define MOST_PAGES (UINT32_MAX / PAGE_WORDS)

/* With more pages changed than this, the whole is sent. */
static uint32_t most_packed(const mirror *self)
{
    return self->pages / 16;
}

static void release_buffers(mirror *self, device *owner)
{
    buffer_destroy(owner, &self->buffer);
    buffer_destroy(owner, &self->parcel);
    staging_destroy(owner, &self->staged);
}

void mirror_destroy(mirror *self, device *owner)
{
    release_buffers(self, owner);
    free(self->words);
    set_destroy(&self->changed);
    *self = (mirror){0};
}

throng_status mirror_reserve(mirror *self, uint64_t words, throng_error *error)
{
    const uint64_t needed = words / PAGE_WORDS + 1;
    if (needed <= self->pages)
        return THRONG_OK;
    if (needed > MOST_PAGES)
        return fail(error, THRONG_NO_MEMORY, "the routes need more than 16 GiB");
    const uint64_t ample = self->pages + (uint64_t)self->pages / 8 + LEAST_PAGES;
    const uint32_t pages = (uint32_t)(needed > ample || ample > MOST_PAGES ? needed : ample);
    TRY(set_reserve(&self->changed, pages, error));
    if (pages > self->room) {
        const uint32_t room = pages < MOST_PAGES / 4 ? 4 * pages : MOST_PAGES;
        TRY(RESIZE_ARRAY(self->words, (size_t)room * PAGE_WORDS, error));
        self->room = room;
    }
    memset(self->words + (size_t)self->pages * PAGE_WORDS, 0, (size_t)(pages - self->pages) * PAGE_BYTES);
    self->pages = pages;
    return THRONG_OK;
}

static throng_status send_whole(mirror *self, device *owner, throng_error *error)
{
    const size_t bytes = (size_t)self->pages * PAGE_BYTES;
    if (self->buffer.bytes < bytes) {
        const size_t packed = (size_t)most_packed(self) * PACKED_BYTES;
        release_buffers(self, owner);
        TRY(buffer_create(owner, packed, &self->parcel, error));
        TRY(staging_create(owner, packed, &self->staged, error));
        TRY(buffer_create(owner, bytes, &self->buffer, error));
    }
    device_upload(owner, &self->buffer, 0, self->words, bytes);
    set_clear(&self->changed);
    return device_wait(owner, error);
}

throng_status mirror_flush(mirror *self, device *owner, kernel *scatter, throng_error *error)
{
    const uint32_t count = self->changed.count;
    if (self->buffer.bytes < (size_t)self->pages * PAGE_BYTES || count > most_packed(self))
        return send_whole(self, owner, error);
    if (count == 0)
        return THRONG_OK;
    uint32_t *packed = self->staged.data;
    uint32_t *numbers = packed + (size_t)count * PAGE_WORDS;
    FOR_EACH_NUMBER(page, &self->changed) {
        memcpy(packed, self->words + (size_t)page * PAGE_WORDS, PAGE_BYTES);
        packed += PAGE_WORDS;
        *numbers++ = page;
    }
    set_clear(&self->changed);
    device_upload(owner, &self->parcel, 0, self->staged.data, (size_t)count * PACKED_BYTES);
    LAUNCH(owner, scatter, "orders", kernel_groups(scatter, count, PAGES_PER_GROUP), VALUE_ARGUMENT(count),
           BUFFER_ARGUMENT(self->parcel), BUFFER_ARGUMENT(self->buffer));
    return THRONG_OK;
}
