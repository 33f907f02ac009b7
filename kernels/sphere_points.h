/* Evenly spread points of the unit sphere. */
#ifndef KERNELS_SPHERE_POINTS_H
#define KERNELS_SPHERE_POINTS_H

#include "flight_layout.h"
#include "maths.h"
#include "vectors.h"

/* A Fibonacci spiral from pole to pole, or in a plane an even ring. */
INLINE Vectors sphere_point(uints point, uints points, bool planar)
{
    const floats share = (to_floats(as_ints(point)) + 0.5f) / to_floats(as_ints(GREATER(points, 1u)));
    const floats turns = planar ? share : to_floats(as_ints(point * GOLDEN_TURN)) * 0x1p-32f;
    union {
        floats all;
        float of[LANES];
    } cosine = {turns * (2 * M_PI_F)}, sine = cosine;
    for (uint lane = 0; lane < LANES; lane++) {
        cosine.of[lane] = repeatable_cos(cosine.of[lane]);
        sine.of[lane] = repeatable_sin(sine.of[lane]);
    }
    const floats height = planar ? (floats)0.0f : fma(share, (floats)-2.0f, (floats)1.0f);
    const floats aside = sqrt(fabs(fma(-height, height, (floats)1.0f)));
    return (Vectors){aside * cosine.all, height, aside * sine.all};
}

#endif
