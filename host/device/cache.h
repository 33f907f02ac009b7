/* Compiled programs on disk. Nothing here fails: without an entry, the caller compiles. */
#ifndef DEVICE_CACHE_H
#define DEVICE_CACHE_H

#include "device/driver.h"

typedef struct cache_entry {
    char path[SYSTEM_PATH_SIZE]; /* empty if there is no cache */
    uint64_t seed;               /* of the checksum, which ties the content to the name */
} cache_entry;

/* The entry for a source and its options on this device and driver. */
cache_entry cache_locate(const device *owner, const char *source, const char *options);

/* The entry's program, built; NULL if it is missing, damaged or refused by the driver. */
cl_program cache_load(const device *owner, const cache_entry *entry, const char *options);

void cache_store(const device *owner, const cache_entry *entry, cl_program built);

#endif
