/* Boxes along the axes. */
#ifndef LEVEL_BOX_H
#define LEVEL_BOX_H

#include <math.h>
#include <stdint.h>

/* The fourth numbers mean nothing. They let the compiler treat each corner as one vector. */
typedef struct box {
    float low[4];
    float high[4];
} box;

#define EMPTY_BOX                                                                                            \
    ((box){{INFINITY, INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY, -INFINITY}})

static inline box box_between(const float low[3], const float high[3])
{
    return (box){{low[0], low[1], low[2], 0}, {high[0], high[1], high[2], 0}};
}

static inline void box_add(box *restrict sum, const box *restrict added)
{
#pragma GCC unroll 1 /* unrolled first, the loop would stay scalar */
    for (uint32_t axis = 0; axis < 4; axis++) {
        sum->low[axis] = added->low[axis] < sum->low[axis] ? added->low[axis] : sum->low[axis];
        sum->high[axis] = added->high[axis] > sum->high[axis] ? added->high[axis] : sum->high[axis];
    }
}

static inline void box_add_point(box *sum, const float point[3])
{
    const box added = box_between(point, point);
    box_add(sum, &added);
}

static inline float box_longest_side(const box *self)
{
    float longest = 0;
    for (uint32_t axis = 0; axis < 3; axis++)
        longest = self->high[axis] - self->low[axis] > longest ? self->high[axis] - self->low[axis] : longest;
    return longest;
}

/* Half of the surface. */
static inline float box_area(const box *self)
{
    const float x = self->high[0] - self->low[0];
    const float y = self->high[1] - self->low[1];
    const float z = self->high[2] - self->low[2];
    return x * y + y * z + z * x;
}

#endif
