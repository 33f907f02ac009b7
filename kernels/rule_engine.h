/* Runs a user's rule inside the traversal that the flock uses. The program is rule_begin.h, which
 * includes this file, the user's text and rule.cl, in that order. */
#ifndef KERNELS_RULE_ENGINE_H
#define KERNELS_RULE_ENGINE_H

#include "bounds.h"
#include "nearest.h"
#include "rule_types.h"
#include "steering.h"

/* One word of a struct, for every agent of a packet. */
typedef union Word {
    uints all;
    floats reals;
    uint of[LANES];
} Word;

#define WORDS_IN(type) (sizeof(type) / sizeof(uint))

/* An Agent's words. */
enum {
    WORD_POSITION = 0,
    WORD_VELOCITY = 3,
    WORD_FIELDS = 6,
    WORD_REMOVED = WORD_FIELDS + RULE_FIELD_COUNT,
    WORD_NEIGHBOURS,
    WORD_KIND,
    WORD_SLOT,
    WORD_STEP,
    WORD_DICE,
    WORD_STEP_KEY,
    WORD_DT,
    WORD_RADIUS,
    WORD_ORIGIN,
    WORD_PARAMETERS = WORD_ORIGIN + 3,
    WORD_NEAREST = WORD_PARAMETERS + RULE_KIND_NEAREST
};

struct Meeting {
    Word agent[WORDS_IN(Agent)];
    Word sums[MOST_SUM_WORDS]; /* those past the user's are never touched, and cost nothing */
    uint first_field;
    bool ranks;
    Nearest nearest;
};

/* Each calls the user's function for every lane. rule.cl has them, since they need the size of Sums. */
INLINE void meet_lanes(Meeting *me, const Pair *pair, mask near, const Neighbour *shared);
INLINE void update_lanes(Meeting *me, mask looked);

/* What all lanes see alike in the other agent. Loads that the rule does not use are dropped. */
INLINE Neighbour neighbour_at(const Context *context, uint first_field, uint place)
{
    union {
        Neighbour whole;
        uint words[WORDS_IN(Neighbour)];
    } other;
    other.whole.velocity = vector(as_float(SORTED(COLUMN_VX)[place]), as_float(SORTED(COLUMN_VY)[place]),
                                  as_float(SORTED(COLUMN_VZ)[place]));
    other.whole.kind = SORTED(COLUMN_KIND)[place];
    other.whole.slot = SORTED(COLUMN_SLOT)[place];
#pragma unroll
    for (int field = 0; field < RULE_FIELD_COUNT; field++)
        other.words[(int)WORDS_IN(Neighbour) - RULE_FIELD_COUNT + field] =
            SORTED(first_field + (uint)field)[place];
    return other.whole;
}

INLINE void meet_all(const Context *context, Meeting *me, const Lookers *lookers, const Batch *batch,
                     bool planar, bool narrow, bool ranking)
{
    const floats reach = me->agent[WORD_RADIUS].reals * me->agent[WORD_RADIUS].reals;
    for (uint index = 0; index < batch->count; index++) {
        const Pair pair = pair_in_batch(context, lookers, batch, index, planar, narrow);
        const Neighbour other = neighbour_at(context, me->first_field, pair.place);
        mask near = pair.lanes && pair.square < reach;
        if (ranking) {
            rank_pair(&me->nearest, near, pair.square, other.slot);
            continue;
        }
        if (me->ranks)
            near = near && is_among_nearest(&me->nearest, pair.square, other.slot);
        if (me->ranks ? !any_lane(near) : SKIPS(near))
            continue;
        Word *count = &me->agent[WORD_NEIGHBOURS];
        count->all = near ? count->all + 1u : count->all;
        meet_lanes(me, &pair, near, &other);
    }
}

INLINE void meet_batch(const Context *context, Meeting *me, const Lookers *lookers, const Batch *batch)
{
    const bool planar = context->grid.space.planar;
    const bool narrow = context->grid.narrow;
    if (me->ranks && me->nearest.pass != PASS_MEETING)
        meet_all(context, me, lookers, batch, planar, narrow, true);
    else if (planar || narrow || me->ranks)
        meet_all(context, me, lookers, batch, planar, narrow, false);
    else
        meet_all(context, me, lookers, batch, false, false, false);
}

INLINE Vectors vectors_in(const Word *words)
{
    return (Vectors){words[0].reals, words[1].reals, words[2].reals};
}

INLINE void put_vectors(Word *words, Vectors value)
{
    words[0].reals = value.x;
    words[1].reals = value.y;
    words[2].reals = value.z;
}

/* The column that holds one of the words which a rule may change. */
INLINE uint column_of_word(const RulePass *pass, uint word)
{
    return word < WORD_FIELDS ? word : pass->first_field + word - WORD_FIELDS;
}

INLINE void load_agents(const Grid *grid, const RulePass *pass, global const uint *kinds,
                        global const uint *from, mask present, Meeting *me)
{
    const size_t stride = grid->stride;
    Word *agent = me->agent;
#pragma unroll
    for (uint word = 0; word < WORD_REMOVED; word++)
        agent[word].all = load_uints(from + column_of_word(pass, word) * stride);
    agent[WORD_REMOVED].all = agent[WORD_NEIGHBOURS].all = 0u;
    agent[WORD_KIND].all = present ? load_uints(from + COLUMN_KIND * stride) : from[COLUMN_KIND * stride];
    agent[WORD_SLOT].all = load_uints(from + COLUMN_SLOT * stride);
    agent[WORD_STEP].all = pass->step;
    agent[WORD_DICE].all = random_words(&grid->space, agent[WORD_SLOT].all, PURPOSE_RULE);
    agent[WORD_STEP_KEY].all = random_word(&grid->space, 0, PURPOSE_RULE + 1);
    agent[WORD_DT].reals = grid->space.seconds;
    put_vectors(&agent[WORD_ORIGIN], (Vectors){pass->origin[0], pass->origin[1], pass->origin[2]});
    load_by_kind(&agent[WORD_PARAMETERS].all, kinds, WORDS_IN(Parameters), agent[WORD_KIND].all);
    agent[WORD_RADIUS] = agent[WORD_PARAMETERS + RULE_KIND_RADIUS];
#pragma unroll
    for (uint word = 0; word < MOST_SUM_WORDS; word++)
        me->sums[word].all = 0u;
    me->first_field = pass->first_field;
}

INLINE ulong gather_sums(const Context *context, Meeting *me, mask looks)
{
    if (me->ranks)
        begin_nearest(&me->nearest, me->agent[WORD_NEAREST].all);
    for (ulong tests = 0;; end_ranking(&me->nearest)) {
        tests += search(context, me, vectors_in(&me->agent[WORD_POSITION]), me->agent[WORD_SLOT].all, looks);
        if (!me->ranks || me->nearest.pass == PASS_MEETING)
            return tests;
    }
}

INLINE Vectors pushed_velocity(const Grid *grid, global const uint *from, Vectors position, Vectors velocity)
{
    const Space *space = &grid->space;
    const Vectors back = steer_back(space, position);
    if (!space->steering)
        return plus_scaled(velocity, back, space->seconds);
    const Steering steering = load_steering(space, from, grid->stride);
    const Vectors push = plus_scaled(steering.push, back, steering.others);
    return limited_to(plus_scaled(velocity, push, space->seconds), steering.top_speed);
}

/* The pushes come before the user's update, so that a rule which holds the speed still does. */
INLINE void update_agents(const Grid *grid, global const uint *from, Meeting *me, mask looked)
{
    const Space *space = &grid->space;
    Word *agent = me->agent;
    const Vectors home = vectors_in(&agent[WORD_POSITION]);
    const Vectors steered = pushed_velocity(grid, from, home, vectors_in(&agent[WORD_VELOCITY]));
    put_vectors(&agent[WORD_VELOCITY], flattened(steered, space->planar));
    update_lanes(me, looked);
    const Vectors velocity = flattened(vectors_in(&agent[WORD_VELOCITY]), space->planar);
    Vectors position = plus_scaled(vectors_in(&agent[WORD_POSITION]), velocity, space->seconds);
    position.y = space->planar ? home.y : position.y;
    put_vectors(&agent[WORD_POSITION], position);
    put_vectors(&agent[WORD_VELOCITY], velocity);
}

/* Each kind looks in one search. An earlier search leaves its kinds' results beside the state, which the
 * others have yet to see as it was. */
INLINE void exchange_results(const Grid *grid, const RulePass *pass, global const uint *from, global uint *to,
                             mask looked, Word *agent)
{
#pragma unroll
    for (uint word = 0; word <= WORD_NEIGHBOURS; word++) {
        const size_t carried = (size_t)(pass->carried + word) * grid->stride;
        if (pass->resumes)
            agent[word].all = looked ? agent[word].all : load_uints(from + carried);
        if (!grid->moves)
            store_uints(to + carried, agent[word].all);
    }
}

/* Lists the agents that are removed, and names the first that has a value which is not finite. */
INLINE void report_outcomes(const Context *context, const RulePass *pass, Word *agent, Word slot,
                            mask present)
{
    global Outcome *outcome = &context->tally->outcome;
    const mask removed = present && agent[WORD_REMOVED].all != 0u;
    floats poison = 0.0f;
#pragma unroll
    for (uint word = 0; word < WORD_REMOVED; word++)
        poison += agent[word].reals * 0.0f;
    const mask broken = present && !removed && poison != 0.0f;
    if (pass->marks_fates) {
        Word *count = &agent[WORD_NEIGHBOURS];
        count->all = removed ? FATE_REMOVED : broken ? FATE_BROKEN : count->all;
        return;
    }
    if (any_lane(broken))
        atomic_min(&outcome->broken_slot, least_uint(broken ? slot.all : UINT_MAX));
    uint bits = lane_bits(removed);
    for (uint place = bits ? atomic_add(&outcome->removed, count_bits(bits)) : 0; bits; bits &= bits - 1)
        context->scratch[place++] = slot.of[first_bit(bits)];
}

INLINE ulong rule_packet(const Context *context, const RulePass *pass, global const uint *kinds, uint first,
                         bool ranks)
{
    const Grid *grid = &context->grid;
    const size_t stride = grid->stride;
    global const uint *from = (grid->moves ? context->sorted : context->state) + first;
    global uint *to = context->state + first;
    const mask present = first + LANE_NUMBERS < grid->agents;

    Meeting me;
    me.ranks = ranks;
    load_agents(grid, pass, kinds, from, present, &me);
    const Word slot = me.agent[WORD_SLOT];
    const uints kind = me.agent[WORD_KIND].all;
    const mask looks = present && has_kind(pass->looking_kinds, kind);
    const ulong tests = gather_sums(context, &me, looks);
    if (any_lane(looks))
        update_agents(grid, from, &me, looks);
    exchange_results(grid, pass, from, to, looks, me.agent);
    if (!grid->moves)
        return tests;

    report_outcomes(context, pass, me.agent, slot, present);
    put_vectors(&me.agent[WORD_POSITION], wrap_move(&grid->space, vectors_in(&me.agent[WORD_POSITION])));
    keep_columns(grid, from, to);
#pragma unroll
    for (uint word = 0; word < WORD_REMOVED; word++)
        store_uints(to + column_of_word(pass, word) * stride, me.agent[word].all);
    store_uints(to + COLUMN_SLOT * stride, slot.all);
    store_uints(to + COLUMN_KIND * stride, kind);
    store_uints(to + COLUMN_NEIGHBOURS * stride, me.agent[WORD_NEIGHBOURS].all);
    return tests;
}

#endif
