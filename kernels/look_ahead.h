/* An agent's search for a way past the level: its heading if that is clear, else the clear direction that is
 * nearest to it, else the longest. docs/levels.md defines the directions. */
#ifndef KERNELS_LOOK_AHEAD_H
#define KERNELS_LOOK_AHEAD_H

#include "traversal.h"

typedef struct Ways {
    uints choice;    /* 0 for the heading, else 1 more than the direction's number */
    floats distance; /* that is free that way: the whole look-ahead, unless all were blocked */
    Vectors direction;
} Ways;

/* A branch that is within reach of some of a packet's agents. Their searches begin with such branches, and so
 * share one descent from the root. */
typedef struct Start {
    uint branch; /* its place among the level's words */
    uint link;
    uint lanes; /* a bit for each of those agents */
} Start;

/* One agent's directions. Every lane holds the same. */
typedef struct Fan {
    Vectors origin; /* in the level's frame */
    Vectors heading;
    Frame frame;
    float distance;
    uint directions;
    bool planar;
    const Start *starts;
    uint start_count;
} Fan;

/* A spiral that leaves the heading and ends opposite it. In a plane, left and right by turns. */
INLINE Vectors fan_directions(const Fan *fan, global const uint *words, uint first)
{
    const uints number = first + LANE_NUMBERS;
    const floats ahead = 1.0f - to_floats(as_ints(2u * number + 1u)) * (1.0f / (float)fan->directions);
    const floats aside = sqrt(fabs(fma(-ahead, ahead, (floats)1.0f)));
    const floats by_turns = (number & 1u) != 0u ? (floats)-1.0f : (floats)1.0f;
    const floats cosine = fan->planar ? by_turns : load_floats(words + SPIRAL_COSINES + first);
    const floats sine = fan->planar ? (floats)0.0f : load_floats(words + SPIRAL_SINES + first);
    const Vectors along = scaled(fan->heading, ahead);
    return plus_scaled(plus_scaled(along, fan->frame.across, aside * cosine), fan->frame.up, aside * sine);
}

INLINE Ways way_in_lane(uint first, uint lane, floats distance, Vectors directions)
{
    return (Ways){first + lane + 1, distance, vector_of_lane(directions, lane)};
}

INLINE global const Branch *branch_at(global const uint *words, uint place)
{
    return (global const Branch *)(words + place);
}

/* Opens nodes, oldest first, while there is room and they are larger than the reach. Returns the count. */
INLINE uint find_starts(const Level *level, global const uint *words, Vectors origin, floats distance,
                        mask lanes, Start *starts)
{
    const floats radius = fma(slack_at(origin), 8.0f, LESSER(distance, LONGEST_RAY) * 1.001f);
    const floats reach = lanes ? radius * radius : RESTING;
    const float small = least_float(lanes ? radius : INFINITY);
    Start ring[MOST_STARTS];
    uint first = 0;
    uint end = 0;
    uint count = 0;
#pragma unroll
    for (uint tree = 0; tree < TREES; tree++)
        if (level->roots[tree])
            ring[end++] = (Start){0, level->roots[tree], 0};
    while (first < end && count + end - first + BRANCHES <= MOST_STARTS) {
        const uint node = ring[first++ % MOST_STARTS].link;
#pragma unroll
        for (uint i = 0; i < BRANCHES; i++) {
            const uint place = node + i * (uint)(sizeof(Branch) / sizeof(uint));
            global const Branch *branch = branch_at(words, place);
            const Start found = {place, node + branch->link,
                                 lane_bits(square_to_box(origin, branch->low, branch->high) <= reach)};
            const uint opens = as_float(branch->shape) > small;
            ring[end % MOST_STARTS] = starts[count] = found;
            end += (found.lanes != 0) & opens;
            count += (found.lanes != 0) > opens;
        }
    }
    while (first < end)
        starts[count++] = ring[first++ % MOST_STARTS];
    return count;
}

/* Here the lanes are directions. */
INLINE Hits cast_fan(global const uint *words, const Fan *fan, Vectors directions, mask tried, uint find)
{
    const Rays rays = aim_rays(fan->origin, directions);
    const floats limit = tried ? (floats)LESSER(fan->distance, LONGEST_RAY) : RESTING;
    Hits hits = {limit, NO_PART, 0u, ZERO_VECTORS};
    DECLARE_AGENDA;
    for (uint i = 0; i < fan->start_count; i++) {
        const mask met = meets_branch(&rays, branch_at(words, fan->starts[i].branch), limit, find);
        add_to_agenda(&agenda, nodes, leaves, fan->starts[i].link, any_lane(met));
    }
    walk(words, agenda, nodes, leaves, &rays, find, limit, &hits);
    return hits;
}

/* The second pass is rare, and alone pays for finding distances. */
INLINE Ways search_fan(global const uint *words, const Fan *fan)
{
    for (uint first = 0; first < fan->directions; first += LANES) {
        const Vectors directions = fan_directions(fan, words, first);
        const mask tried = first + LANE_NUMBERS < fan->directions;
        const uint clear =
            lane_bits(tried && cast_fan(words, fan, directions, tried, FIND_ANY).part == NO_PART);
        if (clear)
            return way_in_lane(first, first_bit(clear), fan->distance, directions);
    }
    Ways longest = {0u, RESTING, fan->heading};
    for (uint first = 0; first < fan->directions; first += LANES) {
        const Vectors directions = fan_directions(fan, words, first);
        const mask tried = first + LANE_NUMBERS < fan->directions;
        const floats distances = cast_fan(words, fan, directions, tried, FIND_FIRST).distance;
        const float best = greatest_float(distances);
        if (best > LANE_OF(longest.distance, 0))
            longest = way_in_lane(first, first_bit(lane_bits(distances == best)), best, directions);
    }
    return longest;
}

INLINE uint starts_of_lane(const Start *starts, uint count, uint lane, Start *own)
{
    uint kept = 0;
    for (uint i = 0; i < count; i++) {
        own[kept] = starts[i];
        kept += starts[i].lanes >> lane & 1;
    }
    return kept;
}

/* Headings have unit length, and no height if `planar`. `directions` is at most MOST_DIRECTIONS; with none,
 * a blocked agent keeps its heading and gets a distance of 0. Lanes that are false keep their heading. */
INLINE Ways look_ahead(const Level *level, global const uint *words, Vectors position, Vectors heading,
                       floats distance, uints directions, bool planar, mask lanes)
{
    const mask blocked = is_blocked(level, words, position, heading, distance, lanes);
    Ways ways = {0u, blocked ? 0.0f : distance, heading};
    uint searching = lane_bits(blocked && directions > 0u);
    if (!searching)
        return ways;
    const Vectors origin = in_level(level, position);
    const Frame frame = planar ? (Frame){{heading.z, 0.0f, -heading.x}, ZERO_VECTORS} : frame_round(heading);
    Start starts[MOST_STARTS];
    Start own[MOST_STARTS];
    const uint count = find_starts(level, words, origin, distance, blocked && directions > 0u, starts);
    for (; searching; searching &= searching - 1) {
        const uint lane = first_bit(searching);
        const Fan fan = {vector_of_lane(origin, lane),
                         vector_of_lane(heading, lane),
                         {vector_of_lane(frame.across, lane), vector_of_lane(frame.up, lane)},
                         LANE_OF(distance, lane),
                         LANE_OF(directions, lane),
                         planar,
                         LANES == 1 ? starts : own,
                         LANES == 1 ? count : starts_of_lane(starts, count, lane, own)};
        const Ways found = search_fan(words, &fan);
        const mask mine = LANE_NUMBERS == lane;
        ways = (Ways){mine ? found.choice : ways.choice, mine ? found.distance : ways.distance,
                      choose(mine, found.direction, ways.direction)};
    }
    return ways;
}

#endif
