/* Tables that are mirrored on the device. They never shrink, so going back to an earlier size cannot fail. */
#include "device/table.h"

#include <stdlib.h>

#include "base/memory.h"

throng_status table_resize(device_table *self, device *owner, size_t bytes, throng_error *error)
{
    self->owner = owner;
    if (bytes > self->buffer.bytes) {
        TRY(resize_array(&self->rows, bytes, 1, error));
        buffer larger;
        TRY(buffer_create(owner, bytes, &larger, error));
        buffer_destroy(owner, &self->buffer);
        self->buffer = larger;
    }
    self->bytes = bytes;
    self->changed = true;
    return THRONG_OK;
}

void table_destroy(device_table *self)
{
    buffer_destroy(self->owner, &self->buffer);
    free(self->rows);
}

void table_upload(device_table *self)
{
    if (self->changed)
        device_upload(self->owner, &self->buffer, 0, self->rows, self->bytes);
    self->changed = false;
}
