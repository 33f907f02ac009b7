/* Where modules describe an agent, a line at a time. */
#ifndef BASE_DESCRIPTION_H
#define BASE_DESCRIPTION_H

#include "base/text.h"

typedef struct description {
    char *end;   /* the text's NUL */
    size_t room; /* from there; 0 once a line has not fitted */
} description;

/* Adds the line "name: value". */
void describe(description *self, const char *name, const char *format, ...) PRINTF_LIKE(3);

#endif
