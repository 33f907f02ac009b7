/* Snapshots for tests, and their layout, written from docs/snapshots.md. A failure fails the test. Bytes that
 * are returned live until the test ends. */
#ifndef TESTS_SNAPSHOTS_H
#define TESTS_SNAPSHOTS_H

#include "worlds.h"

enum { AT_VERSION = 12, AT_SIZE = 16, AT_SECTIONS = 24, CHECKSUM_BYTES = 8 };

typedef struct saved {
    unsigned char *bytes;
    size_t size;
} saved;

saved save_world(throng_world *world);
saved copy_saved(saved original);
void assert_same_bytes(saved one, saved other);

/* Opens the bytes and loads them. The cause of either's failure goes to `error`. */
throng_status try_load(throng_world *world, saved from, throng_error *error);
void load_world(throng_world *world, saved from);

/* Where a section's content starts. */
size_t section_start(saved from, const char *name);

uint64_t little_endian(const unsigned char *place, size_t bytes);
void put_little_endian(unsigned char *place, uint64_t value, size_t bytes);

/* Makes the size and the checksum right again, as a tool that edits snapshots would. */
void reseal(saved edited);

/* A resealed copy in which `size` bytes replace the `removed` at `at`, within the named section. */
saved splice(saved from, const char *section, size_t at, size_t removed, const void *bytes, size_t size);

#endif
