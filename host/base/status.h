/* The one way to fail: write the cause with fail(), and pass the status up with TRY().
 *
 * A function that must release something keeps its work in a helper, so that it cleans up once,
 * after the helper returns. Every destructor accepts a zeroed or half-built object. */
#ifndef BASE_STATUS_H
#define BASE_STATUS_H

#include <throng/status.h>

#include "base/text.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define TRY(call)                                                                                            \
    do {                                                                                                     \
        const throng_status tried = (call);                                                                  \
        if (tried != THRONG_OK)                                                                              \
            return tried;                                                                                    \
    } while (0)

/* Writes the message, unless `error` is NULL, and yields `status`. Arguments may point into the old
 * message, so a caller can put its own context round it. A macro, so that analysers see the status. */
#define fail(error, status, ...) (error_write(error, __VA_ARGS__), (throng_status)(status))

#define fail_no_memory(error) fail(error, THRONG_NO_MEMORY, "the host is out of memory")

void error_write(throng_error *error, const char *format, ...) PRINTF_LIKE(2);

#endif
