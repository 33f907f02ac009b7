/* The walkers' step, after the sort: take aim, jostle, and move over the navmesh.
 *
 * What every walker does at every step runs in lanes. What follows polygons is rarer or cheaper, and goes one
 * walker at a time through the state's columns. */
#include "jostling.h"
#include "kinds.h"
#include "wayfinding.h"

/* In seconds of being held up: when a walker takes its place in the crowd that has gathered at its goal. */
#define GATHERING_TIME 0.6f

/* In m/s: a knock-back that has faded to this is over. */
#define LAST_OF_THROW 0.4f

typedef struct Crowd {
    const Context *context;
    const Walking *walking;
    global const WalkerKind *kinds;
    global const uint *ground;
    global const uint *routes;
    global const uint *orders;
    global const Bystander *bystanders;
    global Reports *reports;
} Crowd;

/* Columns of the next state. */
#define AT(number) column(crowd->context, crowd->context->state, number)
#define OWN(number) AT(crowd->walking->first_column + (number))
#define GAIT AT(crowd->walking->orders.gait)

#define FOR_EACH_PLACE(place, first, lanes)                                                                  \
    for (uint place##_bits = lane_bits(lanes), place = 0;                                                    \
         place##_bits && (place = (first) + first_bit(place##_bits), true);                                  \
         place##_bits &= place##_bits - 1)

INLINE float2 load_level(global const uint *x, size_t apart)
{
    return (float2)(as_float(x[0]), as_float(x[apart]));
}

INLINE float3 load_point(global const uint *x, size_t stride)
{
    return (float3)(as_float(x[0]), as_float(x[stride]), as_float(x[2 * stride]));
}

INLINE void store_point(global uint *x, size_t stride, float3 point)
{
    x[0] = as_uint(point.x);
    x[stride] = as_uint(point.y);
    x[2 * stride] = as_uint(point.z);
}

INLINE bool has_ground(const Ground *ground, uint polygon)
{
    return polygon < ground->count && ground->patches[polygon].corners > 0;
}

INLINE Wayfarer load_wayfarer(const Crowd *crowd, uint place)
{
    const size_t stride = crowd->context->grid.stride;
    const uint slot = AT(COLUMN_SLOT)[place];
    const uint signal = crowd->orders[SIGNAL_WORD(slot)];
    global const WalkerKind *kind = crowd->kinds + AT(COLUMN_KIND)[place];
    global const Order *order = order_of(crowd->orders, slot);
    return (Wayfarer){.ground = ground_of(crowd->ground, kind),
                      .routes = crowd->routes,
                      .kind = kind,
                      .order = order,
                      .signal = signal,
                      .speed = kind->speeds[(signal & SIGNAL_PROFILE) >> SIGNAL_PROFILE_SHIFT],
                      .margin = kind->corner_margin * (0.4f + (float)(slot * 0x9E3779B9u >> 16) * 0x1.3p-16f),
                      .seconds = crowd->context->grid.space.seconds,
                      .second = crowd->walking->second,
                      .route_slack = crowd->walking->route_slack,
                      .position = load_level(AT(COLUMN_X) + place, 2 * stride),
                      .velocity = load_level(AT(COLUMN_VX) + place, 2 * stride),
                      .goal = (float2)(order->goal[0], order->goal[2]),
                      .aim = load_point(OWN(WALK_AIM) + place, stride),
                      .polygon = OWN(WALK_POLYGON)[place],
                      .gait = GAIT[place]};
}

INLINE void aim_walker(const Crowd *crowd, uint place)
{
    Wayfarer me = load_wayfarer(crowd, place);
    take_aim(&me);
    store_point(OWN(WALK_AIM) + place, crowd->context->grid.stride, me.aim);
    OWN(WALK_POLYGON)[place] = me.polygon;
    GAIT[place] = me.gait;
    if (me.need)
        AT(COLUMN_NEIGHBOURS)[place] = me.need;
}

INLINE void cross_link(const Crowd *crowd, uint place)
{
    const size_t stride = crowd->context->grid.stride;
    const Wayfarer me = load_wayfarer(crowd, place);
    const float3 from = load_point(AT(COLUMN_X) + place, stride);
    const float3 velocity = velocity_on_link(&me, me.aim - from);
    const float3 to = from + velocity * me.seconds;
    const bool lands = square_of(me.aim.xz - to.xz) < 1e-4f && fabs(me.aim.y - to.y) < 0.01f;
    store_point(AT(COLUMN_X) + place, stride, lands ? me.aim : to);
    store_point(AT(COLUMN_VX) + place, stride, velocity);
    if (!lands)
        return;
    const uint polygon = me.polygon & POLYGON_NUMBER;
    const bool holds =
        has_ground(&me.ground, polygon) && !edges_passed(me.ground.patches + polygon, me.aim.xz);
    OWN(WALK_POLYGON)[place] = holds ? polygon | POLYGON_FRESH : NO_POLYGON;
    if (!holds)
        AT(COLUMN_NEIGHBOURS)[place] = NEED_FOOTING;
}

/* A wall between a walker and its aim makes it think again. One that stands is not shaken by the inset. */
INLINE void leave_polygon(const Crowd *crowd, const Ground *ground, uint place, Stride *stride)
{
    const size_t apart = 2 * (size_t)crowd->context->grid.stride;
    const float2 from = load_level(column(crowd->context, crowd->context->sorted, COLUMN_X) + place, apart);
    const Stride start = {from, load_level(AT(COLUMN_VX) + place, apart), stride->polygon, 0.0f};
    *stride = slide(ground, start, stride->at);
    const uint gait = GAIT[place];
    const bool going = STATUS_OF(gait) == ROUTE_MOVING || STATUS_OF(gait) == ROUTE_PARTIAL;
    if (!going && square_of(stride->wall) > 0.0f && square_of(stride->at - from) < 16.0f * INSET * INSET)
        *stride = (Stride){from, 0.0f, start.polygon, 0.0f};
    if (going && leftwards(stride->wall, load_level(OWN(WALK_AIM) + place, apart) - stride->at) < 0.0f)
        GAIT[place] = (gait & ~(uint)GAIT_WAIT) | LESSER(gait & GAIT_WAIT, 2u << GAIT_WAIT_SHIFT);
    AT(COLUMN_X)[place] = as_uint(stride->at.x);
    AT(COLUMN_Z)[place] = as_uint(stride->at.y);
    AT(COLUMN_VX)[place] = as_uint(stride->velocity.x);
    AT(COLUMN_VZ)[place] = as_uint(stride->velocity.y);
    OWN(WALK_POLYGON)[place] = stride->polygon;
}

/* The state has where it would go. Nearly always that is in the same polygon. */
INLINE void tread(const Crowd *crowd, uint place)
{
    const Ground ground = ground_of(crowd->ground, crowd->kinds + AT(COLUMN_KIND)[place]);
    Stride stride = {.at = load_level(AT(COLUMN_X) + place, 2 * (size_t)crowd->context->grid.stride),
                     .polygon = OWN(WALK_POLYGON)[place]};
    if (edges_passed(ground.patches + stride.polygon, stride.at))
        leave_polygon(crowd, &ground, place, &stride);
    AT(COLUMN_Y)[place] = as_uint(height_at(&ground, stride.polygon, stride.at));
}

/* A packet of walkers. */
typedef struct Party {
    uint first;
    mask lanes;
    uints slot;
    uints signal;
    uints gait;
    Pairs position;
    Pairs velocity;
} Party;

/* Two adjacent words of the orders of those lanes. */
INLINE Pairs gather_pairs(const Crowd *crowd, const Party *party, mask lanes, uint word)
{
    const uints places = lanes ? ORDER_WORD(party->slot) + word : 0u;
    return (Pairs){gather_floats(crowd->orders, places), gather_floats(crowd->orders + 1, places)};
}

#define ORDER_FIELD(name) (uint)(__builtin_offsetof(Order, name) / sizeof(uint))

/* Takes in what is new in the signals. */
INLINE void heed_orders(const Crowd *crowd, Party *party)
{
    const uints news = party->gait ^ party->signal;
    const uints begun = WITH_STATUS(party->gait & GAIT_THROWN,
                                    (party->signal & SIGNAL_GOES) != 0u ? (uints)ROUTE_PENDING : 0u);
    party->gait = (news & SIGNAL_SERIAL) != 0u ? begun : party->gait & ~(uint)GAIT_SEEN;
    party->gait |= party->signal & GAIT_SEEN;
    const mask hit = party->lanes && (news & SIGNAL_THROW) != 0u;
    if (!any_lane(hit))
        return;
    party->velocity = pair_if(hit, gather_pairs(crowd, party, hit, ORDER_FIELD(thrown)), party->velocity);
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
    return parting(space, me, party->slot);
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

/* It arrives where it can stop within the radius, or when those who arrived at the same goal bar its way. */
INLINE mask arrives(const Crowd *crowd, const Party *party, const Meeting *me, const Course *course)
{
    const floats radius = as_floats(party->signal & SIGNAL_RADIUS);
    const floats skid = pair_length(party->velocity) * (0.5f / me->numbers.of.acceleration);
    const Pairs rest = pair_plus(course->offset, party->velocity, -skid);
    const mask within = (party->gait & GAIT_CLOSING) != 0u && course->distance <= radius &&
                        pair_dot(rest, rest) <= radius * radius;
    const mask barred = course->going && time_stalled(crowd, party) > GATHERING_TIME &&
                        me->blocker_gap < 0.5f * me->numbers.of.radius + me->numbers.of.personal_space;
    if (!any_lane(barred))
        return course->going && within;
    floats square = 0.0f;
    for (uint axis = 0; axis < 3; axis++) {
        global const uint *goals = crowd->orders + ORDER_FIELD(goal) + axis;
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
                      pair_minus(gather_pairs(crowd, party, faces, ORDER_FIELD(face)), party->position), way);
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

/* Leaves in the state where the free lanes would go. Returns the number of distances worked out. */
INLINE ulong jostle(const Crowd *crowd, Party *party, uints kind, mask free)
{
    const Context *context = crowd->context;
    const size_t apart = 2 * (size_t)context->grid.stride;
    Meeting me = {.kinds = crowd->kinds, .walking = crowd->walking};
    load_start_by_kind((uints *)&me.numbers, (global const uint *)crowd->kinds,
                       sizeof me.numbers / sizeof(uints), sizeof(WalkerKind) / sizeof(uint), kind);
    const Course course = plan_course(crowd, party, &me);
    me.level = load_floats(AT(COLUMN_Y) + party->first);
    me.slot = party->slot;
    me.range = course.going ? me.numbers.of.range : me.numbers.of.standing_range;
    me.brushing = GREATER(course.top_speed * CLOSING_TIME, 1.5f * me.numbers.of.personal_space) +
                  0.25f * me.numbers.of.radius;
    me.expected = pair_plus(pair_times(party->velocity, 0.5f), me.heading, 0.5f * course.speed);
    me.impatience = IMPATIENCE(time_stalled(crowd, party)) * me.intent;
    begin_jostling(&me);
    const mask looks = free && (party->signal & SIGNAL_FALLEN) == 0u;
    const ulong tests =
        search(context, &me, (Vectors){party->position.x, 0.0f, party->position.z}, party->slot, looks);
    meet_bystanders(context, &me, crowd->bystanders, party->position, looks);

    const uints gait = party->gait;
    const Pairs push = choose_velocity(crowd, party, &me, &course);
    const Pairs to =
        pair_plus(pair_plus(party->position, push, 1.0f), party->velocity, context->grid.space.seconds);
    party->velocity = checked_by(party->velocity, pair_times(push, 1.0f / context->grid.space.seconds));
    count_stall(crowd, party, &me, &course);
    turn(crowd, party, &me, &course, free);
    const mask stops = free && arrives(crowd, party, &me, &course);
    const uints status = (party->signal & SIGNAL_PARTIAL) != 0u ? (uints)ROUTE_UNREACHABLE : ROUTE_ARRIVED;
    party->gait = stops ? WITH_STATUS(gait & (GAIT_SEEN | GAIT_WAIT), status) : free ? party->gait : gait;
    global uint *aim = OWN(WALK_AIM) + party->first;
    store_pairs(aim, apart, pair_if(stops, party->position, load_pairs(aim, apart)));
    store_pairs(AT(COLUMN_X) + party->first, apart, pair_if(free, to, party->position));
    return tests;
}

/* Until the packet ends, the column of neighbours holds each walker's need. */
INLINE Party load_party(const Crowd *crowd, uint first, uints *kind)
{
    const Context *context = crowd->context;
    const size_t stride = context->grid.stride;
    for (uint number = 0; number < COLUMN_NEIGHBOURS; number++)
        store_uints(STATE(number) + first, load_uints(SORTED(number) + first));
    keep_columns(&context->grid, context->sorted + first, context->state + first);
    store_uints(STATE(COLUMN_NEIGHBOURS) + first, NEED_NOTHING);
    const mask present = first + LANE_NUMBERS < context->grid.agents;
    *kind = present ? load_uints(SORTED(COLUMN_KIND) + first) : SORTED(COLUMN_KIND)[first];
    const uints slot = present ? load_uints(SORTED(COLUMN_SLOT) + first) : 0u;
    return (Party){.first = first,
                   .lanes = present && has_kind(crowd->walking->orders.kinds, *kind),
                   .slot = slot,
                   .signal = as_uints(gather_floats(crowd->orders, SIGNAL_WORD(slot))),
                   .gait = load_uints(SORTED(crowd->walking->orders.gait) + first),
                   .position = load_pairs(SORTED(COLUMN_X) + first, 2 * stride),
                   .velocity = load_pairs(SORTED(COLUMN_VX) + first, 2 * stride)};
}

INLINE mask is_about_to_aim(uints gait)
{
    return (gait & GAIT_WAIT) == 0u && (gait & GAIT_STATUS) != 0u;
}

/* A walker's step reads from many places, and few of them are near those of the last. So this asks ahead for
 * the coming packets' columns, signals and polygons, and for the orders and routes of those who will take aim. */
INLINE void fetch_for_later(const Crowd *crowd, uint first)
{
    const Context *context = crowd->context;
    if (LANES == 1 || first + 3 * LANES > context->grid.agents)
        return;
    for (uint number = 0; number < context->grid.kept; number++) {
        fetch_ahead(SORTED(number) + first, 6 * LANES);
        fetch_ahead(STATE(number) + first, 2 * LANES);
    }
    global const uint *slots = SORTED(COLUMN_SLOT);
    global const uint *polygons = SORTED(crowd->walking->first_column + WALK_POLYGON);
    global const uint *gaits = SORTED(crowd->walking->orders.gait);
    const uint next = first + LANES;
    for (uint place = next; place < next + LANES; place++) {
        const uint patch = crowd->kinds[SORTED(COLUMN_KIND)[place]].patches + polygons[place] * 2 * PAGE_WORDS;
        fetch_ahead(crowd->ground, patch);
        fetch_ahead(crowd->ground, patch + PAGE_WORDS);
        fetch_ahead(crowd->orders, SIGNAL_WORD(slots[place]));
    }
    FOR_EACH_PLACE(place, next + LANES, is_about_to_aim(load_uints(gaits + next + LANES)))
        fetch_ahead(crowd->orders, ORDER_WORD(slots[place]));
    FOR_EACH_PLACE(place, next, is_about_to_aim(load_uints(gaits + next))) {
        const uint route = order_of(crowd->orders, slots[place])->routes[0];
        if (!route)
            continue;
        global const RouteHeader *header = (global const RouteHeader *)(crowd->routes + route);
        const uint entry = FIRST_PROBE(polygons[place], header->bits) & ((1u << header->bits) - 1);
        fetch_ahead(crowd->routes + header->entries, 2 * entry);
    }
}

INLINE ulong walk_packet(const Crowd *crowd, uint first)
{
    const Context *context = crowd->context;
    const size_t apart = 2 * (size_t)context->grid.stride;
    fetch_for_later(crowd, first);
    uints kind;
    Party party = load_party(crowd, first, &kind);
    if (!any_lane(party.lanes))
        return 0;
    const uints before = party.gait;
    const Pairs old_velocity = party.velocity;
    heed_orders(crowd, &party);
    const mask free = take_aims(crowd, &party, kind);
    const ulong tests = jostle(crowd, &party, kind, free);
    const mask taken = (party.signal & SIGNAL_TAKEN) != 0u;
    store_uints(GAIT + first, party.lanes ? party.gait : before);
    store_pairs(AT(COLUMN_VX) + first, apart,
                pair_if(free, party.velocity, pair_if(party.lanes && !taken, ZERO_PAIRS, old_velocity)));

    const floats level = load_floats(SORTED(COLUMN_Y) + first);
    const Pairs move = pair_minus(load_pairs(AT(COLUMN_X) + first, apart), party.position);
    FOR_EACH_PLACE(place, first, free && (move.x != 0.0f || move.z != 0.0f))
        tread(crowd, place);
    const floats rise = (load_floats(AT(COLUMN_Y) + first) - level) / context->grid.space.seconds;
    store_floats(AT(COLUMN_VY) + first,
                 party.lanes && !taken ? rise : load_floats(SORTED(COLUMN_VY) + first));
    const uints marks = load_uints(OWN(WALK_POLYGON) + first) >> 29;
    FOR_EACH_PLACE(place, first, party.lanes && !taken && marks - 1u < 2u)
        cross_link(crowd, place);

    const uints need = load_uints(AT(COLUMN_NEIGHBOURS) + first);
    const mask speaks = need != 0u || ((party.gait ^ before) & (SIGNAL_SERIAL | GAIT_STATUS)) != 0u;
    FOR_EACH_PLACE(place, first, party.lanes && speaks) {
        report(crowd->reports, &crowd->walking->orders, AT(0) + place, AT(COLUMN_NEIGHBOURS)[place],
               OWN(WALK_POLYGON)[place]);
        AT(COLUMN_NEIGHBOURS)[place] = 0;
    }
    return tests;
}

kernel void walk(GRID_PARAMETERS, Walking walking, global const WalkerKind *kinds, global const uint *ground,
                 global const uint *routes, global const uint *orders, global const Bystander *bystanders,
                 global Reports *reports)
{
    local uint shared[GROUP_LIMIT];
    grid.space.planar = 1;
    grid.space.bounds = BOUNDS_OPEN;
    DECLARE_CONTEXT;
    const Crowd crowd = {context, &walking, kinds, ground, routes, orders, bystanders, reports};
    ulong tests = 0;
    FOR_MY_LONG_PACKETS(first, grid.agents)
        tests += walk_packet(&crowd, first);
    add_to_total(tally->pair_tests, shared, tests);
}

/* Undoes what the fliers' move did to walkers, whom the sorted copy still has as they were. */
kernel void hold_walkers(Ordering ordering, global uint *state, global const uint *sorted)
{
    const size_t stride = ordering.stride;
    FOR_MY_PACKETS(first, ordering.agents) {
        const mask walks = has_kind(ordering.kinds, load_uints(state + COLUMN_KIND * stride + first));
        for (size_t at = first; at < first + COLUMN_SLOT * stride; at += stride)
            store_uints(state + at, walks ? load_uints(sorted + at) : load_uints(state + at));
    }
}

/* Reports the walkers who are not where their polygon is, after the caller or the navmesh has moved. */
kernel void find_strays(Walking walking, global uint *state, global const WalkerKind *kinds,
                        global const uint *ground_words, global Reports *reports)
{
    const size_t stride = walking.orders.stride;
    FOR_MY_AGENTS(place, walking.orders.agents) {
        global const uint *agent = state + place;
        const uint kind = agent[COLUMN_KIND * stride];
        const uint marked = agent[(walking.first_column + WALK_POLYGON) * stride];
        if (!(walking.orders.kinds >> kind & 1) || (marked >> 29) - 1 < 2)
            continue;
        const Ground ground = ground_of(ground_words, kinds + kind);
        const uint polygon = marked & ~(uint)POLYGON_FRESH;
        const float3 at = load_point(agent, stride);
        if (!has_ground(&ground, polygon) || edges_passed(ground.patches + polygon, at.xz) ||
            !(fabs(height_at(&ground, polygon, at.xz) - at.y) <= kinds[kind].climb))
            report(reports, &walking.orders, agent, NEED_FOOTING, marked);
    }
}
