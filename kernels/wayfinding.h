/* Where one walker aims: at its goal if it can walk straight there, or else past the next corner of its
 * route. It takes aim only now and then, and sooner the nearer that point is. */
#ifndef KERNELS_WAYFINDING_H
#define KERNELS_WAYFINDING_H

#include "ground.h"
#include "reports.h"

enum { FUNNEL_DEPTH = 12, MOST_SHORT_CUTS = 3, MOST_BENDS = 8 };

/* In metres: a goal this near is worth a look, and a corner this far is not worth cutting. */
#define NEAR_GOAL 12.0f
#define FAR_CORNER 24.0f

/* In seconds: how long a walker that has lost its route coasts, and then waits between two requests. */
#define COASTING_TIME 0.3f

#define GRAVITY 9.81f

typedef struct Wayfarer {
    Ground ground;
    global const uint *routes;
    global const WalkerKind *kind;
    global const Order *order;
    uint signal;
    float speed;
    float margin; /* that it keeps at corners */
    float seconds;
    uint second; /* in steps */
    float route_slack;
    float2 position;
    float2 velocity;
    float2 goal;

    /* What taking aim changes. */
    float3 aim;
    uint polygon;
    uint gait;
    uint need;
} Wayfarer;

INLINE uint next_polygon(global const uint *routes, uint route, uint polygon)
{
    global const RouteHeader *header = (global const RouteHeader *)(routes + route);
    global const RouteEntry *entries = (global const RouteEntry *)(routes + header->entries);
    for (uint at = FIRST_PROBE(polygon, header->bits);; at += PROBE_STRIDE(polygon)) {
        const RouteEntry entry = entries[at & ((1u << header->bits) - 1)];
        if (entry.key == polygon + 1)
            return entry.next & POLYGON_NUMBER;
        if (entry.key == 0)
            return NEXT_UNKNOWN;
    }
}

enum { GATE_EDGE, GATE_LINK, GATE_GOAL, GATE_NONE };

/* The way out of a polygon. All but an edge are one point. */
typedef struct Gate {
    float2 right;
    float2 left;
    uint type;
    uint next;
    global const NavPortal *link;
} Gate;

/* An edge comes before any link, and a nearer link before a further. */
INLINE Gate gate_among_portals(const Wayfarer *me, global const Patch *patch, uint next)
{
    global const NavPortal *portal = portals_of(&me->ground, patch);
    Gate gate = {.type = GATE_NONE};
    for (uint i = 0; i < patch->portal_count; i++, portal++) {
        if (portal->neighbour != next || !(portal->ways & PORTAL_OUT))
            continue;
        const float2 start = portal_end(portal, 0);
        if (portal->edge < NAV_CORNERS)
            return (Gate){start, portal_end(portal, 1), GATE_EDGE, next, 0};
        if (gate.type == GATE_NONE || square_of(start - me->position) < square_of(gate.left - me->position))
            gate = (Gate){start, start, GATE_LINK, next, portal};
    }
    return gate;
}

/* Edges fan out from the corners of walls, so narrowing each makes a rounded path that keeps off them. */
INLINE Gate gate_out_of(const Wayfarer *me, uint route, uint polygon)
{
    const uint next = next_polygon(me->routes, route, polygon);
    const float2 end = vload2(0, ((global const RouteHeader *)(me->routes + route))->end);
    if (next >= me->ground.count)
        return (Gate){end, end, next == NEXT_IS_GOAL ? GATE_GOAL : GATE_NONE, polygon, 0};
    global const Patch *patch = me->ground.patches + polygon;
    const uint edges =
        corner_bits(as_int8(eight_from((global const float *)patch->across)) == (int)next) & 63;
    const uint edge = first_bit(edges | 64);
    Gate gate = edges ? (Gate){corner_of(patch, edge), corner_of(patch, edge + 1), GATE_EDGE, next, 0}
                      : gate_among_portals(me, patch, next);
    const float2 span = gate.left - gate.right;
    const float share = me->margin / sqrt(square_of(span) + 1e-6f);
    gate.right += span * LESSER(share, 0.4f);
    gate.left -= span * LESSER(share, 0.4f);
    return gate;
}

/* A point of the route, in or on the way into `polygon`. Only one on an edge has more of the route beyond. */
typedef struct Corner {
    float2 at;
    uint polygon;
    uint type; /* GATE_... */
} Corner;

/* The first bend of a string pulled taut from `apex` through the route's gates. */
static Corner next_corner(const Wayfarer *me, uint route, float2 apex, uint polygon)
{
    Corner right = {apex, polygon, GATE_NONE};
    Corner left = right;
    Corner middle = right;
    for (uint depth = 0;; depth++) {
        Gate gate = {.type = GATE_NONE};
        if (depth < FUNNEL_DEPTH)
            gate = gate_out_of(me, route, polygon);
        const Corner end =
            gate.type == GATE_NONE ? middle : (Corner){(gate.right + gate.left) * 0.5f, polygon, gate.type};
        if (gate.type != GATE_EDGE)
            gate.right = gate.left = end.at;
        if (leftwards(right.at - apex, gate.left - apex) < 0.0f)
            return right;
        if (leftwards(left.at - apex, gate.right - apex) > 0.0f)
            return left;
        if (gate.type != GATE_EDGE)
            return end;
        polygon = gate.next;
        middle = (Corner){end.at, polygon, GATE_EDGE};
        if (leftwards(right.at - apex, gate.right - apex) >= 0.0f)
            right = (Corner){gate.right, polygon, GATE_EDGE};
        if (leftwards(left.at - apex, gate.left - apex) <= 0.0f)
            left = (Corner){gate.left, polygon, GATE_EDGE};
    }
}

/* A route goes round the point at which its gates meet in several small bends, which `whole` takes as one. */
INLINE Corner corner_beyond(const Wayfarer *me, uint route, Corner corner, bool whole)
{
    const float2 first = corner.at;
    uint bends = 0;
    do
        corner = next_corner(me, route, corner.at, corner.polygon);
    while (whole && ++bends < MOST_BENDS && corner.type == GATE_EDGE &&
           square_of(corner.at - first) < 4.1f * me->margin * me->margin);
    return corner;
}

/* The polygon in which a straight walk comes to the point, or NO_POLYGON. Floors are a body's height apart.
 */
static uint walk_to(const Wayfarer *me, float3 point)
{
    const Trace end = trace(&me->ground, me->polygon, me->position, point.xz);
    return end.clear &&
                   fabs(height_at(&me->ground, end.polygon, point.xz) - point.y) < me->kind->height * 0.75f
               ? end.polygon
               : NO_POLYGON;
}

INLINE float3 point_of(const Wayfarer *me, Corner corner)
{
    return (float3)(corner.at.x, height_at(&me->ground, corner.polygon, corner.at), corner.at.y);
}

INLINE void wait_steps(Wayfarer *me, float steps)
{
    me->gait = (me->gait & ~(uint)GAIT_WAIT) | (uint)CLAMPED(steps, 0.0f, (float)GAIT_COUNT_LIMIT)
                                                   << GAIT_WAIT_SHIFT;
}

/* Walkers keep unlike margins, so they also wait unlike times, and a crowd's work is spread over steps. */
INLINE void set_off(Wayfarer *me, float3 aim, uint manner, float near)
{
    const uint status = me->signal & SIGNAL_PARTIAL ? ROUTE_PARTIAL : ROUTE_MOVING;
    const bool goes_on = STATUS_OF(me->gait) == status && !(me->gait & GAIT_LOST);
    const uint ended = GAIT_CLOSING | GAIT_LOST | GAIT_COMMITTED | (goes_on ? 0 : GAIT_STALLED);
    me->gait = WITH_STATUS(me->gait & ~ended, status) | manner;
    me->aim = aim;
    const float ahead = (sqrt(square_of(aim.xz - me->position)) - near) / (me->speed * me->seconds + 1e-6f);
    const float longest = (float)me->second * (1.0f + 0.7f * me->margin / me->kind->corner_margin);
    wait_steps(me, manner == GAIT_CLOSING ? longest : LESSER(0.85f * ahead, longest));
}

/* It looks again at every step at first, and asks again now and then, in case its route was dropped. */
INLINE void be_lost(Wayfarer *me, uint need)
{
    if (!(me->gait & GAIT_LOST)) {
        me->gait = (me->gait & ~(uint)(GAIT_CLOSING | GAIT_COMMITTED | GAIT_STALLED)) | GAIT_LOST;
        me->aim.xz = me->position + me->velocity * COASTING_TIME;
    }
    const uint looks = (me->gait & GAIT_STALLED) >> GAIT_STALLED_SHIFT;
    const bool coasting = (float)looks * me->seconds < COASTING_TIME;
    me->need = looks % 8 == 0 ? need : NEED_NOTHING;
    me->gait = looks == GAIT_COUNT_LIMIT ? me->gait & ~(255u << GAIT_STALLED_SHIFT)
                                         : me->gait + (1u << GAIT_STALLED_SHIFT);
    me->gait = coasting ? me->gait : WITH_STATUS(me->gait, ROUTE_PENDING);
    wait_steps(me, coasting ? 0.0f : 0.1f * (float)me->second);
}

INLINE bool take_link(Wayfarer *me, uint route, Corner corner)
{
    const float reach = me->kind->radius + me->speed * me->seconds;
    if (square_of(corner.at - me->position) > reach * reach)
        return false;
    const Gate gate = gate_out_of(me, route, corner.polygon);
    set_off(me, vload3(0, gate.link->ends[1]), 0, 0.0f);
    me->polygon = gate.next | (gate.link->edge == PORTAL_JUMP ? POLYGON_JUMPING : POLYGON_CLIMBING);
    return true;
}

/* A polygon's way on suits its middle, and may be poor from where a short cut crosses it. So while a walker
 * can see the corner that it was making for, it goes on from there. */
INLINE Corner first_corner(const Wayfarer *me, uint route)
{
    const uint polygon = me->gait & GAIT_COMMITTED ? walk_to(me, me->aim) : NO_POLYGON;
    if (polygon != NO_POLYGON && next_polygon(me->routes, route, polygon) != NEXT_UNKNOWN)
        return (Corner){me->aim.xz, polygon, GATE_EDGE};
    return next_corner(me, route, me->position, me->polygon);
}

/* Many corners are only where polygons meet in the open, so it looks for a straight walk to later ones. */
INLINE bool follow_route(Wayfarer *me, uint route)
{
    Corner corner = first_corner(me, route);
    if (corner.type == GATE_NONE || (corner.type == GATE_GOAL && corner.polygon == me->polygon))
        return false;
    if (corner.type == GATE_LINK && take_link(me, route, corner))
        return true;
    const float near = LESSER(me->speed * 0.15f, 2.0f * me->margin);
    float square = square_of(corner.at - me->position);
    for (uint cuts = 0;
         cuts < MOST_SHORT_CUTS && corner.type == GATE_EDGE && square < FAR_CORNER * FAR_CORNER; cuts++) {
        const Corner further = corner_beyond(me, route, corner, square > 4.0f * near * near);
        if (further.type == GATE_NONE && square <= 0.01f) {
            me->gait &= ~(uint)GAIT_COMMITTED;
            return false;
        }
        if (further.type == GATE_NONE || (square > 0.01f && walk_to(me, point_of(me, further)) == NO_POLYGON))
            break;
        corner = further;
        square = square_of(corner.at - me->position);
    }
    set_off(me, point_of(me, corner), corner.type == GATE_EDGE ? GAIT_COMMITTED : 0, near);
    return true;
}

/* A route may end further from the goal the further off the walker is. */
INLINE uint need_on_route(const Wayfarer *me, float distance)
{
    global const Order *order = me->order;
    if (order->spread > GREATER(distance, me->route_slack))
        return NEED_OWN_ROUTE;
    const bool outdated = ((global const RouteHeader *)(me->routes + order->routes[0]))->outdated;
    return outdated || order->drift > GREATER(me->route_slack, 0.15f * distance) ? NEED_NEWER_ROUTE
                                                                                 : NEED_NOTHING;
}

/* Looking costs a walk over the polygons, so one that has a route looks only from near its goal. */
INLINE bool sees_goal(const Wayfarer *me, float distance, bool at_end)
{
    global const Order *order = me->order;
    const float near = NEAR_GOAL + 2.0f * (order->spread + order->drift) +
                       as_float(me->signal & SIGNAL_RADIUS) +
                       me->speed * (me->speed / me->kind->acceleration + 1.0f);
    const bool looks = !order->routes[0] || at_end || me->gait & GAIT_CLOSING || distance < near;
    return looks && walk_to(me, vload3(0, order->goal)) != NO_POLYGON;
}

INLINE void find_way(Wayfarer *me)
{
    global const Order *order = me->order;
    const float distance = sqrt(square_of(me->goal - me->position));
    const bool at_end =
        order->routes[0] && next_polygon(me->routes, order->routes[0], me->polygon) == NEXT_IS_GOAL;
    if (sees_goal(me, distance, at_end)) {
        set_off(me, vload3(0, order->goal), GAIT_CLOSING, 0.0f);
        return;
    }
    const bool astray = order->routes[0] && order->drift > me->route_slack + ROUGHLY_RIGHT * distance;
#pragma nounroll
    for (uint choice = 0; choice < 2 && !astray && !at_end; choice++) {
        if (!order->routes[choice] || !follow_route(me, order->routes[choice]))
            continue;
        me->need = choice == 0 ? need_on_route(me, distance) : NEED_ROUTE;
        if (me->need) {
            me->gait &= ~(uint)GAIT_COMMITTED;
            wait_steps(
                me, LESSER((float)((me->gait & GAIT_WAIT) >> GAIT_WAIT_SHIFT), COASTING_TIME / me->seconds));
        }
        return;
    }
    const bool stale = astray || order->drift > me->route_slack;
    be_lost(me, astray || (at_end && stale) ? NEED_NEWER_ROUTE : at_end ? NEED_OWN_ROUTE : NEED_ROUTE);
}

/* One that has stopped aims at the spot where it did, and goes back if it is pushed far from there. The edge
 * of a crowd moves as the crowd spreads, so far is further there. */
INLINE bool stays(const Wayfarer *me)
{
    const uint status = STATUS_OF(me->gait);
    const float leeway = 3.0f * me->kind->radius + 0.5f + 0.5f * sqrt(square_of(me->goal - me->aim.xz));
    const float radius = as_float(me->signal & SIGNAL_RADIUS);
    return (status == ROUTE_ARRIVED || status == ROUTE_UNREACHABLE) &&
           (square_of(me->aim.xz - me->position) < leeway * leeway ||
            square_of(me->goal - me->position) < radius * radius);
}

static void take_aim(Wayfarer *me)
{
    if (me->signal & SIGNAL_UNPLACED)
        be_lost(me, NEED_ROUTE);
    else if (stays(me))
        wait_steps(me, (float)me->second);
    else
        find_way(me);
    if (!me->need && me->order->stamp != me->kind->stamp)
        me->need = NEED_REVIEW;
}

/* A step along a link, whose far end is the aim. A jump follows the parabola that ends there. A ladder, or a
 * jump that is nearly straight up, is climbed on the lower side. */
INLINE float3 velocity_on_link(const Wayfarer *me, float3 offset)
{
    const float across = sqrt(square_of(offset.xz));
    const float most = 1.0f / me->seconds;
    const float speed = GREATER(me->speed, me->kind->climbing_speed);
    if (me->polygon & POLYGON_JUMPING && (across > 0.2f * fabs(offset.y) || offset.y < 0.0f)) {
        const float time = GREATER(across / speed, fabs(offset.y) / 15.0f);
        const float lift = 0.5f * GRAVITY * GREATER(LESSER(across / speed, 1.0f) - me->seconds, 0.0f);
        return offset * LESSER(1.0f / (time + 1e-6f), most) + (float3)(0.0f, lift, 0.0f);
    }
    const bool climbs = offset.y > 0.001f || across < 0.001f;
    const float3 leg = climbs ? (float3)(0.0f, offset.y, 0.0f) : (float3)(offset.x, 0.0f, offset.z);
    return leg * LESSER(me->kind->climbing_speed / ((climbs ? fabs(offset.y) : across) + 1e-6f), most);
}

#endif
