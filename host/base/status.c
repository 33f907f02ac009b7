/* Error messages. */
#include "base/status.h"

void error_write(throng_error *error, const char *format, ...)
{
    if (!error)
        return;
    throng_error written;
    va_list arguments;
    va_start(arguments, format);
    text_format_list(written.message, sizeof written.message, format, arguments);
    va_end(arguments);
    *error = written;
}
