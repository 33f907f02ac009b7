/* The flock: what an agent adds up over its neighbours, and how it then steers and moves.
 * docs/flocking.md has the equations. */
#include "bounds.h"
#include "random.h"
#include "search.h"
#include "steering.h"

typedef union Numbers {
    struct {
        FLOCK_FIELDS(floats, uints);
    } of;
    uints words[sizeof(FlockKind) / sizeof(uint)];
} Numbers;

/* A push that falls from very strong at a touch to nothing at a radius. */
typedef struct Falloff {
    floats height;
    floats slope;
    floats touch; /* the squared distance at which it stops growing */
} Falloff;

INLINE Falloff falloff_over(floats radius)
{
    return (Falloff){radius - radius * 0x1p-20f, -1.0f / radius, radius * radius * 0x1p-20f};
}

/* Times the offset, the push. Dividing last keeps the chain of dependent operations short. */
INLINE floats push_factor(const Falloff *falloff, floats square)
{
    const floats rise = fma(square, falloff->slope, falloff->height);
    return GREATER(rise, 0.0f) / (square + falloff->touch);
}

struct Meeting {
    uint features;
    Numbers numbers;
    Vectors heading;
    floats cone;
    Falloff separation;
    Falloff avoidance;

    floats mates;
    floats nearest_mate; /* squared distances, like nearest_prey */
    Vectors offsets;
    Vectors velocities;
    Vectors crowding;
    floats strangers;
    Vectors threat;
    floats nearest_prey;
    Vectors prey;
};

INLINE Vectors add_push(mask lanes, Vectors sum, Vectors offset, floats factor)
{
    return choose(lanes, plus_scaled(sum, offset, factor), sum);
}

INLINE void add_vectors(mask lanes, Vectors *sum, Vectors value, floats weight, bool weighted)
{
    sum->x = add_where(lanes, sum->x, value.x, weight, weighted);
    sum->y = add_where(lanes, sum->y, value.y, weight, weighted);
    sum->z = add_where(lanes, sum->z, value.z, weight, weighted);
}

INLINE void count_mate(const Context *context, Meeting *me, const Pair *pair, mask near, floats weight,
                       bool weighted)
{
    const Vectors velocity = spread_vector(SORTED(COLUMN_VX) + pair->place, context->grid.stride);
    me->mates = add_where(near, me->mates, weight, 1.0f, false);
    add_vectors(near, &me->offsets, pair->offset, weight, weighted);
    add_vectors(near, &me->velocities, velocity, weight, weighted);
}

INLINE void push_from_mate(Meeting *me, const Pair *pair, mask close, floats weight)
{
    me->nearest_mate = pick(close, LESSER(me->nearest_mate, pair->square), me->nearest_mate);
    me->crowding =
        add_push(close, me->crowding, pair->offset, push_factor(&me->separation, pair->square) * weight);
}

INLINE void meet_stranger(Meeting *me, const Pair *pair, mask seen, uint kind_bit, floats weight)
{
    const floats avoid_radius = me->numbers.of.avoid_radius;
    const floats chase_radius = me->numbers.of.chase_radius;
    const mask feared =
        seen && (me->numbers.of.avoids & kind_bit) != 0u && pair->square < avoid_radius * avoid_radius;
    const mask hunted =
        seen && (me->numbers.of.chases & kind_bit) != 0u && pair->square < chase_radius * chase_radius;
    if (!any_lane(feared || hunted))
        return;
    me->strangers = feared || hunted ? me->strangers + weight : me->strangers;
    const floats push = push_factor(&me->avoidance, pair->square);
    me->threat = add_push(feared, me->threat, pair->offset, push * weight);
    const mask nearer = hunted && pair->square < me->nearest_prey;
    me->nearest_prey = nearer ? pair->square : me->nearest_prey;
    me->prey = choose(nearer, pair->offset, me->prey);
}

/* The other agent, whose `lanes` are those that have it in view. */
INLINE Pair pair_in_view(const Context *context, const Meeting *me, const Lookers *lookers,
                         const Batch *batch, uint index, uint features)
{
    Pair pair =
        pair_in_batch(context, lookers, batch, index, features & FLOCK_PLANAR, features & FLOCK_NARROW);
    if (features & FLOCK_CONES) {
        const floats ahead = inner(pair.offset, me->heading);
        pair.lanes = pair.lanes && ahead * fabs(ahead) >= me->cone * pair.square;
    }
    return pair;
}

INLINE mask mates_within(const Context *context, const Meeting *me, const Pair *pair, floats radius,
                         uint features)
{
    const mask near = pair->lanes && pair->square < radius * radius;
    return features & FLOCK_KINDS
               ? near && (me->numbers.of.flocks & 1u << SORTED(COLUMN_KIND)[pair->place]) != 0u
               : near;
}

INLINE floats weight_of(const Context *context, const Batch *batch, uint index, uint features)
{
    return features & FLOCK_WEIGHTS ? weight_in_batch(context, batch, index) : 1.0f;
}

/* The hot loops. Where `features` is a constant, what it leaves out costs nothing.
 *
 * Few candidates are close enough to push any lane, so a packet lists those for a second loop. That also lets
 * each loop's sums fit the registers of AVX2. In a pile nearly all push, and one loop is faster where they
 * fit. */
INLINE void meet_all(const Context *context, Meeting *me, const Lookers *lookers, const Batch *batch,
                     uint features)
{
    const floats separation_radius = me->numbers.of.separation_radius;
    const bool pushes_at_once = HAS_AVX512 ? features & FLOCK_WEIGHTS : LANES == 1;
    ushort pushers[LANES == 1 ? 1 : SHORTLIST_ROOM];
    size_t pusher_count = 0;
    for (uint index = 0; index < batch->count; index++) {
        const Pair pair = pair_in_view(context, me, lookers, batch, index, features);
        const floats weight = weight_of(context, batch, index, features);
        if (features & FLOCK_STRANGERS)
            meet_stranger(me, &pair, pair.lanes, 1u << SORTED(COLUMN_KIND)[pair.place], weight);
        const mask near = mates_within(context, me, &pair, me->numbers.of.radius, features);
        if (SKIPS(near))
            continue;
        count_mate(context, me, &pair, near, weight, features & FLOCK_WEIGHTS);
        if (pushes_at_once) {
            push_from_mate(me, &pair, near, weight);
        } else {
            pushers[pusher_count] = (ushort)index;
            pusher_count += any_lane(pair.square < separation_radius * separation_radius);
        }
    }
    for (size_t i = 0; i < pusher_count; i++) {
        const Pair pair = pair_in_view(context, me, lookers, batch, pushers[i], features);
        push_from_mate(me, &pair, mates_within(context, me, &pair, separation_radius, features),
                       weight_of(context, batch, pushers[i], features));
    }
}

INLINE void meet_batch(const Context *context, Meeting *me, const Lookers *lookers, const Batch *batch)
{
    const uint features = me->features | (batch->weighted ? FLOCK_WEIGHTS : 0);
#define SPECIALISE(constant)                                                                                 \
    case constant:                                                                                           \
        meet_all(context, me, lookers, batch, constant);                                                     \
        break
    switch (features) {
        SPECIALISE(0);
        SPECIALISE(FLOCK_PLANAR);
#if LANES > 1
        SPECIALISE(FLOCK_WEIGHTS);
        SPECIALISE(FLOCK_CONES);
        SPECIALISE(FLOCK_KINDS);
        SPECIALISE(FLOCK_KINDS | FLOCK_CONES);
#endif
    default:
        meet_all(context, me, lookers, batch, features);
    }
}

/* What an agent has seen, as accelerations. The two parts stay apart until the last search, so that the
 * order of the searches cannot change their sum. */
typedef struct Urges {
    Vectors flocking;
    Vectors reacting;
    uints neighbours;
} Urges;

INLINE Vectors flocking_urge(const Space *space, const Meeting *me, Vectors velocity, uints slot)
{
    const floats share = 1.0f / me->mates;
    /* Whether a push of nothing was added must not show in the sign of a zero. */
    Vectors crowding = plus(me->crowding, ZERO_VECTORS);
    /* Agents at one point push each other nowhere, so each takes the strongest push in its own direction. */
    const mask touching = me->nearest_mate < me->separation.touch;
    if (any_lane(touching))
        crowding = add_push(touching, crowding, random_direction(space, slot, PURPOSE_NUDGE), 512.0f);
    Vectors urge = scaled(crowding, -me->numbers.of.separation);
    urge = plus_scaled(urge, minus(scaled(me->velocities, share), velocity), me->numbers.of.alignment);
    return plus_scaled(urge, me->offsets, share * me->numbers.of.cohesion);
}

INLINE void add_urges(const Space *space, const Meeting *me, Vectors velocity, uints slot, Urges *urges)
{
    urges->flocking = choose(me->mates > 0.0f, flocking_urge(space, me, velocity, slot), urges->flocking);
    urges->neighbours += to_uints(me->mates + 0.5f) + to_uints(me->strangers + 0.5f);
    if (!any_lane(me->strangers > 0.0f))
        return;
    const Vectors chase = pursue(me->prey, velocity, me->numbers.of.max_speed, me->numbers.of.chase);
    urges->reacting = plus(urges->reacting, scaled(me->threat, -me->numbers.of.avoid));
    urges->reacting = choose(me->nearest_prey < FLT_MAX, plus(urges->reacting, chase), urges->reacting);
}

INLINE Vectors steer(const Space *space, const Numbers *numbers, const Urges *urges, Vectors position,
                     Vectors velocity)
{
    Vectors sum = plus(plus(urges->flocking, urges->reacting), steer_back(space, position));
    const mask seeks = numbers->of.seek > 0.0f;
    if (any_lane(seeks)) {
        const Vectors target = {numbers->of.target[0], numbers->of.target[1], numbers->of.target[2]};
        const Vectors offset = flattened(minus(target, position), space->planar);
        sum =
            choose(seeks, plus(sum, pursue(offset, velocity, numbers->of.max_speed, numbers->of.seek)), sum);
    }
    return limited_to(flattened(sum, space->planar), numbers->of.max_acceleration);
}

/* As steer(), for an agent that has a goal or a wall to mind as well. However hard a crowd pushes, it gets
 * only its share. The steering's speed takes the place of the kind's in `numbers`. */
INLINE Vectors steer_with(const Space *space, Steering steering, Numbers *numbers, Urges urges,
                          Vectors position, Vectors velocity)
{
    const floats most = numbers->of.max_acceleration;
    urges.flocking = choose(steering.flocking < 1.0f, limited_to(urges.flocking, steering.flocking * most),
                            urges.flocking);
    const Vectors others = steer(space, numbers, &urges, position, velocity);
    numbers->of.max_speed = steering.top_speed == USUAL_SPEED ? numbers->of.max_speed : steering.top_speed;
    numbers->of.min_speed = LESSER(numbers->of.min_speed, numbers->of.max_speed);
    const mask steered = steering.others < 1.0f || inner(steering.push, steering.push) > 0.0f;
    return choose(steered, limited_to(plus_scaled(steering.push, others, steering.others), most), others);
}

INLINE Vectors limit_speed(const Space *space, const Numbers *numbers, Vectors velocity, uints slot)
{
    const floats square = inner(velocity, velocity);
    const floats speed = sqrt(square);
    const Vectors limited =
        scaled(velocity, CLAMPED(speed, numbers->of.min_speed, numbers->of.max_speed) / speed);
    if (!any_lane(square <= NO_LENGTH))
        return limited;
    const Vectors fresh = scaled(random_direction(space, slot, PURPOSE_SET_OFF), numbers->of.min_speed);
    return choose(square <= NO_LENGTH, plus(fresh, ZERO_VECTORS), limited);
}

INLINE void begin_meeting(const Grid *grid, uint features, Vectors velocity, Meeting *me)
{
    me->features = features | (grid->space.planar ? FLOCK_PLANAR : 0) | (grid->narrow ? FLOCK_NARROW : 0);
    me->heading = ZERO_VECTORS;
    me->cone = ALL_ROUND;
    if (features & FLOCK_CONES) {
        me->heading = unit(velocity);
        me->cone = inner(velocity, velocity) > NO_LENGTH ? me->numbers.of.cone : ALL_ROUND;
    }
    me->separation = falloff_over(me->numbers.of.separation_radius);
    me->avoidance = falloff_over(me->numbers.of.avoid_radius);
    me->mates = me->strangers = 0.0f;
    me->nearest_mate = me->nearest_prey = FLT_MAX;
    me->offsets = me->velocities = me->crowding = me->threat = me->prey = ZERO_VECTORS;
}

/* The last search takes its lookers from the sorted copy and writes the next state. An earlier one takes
 * them from the state, and leaves its urges there for the sort to carry along. */
INLINE ulong flock_packet(const Context *context, const FlockPass *pass, global const uint *kinds, uint first)
{
    const Grid *grid = &context->grid;
    const Space *space = &grid->space;
    const size_t stride = grid->stride;
    global const uint *from = (grid->moves ? context->sorted : context->state) + first;
    global uint *to = context->state + first;
    const mask present = first + LANE_NUMBERS < grid->agents;
    const Vectors position = load_vectors(from + COLUMN_X * stride, stride);
    const Vectors velocity = flattened(load_vectors(from + COLUMN_VX * stride, stride), space->planar);
    const uints slot = load_uints(from + COLUMN_SLOT * stride);
    const uints kind = present ? load_uints(from + COLUMN_KIND * stride) : from[COLUMN_KIND * stride];

    Meeting me;
    load_by_kind(me.numbers.words, kinds, sizeof(FlockKind) / sizeof(uint), kind);
    begin_meeting(grid, pass->features, velocity, &me);
    const mask looks = (me.numbers.of.flocks | me.numbers.of.avoids | me.numbers.of.chases) != 0u;
    const ulong tests = search(context, &me, position, slot, present && looks);
#if LANES == 1
    /* Read again, so that the numbers which the search does not use hold no registers through it. */
    load_by_kind(me.numbers.words, kinds, sizeof(FlockKind) / sizeof(uint),
                 *(global const volatile uint *)(from + COLUMN_KIND * stride));
#endif

    const size_t carried = pass->carried * stride;
    Urges urges = {ZERO_VECTORS, ZERO_VECTORS, 0u};
    if (pass->resumes)
        urges = (Urges){load_vectors(from + carried + CARRIED_FLOCKING * stride, stride),
                        load_vectors(from + carried + CARRIED_REACTING * stride, stride),
                        load_uints(from + carried + CARRIED_NEIGHBOURS * stride)};
    add_urges(space, &me, velocity, slot, &urges);
    if (!grid->moves) {
        store_vectors(to + carried + CARRIED_FLOCKING * stride, stride, urges.flocking);
        store_vectors(to + carried + CARRIED_REACTING * stride, stride, urges.reacting);
        store_uints(to + carried + CARRIED_NEIGHBOURS * stride, urges.neighbours);
        return tests;
    }

    const Vectors acceleration = space->steering ? steer_with(space, load_steering(space, from, stride),
                                                              &me.numbers, urges, position, velocity)
                                                 : steer(space, &me.numbers, &urges, position, velocity);
    const Vectors next =
        limit_speed(space, &me.numbers, plus_scaled(velocity, acceleration, space->seconds), slot);
    store_vectors(to + COLUMN_X * stride, stride,
                  wrap_move(space, plus_scaled(position, next, space->seconds)));
    store_vectors(to + COLUMN_VX * stride, stride, next);
    store_uints(to + COLUMN_SLOT * stride, slot);
    store_uints(to + COLUMN_KIND * stride, kind);
    store_uints(to + COLUMN_NEIGHBOURS * stride, urges.neighbours);
    keep_columns(grid, from, to);
    return tests;
}

INLINE void flock_all(const Context *context, const FlockPass *pass, global const FlockKind *kinds,
                      local uint *shared)
{
    ulong tests = 0;
    FOR_MY_LONG_PACKETS(first, context->grid.agents)
        tests += flock_packet(context, pass, (global const uint *)(kinds + pass->first_kind), first);
    add_to_total(context->tally->pair_tests, shared, tests);
}

kernel void flock(GRID_PARAMETERS, FlockPass pass, global const FlockKind *kinds)
{
    local uint shared[GROUP_LIMIT];
    DECLARE_CONTEXT;
    flock_all(context, &pass, kinds, shared);
}

#if LANES == 1
/* A GPU gives a kernel the registers of its hungriest branch, and runs fewer work-items the more that is.
 * With these as constants the usual flock needs half as many. */
kernel void flock_plain(GRID_PARAMETERS, FlockPass pass, global const FlockKind *kinds)
{
    local uint shared[GROUP_LIMIT];
    grid.space.planar = grid.narrow = pass.features = pass.resumes = 0;
    grid.space.bounds = BOUNDS_STEER; /* open bounds steer with no force */
    grid.moves = 1;
    DECLARE_CONTEXT;
    flock_all(context, &pass, kinds, shared);
}
#endif
