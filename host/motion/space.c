/* The box, the clock and the dice, as the kernels take them. */
#include "motion/space.h"

#include <math.h>

#include "base/origin.h"
#include "base/random.h"

/* m. An agent further than this from the middle of a huge box is a better guide to where the scene is. */
#define ACCURATE_RANGE 8192.0

void space_choose_origin(const space_settings *self, const double first_agent[3], double origin[3])
{
    bool inside = true;
    for (uint32_t axis = 0; axis < 3; axis++)
        inside &= fabs(first_agent[axis] - self->centre[axis]) <= fmin(self->size[axis] / 2, ACCURATE_RANGE);
    const double *near = inside || self->bounds == BOUNDS_WRAP ? self->centre : first_agent;
    for (uint32_t axis = 0; axis < 3; axis++)
        origin[axis] = origin_near(near[axis]);
}

bool space_has_same_box(const space_settings *one, const space_settings *other)
{
    bool same = one->bounds == other->bounds && one->planar == other->planar;
    for (uint32_t axis = 0; axis < 3; axis++)
        same &= one->centre[axis] == other->centre[axis] && one->size[axis] == other->size[axis];
    return same;
}

Space space_for_step(const space_settings *self, const double origin[3], uint64_t step)
{
    random_stream stream = random_keyed(self->seed, RANDOM_STEP_KEY, step);
    const uint64_t key = random_next(&stream);
    Space space = {.seconds = (float)(1 / self->step_rate),
                   .key = {(uint32_t)key, (uint32_t)(key >> 32)},
                   .planar = self->planar,
                   .bounds = self->bounds};
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double centre = self->centre[axis] - origin[axis];
        const double half = self->size[axis] / 2;
        const double margin = fmin(self->margin, half);
        space.low[axis] = (float)(centre - half);
        /* A box moved far from the origin could round to no width, and its images would coincide. */
        space.high[axis] = fmaxf((float)(centre + half), nextafterf(space.low[axis], INFINITY));
        space.calm_low[axis] = (float)(centre - half + margin);
        space.calm_high[axis] = (float)(centre + half - margin);
        space.turn[axis] = self->bounds == BOUNDS_STEER ? (float)(self->turn / margin) : 0;
    }
    return space;
}
