/* The caller's rays and spheres against agents' bodies. They have little in common with each other, so each
 * walks the tree alone. A point is a body's centre, and its strength reaches all of the body. */
#include "points.h"

enum { PROBE_RAY, PROBE_COUNT, PROBE_LIST };

#define MISSED INFINITY
#define LEAST_SLOPE 1e-20f

/* m */
#define FIRST_REACH 4.0f
#define SECOND_REACH 24.0f

INLINE bool probe_meets_box(const Probe *probe, const float inverse[3], global const Bounds *box, uint task)
{
    float entry = 0.0f, exit = probe->reach;
#pragma unroll
    for (uint axis = 0; axis < 3; axis++) {
        const float low = box->low[axis] - probe->point[axis], high = box->high[axis] - probe->point[axis];
        const float reach = box->strength + (task == PROBE_RAY ? 0.0f : probe->reach);
        const float margin = fma(GREATER(fabs(low), fabs(high)) + reach, 0x1p-18f, reach);
        if (task == PROBE_RAY && inverse[axis] != 0.0f) {
            const float one = (low - margin) * inverse[axis], other = (high + margin) * inverse[axis];
            entry = GREATER(entry, LESSER(one, other));
            exit = LESSER(exit, GREATER(one, other));
        } else if (low > margin || high < -margin) {
            return false;
        }
    }
    return entry <= exit;
}

/* Where a ray is within `radius` of a point, as (entry, exit), over the axes that `way` and `to` keep. It
 * goes by the nearest approach, which stays accurate for a small body far away. */
INLINE float2 pass_round(float3 to, float3 way, float radius)
{
    const float square = fma(way.x, way.x, fma(way.y, way.y, way.z * way.z));
    const bool still = square <= NO_LENGTH;
    const float nearest = still ? 0.0f : fma(to.x, way.x, fma(to.y, way.y, to.z * way.z)) / square;
    const float3 aside = fma(way, (float3)(-nearest), to);
    const float spare = radius * radius - fma(aside.x, aside.x, fma(aside.y, aside.y, aside.z * aside.z));
    if (spare < 0.0f)
        return (float2)(MISSED, -MISSED);
    const float half_way = still ? MISSED : sqrt(spare / square);
    return (float2)(nearest - half_way, nearest + half_way);
}

INLINE float distance_along_ray(float3 to, float3 way, float radius, float half_height)
{
    const float3 level = (float3)(1.0f, half_height > 0.0f ? 0.0f : 1.0f, 1.0f);
    float2 inside = pass_round(to * level, way * level, radius);
    if (half_height > 0.0f && inside.x <= inside.y) {
        const float2 slab = pass_round(to * (1.0f - level), way * (1.0f - level), half_height);
        inside = (float2)(GREATER(inside.x, slab.x), LESSER(inside.y, slab.y));
    }
    const float entry = GREATER(inside.x, 0.0f);
    return entry <= inside.y ? entry : MISSED;
}

INLINE bool touches_sphere(float3 to, float reach, float radius, float half_height)
{
    const float across = fma(to.x, to.x, to.z * to.z);
    if (half_height == 0.0f)
        return fma(to.y, to.y, across) <= (reach + radius) * (reach + radius);
    const float out = GREATER(sqrt(across) - radius, 0.0f), up = GREATER(fabs(to.y) - half_height, 0.0f);
    return fma(out, out, up * up) <= reach * reach;
}

INLINE void probe_leaf(const PointTree *tree, global const uint *words, const Probing *probing, Probe *probe,
                       uint leaf, uint task, global uint *listed)
{
    const float3 way = (float3)(probe->direction[0], probe->direction[1], probe->direction[2]);
    for (uint place = leaf * LEAF_POINTS; place < (leaf + 1) * LEAF_POINTS; place++) {
        const uint kind = POINT_COLUMN(tree, words, POINT_CLASS)[place];
        if (kind == ABSENT || !(probing->kinds >> kind & 1))
            continue;
        const uint slot = POINT_COLUMN(tree, words, POINT_ITEM)[place];
        const float3 to = (float3)(as_float(POINT_COLUMN(tree, words, 0)[place]) - probe->point[0],
                                   as_float(POINT_COLUMN(tree, words, 1)[place]) - probe->point[1],
                                   as_float(POINT_COLUMN(tree, words, 2)[place]) - probe->point[2]);
        if (task == PROBE_RAY) {
            const float distance =
                distance_along_ray(to, way, probing->radius[kind], probing->half_height[kind]);
            if (distance < probe->reach || (distance == probe->reach && slot < probe->found)) {
                probe->reach = distance;
                probe->found = slot;
            }
        } else if (touches_sphere(to, probe->reach, probing->radius[kind], probing->half_height[kind])) {
            if (task == PROBE_LIST)
                listed[probe->found] = slot;
            probe->found++;
        }
    }
}

/* Depth first, with no stack: a box's number gives its parent's. */
INLINE void run_probe(const PointTree *tree, global const uint *words, const Probing *probing, Probe *probe,
                      uint task, global uint *listed)
{
    const uint top = tree->levels - 1;
    float inverse[3];
    for (uint axis = 0; axis < 3; axis++)
        inverse[axis] = fabs(probe->direction[axis]) > LEAST_SLOPE ? 1.0f / probe->direction[axis] : 0.0f;
    for (uint level = top, number = 0; number < box_count(tree, level);) {
        global const Bounds *box = BOXES(tree, words, level) + number;
        const bool met = (box->kinds & probing->kinds) && probe_meets_box(probe, inverse, box, task);
        if (met && level > 0) {
            level--;
            number *= FAN;
            continue;
        }
        if (met)
            probe_leaf(tree, words, probing, probe, number, task, listed);
        for (number++; level < top && (number % FAN == 0 || number == box_count(tree, level)); level++)
            number = (number + FAN - 1) / FAN;
    }
}

/* The walk has no order, so in a crowd a long ray would meet many bodies before the first. It tries shorter
 * ones. */
kernel void probe_rays(PointTree tree, global const uint *words, Probing probing, global Probe *probes)
{
    FOR_MY_AGENTS(i, probing.count) {
        Probe probe = probes[i];
        const float length = probe.reach;
        for (uint tried = 0; probe.found == ABSENT && (tried == 0 || probe.reach < length); tried++) {
            probe.reach = LESSER(length, tried == 0 ? FIRST_REACH : tried == 1 ? SECOND_REACH : length);
            run_probe(&tree, words, &probing, &probe, PROBE_RAY, 0);
        }
        probes[i] = probe;
    }
}

/* Only counts, without a list. */
kernel void probe_spheres(PointTree tree, global const uint *words, Probing probing, global Probe *probes,
                          global uint *listed, uint lists)
{
    FOR_MY_AGENTS(i, probing.count) {
        Probe probe = probes[i];
        run_probe(&tree, words, &probing, &probe, lists ? PROBE_LIST : PROBE_COUNT, listed);
        probes[i] = probe;
    }
}
