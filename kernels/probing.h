/* What one ray or sphere makes of agents' bodies, one in each lane. */
#ifndef KERNELS_PROBING_H
#define KERNELS_PROBING_H

#include "kinds.h"
#include "points_layout.h"
#include "vectors.h"

#define MISSED INFINITY

typedef struct Bodies {
    Vectors centre;
    floats radius;
    floats half_height; /* 0 for a ball */
    mask lanes;
} Bodies;

/* Lanes whose kind is ABSENT, or not wanted, are false. */
INLINE Bodies bodies_of(Probing probing, global const uint *shapes, Vectors centre, uints kind)
{
    uints shape[2];
    load_by_kind(shape, shapes, 2, kind % (uint)KIND_CLASSES);
    return (Bodies){centre, as_floats(shape[0]), as_floats(shape[1]),
                    kind != ABSENT && has_kind(probing.kinds, kind)};
}

INLINE Vectors offset_of(const Probe *probe, const Bodies *bodies)
{
    return minus(bodies->centre, (Vectors){probe->point[0], probe->point[1], probe->point[2]});
}

typedef struct Stretch {
    floats entry;
    floats exit;
} Stretch;

/* Where a ray is within `radius` of a point, over the axes that `way` and `to` keep. It goes by the nearest
 * approach, which stays accurate for a small body far away. */
INLINE Stretch pass_round(Vectors to, Vectors way, floats radius)
{
    const floats square = inner(way, way);
    const mask still = square <= NO_LENGTH;
    const floats nearest = pick(still, 0.0f, inner(to, way) / square);
    const Vectors aside = plus_scaled(to, way, -nearest);
    const floats spare = radius * radius - inner(aside, aside);
    const mask meets = spare >= 0.0f;
    if (!any_lane(meets))
        return (Stretch){MISSED, -MISSED};
    const floats half_way = pick(still, MISSED, sqrt(spare / square));
    return (Stretch){pick(meets, nearest - half_way, MISSED), pick(meets, nearest + half_way, -MISSED)};
}

INLINE floats distances_along_ray(const Probe *probe, const Bodies *bodies)
{
    const Vectors to = offset_of(probe, bodies);
    const Vectors way = {probe->direction[0], probe->direction[1], probe->direction[2]};
    const mask upright = bodies->half_height > 0.0f;
    Stretch inside = pass_round((Vectors){to.x, pick(upright, 0.0f, to.y), to.z},
                                (Vectors){way.x, pick(upright, 0.0f, way.y), way.z}, bodies->radius);
    if (any_lane(upright && inside.entry <= inside.exit)) {
        const Stretch slab =
            pass_round((Vectors){0.0f, to.y, 0.0f}, (Vectors){0.0f, way.y, 0.0f}, bodies->half_height);
        inside.entry = pick(upright, GREATER(inside.entry, slab.entry), inside.entry);
        inside.exit = pick(upright, LESSER(inside.exit, slab.exit), inside.exit);
    }
    const floats entry = GREATER(inside.entry, 0.0f);
    return pick(bodies->lanes && entry <= inside.exit, entry, MISSED);
}

INLINE mask touch_sphere(const Probe *probe, const Bodies *bodies)
{
    const Vectors to = offset_of(probe, bodies);
    const floats across = fma(to.x, to.x, to.z * to.z);
    const floats both = probe->reach + bodies->radius;
    const mask as_ball = fma(to.y, to.y, across) <= both * both;
    const mask upright = bodies->half_height > 0.0f;
    if (!any_lane(upright))
        return bodies->lanes && as_ball;
    const floats out = GREATER(sqrt(across) - bodies->radius, 0.0f);
    const floats up = GREATER(fabs(to.y) - bodies->half_height, 0.0f);
    const mask as_cylinder = fma(out, out, up * up) <= probe->reach * probe->reach;
    return bodies->lanes && (upright ? as_cylinder : as_ball);
}

#endif
