/* The machine's usable OpenCL devices, best first. */
#ifndef DEVICE_LISTING_H
#define DEVICE_LISTING_H

#include "device/driver.h"

typedef struct listed_device {
    throng_device_info info;
    cl_platform_id platform;
    cl_device_id id;
    size_t group_limit;
    uint64_t power; /* compute units times megahertz */
    bool discrete;  /* its memory is its own */
    bool rounds_division;
} listed_device;

typedef struct listing {
    listed_device *devices;
    uint32_t count;
} listing;

/* Fails with THRONG_NO_DEVICE, and the mend, rather than list nothing. Destroy the listing either way. */
throng_status listing_create(listing *created, throng_error *error);
void listing_destroy(listing *self);

#endif
