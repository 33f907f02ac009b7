/* What a user's rule is given. docs/rules.md is its manual.
 *
 * The host defines RULE_FIELDS and RULE_PARAMETERS as members, and counts the fields. Every member is one
 * word, so that the engine can keep each in a vector of lanes. */
#ifndef KERNELS_RULE_TYPES_H
#define KERNELS_RULE_TYPES_H

#include "maths.h"
#include "random.h"

#ifndef RULE_FIELDS
#define RULE_FIELDS
#define RULE_FIELD_COUNT 0
#define RULE_PARAMETERS
#endif

/* The integer is never used. Without it, x86 passes x and y as one short vector, and a loop that has those
 * in it cannot be vectorised. */
typedef struct Vector {
    __extension__ union {
        float x;
        int _bits;
    };
    float y;
    float z;
} Vector;

typedef struct Parameters {
    float _radius;
    uint _nearest;
    RULE_PARAMETERS
} Parameters;

typedef struct Agent {
    /* Its own to change. */
    Vector position;
    Vector velocity;
    RULE_FIELDS
    uint removed;

    uint neighbours;
    uint kind;
    uint slot;
    uint step;
    uint _dice;
    uint _step_key;
    float dt;
    float radius;
    Vector origin;
    Parameters parameters;
} Agent;

typedef struct Neighbour {
    Vector offset;
    Vector velocity;
    float distance;
    float distance_squared;
    uint kind;
    uint slot;
    RULE_FIELDS
} Neighbour;

INLINE Vector vector(float x, float y, float z)
{
    return (Vector){{x}, y, z};
}

INLINE Vector vector_add(Vector a, Vector b)
{
    return vector(a.x + b.x, a.y + b.y, a.z + b.z);
}

INLINE Vector vector_subtract(Vector a, Vector b)
{
    return vector(a.x - b.x, a.y - b.y, a.z - b.z);
}

INLINE Vector vector_scale(Vector a, float factor)
{
    return vector(a.x * factor, a.y * factor, a.z * factor);
}

INLINE Vector vector_add_scaled(Vector a, Vector b, float factor)
{
    return vector(FMA(b.x, factor, a.x), FMA(b.y, factor, a.y), FMA(b.z, factor, a.z));
}

INLINE float vector_dot(Vector a, Vector b)
{
    return FMA(a.x, b.x, FMA(a.y, b.y, a.z * b.z));
}

INLINE Vector vector_cross(Vector a, Vector b)
{
    return vector(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

INLINE float vector_length(Vector a)
{
    return EXACT(sqrt)(vector_dot(a, a));
}

INLINE Vector vector_unit(Vector a)
{
    return vector_scale(a, vector_dot(a, a) > NO_LENGTH ? 1.0f / vector_length(a) : 0.0f);
}

INLINE Vector vector_limit(Vector a, float longest)
{
    return vector_scale(a, vector_length(a) > longest ? longest / vector_length(a) : 1.0f);
}

INLINE float3 to_float3(Vector a)
{
    return (float3)(a.x, a.y, a.z);
}

INLINE Vector to_vector(float3 a)
{
    return vector(a.x, a.y, a.z);
}

INLINE float fraction_of(uint bits)
{
    return (float)(int)(bits >> 8) * 0x1p-24f;
}

INLINE float random_uniform(Agent *me)
{
    me->_dice += 0x9E3779B9u;
    return fraction_of(random_word_round(random_word_round(me->_dice) ^ me->slot));
}

/* Box and Muller's method. */
INLINE float random_normal(Agent *me)
{
    const float radius = EXACT(sqrt)(-2.0f * repeatable_log(1.0f - random_uniform(me)));
    return radius * repeatable_cos(2.0f * M_PI_F * random_uniform(me));
}

INLINE Vector random_unit_vector(Agent *me)
{
    const float height = 2.0f * random_uniform(me) - 1.0f;
    const float angle = 2.0f * M_PI_F * random_uniform(me);
    const float ring = EXACT(sqrt)(1.0f - height * height);
    return vector(ring * repeatable_cos(angle), height, ring * repeatable_sin(angle));
}

INLINE float random_for_pair(const Agent *me, const Neighbour *other)
{
    const uint first = random_word_round(LESSER(me->slot, other->slot) ^ me->_step_key);
    return fraction_of(random_word_round(first + GREATER(me->slot, other->slot) * 0x9E3779B9u));
}

#endif
