/* Whole lines into a caller's text. */
#include "base/description.h"

#include <string.h>

void describe(description *self, const char *name, const char *format, ...)
{
    if (self->room == 0)
        return;
    char value[512];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(value, sizeof value, format, arguments);
    va_end(arguments);
    value[text_utf8_length(value)] = '\0';
    if (!text_format(self->end, self->room, "%s: %s\n", name, value)) {
        *self->end = '\0';
        self->room = 0;
        return;
    }
    const size_t length = strlen(self->end);
    self->end += length;
    self->room -= length;
}
