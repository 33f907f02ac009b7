/* The quality of a crowd's walk. Throng and its peer are both measured by this code, which is C and C++. */
#ifndef PEERS_ARRIVALS_H
#define PEERS_ARRIVALS_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

/* A walker has arrived, and is taken away, this many metres from its goal. The run ends with this share. */
#define ARRIVAL_DISTANCE 2.0F
#define ARRIVING_SHARE 0.95

typedef struct arrivals {
    uint32_t walkers;
    uint32_t arrived;
    uint32_t steps;
    uint32_t contacts;    /* pairs that overlapped by over a tenth of a radius, summed over the steps */
    double arrival_steps; /* summed over those who arrived */
    double walker_steps;
    double overlap; /* m, summed over the pairs and the steps */
    double deepest;
} arrivals;

static inline bool arrivals_are_over(const arrivals *self)
{
    return self->arrived >= ARRIVING_SHARE * self->walkers;
}

/* Notes the arrival, if it is one. */
static inline bool arrivals_take(arrivals *self, const float position[3], const float goal[3])
{
    const bool there = hypotf(position[0] - goal[0], position[2] - goal[2]) < ARRIVAL_DISTANCE &&
                       fabsf(position[1] - goal[1]) < ARRIVAL_DISTANCE;
    self->arrived += there;
    self->arrival_steps += there ? self->steps : 0;
    return there;
}

static inline int compare_along_x(const void *one, const void *other)
{
    const float a = *(const float *)one;
    const float b = *(const float *)other;
    return (a > b) - (a < b);
}

/* Notes a step of those who still walk. It sorts their positions. */
static inline void arrivals_step(arrivals *self, float (*positions)[3], uint32_t count, float radius)
{
    qsort(positions, count, sizeof *positions, compare_along_x);
    self->steps++;
    self->walker_steps += count;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = i + 1; j < count && positions[j][0] - positions[i][0] < 2 * radius; j++) {
            const float depth =
                2 * radius - hypotf(positions[j][0] - positions[i][0], positions[j][2] - positions[i][2]);
            if (depth <= 0 || fabsf(positions[j][1] - positions[i][1]) > 1)
                continue;
            self->overlap += depth;
            self->contacts += depth > radius / 10;
            self->deepest = fmax(self->deepest, depth);
        }
}

#endif
