/* Three-dimensional vectors, one in each lane. */
#ifndef KERNELS_VECTORS_H
#define KERNELS_VECTORS_H

#include "lanes.h"

typedef struct Vectors {
    floats x;
    floats y;
    floats z;
} Vectors;

#define ZERO_VECTORS ((Vectors){0.0f, 0.0f, 0.0f})

/* A squared length below this has too few bits to give a direction. */
#define NO_LENGTH 1e-30f

/* From three columns in a row. */
INLINE Vectors load_vectors(global const uint *from, size_t stride)
{
    return (Vectors){load_floats(from), load_floats(from + stride), load_floats(from + 2 * stride)};
}

/* One agent's vector in every lane. */
INLINE Vectors spread_vector(global const uint *from, size_t stride)
{
    return (Vectors){as_float(from[0]), as_float(from[stride]), as_float(from[2 * stride])};
}

/* The value of one lane, which is the same number in all. */
#if LANES == 1
#define LANE_OF(lanes, lane) (lanes)
#else
#define LANE_OF(lanes, lane) ((lanes)[lane])
#endif

INLINE Vectors vector_of_lane(Vectors lanes, uint lane)
{
    (void)lane;
    return (Vectors){LANE_OF(lanes.x, lane), LANE_OF(lanes.y, lane), LANE_OF(lanes.z, lane)};
}

INLINE void store_vectors(global uint *to, size_t stride, Vectors value)
{
    store_floats(to, value.x);
    store_floats(to + stride, value.y);
    store_floats(to + 2 * stride, value.z);
}

INLINE Vectors plus(Vectors a, Vectors b)
{
    return (Vectors){a.x + b.x, a.y + b.y, a.z + b.z};
}

INLINE Vectors minus(Vectors a, Vectors b)
{
    return (Vectors){a.x - b.x, a.y - b.y, a.z - b.z};
}

INLINE Vectors scaled(Vectors a, floats factor)
{
    return (Vectors){a.x * factor, a.y * factor, a.z * factor};
}

INLINE Vectors plus_scaled(Vectors a, Vectors b, floats factor)
{
    return (Vectors){fma(b.x, factor, a.x), fma(b.y, factor, a.y), fma(b.z, factor, a.z)};
}

INLINE Vectors choose(mask lanes, Vectors a, Vectors b)
{
    return (Vectors){pick(lanes, a.x, b.x), pick(lanes, a.y, b.y), pick(lanes, a.z, b.z)};
}

INLINE floats inner(Vectors a, Vectors b)
{
    return fma(a.x, b.x, fma(a.y, b.y, a.z * b.z));
}

INLINE Vectors crossed(Vectors a, Vectors b)
{
    return (Vectors){fma(a.y, b.z, -(a.z * b.y)), fma(a.z, b.x, -(a.x * b.z)), fma(a.x, b.y, -(a.y * b.x))};
}

/* Zero where there is no direction. */
INLINE Vectors unit(Vectors a)
{
    const floats square = inner(a, a);
    return scaled(a, square > NO_LENGTH ? 1.0f / sqrt(square) : 0.0f);
}

INLINE Vectors limited_to(Vectors a, floats most)
{
    const floats size = sqrt(inner(a, a));
    return scaled(a, size > most ? most / size : 1.0f);
}

/* Without its height, in a planar world. */
INLINE Vectors flattened(Vectors a, bool planar)
{
    return (Vectors){a.x, planar ? (floats)0.0f : a.y, a.z};
}

#endif
