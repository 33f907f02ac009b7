/* How walkers get on with those round them, in one pass over their neighbours. docs/crowds.md has the
 * equations.
 *
 * From afar a walker swerves by as much as it would miss each by too little. Near by, it keeps its personal
 * space, and the most pressing neighbour on either hand limits how fast it may close. So those at the back of
 * a queue wait, and do not crush those in front. What overlap is left is pushed apart. */
#ifndef KERNELS_JOSTLING_H
#define KERNELS_JOSTLING_H

#include "pairs.h"
#include "random.h"
#include "reports.h"
#include "search.h"
#include "walk_layout.h"

/* In seconds: a gap closes no faster than in the first, and personal space is regained in the second. */
#define CLOSING_TIME 0.15f
#define SPACING_TIME 0.25f

/* A walker counts on this share of the speed at which another draws away, which gives it a headway. */
#define TRUST 0.7f

/* Shares of the distance at which two touch: the gap that they leave, and how far one may press past that. */
#define SKIN 0.06f
#define SHOVE 0.4f
#define WEDGED_SHOVE 0.3f /* once shoulders are turned */

/* Of two streams that cannot pass each other, the one that goes more nearly this way goes first. It lies
 * along no axis or diagonal, since doors often face those ways. */
#define RIGHT_OF_WAY ((Pairs){0.92f, 0.39f})

/* In m/s. One that stands ignores any urge that is weaker. */
#define LEAST_URGE 0.12f

/* It grows over a second of being held up, after the first quarter. */
#define IMPATIENCE(seconds) CLAMPED((seconds)-0.25f, 0.0f, 1.0f)
#define WEDGED_IMPATIENCE 0.6f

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
    uints slot;
    Pairs position;
    floats level; /* of its feet */
    Pairs aim;
    Pairs heading;     /* a unit vector, or zero if it stands */
    Pairs expected;    /* its velocity, were nobody near */
    floats intent;     /* 1 if it is going somewhere, else 0 */
    floats impatience; /* from 0 to 1 */
    floats range;
    floats brushing; /* the gap within which it minds a touch */

    Pairs swerve;   /* m/s */
    Pairs crowding; /* m, as is `overlap` */
    Pairs overlap;
    uints neighbours;
    floats stirred; /* above 0 if one who is not standing has brushed it */
    floats nearest; /* a squared distance */
    Limit limits[2];
    floats blocker_gap; /* of the nearest ahead that has stopped at its goal */
    uints blocker;      /* its slot */
};

/* A neighbour or an actor, in each lane that meets one. */
typedef struct Other {
    mask lanes;
    Pairs position;
    Pairs offset;
    floats square;
    Pairs velocity;
    Pairs aim;
    floats touch; /* the sum of the radii */
    floats priority;
    uints gait; /* an actor's is 0 */
    uints slot;
} Other;

INLINE void begin_jostling(Meeting *me)
{
    me->swerve = me->crowding = me->overlap = ZERO_PAIRS;
    me->neighbours = 0u;
    me->stirred = 0.0f;
    me->nearest = me->blocker_gap = FLT_MAX;
    me->limits[0] = me->limits[1] = (Limit){ZERO_PAIRS, 0.0f, FLT_MAX};
    me->blocker = NO_SLOT;
}

INLINE mask has_status(uints gait, uint one, uint other)
{
    return ((uints)(1u << one | 1u << other) >> STATUS_OF(gait) & 1u) != 0u;
}

INLINE mask is_under_way(const Other *other)
{
    return has_status(other->gait, ROUTE_MOVING, ROUTE_PARTIAL);
}

INLINE floats by_priority(const Meeting *me, const Other *other, floats lower, floats equal, floats higher)
{
    const floats own = me->numbers.of.priority;
    return pick(own < other->priority, lower, pick(own > other->priority, higher, equal));
}

/* Two who meet squarely both keep right. */
INLINE void swerve_round(Meeting *me, const Other *other)
{
    const floats evenly = pick(is_under_way(other), 0.7f, 1.0f);
    const floats share = by_priority(me, other, 1.2f, me->intent * evenly, me->intent * 0.15f);
    const Pairs closing = pair_minus(me->expected, other->velocity);
    const floats rate = rough_root(pair_dot(closing, closing) + 1e-4f);
    const floats touch = other->touch * rate; /* this and the next three are `rate` times a length */
    const floats ahead = pair_dot(closing, other->offset);
    const floats miss = fma(touch, (floats)0.05f, pair_cross(closing, other->offset));
    const floats depth = fma(me->numbers.of.personal_space, rate, touch) - fabs(miss);
    const floats turn = depth * share * rough_inverse(fma(touch, (floats)0.25f, fabs(ahead)));
    me->neighbours = other->lanes ? me->neighbours + 1u : me->neighbours;
    const mask turns = other->lanes && depth > 0.0f && ahead > 0.0f;
    me->swerve =
        pair_if(turns, pair_plus(me->swerve, (Pairs){closing.z, -closing.x}, pick(miss > 0.0f, -turn, turn)),
                me->swerve);
}

/* What two of equal priority who touch settle between them. Both come to the same terms. */
typedef struct Terms {
    floats share;   /* of their overlap that this one moves by */
    floats shove;   /* the share of `touch` by which it may press on */
    floats squeeze; /* and that they keep apart */
} Terms;

/* Whoever goes presses past whoever stands. Of two who go the same way, the one does who has the other less
 * squarely in front of it: at a door, the nearer. Two who go opposite ways turn their shoulders; with aims
 * that are close together, as at a door, only if they are face to face. If that leaves them wedged,
 * the one with the right of way pushes the other back. */
INLINE Terms terms_with(const Meeting *me, const Other *other, Pairs normal, float seconds)
{
    const floats shove = me->impatience * SHOVE;
    const mask goes = me->intent > 0.0f;
    const mask moves = is_under_way(other);
    if (SKIPS(moves))
        return (Terms){pick(goes, 0.1f, 0.5f), shove, 1.0f};
    const Pairs way = pair_minus(other->aim, other->position);
    const Pairs heading = pair_times(way, inverse_root(pair_dot(way, way) + 1e-6f));
    const Pairs both = pair_plus(me->heading, heading, 1.0f);
    const Pairs between = pair_minus(other->aim, me->aim);
    const mask diverge = pair_dot(between, between) > 4.0f;
    const mask opposed = moves && goes && pair_dot(both, both) < pick(diverge, 1.5f, 0.3f);
    const floats stalled = to_floats(as_ints((other->gait & GAIT_STALLED) >> GAIT_STALLED_SHIFT)) * seconds;
    const floats impatience = GREATER(me->impatience, IMPATIENCE(stalled));
    const mask wedged = opposed && diverge && impatience > WEDGED_IMPATIENCE && me->numbers.of.squeeze > 0.0f;
    const floats lag =
        pick(opposed, pair_dot(pair_minus(heading, me->heading), RIGHT_OF_WAY), pair_dot(normal, both));
    const mask first = goes && lag < pick(me->slot < other->slot, 0.02f, -0.02f);
    const mask even = opposed && !wedged;
    return (Terms){pick(moves, pick(even, 0.5f, pick(first, 0.1f, 0.9f)), pick(goes, 0.1f, 0.5f)),
                   pick(!moves || (first && !even), pick(wedged, WEDGED_SHOVE, shove), 0.0f),
                   pick(opposed, fma(impatience * impatience, -me->numbers.of.squeeze, (floats)1.0f), 1.0f)};
}

INLINE void tighten(Limit *limit, mask lanes, Limit found)
{
    const mask tighter = lanes && found.slack < limit->slack;
    limit->normal = pair_if(tighter, found.normal, limit->normal);
    limit->bound = pick(tighter, found.bound, limit->bound);
    limit->slack = pick(tighter, found.slack, limit->slack);
}

INLINE mask brushing_lanes(const Meeting *me, const Other *other)
{
    const floats reach = other->touch + me->brushing;
    return other->lanes && other->square < reach * reach;
}

/* For lanes that are all brushing. */
INLINE void brush_with(Meeting *me, const Other *other, float seconds)
{
    const mask lanes = other->lanes;
    const floats nearness = inverse_root(other->square + 1e-12f);
    const floats distance = other->square * nearness;
    const Pairs normal = pair_times(other->offset, nearness);
    const Terms terms = terms_with(me, other, normal, seconds);
    const floats gap = fma(other->touch, -terms.squeeze, distance);
    const floats share = by_priority(me, other, 0.95f, terms.share, 0.05f);
    const floats pressed = me->numbers.of.personal_space - gap;
    me->crowding =
        pair_if(lanes && pressed > 0.0f, pair_plus(me->crowding, normal, pressed * share), me->crowding);
    me->overlap = pair_if(lanes && gap < 0.0f, pair_plus(me->overlap, normal, -gap * share), me->overlap);
    me->nearest = pick(lanes, LESSER(me->nearest, other->square), me->nearest);

    const floats room =
        fma(other->touch, by_priority(me, other, 0.0f, terms.shove, GREATER(terms.shove, 0.2f)) - SKIN, gap);
    const floats receding = pair_dot(normal, other->velocity);
    const floats free = fma(room, (floats)(1.0f / CLOSING_TIME), GREATER(receding, 0.0f) * TRUST);
    const Limit found = {normal, GREATER(free, 0.0f), free - pair_dot(normal, me->expected)};
    const mask on_left = pair_cross(me->heading, normal) > 0.0f;
    tighten(&me->limits[0], lanes && on_left, found);
    tighten(&me->limits[1], lanes && !on_left, found);
    const mask stirs = is_under_way(other) || other->priority == FLT_MAX;
    me->stirred = pick(lanes && stirs, 1.0f, me->stirred);
    const mask blocks = lanes && !stirs && has_status(other->gait, ROUTE_ARRIVED, ROUTE_UNREACHABLE) &&
                        gap < me->blocker_gap && pair_dot(me->heading, normal) > 0.0f;
    me->blocker_gap = pick(blocks, gap, me->blocker_gap);
    me->blocker = blocks ? other->slot : me->blocker;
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
INLINE Pairs jostled_wish(const Meeting *me, Pairs wish, floats wish_speed, floats top_speed,
                          floats alertness)
{
    const Pairs urge =
        pair_plus(pair_limited(me->swerve, 1.25f * top_speed), pair_limited(me->crowding, 0.1f * top_speed),
                  alertness * (-1.0f / SPACING_TIME));
    const Pairs free = within_limits(me, urge);
    const mask ignored = me->intent == 0.0f && pair_dot(free, free) < LEAST_URGE * LEAST_URGE;
    const floats most = GREATER(wish_speed, 0.5f * top_speed);
    return pair_if(ignored, ZERO_PAIRS, pair_limited(pair_plus(wish, urge, 1.0f), most));
}

/* A push takes away the velocity that runs against it, and adds none. Others go by what is left. The push
 * is one step's, at 30 Hz or more, so that short steps do not sap those who press on. */
INLINE Pairs checked_by(Pairs velocity, Pairs push)
{
    const floats against = -pair_dot(velocity, push) / (pair_dot(push, push) + 1e-9f);
    return pair_plus(velocity, push, CLAMPED(against, 0.0f, 1.0f));
}

/* How far overlaps move it in this step. Standing ones go by halves, since six neighbours could set up a
 * tremor. Those at one point each take their own direction. */
INLINE Pairs parting(const Space *space, const Meeting *me)
{
    Pairs push = pair_times(me->overlap, LESSER(24.0f * space->seconds, 0.8f) *
                                             fma(me->intent, (floats)-0.5f, (floats)-0.5f));
    const mask coincide = me->nearest < 1e-8f;
    if (any_lane(coincide)) {
        const Vectors away = random_direction(space, me->slot, PURPOSE_NUDGE);
        push = pair_if(coincide, pair_plus(push, (Pairs){away.x, away.z}, me->numbers.of.radius), push);
    }
    const float least = 0.15f * LEAST_URGE * space->seconds;
    return pair_if(pair_dot(push, push) < least * least, ZERO_PAIRS,
                   pair_limited(push, 6.0f * space->seconds));
}

#endif
