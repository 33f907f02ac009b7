/* Level vectors, one in each lane. */
#ifndef KERNELS_PAIRS_H
#define KERNELS_PAIRS_H

#include "lanes.h"

typedef struct Pairs {
    floats x;
    floats z;
} Pairs;

#define ZERO_PAIRS ((Pairs){0.0f, 0.0f})

INLINE floats pair_dot(Pairs a, Pairs b)
{
    return fma(a.x, b.x, a.z * b.z);
}

/* Positive if `b` points to the left of `a`. */
INLINE floats pair_cross(Pairs a, Pairs b)
{
    return fma(a.z, b.x, -(a.x * b.z));
}

INLINE Pairs pair_times(Pairs a, floats factor)
{
    return (Pairs){a.x * factor, a.z * factor};
}

INLINE Pairs pair_plus(Pairs a, Pairs b, floats factor)
{
    return (Pairs){fma(b.x, factor, a.x), fma(b.z, factor, a.z)};
}

INLINE Pairs pair_minus(Pairs a, Pairs b)
{
    return (Pairs){a.x - b.x, a.z - b.z};
}

INLINE Pairs pair_if(mask lanes, Pairs a, Pairs b)
{
    return (Pairs){pick(lanes, a.x, b.x), pick(lanes, a.z, b.z)};
}

INLINE floats pair_length(Pairs a)
{
    return sqrt(pair_dot(a, a));
}

INLINE Pairs pair_limited(Pairs a, floats most)
{
    const floats size = pair_length(a);
    return pair_times(a, size > most ? most / size : 1.0f);
}

/* These three come from a float's bits, so they are the same everywhere, and leave the divider idle. The
 * first two are within 6%, and the last within 0.001%. Each takes a positive number. */
INLINE floats rough_root(floats value)
{
    return as_floats((as_uints(value) >> 1) + 0x1FBB4F2Eu);
}

INLINE floats rough_inverse(floats value)
{
    return as_floats(0x7EF311C2u - as_uints(value));
}

INLINE floats inverse_root(floats value)
{
    floats guess = as_floats(0x5F375A86u - (as_uints(value) >> 1));
    guess *= fma(-0.5f * value * guess, guess, (floats)1.5f);
    return guess * fma(-0.5f * value * guess, guess, (floats)1.5f);
}

/* From the columns of x and of z, which are `apart` words from each other. */
INLINE Pairs load_pairs(global const uint *x, size_t apart)
{
    return (Pairs){load_floats(x), load_floats(x + apart)};
}

INLINE void store_pairs(global uint *x, size_t apart, Pairs value)
{
    store_floats(x, value.x);
    store_floats(x + apart, value.z);
}

#endif
