/* What walkers do one at a time, through the columns of the next state: all that follows polygons. */
#ifndef KERNELS_TREADING_H
#define KERNELS_TREADING_H

#include "grid.h"
#include "wayfinding.h"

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

/* Each lane's two fences, as slide() takes them. */
typedef union Fences {
    floats all[2][3];
    float of[2][3][LANES];
} Fences;

/* A wall between a walker and its aim makes it think again. One that stands is not shaken by the inset. */
INLINE void leave_polygon(const Crowd *crowd, const Ground *ground, uint place, const Fences *fences,
                          Stride *stride)
{
    const size_t apart = 2 * (size_t)crowd->context->grid.stride;
    const float2 from = load_level(column(crowd->context, crowd->context->sorted, COLUMN_X) + place, apart);
    const Stride start = {from, load_level(AT(COLUMN_VX) + place, apart), stride->polygon, 0.0f};
    const uint lane = place % LANES;
    float3 own[2];
    for (uint i = 0; i < 2; i++)
        own[i] = (float3)(fences->of[i][0][lane], fences->of[i][1][lane], fences->of[i][2][lane]);
    *stride = slide(ground, start, stride->at, own);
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
INLINE void tread(const Crowd *crowd, uint place, const Fences *fences)
{
    const Ground ground = ground_of(crowd->ground, crowd->kinds + AT(COLUMN_KIND)[place]);
    Stride stride = {.at = load_level(AT(COLUMN_X) + place, 2 * (size_t)crowd->context->grid.stride),
                     .polygon = OWN(WALK_POLYGON)[place]};
    if (edges_passed(ground.patches + stride.polygon, stride.at))
        leave_polygon(crowd, &ground, place, fences, &stride);
    AT(COLUMN_Y)[place] = as_uint(height_at(&ground, stride.polygon, stride.at));
}

#endif
