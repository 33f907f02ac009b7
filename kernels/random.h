/* Random numbers with no state: a hash of the seed, the step, the agent's slot and a purpose. */
#ifndef KERNELS_RANDOM_H
#define KERNELS_RANDOM_H

#include "layout.h"
#include "vectors.h"

enum { PURPOSE_SAMPLE, PURPOSE_NUDGE, PURPOSE_SET_OFF = PURPOSE_NUDGE + 3, PURPOSE_RULE = 256 };
enum { PURPOSE_WHIM = 32, PURPOSE_POINT, POINT_DRAWS = 8 /* each with a purpose of its own */ };

/* Two rounds of multiply and shift, in which every input bit reaches every output bit. */
#define DEFINE_RANDOM(name, type)                                                                            \
    INLINE type name##_round(type bits)                                                                      \
    {                                                                                                        \
        bits = (bits ^ (bits >> 16)) * 0x85EBCA6Bu;                                                          \
        bits = (bits ^ (bits >> 13)) * 0xC2B2AE35u;                                                          \
        return bits ^ (bits >> 16);                                                                          \
    }                                                                                                        \
    INLINE type name(const Space *space, type slot, uint purpose)                                            \
    {                                                                                                        \
        return name##_round(name##_round(slot ^ space->key[0]) + (space->key[1] + purpose * 0x9E3779B9u));   \
    }

DEFINE_RANDOM(random_word, uint)
DEFINE_RANDOM(random_words, uints)

/* Between -1 and 1, and never 0. */
INLINE floats random_signed(const Space *space, uints slot, uint purpose)
{
    return to_floats((as_ints(random_words(space, slot, purpose)) >> 8) | 1) * 0x1p-23f;
}

/* Towards a random point of a cube: even enough to break a tie. Uses three purposes. */
INLINE Vectors random_direction(const Space *space, uints slot, uint purpose)
{
    const Vectors point = {random_signed(space, slot, purpose), random_signed(space, slot, purpose + 1),
                           random_signed(space, slot, purpose + 2)};
    return unit(flattened(point, space->planar));
}

#endif
