/* One walker on the navmesh: heights, straight lines, and moves that slide along walls.
 *
 * A float2 holds x and z. A polygon's inside is on the left of each of its edges. */
#ifndef KERNELS_GROUND_H
#define KERNELS_GROUND_H

#include "lanes.h"
#include "walk_layout.h"

/* How far a wall keeps a walker off, in metres; less for a short stride, which it would otherwise undo. */
#define INSET 0.001f

enum { NO_EDGE = NAV_CORNERS, MOST_CROSSED = 256, MOST_SLIDES = 4 };

typedef struct Ground {
    global const uint *words;
    global const Patch *patches;
    uint count;
} Ground;

INLINE Ground ground_of(global const uint *words, global const WalkerKind *kind)
{
    return (Ground){words, (global const Patch *)(words + kind->patches), kind->patch_count};
}

INLINE float along(float2 a, float2 b)
{
    return a.x * b.x + a.y * b.y;
}

/* Positive if `b` points to the left of `a`. Without an fma, swapping the two only changes the sign. */
INLINE float leftwards(float2 a, float2 b)
{
    return a.y * b.x - a.x * b.y;
}

INLINE float square_of(float2 a)
{
    return along(a, a);
}

INLINE float2 corner_of(global const Patch *patch, uint corner)
{
    return (float2)(patch->x[corner], patch->z[corner]);
}

INLINE float2 portal_end(global const NavPortal *portal, uint end)
{
    return (float2)(portal->ends[end][0], portal->ends[end][2]);
}

INLINE global const NavPortal *portals_of(const Ground *ground, global const Patch *patch)
{
    return (global const NavPortal *)(ground->words + patch->portals);
}

typedef float8 __attribute__((aligned(4), may_alias)) loose_float8;

INLINE float8 eight_from(global const float *first)
{
    return *(global const loose_float8 *)first;
}

/* A bit for each true comparison of the first seven. */
INLINE uint corner_bits(int8 truths)
{
#if LANES > 1 && defined(__AVX__)
    return (uint)__builtin_ia32_movmskps256(as_float8(truths)) & 127;
#else
    const int8 bits = truths & (int8)(1, 2, 4, 8, 16, 32, 64, 0);
    const int4 four = bits.lo | bits.hi;
    return (uint)(four.x | four.y | four.z | four.w);
#endif
}

/* A bit for each edge that the point is beyond. */
INLINE uint edges_passed(global const Patch *patch, float2 point)
{
    const float8 x = eight_from(patch->x);
    const float8 z = eight_from(patch->z);
    return corner_bits((z.s12345677 - z) * (point.x - x) < (x.s12345677 - x) * (point.y - z));
}

/* `best` is a height, and how far inside its detail the point is. The further inside, the better. */
INLINE float2 better_of(float2 best, global const NavDetail *detail, float2 point)
{
    const float3 a = vload3(0, detail->corners[0]);
    const float3 b = vload3(0, detail->corners[1]) - a;
    const float3 c = vload3(0, detail->corners[2]) - a;
    const float area = leftwards(b.xz, c.xz);
    const float u = leftwards(point - a.xz, c.xz) / area;
    const float v = leftwards(b.xz, point - a.xz) / area;
    const float inside = LESSER(LESSER(u, v), 1.0f - u - v);
    return area != 0.0f && inside > best.y ? (float2)(a.y + (u * b.y + v * c.y), inside) : best;
}

static float detailed_height(const Ground *ground, global const Patch *patch, float2 point, float height)
{
    global const NavDetail *details = (global const NavDetail *)(ground->words + patch->details);
    const uint count = patch->detail_count;
    float2 best = (float2)(height, -FLT_MAX);
    if (count > MOST_UNINDEXED_DETAILS) {
        global const NavDetailIndex *index = (global const NavDetailIndex *)(details + count);
        global const uint *across = (global const uint *)(index + 1) + DETAIL_SET(index, count, 0, point.x);
        global const uint *beside = (global const uint *)(index + 1) + DETAIL_SET(index, count, 1, point.y);
        for (uint word = 0; word < DETAIL_SET_WORDS(count); word++)
            for (uint bits = across[word] & beside[word]; bits && best.y < 0.0f; bits &= bits - 1)
                best = better_of(best, details + 32 * word + first_bit(bits), point);
    }
    if (best.y < WELL_OUTSIDE)
        for (uint i = 0; i < count && best.y < 0.0f; i++)
            best = better_of(best, details + i, point);
    return best.x;
}

INLINE float height_at(const Ground *ground, uint polygon, float2 point)
{
    global const Patch *patch = ground->patches + polygon;
    const float2 offset = point - (float2)(patch->centre[0], patch->centre[2]);
    const float height = patch->centre[1] + along(offset, (float2)(patch->slope[0], patch->slope[1]));
    return patch->detail_count ? detailed_height(ground, patch, point, height) : height;
}

/* Moves a point from on or near an edge to just inside. */
INLINE float2 drawn_inside(global const Patch *patch, float2 point, float inset)
{
    const float2 inwards = (float2)(patch->centre[0], patch->centre[2]) - point;
    float share = inset / (sqrt(square_of(inwards)) + inset);
    /* It is 0, and would never grow, for a point so far off that the square overflows. */
    while (share > 0.0f && share < 1.0f && edges_passed(patch, point + inwards * share))
        share *= 4.0f;
    return point + inwards * LESSER(share, 1.0f);
}

/* Where a straight line over the ground ends. */
typedef struct Trace {
    float2 at;
    uint polygon;
    uint edge; /* that stopped it, or NO_EDGE */
    bool clear;
} Trace;

/* Two polygons put the corners that they share on the same sides of the line, so it cannot go in circles or
 * slip between them. A line along an edge takes the corners on it as left or right, whichever lets it in. */
INLINE uint exit_edge(global const Patch *patch, float2 from, float2 way)
{
    const float8 sides = way.y * (eight_from(patch->x) - from.x) - way.x * (eight_from(patch->z) - from.y);
    uint left = corner_bits(sides > 0.0f);
    left = left ? left : corner_bits(sides == 0.0f);
    const uint exits = ~left & left >> 1 & 63;
    return exits ? first_bit(exits) : NO_EDGE;
}

INLINE float2 crossing_of(global const Patch *patch, uint edge, float2 from, float2 way)
{
    const float2 start = corner_of(patch, edge);
    const float2 end = corner_of(patch, edge + 1);
    const float before = leftwards(way, start - from);
    return start + (end - start) * (before / (before - leftwards(way, end - from)));
}

INLINE uint polygon_beyond(const Ground *ground, global const Patch *patch, uint edge, float2 at)
{
    global const NavPortal *portals = portals_of(ground, patch);
    for (uint i = 0; i < patch->portal_count; i++)
        if (portals[i].edge == edge &&
            along(at - portal_end(portals + i, 0), at - portal_end(portals + i, 1)) <= 0.0f)
            return portals[i].neighbour;
    return NO_POLYGON;
}

static Trace trace(const Ground *ground, uint polygon, float2 from, float2 to)
{
    const float2 way = to - from;
    Trace stop = {from, polygon, NO_EDGE, false};
    for (uint crossed = 0; crossed < MOST_CROSSED; crossed++) {
        global const Patch *patch = ground->patches + polygon;
        const uint passed = edges_passed(patch, to);
        const uint edge = exit_edge(patch, from, way);
        if (edge == NO_EDGE ? !passed && crossed == 0 : !(passed >> edge & 1))
            return (Trace){to, polygon, NO_EDGE, true};
        if (edge == NO_EDGE)
            break;
        stop = (Trace){crossing_of(patch, edge, from, way), polygon, edge, false};
        polygon = patch->across[edge];
        if (polygon == PARTLY_OPEN)
            polygon = polygon_beyond(ground, patch, edge, stop.at);
        if (polygon >= ground->count)
            break;
    }
    return stop;
}

typedef struct Stride {
    float2 at;
    float2 velocity;
    uint polygon;
    float2 wall; /* the direction of the last that it met; else zero */
} Stride;

/* The share of a slide that a fence allows. That is a direction, and in z how far one may go along it. */
INLINE float share_within(float3 fence, float2 gone, float2 rest)
{
    const float room = fence.z - along(fence.xy, gone);
    const float wanted = along(fence.xy, rest);
    return wanted > GREATER(room, 0.0f) ? GREATER(room, 0.0f) / wanted : 1.0f;
}

/* Takes the stride as far towards `to` as walls allow, and takes from its velocity what they stop. A wall
 * turns it, so the fences keep it from being turned into a neighbour. */
static Stride slide(const Ground *ground, Stride stride, float2 to, const float3 fences[2])
{
    const float2 from = stride.at;
    const float inset = CLAMPED(0.02f * sqrt(square_of(to - from)), 0.01f * INSET, INSET);
    for (uint slides = 0; slides < MOST_SLIDES; slides++) {
        const Trace end = trace(ground, stride.polygon, stride.at, to);
        global const Patch *patch = ground->patches + end.polygon;
        stride.polygon = end.polygon;
        stride.at = end.clear ? to : drawn_inside(patch, end.at, inset);
        if (end.clear)
            break;
        if (end.edge == NO_EDGE)
            continue;
        const float2 wall = corner_of(patch, end.edge + 1) - corner_of(patch, end.edge);
        const float2 scaled_wall = wall / square_of(wall);
        float2 rest = scaled_wall * along(to - end.at, wall);
        const float share = LESSER(share_within(fences[0], stride.at - from, rest),
                                   share_within(fences[1], stride.at - from, rest));
        rest *= share;
        const float into_last = leftwards(stride.wall, rest);
        const bool cornered = into_last * fabs(into_last) < -1e-4f * square_of(stride.wall) * square_of(rest);
        if (leftwards(wall, stride.velocity) < 0.0f)
            stride.velocity = cornered ? (float2)0.0f : scaled_wall * (along(stride.velocity, wall) * share);
        stride.wall = wall;
        if (cornered || square_of(rest) < inset * inset)
            break;
        to = stride.at + rest;
    }
    return stride;
}

#endif
