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

/* One agent's directions. Every lane holds the same. */
typedef struct Fan {
    Vectors origin; /* in the level's frame */
    Vectors heading;
    Frame frame;
    float distance;
    uint directions;
    bool planar;
    const uint *starts;
    uint near; /* a bit for each start that the agent can reach */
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

/* Here the lanes are directions. */
INLINE Hits cast_fan(global const uint *words, const Fan *fan, Vectors directions, mask tried, uint find)
{
    return cast_from(words, NO_ROOTS, fan->starts, fan->near, fan->origin, directions,
                     LESSER(fan->distance, LONGEST_RAY), tried, find);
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
        const floats distances =
            tried ? cast_fan(words, fan, directions, tried, FIND_FIRST).distance : RESTING;
        const float best = greatest_float(distances);
        if (best > LANE_OF(longest.distance, 0))
            longest = way_in_lane(first, first_bit(lane_bits(distances == best)), best, directions);
    }
    return longest;
}

/* For each lane, a bit for each start that it can reach. */
INLINE uints starts_near(global const uint *words, const uint *starts, uint all, Vectors origin,
                         floats length)
{
    const floats radius = length + margin_for(origin, length);
    uints near = 0u;
    for (uint i = 0, bit = 1; bit & all; i++, bit *= 2)
        near = square_to_boxes(origin, branch_box(words, starts[i])) <= radius * radius ? near | bit : near;
    return near;
}

/* Headings have unit length, and no height if `planar`. `directions` is at most MOST_DIRECTIONS; with none,
 * a blocked agent keeps its heading and gets a distance of 0. Lanes that are false keep their heading. */
INLINE Ways look_ahead(const Level *level, global const uint *words, Vectors position, Vectors heading,
                       floats distance, uints directions, bool planar, mask lanes)
{
    const Vectors origin = in_level(level, position);
    const floats length = LESSER(distance, LONGEST_RAY);
    uint starts[STARTS_ROOM];
    Roots roots = roots_near(level, words, origin, length, &lanes);
    const uint all = share_descent(words, &roots, origin, heading, length, lanes,
                                   any_lane(lanes && directions > 0u), starts);
    const mask blocked =
        cast_from(words, roots, starts, all, origin, heading, length, lanes, FIND_ANY).part != NO_PART;
    Ways ways = {0u, blocked ? 0.0f : distance, heading};
    uint searching = lane_bits(blocked && directions > 0u);
    if (!searching)
        return ways;
    const Frame frame = planar ? (Frame){{heading.z, 0.0f, -heading.x}, ZERO_VECTORS} : frame_round(heading);
    const uints near = starts_near(words, starts, all, origin, length);
    for (; searching; searching &= searching - 1) {
        const uint lane = first_bit(searching);
        const Fan fan = {vector_of_lane(origin, lane),
                         vector_of_lane(heading, lane),
                         {vector_of_lane(frame.across, lane), vector_of_lane(frame.up, lane)},
                         LANE_OF(distance, lane),
                         LANE_OF(directions, lane),
                         planar,
                         starts,
                         LANE_OF(near, lane)};
        const Ways found = search_fan(words, &fan);
        const mask mine = LANE_NUMBERS == lane;
        ways = (Ways){mine ? found.choice : ways.choice, mine ? found.distance : ways.distance,
                      choose(mine, found.direction, ways.direction)};
    }
    return ways;
}

#endif
