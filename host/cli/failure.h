/* How the commands fail: as the library does, whose own helpers are private to it. */
#ifndef CLI_FAILURE_H
#define CLI_FAILURE_H

#include <stdio.h>

#include <throng/throng.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* For a failure that none of the library's statuses describes. */
enum { COMMAND_FAILED = -1 };

#define TRY(call)                                                                                            \
    do {                                                                                                     \
        const throng_status tried = (call);                                                                  \
        if (tried != THRONG_OK)                                                                              \
            return tried;                                                                                    \
    } while (0)

#define fail(error, status, ...) (failure_write(error, __VA_ARGS__), (throng_status)(status))
#define refuse(error, ...) fail(error, THRONG_BAD_INPUT, __VA_ARGS__)
#define fail_no_memory(error) fail(error, THRONG_NO_MEMORY, "the host is out of memory")

/* Arguments may point into the old message. */
void failure_write(throng_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Passes on the status of a call to `world`, with the world's message if it failed. */
throng_status from_world(const throng_world *world, throng_status status, throng_error *error);

/* Adds to a message the name that `typed` is nearest to, or else all of them. `names` points to the
 * first of `count` pointers that lie `stride` bytes apart, as in a table's rows. */
void failure_hint(throng_error *error, const char *typed, const char *const *names, size_t count,
                  size_t stride);

#endif
