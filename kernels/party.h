/* What a packet of walkers does in lanes: heed orders, choose velocities, turn, and arrive. */
#ifndef KERNELS_PARTY_H
#define KERNELS_PARTY_H

#include "kinds.h"
#include "meeting.h"
#include "treading.h"

/* In seconds of being held up: when a walker takes its place in the crowd that has gathered at its goal. */
#define GATHERING_TIME 0.6f

/* With this many in range a walker is in a crowd, until fewer than this are near. */
enum { MANY_NEIGHBOURS = 10, FEW_NEIGHBOURS = 2 };

#define STEP_TIME 0.22f

/* In m/s: a knock-back that has faded to this is over. */
#define LAST_OF_THROW 0.4f

typedef struct Party {
    uint first;
    mask lanes;
    uints slot;
    uints signal;
    uints gait;
    Pairs position;
    Pairs velocity;
    uints neighbours;
} Party;

/* Two adjacent words of the bearings of those lanes. */
INLINE Pairs gather_pairs(const Crowd *crowd, const Party *party, mask lanes, uint word)
{
    const uints places = lanes ? BEARING_WORD(party->slot) + word : 0u;
    return (Pairs){gather_floats(crowd->orders, places), gather_floats(crowd->orders + 1, places)};
}

#define WORD_OF(type, name) (uint)(__builtin_offsetof(type, name) / sizeof(uint))

/* Takes in what is new in the signals. */
INLINE void heed_orders(const Crowd *crowd, Party *party)
{
    const uints news = party->gait ^ party->signal;
    const uints begun = WITH_STATUS(party->gait & (GAIT_THROWN | GAIT_CROWDED),
                                    (party->signal & SIGNAL_GOES) != 0u ? (uints)ROUTE_PENDING : 0u);
    party->gait = (news & SIGNAL_SERIAL) != 0u ? begun : party->gait & ~(uint)GAIT_SEEN;
    party->gait |= party->signal & GAIT_SEEN;
    const mask hit = party->lanes && (news & SIGNAL_THROW) != 0u;
    if (!any_lane(hit))
        return;
    party->velocity =
        pair_if(hit, gather_pairs(crowd, party, hit, WORD_OF(Bearing, thrown)), party->velocity);
    party->gait = hit ? party->gait | GAIT_THROWN : party->gait;
}

/* Returns the lanes that are on the ground and their own masters. */
INLINE mask take_aims(const Crowd *crowd, Party *party, uints kind)
{
    uints polygon = load_uints(OWN(WALK_POLYGON) + party->first);
    const mask fresh = party->lanes && polygon >> 28 == POLYGON_FRESH >> 28;
    polygon = fresh ? polygon & POLYGON_NUMBER : polygon;
    const uints patches = as_uints(gather_floats((global const uint *)&crowd->kinds->patch_count,
                                                 kind * (uint)(sizeof(WalkerKind) / sizeof(uint))));
    const mask free = party->lanes && polygon < patches && (party->signal & SIGNAL_TAKEN) == 0u;
    const mask due = fresh || (party->gait & GAIT_WAIT) == 0u;
    const mask aims = free && due && (party->signal & SIGNAL_GOES) != 0u && (party->gait & GAIT_THROWN) == 0u;
    party->gait = due ? party->gait & ~(uint)GAIT_WAIT : party->gait - (1u << GAIT_WAIT_SHIFT);
    store_uints(OWN(WALK_POLYGON) + party->first, polygon);
    if (!any_lane(aims))
        return free;
    store_uints(GAIT + party->first, party->gait);
    FOR_EACH_PLACE(place, party->first, aims)
        aim_walker(crowd, place);
    party->gait = load_uints(GAIT + party->first);
    return free && load_uints(OWN(WALK_POLYGON) + party->first) < patches;
}

INLINE floats speed_of(const WalkerNumbers *numbers, uints signal)
{
    floats speed = numbers->of.speeds[0];
#pragma unroll
    for (uint profile = 1; profile <= SPEED_PROFILES; profile++)
        speed = (signal & SIGNAL_PROFILE) == profile << SIGNAL_PROFILE_SHIFT ? numbers->of.speeds[profile]
                                                                             : speed;
    return speed;
}

/* What a walker would do alone. */
typedef struct Course {
    Pairs offset; /* to its aim */
    floats distance;
    floats top_speed;
    floats speed;
    mask going;
} Course;

/* Braking takes half the acceleration, and leaves the rest for turning. One that faces where it goes turns
 * before it gathers speed. */
INLINE Course plan_course(const Crowd *crowd, const Party *party, Meeting *me)
{
    const size_t stride = crowd->context->grid.stride;
    const float seconds = crowd->context->grid.space.seconds;
    const uints status = STATUS_OF(party->gait);
    Course course;
    me->aim = load_pairs(OWN(WALK_AIM) + party->first, 2 * stride);
    course.offset = pair_minus(me->aim, party->position);
    course.distance = pair_length(course.offset);
    course.top_speed = speed_of(&me->numbers, party->signal);
    const mask lost = (party->gait & GAIT_LOST) != 0u;
    course.going = (party->gait & GAIT_THROWN) == 0u &&
                   (lost ? course.distance > 0.1f : status == ROUTE_MOVING || status == ROUTE_PARTIAL);
    me->heading = pair_times(course.offset, course.going ? 1.0f / (course.distance + 1e-6f) : 0.0f);
    me->intent = course.going ? (floats)1.0f : 0.0f;

    const floats radius = lost ? (floats)0.0f : as_floats(party->signal & SIGNAL_RADIUS);
    const floats left = GREATER(course.distance - 0.7f * radius, 0.0f);
    const floats braking = LESSER(sqrt(me->numbers.of.acceleration * left), left / seconds);
    const floats facing = pair_dot(load_pairs(OWN(WALK_FACING) + party->first, stride), me->heading);
    const floats readiness = (party->signal & SIGNAL_FACES) != 0u ? 1.0f : CLAMPED(facing + 0.7f, 0.1f, 1.0f);
    course.speed = course.top_speed * readiness;
    course.speed =
        (party->gait & (GAIT_CLOSING | GAIT_LOST)) != 0u ? LESSER(course.speed, braking) : course.speed;
    course.speed = course.going ? course.speed : 0.0f;
    return course;
}

INLINE floats time_stalled(const Crowd *crowd, const Party *party)
{
    const ints steps = as_ints((party->gait & GAIT_STALLED) >> GAIT_STALLED_SHIFT);
    return (party->gait & GAIT_LOST) != 0u ? 0.0f : to_floats(steps) * crowd->context->grid.space.seconds;
}

/* One that stands counts instead the steps since anyone brushed past it. At this many it dozes, and minds its
 * personal space no more, so that a crowd comes to a full stop. */
INLINE uint longest_stall(const Crowd *crowd)
{
    return LESSER(2 * crowd->walking->second, (uint)GAIT_COUNT_LIMIT);
}

/* Sets the party's velocity, and returns how far it is also pushed. */
INLINE Pairs choose_velocity(const Crowd *crowd, Party *party, Meeting *me, const Course *course)
{
    const Space *space = &crowd->context->grid.space;
    const mask dozes = (party->gait & GAIT_STALLED) >> GAIT_STALLED_SHIFT >= longest_stall(crowd);
    const floats alertness = dozes && !course->going ? (floats)0.0f : 1.0f;
    const Pairs wish =
        jostled_wish(me, pair_times(me->heading, course->speed), course->speed, course->top_speed, alertness);
    const Pairs change = pair_minus(wish, party->velocity);
    const floats most = me->numbers.of.acceleration * space->seconds;
    const Pairs next = pair_if(pair_dot(change, change) <= most * most, wish,
                               pair_plus(party->velocity, pair_limited(change, most), 1.0f));
    const mask thrown = (party->gait & GAIT_THROWN) != 0u;
    const Pairs faded = pair_times(party->velocity, me->numbers.of.fade);
    party->velocity = pair_if(thrown, faded, within_limits(me, next));
    party->gait = thrown && pair_dot(faded, faded) < LAST_OF_THROW * LAST_OF_THROW
                      ? party->gait & ~(uint)(GAIT_THROWN | GAIT_WAIT | GAIT_COMMITTED)
                      : party->gait;
    return parting(space, me);
}

INLINE void count_stall(const Crowd *crowd, Party *party, const Meeting *me, const Course *course)
{
    const uints steps = (party->gait & GAIT_STALLED) >> GAIT_STALLED_SHIFT;
    const mask held =
        course->going ? pair_dot(party->velocity, me->heading) < 0.25f * course->speed : me->stirred == 0.0f;
    const uints next = held            ? LESSER(steps + 1u, longest_stall(crowd))
                       : course->going ? GREATER(steps, 1u) - 1u
                                       : 0u;
    party->gait = (party->gait & GAIT_LOST) != 0u
                      ? party->gait
                      : (party->gait & ~(uint)GAIT_STALLED) | next << GAIT_STALLED_SHIFT;
}

INLINE floats barring_gap(const Meeting *me)
{
    return fma(me->numbers.of.radius, (floats)0.25f, me->numbers.of.personal_space);
}

/* It arrives where it can stop within the radius, or when those who arrived at the same goal bar its way. */
INLINE mask arrives(const Crowd *crowd, const Party *party, const Meeting *me, const Course *course)
{
    const floats radius = as_floats(party->signal & SIGNAL_RADIUS);
    const floats skid = pair_length(party->velocity) * (0.5f / me->numbers.of.acceleration);
    const Pairs rest = pair_plus(course->offset, party->velocity, -skid);
    const mask within = (party->gait & GAIT_CLOSING) != 0u && course->distance <= radius &&
                        pair_dot(rest, rest) <= radius * radius;
    const mask barred =
        course->going && time_stalled(crowd, party) > GATHERING_TIME && me->blocker_gap < barring_gap(me);
    if (!any_lane(barred))
        return course->going && within;
    floats square = 0.0f;
    for (uint axis = 0; axis < 3; axis++) {
        global const uint *goals = crowd->orders + WORD_OF(Order, goal) + axis;
        const floats apart = gather_floats(goals, barred ? ORDER_WORD(party->slot) : 0u) -
                             gather_floats(goals, barred ? ORDER_WORD(me->blocker) : 0u);
        square = fma(apart, apart, square);
    }
    const floats same = GREATER(radius, 2.0f * me->numbers.of.radius);
    return course->going && (within || (barred && square < same * same));
}

INLINE void turn(const Crowd *crowd, const Party *party, const Meeting *me, const Course *course, mask lanes)
{
    const size_t stride = crowd->context->grid.stride;
    const Pairs stored = load_pairs(OWN(WALK_FACING) + party->first, stride);
    Pairs way = pair_plus(pair_times(party->velocity, me->intent), me->heading, 0.5f * course->top_speed);
    const mask faces = lanes && (party->signal & SIGNAL_FACES) != 0u;
    if (any_lane(faces))
        way = pair_if(faces,
                      pair_minus(gather_pairs(crowd, party, faces, WORD_OF(Bearing, face)), party->position),
                      way);
    const floats size = pair_length(stored);
    const Pairs facing = pair_if(size > 1e-6f, pair_times(stored, 1.0f / size), (Pairs){0.0f, 1.0f});
    const floats length = pair_length(way);
    const Pairs wanted = pair_times(way, 1.0f / length);
    const floats sine = pair_cross(facing, wanted) < 0.0f ? -me->numbers.of.turn[1] : me->numbers.of.turn[1];
    const Pairs turned =
        pair_plus(pair_times(facing, me->numbers.of.turn[0]), (Pairs){facing.z, -facing.x}, sine);
    const Pairs next = pair_if(pair_dot(facing, wanted) >= me->numbers.of.turn[0], wanted, turned);
    store_pairs(OWN(WALK_FACING) + party->first, stride, pair_if(lanes && length > 1e-3f, next, stored));
}

/* In a crowd it minds those within a step, and in a jam its steps are short. */
INLINE floats range_of(const Party *party, const Meeting *me, const Course *course, floats pace)
{
    const floats near =
        LESSER(me->numbers.of.range, me->numbers.of.widest_touch + GREATER(STEP_TIME * pace, me->brushing));
    return !course->going                       ? me->numbers.of.standing_range
           : (party->gait & GAIT_CROWDED) != 0u ? near
                                                : me->numbers.of.range;
}

INLINE void note_crowding(Party *party)
{
    const uints least = (party->gait & GAIT_CROWDED) != 0u ? (uints)FEW_NEIGHBOURS : MANY_NEIGHBOURS;
    party->gait = party->neighbours >= least ? party->gait | GAIT_CROWDED : party->gait & ~GAIT_CROWDED;
}

/* The impatient have none, or they would wedge each other in a door. */
INLINE void set_fences(const Meeting *me, float seconds, Fences *fences)
{
#pragma unroll
    for (uint i = 0; i < 2; i++) {
        fences->all[i][0] = me->limits[i].normal.x;
        fences->all[i][1] = me->limits[i].normal.z;
        fences->all[i][2] = me->impatience > 0.0f ? FLT_MAX : me->limits[i].bound * seconds;
    }
}

/* Leaves in the state where the free lanes would go. Returns the number of distances worked out. */
INLINE ulong jostle(const Crowd *crowd, Party *party, uints kind, mask free, Fences *fences)
{
    const Context *context = crowd->context;
    const size_t apart = 2 * (size_t)context->grid.stride;
    Meeting me = {.kinds = crowd->kinds, .walking = crowd->walking};
    load_start_by_kind((uints *)&me.numbers, (global const uint *)crowd->kinds,
                       sizeof me.numbers / sizeof(uints), sizeof(WalkerKind) / sizeof(uint), kind);
    const Course course = plan_course(crowd, party, &me);
    me.level = load_floats(AT(COLUMN_Y) + party->first);
    me.slot = party->slot;
    me.position = party->position;

    const floats fastest =
        fma(me.numbers.of.acceleration, (floats)context->grid.space.seconds, pair_length(party->velocity));
    const floats pace = LESSER(fastest, course.top_speed);
    me.brushing = GREATER(CLOSING_TIME * pace + SKIN * me.numbers.of.widest_touch, barring_gap(&me));
    me.range = range_of(party, &me, &course, pace);
    me.expected = pair_plus(pair_times(party->velocity, 0.5f), me.heading, 0.5f * course.speed);
    me.impatience = IMPATIENCE(time_stalled(crowd, party)) * me.intent;
    begin_jostling(&me);
    const mask looks = free && (party->signal & SIGNAL_FALLEN) == 0u;
    /* The shortlist goes by the grid's range, which is that of the keenest kind. */
    Context nearer = *context;
    nearer.grid.range = greatest_float(looks ? me.range : 0.0f);
    const ulong tests =
        search(&nearer, &me, (Vectors){party->position.x, 0.0f, party->position.z}, party->slot, looks);
    party->neighbours = party->lanes ? me.neighbours : party->neighbours;
    meet_bystanders(&me, crowd->bystanders, looks, context->grid.space.seconds);

    set_fences(&me, context->grid.space.seconds, fences);
    const uints gait = party->gait;
    const Pairs push = choose_velocity(crowd, party, &me, &course);
    const Pairs to =
        pair_plus(pair_plus(party->position, push, 1.0f), party->velocity, context->grid.space.seconds);
    party->velocity =
        checked_by(party->velocity, pair_times(push, LESSER(1.0f / context->grid.space.seconds, 30.0f)));
    count_stall(crowd, party, &me, &course);
    note_crowding(party);
    turn(crowd, party, &me, &course, free);
    const mask stops = free && arrives(crowd, party, &me, &course);
    const uints status = (party->signal & SIGNAL_PARTIAL) != 0u ? (uints)ROUTE_UNREACHABLE : ROUTE_ARRIVED;
    party->gait = stops  ? WITH_STATUS(gait & (GAIT_SEEN | GAIT_WAIT | GAIT_CROWDED), status)
                  : free ? party->gait
                         : gait;
    global uint *aim = OWN(WALK_AIM) + party->first;
    store_pairs(aim, apart, pair_if(stops, party->position, load_pairs(aim, apart)));
    store_pairs(AT(COLUMN_X) + party->first, apart, pair_if(free, to, party->position));
    return tests;
}

#endif
