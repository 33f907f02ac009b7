/* Messages to the caller's logger. */
#ifndef BASE_LOG_H
#define BASE_LOG_H

#include <throng/world.h>

#include "base/text.h"

typedef struct logger {
    throng_log_fn *write; /* may be NULL */
    void *context;
} logger;

void log_message(const logger *log, int32_t level, const char *format, ...) PRINTF_LIKE(3);

#endif
