/* Numbers to text and back, the same in every locale. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#if defined(__GNUC__)
#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))
#define VPRINTF_LIKE(position) __attribute__((format(printf, position, 0)))
#else
#define PRINTF_LIKE(position)
#define VPRINTF_LIKE(position)
#endif

/* As snprintf. False if the text was cut short. */
bool text_format(char *text, size_t size, const char *format, ...) PRINTF_LIKE(3);
bool text_format_list(char *text, size_t size, const char *format, va_list arguments) VPRINTF_LIKE(3);

/* As strtod. False unless all of `text` is the number. */
bool text_to_number(const char *text, double *number);

/* Adds `item` to the list in `text`, after a comma unless it is the first. Cuts what does not fit. */
void text_add_to_list(char *text, size_t size, const char *item);

/* How many bytes at the start of `text` are well-formed UTF-8, up to its NUL. */
size_t text_utf8_length(const char *text);

/* As tolower, for ASCII alone. */
int text_lower(char letter);

#endif
