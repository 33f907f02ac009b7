/* What goals and the look-ahead ask of the stage that moves an agent. It waits in passing columns. */
#ifndef KERNELS_STEERING_H
#define KERNELS_STEERING_H

#include "layout.h"
#include "vectors.h"

#define USUAL_SPEED FLT_MAX

typedef struct Steering {
    Vectors push;     /* m/s^2 */
    floats flocking;  /* the share of the greatest acceleration that flocking may use */
    floats others;    /* a factor on every other urge, which falls to 0 near a wall */
    floats top_speed; /* in place of the kind's, unless it is USUAL_SPEED */
} Steering;

/* `agents` points at a packet's place in column 0. */
INLINE Steering load_steering(const Space *space, global const uint *agents, size_t stride)
{
    global const uint *from = agents + space->steering * stride;
    return (Steering){
        load_vectors(from + STEERING_PUSH * stride, stride), load_floats(from + STEERING_FLOCKING * stride),
        load_floats(from + STEERING_OTHERS * stride), load_floats(from + STEERING_TOP_SPEED * stride)};
}

INLINE void store_steering(const Space *space, global uint *agents, size_t stride, Steering steering)
{
    global uint *to = agents + space->steering * stride;
    store_vectors(to + STEERING_PUSH * stride, stride, steering.push);
    store_floats(to + STEERING_FLOCKING * stride, steering.flocking);
    store_floats(to + STEERING_OTHERS * stride, steering.others);
    store_floats(to + STEERING_TOP_SPEED * stride, steering.top_speed);
}

/* The acceleration that brings `velocity` to full speed along `offset`. */
INLINE Vectors pursue(Vectors offset, Vectors velocity, floats max_speed, floats strength)
{
    return scaled(minus(scaled(unit(offset), max_speed), velocity), strength);
}

#endif
