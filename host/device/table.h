/* A table that the host fills at an edit and kernels read. It is uploaded only after a change. */
#ifndef DEVICE_TABLE_H
#define DEVICE_TABLE_H

#include "device/device.h"

/* Starts zeroed. */
typedef struct device_table {
    device *owner;
    void *rows;
    size_t bytes; /* in use */
    buffer buffer;
    bool changed;
} device_table;

/* Makes `rows` that long, for the caller to fill, and marks the table as changed. */
throng_status table_resize(device_table *self, device *owner, size_t bytes, throng_error *error);
void table_destroy(device_table *self);

/* Queues the upload if one is due. The rows must then stay untouched until the next wait. */
void table_upload(device_table *self);

#endif
