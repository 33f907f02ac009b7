/* How walkers get on with those round them, in one pass over their neighbours. docs/crowds.md has the
 * equations.
 *
 * From afar a walker turns aside by as much as it would miss each by too little. Near by, it keeps its
 * personal space. At a touch, the most pressing neighbour on either hand limits how fast it may close, so
 * those at the back of a queue wait and do not squeeze those in front. What overlap is left is pushed apart.
 */
#ifndef KERNELS_JOSTLING_H
#define KERNELS_JOSTLING_H

#include "random.h"
#include "reports.h"
#include "search.h"
#include "walk_layout.h"

/* In seconds: a gap closes no faster than in the first, and personal space is regained in the second. */
#define CLOSING_TIME 0.15f
#define SPACING_TIME 0.25f

/* In m/s. One that stands ignores any urge that is weaker, so a crowd comes to a full stop. */
#define LEAST_URGE 0.12f

/* It grows over a second of being held up, after the first quarter. */
#define IMPATIENCE(seconds) CLAMPED((seconds) - 0.25f, 0.0f, 1.0f)

/* Level vectors, one in each lane. */
typedef struct Pairs {
    floats x;
    floats z;
} Pairs;

#define TUNE(i) (me->walking->tune[i])
#define ZERO_PAIRS ((Pairs){0.0f, 0.0f})

INLINE floats pair_dot(Pairs a, Pairs b)
{
    return fma(a.x, b.x, a.z * b.z);
}

/* Positive if `b` points to the left of `a`. */
INLINE floats pair_cross(Pairs a, Pairs b)
{
    return fma(a.z, b.x, -(a.x * b.z));
}

INLINE Pairs pair_times(Pairs a, floats factor)
{
    return (Pairs){a.x * factor, a.z * factor};
}

INLINE Pairs pair_plus(Pairs a, Pairs b, floats factor)
{
    return (Pairs){fma(b.x, factor, a.x), fma(b.z, factor, a.z)};
}

INLINE Pairs pair_minus(Pairs a, Pairs b)
{
    return (Pairs){a.x - b.x, a.z - b.z};
}

INLINE Pairs pair_if(mask lanes, Pairs a, Pairs b)
{
    return (Pairs){pick(lanes, a.x, b.x), pick(lanes, a.z, b.z)};
}

INLINE floats pair_length(Pairs a)
{
    return sqrt(pair_dot(a, a));
}

INLINE Pairs pair_limited(Pairs a, floats most)
{
    const floats size = pair_length(a);
    return pair_times(a, size > most ? most / size : 1.0f);
}

typedef union WalkerNumbers {
    struct {
        WALKER_FIELDS(floats);
    } of;
    uints words[1];
} WalkerNumbers;

/* A velocity may have no more than `bound` along `normal`. */
typedef struct Limit {
    Pairs normal;
    floats bound;
    floats slack; /* that the expected velocity leaves */
} Limit;

struct Meeting {
    global const WalkerKind *kinds;
    const Walking *walking;
    WalkerNumbers numbers;
    floats level;   /* of its feet */
    Pairs heading;  /* a unit vector, or zero if it stands */
    Pairs aim;
    Pairs expected; /* its velocity, were nobody near */
    floats intent;  /* 1 if it is going somewhere, else 0 */
    floats impatience; /* from 0 to 1 */
    floats brushing; /* the gap within which it minds a touch */
    uints slot;

    Pairs swerve;   /* m/s */
    Pairs crowding; /* m, as is `overlap` */
    Pairs overlap;
    floats stirred; /* the sum of the shares that it owes to those who are not standing */
    floats nearest; /* a squared distance */
    Limit limits[2];
    floats blocker_gap; /* of the nearest that has stopped ahead */
    uints blocker;      /* its slot */
};

/* A neighbour or an actor. */
typedef struct Other {
    float2 velocity;
    float radius;
    float priority;
    float impatience;
    bool going;
    bool stopped; /* at its goal */
    uint place; /* in the sorted copy; only one that goes or has stopped has any */
} Other;

INLINE void begin_jostling(Meeting *me)
{
    me->swerve = me->crowding = me->overlap = ZERO_PAIRS;
    me->nearest = me->blocker_gap = FLT_MAX;
    me->limits[0] = me->limits[1] = (Limit){ZERO_PAIRS, 0.0f, FLT_MAX};
    me->blocker = NO_SLOT;
    me->stirred = 0.0f;
}

/* Two who meet squarely both keep right. */
INLINE void swerve_round(Meeting *me, const Other *other, Pairs offset, floats touch, floats share)
{
    const Pairs closing = pair_minus(me->expected, (Pairs){other->velocity.x, other->velocity.y});
    const floats rate = sqrt(pair_dot(closing, closing) + 1e-4f);
    const floats ahead = pair_dot(closing, offset); /* this and the next two are `rate` times a length */
    const floats miss = fma(rate, TUNE(5) * touch, pair_cross(closing, offset));
    const floats depth = fma(touch + me->numbers.of.personal_space, rate, -fabs(miss));
    const floats turn = depth / fma(touch, TUNE(6) * rate, fabs(ahead)) * share;
    const floats leftwards = pick(depth > 0.0f && ahead > 0.0f, pick(miss > 0.0f, -turn, turn), 0.0f);
    me->swerve = pair_plus(me->swerve, (Pairs){closing.z, -closing.x}, leftwards);
}

INLINE void tighten(Limit *limit, mask lanes, Limit found)
{
    const mask tighter = lanes && found.slack < limit->slack;
    limit->normal = pair_if(tighter, found.normal, limit->normal);
    limit->bound = pick(tighter, found.bound, limit->bound);
    limit->slack = pick(tighter, found.slack, limit->slack);
}

/* What two who touch settle between them. Both come to the same terms. */
typedef struct Terms {
    floats share;   /* of their overlap that this one moves by */
    floats shove;   /* m by which it may press on */
    floats squeeze; /* the share of their radii that they keep apart */
} Terms;

/* Whoever goes presses past whoever stands. Of two who go the same way, the one does who has the other less
 * squarely in front of it: at a door, the nearer. Two who go opposite ways turn their shoulders. */
INLINE Terms terms_with(const Context *context, const Meeting *me, const Other *other, Pairs normal)
{
    const floats shove = me->impatience * TUNE(11) * me->numbers.of.radius;
    const mask goes = me->intent > 0.0f;
    if (!other->going)
        return (Terms){pick(goes, TUNE(1), 0.5f), shove, 1.0f};
    const size_t apart = 2 * (size_t)context->grid.stride;
    global const uint *aim = SORTED(me->walking->first_column + WALK_AIM) + other->place;
    global const uint *position = SORTED(COLUMN_X) + other->place;
    const float2 way = (float2)(as_float(aim[0]) - as_float(position[0]), as_float(aim[apart]) - as_float(position[apart]));
    const float2 heading = way * (1.0f / sqrt(way.x * way.x + way.y * way.y + 1e-6f));
    const Pairs both = {me->heading.x + heading.x, me->heading.z + heading.y};
    const Pairs aims_apart = pair_minus((Pairs){as_float(aim[0]), as_float(aim[apart])}, me->aim);
    const mask opposed = goes && pair_dot(both, both) < TUNE(4) && pair_dot(aims_apart, aims_apart) > TUNE(13);
    const floats tie = pick(me->slot < SORTED(COLUMN_SLOT)[other->place], TUNE(0), -TUNE(0));
    const mask first = goes && pair_dot(normal, both) < tie;
    const floats impatience = GREATER(me->impatience, other->impatience);
    return (Terms){pick(opposed, 0.5f, pick(first, TUNE(1), 1.0f - TUNE(1))), pick(first && !opposed, shove, 0.0f),
                   pick(opposed, fma(impatience * impatience, -me->numbers.of.squeeze, (floats)1.0f), 1.0f)};
}

INLINE void brush_with(const Context *context, Meeting *me, const Other *other, mask lanes, Pairs offset,
                       floats square)
{
    const mask leads = me->numbers.of.priority > other->priority;
    const mask yields = me->numbers.of.priority < other->priority;
    const floats distance = sqrt(square);
    const Pairs normal = pair_times(offset, 1.0f / (distance + 1e-6f));
    const Terms terms = terms_with(context, me, other, normal);
    const floats touch = (me->numbers.of.radius + other->radius) * terms.squeeze;
    const floats gap = distance - touch;
    const floats share = pick(lanes, pick(yields, 0.95f, pick(leads, 0.05f, terms.share)), 0.0f);
    const floats pressed = me->numbers.of.personal_space - gap;
    me->crowding = pair_plus(me->crowding, normal, GREATER(pressed, 0.0f) * share);
    me->overlap = pair_plus(me->overlap, normal, GREATER(-gap, 0.0f) * share);
    me->nearest = pick(lanes, LESSER(me->nearest, square), me->nearest);

    const floats room = gap + pick(leads, 0.2f * touch, pick(yields, 0.0f, terms.shove));
    const floats receding = pair_dot(normal, (Pairs){other->velocity.x, other->velocity.y});
    const floats free = fma(room, (floats)(1.0f / TUNE(2)), GREATER(receding, 0.0f));
    const Limit found = {normal, GREATER(free, 0.0f), free - pair_dot(normal, me->expected)};
    const mask on_left = pair_cross(me->heading, normal) > 0.0f;
    tighten(&me->limits[0], lanes && on_left, found);
    tighten(&me->limits[1], lanes && !on_left, found);
    if (other->going || other->priority == FLT_MAX)
        me->stirred += share;
    if (!other->stopped)
        return;
    const mask blocks = lanes && gap < me->blocker_gap && pair_dot(me->heading, normal) > 0.0f;
    me->blocker_gap = pick(blocks, gap, me->blocker_gap);
    me->blocker = blocks ? SORTED(COLUMN_SLOT)[other->place] : me->blocker;
}

INLINE void meet_other(const Context *context, Meeting *me, const Other *other, mask lanes, Pairs offset,
                       floats square)
{
    const floats touch = me->numbers.of.radius + other->radius;
    const mask leads = me->numbers.of.priority > other->priority;
    const mask yields = me->numbers.of.priority < other->priority;
    const floats among_equals = me->intent * (other->going ? TUNE(3) : 1.0f);
    const floats share = pick(lanes, pick(yields, 1.2f, pick(leads, 0.15f * me->intent, among_equals)), 0.0f);
    const floats reach = touch + me->brushing;
    const mask close = lanes && square < reach * reach;
    if (any_lane(close))
        brush_with(context, me, other, close, offset, square);
    swerve_round(me, other, offset, touch, share);
}

INLINE mask shares_floor(const Meeting *me, float level, float height)
{
    return level - me->level < me->numbers.of.height * 0.75f && me->level - level < height * 0.75f;
}

INLINE void meet_batch(const Context *context, Meeting *me, const Lookers *lookers, const Batch *batch)
{
    const floats reach = me->numbers.of.range * me->numbers.of.range;
    for (uint index = 0; index < batch->count; index++) {
        const Pair pair = pair_in_batch(context, lookers, batch, index, true, false);
        const mask near = pair.lanes && pair.square < reach;
        if (!any_lane(near))
            continue;
        const uint kind = SORTED(COLUMN_KIND)[pair.place];
        const uint gait = SORTED(me->walking->orders.gait)[pair.place];
        if (!(me->walking->orders.kinds >> kind & 1) || gait & SIGNAL_FALLEN)
            continue;
        global const WalkerKind *its = me->kinds + kind;
        const uint status = STATUS_OF(gait);
        const Other other = {
            (float2)(as_float(SORTED(COLUMN_VX)[pair.place]), as_float(SORTED(COLUMN_VZ)[pair.place])),
            its->radius, gait & (SIGNAL_TAKEN | GAIT_THROWN) ? FLT_MAX : its->priority,
 IMPATIENCE((float)((gait & GAIT_STALLED) >> GAIT_STALLED_SHIFT) * context->grid.space.seconds), status == ROUTE_MOVING || status == ROUTE_PARTIAL,
            status == ROUTE_ARRIVED || status == ROUTE_UNREACHABLE, pair.place};
        const mask lanes = near && shares_floor(me, as_float(SORTED(COLUMN_Y)[pair.place]), its->height);
        meet_other(context, me, &other, lanes, (Pairs){pair.offset.x, pair.offset.z}, pair.square);
    }
}

INLINE void meet_bystanders(const Context *context, Meeting *me, global const Bystander *bystanders,
                            Pairs position, mask wanted)
{
    for (global const Bystander *one = bystanders; one < bystanders + me->walking->bystanders; one++) {
        const Pairs offset = pair_minus((Pairs){one->position[0], one->position[2]}, position);
        const floats square = pair_dot(offset, offset);
        const floats reach = me->numbers.of.range + one->radius;
        const mask lanes =
            wanted && square < reach * reach && shares_floor(me, one->position[1], one->height);
        const Other other = {vload2(0, one->velocity), one->radius, FLT_MAX, 0.0f, false, false, 0};
        if (any_lane(lanes))
            meet_other(context, me, &other, lanes, offset, square);
    }
}

INLINE Pairs kept_within(const Limit *limit, Pairs velocity)
{
    const floats excess = pair_dot(velocity, limit->normal) - limit->bound;
    return pair_plus(velocity, limit->normal, -GREATER(excess, 0.0f));
}

INLINE mask breaks(const Limit *limit, Pairs velocity)
{
    return pair_dot(velocity, limit->normal) > limit->bound + 1e-3f;
}

/* The nearest velocity that keeps both limits. */
INLINE Pairs within_limits(const Meeting *me, Pairs velocity)
{
    const Limit *a = &me->limits[0];
    const Limit *b = &me->limits[1];
    const Pairs along_a = kept_within(a, velocity);
    const Pairs along_b = kept_within(b, velocity);
    const floats apart = pair_cross(a->normal, b->normal);
    const Pairs meeting = {b->bound * a->normal.z - a->bound * b->normal.z,
                           a->bound * b->normal.x - b->bound * a->normal.x};
    const Pairs wedged = pair_if(fabs(apart) > 1e-3f, pair_times(meeting, 1.0f / apart), ZERO_PAIRS);
    return pair_if(breaks(b, along_a), pair_if(breaks(a, along_b), wedged, along_b), along_a);
}

/* The velocity that it would like, given the one that its route asks for. */
INLINE Pairs jostled_wish(const Meeting *me, Pairs wish, floats wish_speed, floats top_speed, floats alertness)
{
    const Pairs urge = pair_plus(pair_limited(me->swerve, TUNE(7) * top_speed),
                                 pair_limited(me->crowding, TUNE(8) * top_speed), alertness * (-1.0f / TUNE(9)));
    const Pairs free = within_limits(me, urge);
    const mask ignored = me->intent == 0.0f && pair_dot(free, free) < LEAST_URGE * LEAST_URGE;
    const floats most = GREATER(wish_speed, 0.5f * top_speed);
    return pair_if(ignored, ZERO_PAIRS, pair_limited(pair_plus(wish, urge, 1.0f), most));
}

/* A push takes away the velocity that runs against it, and adds none. Others go by what is left. */
INLINE Pairs checked_by(Pairs velocity, Pairs push)
{
    const floats against = -pair_dot(velocity, push) / (pair_dot(push, push) + 1e-9f);
    return pair_plus(velocity, push, CLAMPED(against, 0.0f, 1.0f));
}

/* How far overlaps move it in this step. Standing ones go by halves, since six
 * neighbours could set up a tremor. Those at one point each take their own direction. */
INLINE Pairs parting(const Space *space, const Meeting *me, uints slot)
{
    Pairs push = pair_times(me->overlap, LESSER(24.0f * space->seconds, 0.8f) * fma(me->intent, (floats)-0.5f, (floats)-0.5f));
    const mask coincide = me->nearest < 1e-8f;
    if (any_lane(coincide)) {
        const Vectors away = random_direction(space, slot, PURPOSE_NUDGE);
        push = pair_if(coincide, pair_plus(push, (Pairs){away.x, away.z}, me->numbers.of.radius), push);
    }
    const float least = 0.5f * LEAST_URGE * space->seconds;
    return pair_if(pair_dot(push, push) < least * least, ZERO_PAIRS,
                   pair_limited(push, 6.0f * space->seconds));
}

#endif
