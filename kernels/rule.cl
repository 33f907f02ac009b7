/* Calls a user's scalar rule for each lane of a packet.
 *
 * Each call is inlined into a loop of fixed length, which the compiler turns into the vector code that one
 * would write by hand. For that, every struct is rebuilt from one array for each word, and taken apart again.
 */
#include "rule_begin.h"

#ifndef RULE_IS_GIVEN
/* A rule to check this file with. */
typedef struct Sums {
    Vector offsets;
} Sums;

void meet(Sums *sums, const Agent *me, const Neighbour *other)
{
    sums->offsets = vector_add_scaled(sums->offsets, other->offset, sin(other->distance / me->radius));
}

void update(Agent *me, const Sums *sums)
{
    me->velocity = vector_add(vector_unit(sums->offsets), random_unit_vector(me));
}
#endif

#ifdef INLINES_THE_RULE
#pragma clang attribute pop
#endif

#if LANES > 1 && defined(__clang__)
#define FOR_EACH_LANE(lane)                                                                                  \
    _Pragma("clang loop vectorize_width(LANES) interleave_count(1) unroll(disable)") for (uint lane = 0;     \
                                                                                          lane < LANES;      \
                                                                                          lane++)
#else
#define FOR_EACH_LANE(lane) for (uint lane = 0; lane < LANES; lane++)
#endif

enum { SUM_WORDS = (sizeof(Sums) + sizeof(uint) - 1) / sizeof(uint) };

typedef struct Lane {
    union {
        Agent whole;
        float words[WORDS_IN(Agent)];
    } agent;
    union {
        Sums whole;
        float words[SUM_WORDS + 1];
    } sums;
} Lane;

INLINE void take_lane(const Meeting *me, uint lane, Lane *one)
{
#pragma unroll
    for (uint word = 0; word < WORDS_IN(Agent); word++)
        one->agent.words[word] = as_float(me->agent[word].of[lane]);
#pragma unroll
    for (uint word = 0; word < SUM_WORDS; word++)
        one->sums.words[word] = as_float(me->sums[word].of[lane]);
}

INLINE void meet_lanes(Meeting *me, const Pair *pair, mask near, const Neighbour *shared)
{
    Word seen[5];
    put_vectors(seen, pair->offset);
    seen[3].reals = pair->square;
    seen[4].all = as_uints(near);
    FOR_EACH_LANE(lane) {
        Lane one;
        take_lane(me, lane, &one);
        Neighbour other = *shared;
        other.offset =
            vector(as_float(seen[0].of[lane]), as_float(seen[1].of[lane]), as_float(seen[2].of[lane]));
        other.distance_squared = as_float(seen[3].of[lane]);
        other.distance = sqrt(other.distance_squared);
        if (seen[4].of[lane])
            meet(&one.sums.whole, &one.agent.whole, &other);
#pragma unroll
        for (uint word = 0; word < SUM_WORDS; word++)
            me->sums[word].of[lane] = as_uint(one.sums.words[word]);
    }
}

INLINE void update_lanes(Meeting *me, mask looked)
{
    const Word wanted = {as_uints(looked)};
    FOR_EACH_LANE(lane) {
        Lane one;
        take_lane(me, lane, &one);
        if (wanted.of[lane])
            update(&one.agent.whole, &one.sums.whole);
#pragma unroll
        for (uint word = 0; word <= WORD_REMOVED; word++)
            me->agent[word].of[lane] = as_uint(one.agent.words[word]);
    }
}

/* Two kernels, so that a rule over a radius does not pay in registers for the list of the nearest. */
#define DEFINE_RULE_KERNEL(name, ranks)                                                                      \
    kernel void name(GRID_PARAMETERS, RulePass pass, global const uint *kinds)                               \
    {                                                                                                        \
        local uint shared[GROUP_LIMIT];                                                                      \
        DECLARE_CONTEXT;                                                                                     \
        ulong tests = 0;                                                                                     \
        FOR_MY_LONG_PACKETS(first, grid.agents)                                                              \
            tests += rule_packet(context, &pass, kinds, first, ranks);                                       \
        add_to_total(tally->pair_tests, shared, tests);                                                      \
    }

DEFINE_RULE_KERNEL(rule_within_radius, false)
DEFINE_RULE_KERNEL(rule_over_nearest, true)
