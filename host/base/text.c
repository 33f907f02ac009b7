/* Formatting and parsing under the C locale, which is set for the calling thread alone. */
#include "base/text.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct locale_swap {
    locale_t plain;
    locale_t callers;
} locale_swap;

static locale_swap enter_plain_locale(void)
{
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return (locale_swap){plain, uselocale(plain)};
}

static void leave_plain_locale(locale_swap swap)
{
    uselocale(swap.callers);
    if (swap.plain)
        freelocale(swap.plain);
}

bool text_format_list(char *text, size_t size, const char *format, va_list arguments)
{
    const locale_swap swap = enter_plain_locale();
    const int length = vsnprintf(text, size, format, arguments);
    leave_plain_locale(swap);
    return length >= 0 && (size_t)length < size;
}

bool text_format(char *text, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const bool whole = text_format_list(text, size, format, arguments);
    va_end(arguments);
    return whole;
}

bool text_to_number(const char *text, double *number)
{
    const locale_swap swap = enter_plain_locale();
    char *end = NULL;
    *number = strtod(text, &end);
    leave_plain_locale(swap);
    return end != text && *end == '\0';
}

void text_add_to_list(char *text, size_t size, const char *item)
{
    const size_t used = strlen(text);
    text_format(text + used, size - used, "%s%s", used ? ", " : "", item);
}

int text_lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}
