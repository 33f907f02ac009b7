/* The OpenCL devices that a world can run on. */
#ifndef THRONG_DEVICE_H
#define THRONG_DEVICE_H

#include "status.h"

enum { THRONG_DEVICE_CPU = 0, THRONG_DEVICE_GPU = 1, THRONG_DEVICE_OTHER = 2 };

typedef struct throng_device_info {
    char name[256];
    char platform[256];
    char driver[256];      /* the driver's version */
    uint64_t memory_bytes; /* all of the device's memory */
    uint64_t buffer_bytes; /* its largest single buffer */
    uint32_t index;        /* its place in the list, which also selects it */
    uint32_t type;         /* THRONG_DEVICE_... */
    uint32_t compute_units;
    uint32_t lanes; /* agents that one work-item carries: 1, 8 or 16 */
    uint32_t ieee;  /* 1 if it claims the arithmetic that gives the same bits everywhere */
} throng_device_info;

/* Lists the devices, best first: GPUs by size, then the rest. Fills at most `capacity` entries and
 * sets `count` to the number that exist. With none, fails with a message that says what to install.
 * Any thread may call it. */
THRONG_API throng_status throng_list_devices(throng_device_info *devices, uint32_t capacity, uint32_t *count,
                                             throng_error *error);

#endif
