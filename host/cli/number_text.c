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

static const char digit_pairs[] =
    "00010203040506070809101112131415161718192021222324252627282930313233343536373839"
    "40414243444546474849505152535455565758596061626364656667686970717273747576777879"
    "8081828384858687888990919293949596979899";

/* With no branch, since the whole parts of a swarm's reals have one digit as often as two. */
static char *put_below_100(char *text, uint64_t value)
{
    memcpy(text, &digit_pairs[2 * value + (value < 10)], 2);
    return text + 2 - (value < 10);
}

char *put_whole(char *text, uint64_t value)
{
    uint8_t pairs[10];
    size_t count = 0;
    for (; value >= 100; value /= 100)
        pairs[count++] = (uint8_t)(value % 100);
    for (text = put_below_100(text, value); count > 0; text += 2)
        memcpy(text, &digit_pairs[(size_t)2 * pairs[--count]], 2);
    return text;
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

/* The digits and the power of ten are both exact as doubles, so their quotient is correctly rounded. */
bool read_short_decimal(const char *text, double *value, char *mark)
{
    static const double powers[DBL_DIG + 1] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                               1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const bool is_negative = *text == '-';
    const char *const start = text += is_negative;
    uint64_t digits = 0;
    for (; *text >= '0' && *text <= '9'; text++)
        digits = digits * 10 + (uint64_t)(*text - '0');
    const bool has_mark = *text == '.' || *text == ',';
    *mark = (char)(has_mark ? *text : '\0');
    const char *const fraction = text += has_mark;
    for (; *text >= '0' && *text <= '9'; text++)
        digits = digits * 10 + (uint64_t)(*text - '0');
    const long count = text - start - has_mark;
    if (*text || count == 0 || count > DBL_DIG)
        return false;
    *value = copysign((double)digits / powers[text - fraction], 0.5 - is_negative);
    return true;
}
