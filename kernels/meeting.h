/* Brings each walker of a packet together with its neighbours, in the search's order.
 *
 * A packet has some fifty walkers in range, but each lane has only a handful. So they are copied into a roll,
 * each lane marks its own, and then every lane meets a different one at the same time. */
#ifndef KERNELS_MEETING_H
#define KERNELS_MEETING_H

#include "jostling.h"

/* All that one walker minds of another. */
enum {
    SEEN_X,
    SEEN_Z,
    SEEN_LEVEL,
    SEEN_VX,
    SEEN_VZ,
    SEEN_AIM_X,
    SEEN_AIM_Z,
    SEEN_SLOT,
    SEEN_GAIT,
    SEEN_RADIUS,
    SEEN_HEIGHT,
    SEEN_PRIORITY,
    SEEN_WORDS
};

/* Writes the walker's words `apart` from each other. */
INLINE void describe(const Context *context, const Meeting *me, uint place, uint *words, uint apart)
{
    const uint aim = me->walking->first_column + WALK_AIM;
    const uint columns[] = {COLUMN_X,  COLUMN_Z,    COLUMN_Y,
                            COLUMN_VX, COLUMN_VZ,   aim,
                            aim + 2,   COLUMN_SLOT, me->walking->orders.gait};
#pragma unroll
    for (uint word = 0; word <= SEEN_GAIT; word++)
        words[word * apart] = SORTED(columns[word])[place];
    global const WalkerKind *its = me->kinds + SORTED(COLUMN_KIND)[place];
    words[SEEN_RADIUS * apart] = as_uint(its->radius);
    words[SEEN_HEIGHT * apart] = as_uint(its->height);
    words[SEEN_PRIORITY * apart] = as_uint(its->priority);
}

INLINE mask shares_floor(const Meeting *me, floats level, floats height)
{
    return level - me->level < me->numbers.of.height * 0.75f && me->level - level < height * 0.75f;
}

/* A flier's kind has no height, so it shares nobody's floor. Nor do the fallen. */
INLINE mask is_minded(const Meeting *me, const uints seen[SEEN_WORDS])
{
    return (seen[SEEN_GAIT] & SIGNAL_FALLEN) == 0u &&
           shares_floor(me, as_floats(seen[SEEN_LEVEL]), as_floats(seen[SEEN_HEIGHT]));
}

INLINE Other other_from(const Meeting *me, const uints seen[SEEN_WORDS], mask lanes)
{
    const Pairs position = {as_floats(seen[SEEN_X]), as_floats(seen[SEEN_Z])};
    const Pairs offset = pair_minus(position, me->position);
    const mask unyielding = (seen[SEEN_GAIT] & (SIGNAL_TAKEN | GAIT_THROWN)) != 0u;
    return (Other){.lanes = lanes,
                   .position = position,
                   .offset = offset,
                   .square = pair_dot(offset, offset),
                   .velocity = {as_floats(seen[SEEN_VX]), as_floats(seen[SEEN_VZ])},
                   .aim = {as_floats(seen[SEEN_AIM_X]), as_floats(seen[SEEN_AIM_Z])},
                   .touch = me->numbers.of.radius + as_floats(seen[SEEN_RADIUS]),
                   .priority = pick(unyielding, FLT_MAX, as_floats(seen[SEEN_PRIORITY])),
                   .gait = seen[SEEN_GAIT],
                   .slot = seen[SEEN_SLOT]};
}

INLINE void meet_other(Meeting *me, Other *other, float seconds)
{
    swerve_round(me, other);
    other->lanes = brushing_lanes(me, other);
    if (any_lane(other->lanes))
        brush_with(me, other, seconds);
}

INLINE mask lanes_in_range(const Context *context, const Meeting *me, const Lookers *lookers, uint place)
{
    const Pairs offset = pair_minus(
        (Pairs){as_float(SORTED(COLUMN_X)[place]), as_float(SORTED(COLUMN_Z)[place])}, me->position);
    return lookers->lanes && me->slot != SORTED(COLUMN_SLOT)[place] &&
           pair_dot(offset, offset) < me->range * me->range;
}

#if LANES == 1

INLINE void meet_batch(const Context *context, Meeting *me, const Lookers *lookers, const Batch *batch)
{
    for (uint place = batch->first; place < batch->first + batch->count; place++) {
        if (!lanes_in_range(context, me, lookers, place))
            continue;
        uint seen[SEEN_WORDS];
        describe(context, me, place, seen, 1);
        Other other = other_from(me, seen, is_minded(me, seen));
        meet_other(me, &other, context->grid.space.seconds);
    }
}

#else

/* A lane's marks are the bits of a word. */
enum { ROLL_LENGTH = 32 };

typedef union Roll {
    uints packets[SEEN_WORDS][ROLL_LENGTH / LANES];
    uint words[SEEN_WORDS][ROLL_LENGTH];
} Roll;

INLINE uints lowest_marks(uints marks)
{
    return marks & (0u - marks);
}

/* Each lane gets the entry of its lowest mark, or with none the second. A float's exponent numbers the bit.
 */
INLINE void read_roll(const Roll *roll, uints marks, uints seen[SEEN_WORDS])
{
    const uints entry = ((as_uints(to_floats(as_ints(lowest_marks(marks)))) >> 23) + 1u) % ROLL_LENGTH;
#pragma unroll
    for (uint word = 0; word < SEEN_WORDS; word++) {
#if HAS_AVX512
        seen[word] = as_uints(__builtin_ia32_vpermi2vard512(as_ints(roll->packets[word][0]), as_ints(entry),
                                                            as_ints(roll->packets[word][1])));
#else
#pragma unroll
        for (uint lane = 0; lane < LANES; lane++)
            seen[word][lane] = roll->words[word][entry[lane]];
#endif
    }
}

/* Goes on through the batch from `*index` until the roll is full, and returns each lane's marks. */
INLINE uints fill_roll(const Context *context, const Meeting *me, const Lookers *lookers, const Batch *batch,
                       uint *index, Roll *roll)
{
    uint places[ROLL_LENGTH];
    uint count = 0;
    uints marks = 0u;
    for (; *index < batch->count && count < ROLL_LENGTH; ++*index) {
        places[count] = batch->place[*index];
        const mask near = lanes_in_range(context, me, lookers, batch->place[*index]);
        marks = as_uints(pick(near, as_floats(marks | 1u << count), as_floats(marks)));
        count += any_lane(near);
    }
#pragma clang loop vectorize(disable) /* gathers take three times as long */
    for (uint entry = 0; entry < count; entry++)
        describe(context, me, places[entry], &roll->words[0][entry], ROLL_LENGTH);
    return marks;
}

/* Few of those in range are near enough to brush, which is dearer than to swerve, so it has its own loop. */
INLINE void meet_roll(Meeting *me, const Roll *roll, uints marks, float seconds)
{
    uints seen[SEEN_WORDS];
    uints brushed = 0u;
    for (; any_lane(marks != 0u); marks &= marks - 1u) {
        read_roll(roll, marks, seen);
        const Other other = other_from(me, seen, marks != 0u && is_minded(me, seen));
        swerve_round(me, &other);
        brushed = brushing_lanes(me, &other) ? brushed | lowest_marks(marks) : brushed;
    }
    for (; any_lane(brushed != 0u); brushed &= brushed - 1u) {
        read_roll(roll, brushed, seen);
        const Other other = other_from(me, seen, brushed != 0u);
        brush_with(me, &other, seconds);
    }
}

INLINE void meet_batch(const Context *context, Meeting *me, const Lookers *lookers, const Batch *batch)
{
    const uint last = batch->count ? batch->place[batch->count - 1] : 0;
    fetch_ahead(SORTED(COLUMN_KIND) + last, 48);
    fetch_ahead(SORTED(me->walking->orders.gait) + last, 48);
    fetch_ahead(SORTED(me->walking->first_column + WALK_AIM) + last, 48);
    fetch_ahead(SORTED(me->walking->first_column + WALK_AIM + 2) + last, 48);
    Roll roll = {0};
    for (uint index = 0; index < batch->count;)
        meet_roll(me, &roll, fill_roll(context, me, lookers, batch, &index, &roll),
                  context->grid.space.seconds);
}

#endif

INLINE void meet_bystanders(Meeting *me, global const Bystander *bystanders, mask wanted, float seconds)
{
    for (global const Bystander *one = bystanders; one < bystanders + me->walking->bystanders; one++) {
        const Pairs offset = pair_minus((Pairs){one->position[0], one->position[2]}, me->position);
        const floats square = pair_dot(offset, offset);
        const floats reach = me->numbers.of.range + one->radius;
        if (!any_lane(square < reach * reach))
            continue;
        Other other = {.lanes = wanted && square < reach * reach &&
                                shares_floor(me, one->position[1], one->height),
                       .offset = offset,
                       .square = square,
                       .velocity = {one->velocity[0], one->velocity[1]},
                       .touch = me->numbers.of.radius + one->radius,
                       .priority = FLT_MAX};
        meet_other(me, &other, seconds);
    }
}

#endif
