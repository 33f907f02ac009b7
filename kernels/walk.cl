/* The walkers' step, after the sort: take aim, jostle, and move over the navmesh.
 *
 * What every walker does at every step runs in lanes. What follows polygons is rarer or cheaper, and goes one
 * walker at a time through the state's columns. */
#include "party.h"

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
                   .velocity = load_pairs(SORTED(COLUMN_VX) + first, 2 * stride),
                   .neighbours =
                       crowd->walking->counted ? load_uints(SORTED(crowd->walking->counted) + first) : 0u};
}

INLINE mask is_about_to_aim(uints gait)
{
    return (gait & GAIT_WAIT) == 0u && (gait & GAIT_STATUS) != 0u;
}

/* A walker's step reads from many places, and few of them are near those of the last. So this asks ahead for
 * the coming packets' columns, signals and polygons, and for the orders and routes of those who will take
 * aim. */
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
        const uint patch =
            crowd->kinds[SORTED(COLUMN_KIND)[place]].patches + polygons[place] * 2 * PAGE_WORDS;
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
    if (!any_lane(party.lanes)) {
        store_uints(AT(COLUMN_NEIGHBOURS) + first, party.neighbours);
        return 0;
    }
    const uints before = party.gait;
    const Pairs old_velocity = party.velocity;
    heed_orders(crowd, &party);
    const mask free = take_aims(crowd, &party, kind);
    Fences fences;
    const ulong tests = jostle(crowd, &party, kind, free, &fences);
    const mask taken = (party.signal & SIGNAL_TAKEN) != 0u;
    store_uints(GAIT + first, party.lanes ? party.gait : before);
    store_pairs(AT(COLUMN_VX) + first, apart,
                pair_if(free, party.velocity, pair_if(party.lanes && !taken, ZERO_PAIRS, old_velocity)));

    const floats level = load_floats(SORTED(COLUMN_Y) + first);
    const Pairs move = pair_minus(load_pairs(AT(COLUMN_X) + first, apart), party.position);
    FOR_EACH_PLACE(place, first, free && (move.x != 0.0f || move.z != 0.0f))
        tread(crowd, place, &fences);
    const floats rise = (load_floats(AT(COLUMN_Y) + first) - level) / context->grid.space.seconds;
    store_floats(AT(COLUMN_VY) + first,
                 party.lanes && !taken ? rise : load_floats(SORTED(COLUMN_VY) + first));
    const uints marks = load_uints(OWN(WALK_POLYGON) + first) >> 29;
    FOR_EACH_PLACE(place, first, party.lanes && !taken && marks - 1u < 2u)
        cross_link(crowd, place);

    const uints need = load_uints(AT(COLUMN_NEIGHBOURS) + first);
    const mask speaks = need != 0u || ((party.gait ^ before) & (SIGNAL_SERIAL | GAIT_STATUS)) != 0u;
    FOR_EACH_PLACE(place, first, party.lanes && speaks)
        report(crowd->reports, &crowd->walking->orders, AT(0) + place, AT(COLUMN_NEIGHBOURS)[place],
               OWN(WALK_POLYGON)[place]);
    store_uints(AT(COLUMN_NEIGHBOURS) + first, party.neighbours);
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
kernel void hold_walkers(Walking walking, global uint *state, global const uint *sorted)
{
    const Ordering ordering = walking.orders;
    const size_t stride = ordering.stride;
    FOR_MY_PACKETS(first, ordering.agents) {
        if (walking.counted)
            store_uints(state + walking.counted * stride + first,
                        load_uints(state + COLUMN_NEIGHBOURS * stride + first));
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
