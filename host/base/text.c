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

/* 0 if the bytes are not a character. The second byte's range rules out surrogates and overlong forms. */
static size_t character_length(const unsigned char *bytes)
{
    const unsigned first = bytes[0];
    if (first < 0x80)
        return first != 0;
    const unsigned least = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
    const unsigned most = first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF;
    if (first < 0xC2 || first > 0xF4 || bytes[1] < least || bytes[1] > most)
        return 0;
    const size_t length = first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    for (size_t i = 2; i < length; i++)
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
    return length;
}

size_t text_utf8_length(const char *text)
{
    size_t length = 0;
    for (size_t step = 1; step > 0; length += step)
        step = character_length((const unsigned char *)text + length);
    return length;
}

int text_lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}
