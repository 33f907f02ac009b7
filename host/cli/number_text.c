/* Numbers as short text that reads back exactly.
 *
 * At everyday magnitudes a fraction fits a 64-bit fixed-point number with nothing lost, and its digits
 * come from multiplying by ten. The rest, which are rare in a trajectory, are left to printf. */
#include "cli/number_text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { POINT = 60 }; /* leaves four bits above it for a digit */
static const uint64_t one = (uint64_t)1 << POINT;

char *put_whole(char *text, uint64_t value)
{
    char *end = text + 1;
    for (uint64_t rest = value; rest >= 10; rest /= 10)
        end++;
    for (char *at = end; at > text; value /= 10)
        *--at = (char)('0' + value % 10);
    return end;
}

/* How far text may lie from `size`, in fixed point, and still read back as it: half the gap to the
 * next number down, which is the nearer, less a little so that a second rounding cannot tip it. */
static uint64_t tolerance(double size, int precision)
{
    uint64_t bits = 0;
    memcpy(&bits, &size, sizeof bits);
    const int exponent = (int)((bits - 1) >> (DBL_MANT_DIG - 1)) - (DBL_MAX_EXP - 1);
    const uint64_t half_gap = (uint64_t)1 << (POINT + exponent - precision);
    return half_gap - (half_gap >> 20) - 1;
}

/* Writes digits until the text, or the text with its last digit raised, is within the tolerance.
 * Raising never carries: the shorter text that it would make would have ended the loop before. */
static char *put_fixed(char *text, double value, int precision)
{
    *text = '-';
    text += signbit(value) != 0;
    const double size = fabs(value);
    const int64_t whole = (int64_t)size;
    text = put_whole(text, (uint64_t)whole);
    uint64_t rest = (uint64_t)(int64_t)((size - (double)whole) * (double)one);
    if (rest == 0)
        return text;
    *text++ = '.';
    uint64_t margin = tolerance(size, precision);
    do {
        rest *= 10;
        margin *= 10;
        *text++ = (char)('0' + (rest >> POINT));
        rest &= one - 1;
    } while (rest > margin && one - rest > margin);
    text[-1] = (char)(text[-1] + (rest > one / 2));
    return text;
}

char *put_float(char *text, float value)
{
    if (value == 0 || (fabsf(value) >= 0x1p-20F && fabsf(value) < 0x1p40F))
        return put_fixed(text, value, FLT_MANT_DIG);
    return text + snprintf(text, NUMBER_TEXT_SIZE, "%.*g", FLT_DECIMAL_DIG, (double)value);
}

char *put_double(char *text, double value)
{
    if (value == 0 || (fabs(value) >= 0x1p-4 && fabs(value) < 0x1p60))
        return put_fixed(text, value, DBL_MANT_DIG);
    /* So that 0.05 stays 0.05. */
    const int length = snprintf(text, NUMBER_TEXT_SIZE, "%.*g", DBL_DIG, value);
    if (strtod(text, NULL) == value)
        return text + length;
    return text + snprintf(text, NUMBER_TEXT_SIZE, "%.*g", DBL_DECIMAL_DIG, value);
}
