/* Formats messages for the caller's logger. */
#include "base/log.h"

void log_message(const logger *log, int32_t level, const char *format, ...)
{
    if (!log->write)
        return;
    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(message, sizeof message, format, arguments);
    va_end(arguments);
    log->write(log->context, level, message);
}
