/* Elementary functions with the same bits on every device, which the built-in ones do not have. They use
 * only operations that IEEE 754 defines exactly, and no branch that a vectoriser cannot flatten. The
 * polynomials are least-squares fits at Chebyshev nodes. */
#ifndef KERNELS_MATHS_H
#define KERNELS_MATHS_H

#include "lanes.h"

/* A CPU runtime's own versions of these may be calls, which stop a loop from being vectorised. */
#if LANES > 1 && defined(__clang__)
#define EXACT(name) __builtin_##name##f
#else
#define EXACT(name) name
#endif

#define FMA EXACT(fma)

/* Adding this rounds a float below 2^22 to a whole number, which then stands in the sum's low bits. */
#define ROUNDER 0x1.8p23f

/* The sine of `x - half_turns * pi`, which must be within a quarter turn of 0, with the sign that the lowest
 * bit of `parity` gives. */
INLINE float sine_near(float x, float half_turns, uint parity)
{
    const float r = FMA(half_turns, 8.74227766e-8f, FMA(half_turns, -3.14159274f, x));
    const float s = r * r;
    const float tail = FMA(FMA(FMA(2.60655861e-6f, s, -1.98100766e-4f), s, 8.33307486e-3f), s, -0.166666597f);
    return as_float(as_uint(FMA(tail, r * s, r)) ^ parity << 31);
}

INLINE float repeatable_sin(float x)
{
    const float rounded = FMA(x, M_1_PI_F, ROUNDER);
    return sine_near(x, rounded - ROUNDER, as_uint(rounded));
}

INLINE float repeatable_cos(float x)
{
    const float rounded = FMA(x, M_1_PI_F, 0.5f) + ROUNDER;
    return sine_near(x, rounded - ROUNDER - 0.5f, as_uint(rounded));
}

INLINE float repeatable_atan2(float y, float x)
{
    const float across = EXACT(fabs)(x);
    const float up = EXACT(fabs)(y);
    const bool steep = up > across;
    const float r = up == across ? (up == 0.0f ? 0.0f : 1.0f) : (steep ? across : up) / (steep ? up : across);
    const float s = r * r;
    const float high =
        FMA(FMA(FMA(2.89481226e-3f, s, -1.62632093e-2f), s, 4.30394188e-2f), s, -7.53739923e-2f);
    const float tail =
        FMA(FMA(FMA(FMA(high, s, 0.106589414f), s, -0.142092273f), s, 0.199935421f), s, -0.333331436f);
    const float octant = FMA(tail, r * s, r);
    const float quadrant = steep ? M_PI_2_F - octant : octant;
    return EXACT(copysign)(as_int(x) < 0 ? M_PI_F - quadrant : quadrant, y);
}

INLINE float power_of_two(int exponent)
{
    return as_float((uint)(exponent + 127) << 23);
}

INLINE float repeatable_exp(float x)
{
    const float bounded = x < -105.0f ? -105.0f : x > 89.0f ? 89.0f : x;
    const float rounded = FMA(bounded, M_LOG2E_F, ROUNDER);
    const float doublings = rounded - ROUNDER;
    const float r = FMA(doublings, 1.90465421e-9f, FMA(doublings, -0.693147182f, bounded));
    const float tail =
        FMA(FMA(FMA(FMA(1.39475928e-3f, r, 8.3698649e-3f), r, 4.1666247e-2f), r, 0.166665092f), r, 0.5f);
    /* In two factors, since one could not reach the ends of the range. */
    const int exponent = as_int(as_uint(rounded) - as_uint(ROUNDER));
    return (1.0f + FMA(tail, r * r, r)) * power_of_two(exponent >> 1) *
           power_of_two(exponent - (exponent >> 1));
}

INLINE float repeatable_log(float x)
{
    const bool tiny = x < FLT_MIN;
    const uint bits = as_uint(tiny ? x * 0x1p24f : x);
    const int exponent = as_int(bits - as_uint(M_SQRT1_2_F)) >> 23;
    const float mantissa = as_float(bits - ((uint)exponent << 23));
    const float r = (mantissa - 1.0f) / (mantissa + 1.0f);
    const float s = r * r;
    const float tail = FMA(FMA(FMA(0.222222222f, s, 0.285714286f), s, 0.4f), s, 0.666666667f);
    const float result = FMA((float)(exponent - (tiny ? 24 : 0)), M_LN2_F, FMA(tail, r * s, r + r));
    return x == 0.0f ? -INFINITY : x == INFINITY ? x : x > 0.0f ? result : NAN;
}

INLINE float repeatable_pow(float x, float y)
{
    const float base = EXACT(fabs)(x);
    const float size = repeatable_exp(y * repeatable_log(base));
    const bool whole = EXACT(floor)(y) == y;
    const bool odd = whole && EXACT(floor)(0.5f * y) != 0.5f * y;
    const float magnitude = base == 1.0f ? 1.0f : size;
    const bool unreal = x < 0.0f && base != INFINITY && !whole;
    const float result = unreal ? NAN : odd ? EXACT(copysign)(magnitude, x) : magnitude;
    return y == 0.0f ? 1.0f : y == 1.0f ? x : y == 2.0f ? x * x : result;
}

INLINE float repeatable_acos(float x)
{
    return repeatable_atan2(EXACT(sqrt)((1.0f - x) * (1.0f + x)), x);
}

INLINE float repeatable_asin(float x)
{
    return repeatable_atan2(x, EXACT(sqrt)((1.0f - x) * (1.0f + x)));
}

INLINE float repeatable_tan(float x)
{
    return repeatable_sin(x) / repeatable_cos(x);
}

INLINE float repeatable_tanh(float x)
{
    /* The difference from 1 would lose a small argument's digits. */
    const float s = x * x;
    const float series = FMA(FMA(FMA(-17.0f / 315.0f, s, 2.0f / 15.0f), s, -1.0f / 3.0f), x * s, x);
    const float size = 1.0f - 2.0f / (repeatable_exp(2.0f * EXACT(fabs)(x)) + 1.0f);
    return s < 0.04f ? series : EXACT(copysign)(size, x);
}

INLINE float repeatable_hypot(float x, float y)
{
    const bool endless = EXACT(fabs)(x) == INFINITY || EXACT(fabs)(y) == INFINITY;
    return endless ? INFINITY : EXACT(sqrt)(FMA(x, x, y * y));
}

INLINE float repeatable_mix(float from, float to, float share)
{
    return FMA(to - from, share, from);
}

INLINE float repeatable_smoothstep(float low, float high, float x)
{
    const float share = (x - low) / (high - low);
    const float t = CLAMPED(share, 0.0f, 1.0f);
    return t * t * FMA(t, -2.0f, 3.0f);
}

/* The built-in ones may return either of two zeros. */
INLINE float repeatable_fmin(float a, float b)
{
    return b < a || a != a ? b : a;
}

INLINE float repeatable_fmax(float a, float b)
{
    return b > a || a != a ? b : a;
}

#endif
