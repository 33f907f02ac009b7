/* The caller's rays and spheres against agents' bodies. Many walk a tree, each alone, in which a point is a
 * body's centre and its strength reaches all of the body. A few are quicker swept over every agent, with no
 * tree. */
#include "layout.h"
#include "points.h"
#include "probing.h"
#include "shuffles.h"

#define PROBE_PARAMETERS                                                                                     \
    Probing probing, global const uint *shapes, global const Probe *probes, global Finding *findings,        \
        global uint *listed

#define LEAST_SLOPE 1e-20f

/* m */
#define FIRST_REACH 4.0f
#define SECOND_REACH 24.0f

INLINE bool probe_meets_box(const Probe *probe, const float inverse[3], global const Bounds *box, bool is_ray)
{
    float entry = 0.0f, exit = probe->reach;
#pragma unroll
    for (uint axis = 0; axis < 3; axis++) {
        const float low = box->low[axis] - probe->point[axis], high = box->high[axis] - probe->point[axis];
        const float reach = box->strength + (is_ray ? 0.0f : probe->reach);
        const float margin = fma(GREATER(fabs(low), fabs(high)) + reach, 0x1p-18f, reach);
        if (is_ray && inverse[axis] != 0.0f) {
            const float one = (low - margin) * inverse[axis], other = (high + margin) * inverse[axis];
            entry = GREATER(entry, LESSER(one, other));
            exit = LESSER(exit, GREATER(one, other));
        } else if (low > margin || high < -margin) {
            return false;
        }
    }
    return entry <= exit;
}

/* Returns the list's new end. */
INLINE uint list_slots(global uint *listed, uint end, global const uint *slots, uint lanes)
{
    FOR_EACH_BIT(lane, lanes)
        listed[end++] = slots[lane];
    return end;
}

/* The tree, and what else one probe's walk needs. */
typedef struct Walk {
    const PointTree *tree;
    global const uint *words;
    Probing probing;
    global const uint *shapes;
    global uint *listed;
} Walk;

/* A ray that hits is cut to the distance. */
INLINE void probe_leaf(const Walk *walk, Probe *probe, uint *found, uint leaf, bool is_ray)
{
    for (uint place = leaf * LEAF_POINTS; place < (leaf + 1) * LEAF_POINTS; place += LANES) {
        global const uint *points = walk->words + place;
        global const uint *slots = POINT_COLUMN(walk->tree, points, POINT_ITEM);
        const Bodies bodies = bodies_of(walk->probing, walk->shapes, load_vectors(points, walk->tree->stride),
                                        load_uints(POINT_COLUMN(walk->tree, points, POINT_CLASS)));
        if (!is_ray) {
            const uint touched = lane_bits(touch_sphere(probe, &bodies));
            *found = walk->probing.task == PROBE_LIST ? list_slots(walk->listed, *found, slots, touched)
                                                      : *found + count_bits(touched);
            continue;
        }
        const floats distances = distances_along_ray(probe, &bodies);
        if (!any_lane(distances <= probe->reach))
            continue;
        const float nearest = least_float(distances);
        const uint slot = least_uint(distances == nearest ? load_uints(slots) : ABSENT);
        *found = nearest < probe->reach ? slot : LESSER(slot, *found);
        probe->reach = nearest;
    }
}

/* Depth first, with no stack: a box's number gives its parent's. */
INLINE void run_probe(const Walk *walk, Probe *probe, uint *found, bool is_ray)
{
    const PointTree *tree = walk->tree;
    const uint top = tree->levels - 1;
    float inverse[3];
    for (uint axis = 0; axis < 3; axis++)
        inverse[axis] = fabs(probe->direction[axis]) > LEAST_SLOPE ? 1.0f / probe->direction[axis] : 0.0f;
    for (uint level = top, number = 0; number < box_count(tree, level);) {
        global const Bounds *box = BOXES(tree, walk->words, level) + number;
        const bool met = (box->kinds & walk->probing.kinds) && probe_meets_box(probe, inverse, box, is_ray);
        if (met && level > 0) {
            level--;
            number *= FAN;
            continue;
        }
        if (met)
            probe_leaf(walk, probe, found, number, is_ray);
        for (number++; level < top && (number % FAN == 0 || number == box_count(tree, level)); level++)
            number = (number + FAN - 1) / FAN;
    }
}

/* The walk has no order, so in a crowd a long ray would meet many bodies before the first. It tries shorter
 * ones. */
kernel void probe_tree(PROBE_PARAMETERS, PointTree tree, global const uint *words)
{
    const Walk walk = {&tree, words, probing, shapes, listed};
    FOR_MY_AGENTS(i, probing.count) {
        Probe probe = probes[i];
        uint found = findings[i].found;
        const float length = probe.reach;
        if (probing.task != PROBE_RAY)
            run_probe(&walk, &probe, &found, false);
        else
            for (uint tried = 0; found == ABSENT && (tried == 0 || probe.reach < length); tried++) {
                probe.reach = LESSER(length, tried == 0 ? FIRST_REACH : tried == 1 ? SECOND_REACH : length);
                run_probe(&walk, &probe, &found, true);
            }
        findings[i] = (Finding){probe.reach, found};
    }
}

/* The atomics' order changes no distance, slot or count, and the host sorts the lists. */
INLINE void note_met(uint task, global Finding *finding, global uint *listed, global const uint *slots,
                     floats distances, mask met)
{
    if (task == PROBE_RAY) {
        atomic_min((global uint *)&finding->distance, as_uint(least_float(pick(met, distances, MISSED))));
    } else if (task == PROBE_OWNER) {
        atomic_min(&finding->found, least_uint(met ? load_uints(slots) : ABSENT));
    } else {
        const uint start = atomic_add(&finding->found, count_bits(lane_bits(met)));
        if (task == PROBE_LIST)
            list_slots(listed, start, slots, lane_bits(met));
    }
}

kernel void probe_sweep(PROBE_PARAMETERS, uint agents, uint stride, global const uint *state,
                        global const uint *records)
{
    FOR_MY_PACKETS(first, agents) {
        global const uint *slots = state + first + (size_t)COLUMN_SLOT * stride;
        const uints kind =
            first + LANE_NUMBERS < agents ? load_uints(state + first + (size_t)COLUMN_KIND * stride) : ABSENT;
        Bodies bodies =
            bodies_of(probing, shapes, load_vectors(state + first + (size_t)COLUMN_X * stride, stride), kind);
        bodies.centre.y += bodies.half_height;
        for (uint i = 0; i < probing.count; i++) {
            const Probe probe = probes[i];
            const floats distances =
                probing.task <= PROBE_OWNER ? distances_along_ray(&probe, &bodies) : 0.0f;
            mask met = probing.task == PROBE_RAY     ? distances <= probe.reach
                       : probing.task == PROBE_OWNER ? distances == findings[i].distance
                                                     : touch_sphere(&probe, &bodies);
            if (!any_lane(met))
                continue;
            const uints record = as_uints(gather_floats(records, met ? load_uints(slots) : 0u));
            met = met && (record & (uint)RECORD_CORPSE) == 0u;
            note_met(probing.task, &findings[i], listed, slots, distances, met);
        }
    }
}
