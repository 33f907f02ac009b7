/* Builds and searches the tree of voices. Box 1 is the root, and box n has the halves 2n and 2n + 1. */
#include "groups/earshot.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/random.h"
#include "level/box.h"
#include "level/navmesh.h"

enum { LEAF_SIZE = 8, MOST_LEVELS = 32 };

struct voice_box {
    box extent;
    float reach; /* the greatest */
    uint32_t axis;
    float median;    /* along that, between its halves */
    uint64_t topics; /* a bit for each */
};

/* A box and its voices. */
typedef struct branch {
    uint32_t box, first, end;
} branch;

static uint32_t middle_of(branch whole)
{
    return whole.first + (whole.end - whole.first) / 2;
}

static branch half_of(branch whole, bool is_upper)
{
    return (branch){2 * whole.box + is_upper, is_upper ? middle_of(whole) : whole.first,
                    is_upper ? whole.end : middle_of(whole)};
}

void earshot_destroy(earshot *self)
{
    free(self->voices);
    free(self->boxes);
    *self = (earshot){0};
}

throng_status earshot_add(earshot *self, voice added, throng_error *error)
{
    TRY(GROW_ARRAY(self->voices, self->room, (uint64_t)self->count + 1, error));
    self->voices[self->count++] = added;
    return THRONG_OK;
}

static voice_box bounds_round(const voice *voices, branch whole)
{
    voice_box bounds = {.extent = EMPTY_BOX};
    for (const voice *one = voices + whole.first; one < voices + whole.end; one++) {
        box_add_point(&bounds.extent, one->point);
        bounds.reach = one->reach > bounds.reach ? one->reach : bounds.reach;
        bounds.topics |= UINT64_C(1) << one->topic;
    }
    const float *low = bounds.extent.low, *high = bounds.extent.high;
    for (uint32_t axis = 1; axis < 3; axis++)
        if (high[axis] - low[axis] > high[bounds.axis] - low[bounds.axis])
            bounds.axis = axis;
    return bounds;
}

/* Moves those below the bound to the front, or also those at it, and gives where they end. Every voice is
 * swapped, since a branch here would be mispredicted half the time. */
static inline uint32_t part_below(voice *voices, uint32_t first, uint32_t end, uint32_t axis, float bound,
                                  bool or_at)
{
    for (uint32_t i = first; i < end; i++) {
        const voice one = voices[i];
        voices[i] = voices[first];
        voices[first] = one;
        first += or_at ? !(one.point[axis] > bound) : one.point[axis] < bound;
    }
    return first;
}

/* Quickselect. Pivots are drawn, so that no formation is slow, and a pile at a pivot is settled in one round.
 */
static float split_at_median(voice *voices, branch whole, uint32_t axis)
{
    const uint32_t middle = middle_of(whole);
    random_stream dice = {whole.box};
    for (uint32_t first = whole.first, end = whole.end;;) {
        const float pivot = voices[first + (uint32_t)(random_next(&dice) >> 32) % (end - first)].point[axis];
        const uint32_t below = part_below(voices, first, end, axis, pivot, false);
        if (middle < below)
            end = below;
        else if (below > first)
            first = below;
        else if ((first = part_below(voices, first, end, axis, pivot, true)) > middle)
            return pivot;
    }
}

static void arrange(earshot *self, branch whole)
{
    voice_box *bounds = &self->boxes[whole.box];
    *bounds = bounds_round(self->voices, whole);
    if (whole.end - whole.first <= LEAF_SIZE)
        return;
    bounds->median = split_at_median(self->voices, whole, bounds->axis);
    arrange(self, half_of(whole, false));
    arrange(self, half_of(whole, true));
}

throng_status earshot_arrange(earshot *self, throng_error *error)
{
    TRY(GROW_ARRAY(self->boxes, self->box_room, 4 * (uint64_t)self->count / LEAF_SIZE + 2, error));
    arrange(self, (branch){1, 0, self->count});
    return THRONG_OK;
}

/* It rounds as the distance to a voice does, so it never bars one that reaches. */
static bool may_reach(const voice_box *bounds, const float point[3])
{
    const box *extent = &bounds->extent;
    float nearest[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        const float raised = point[axis] > extent->low[axis] ? point[axis] : extent->low[axis];
        nearest[axis] = raised < extent->high[axis] ? raised : extent->high[axis];
    }
    return distance_between(nearest, point) <= bounds->reach;
}

/* What one search has taken in. */
typedef struct listening {
    uint32_t found, topic_count, most;
    uint64_t heard; /* a bit for each topic but the last */
} listening;

static bool wants(const listening *ear, uint64_t topics)
{
    return ear->topic_count < ear->most && (ear->found < ear->most || topics & ~ear->heard);
}

static void take_in(listening *ear, const voice *one, uint32_t *items)
{
    items[ear->found++] = one->item;
    ear->topic_count += !(ear->heard >> one->topic & 1);
    ear->heard |= (uint64_t)(one->topic != OTHER_TOPICS) << one->topic;
}

uint32_t earshot_listen(earshot *self, const float point[3], uint32_t listener, uint32_t *items,
                        uint32_t most)
{
    branch waiting[MOST_LEVELS];
    listening ear = {.most = most};
    uint32_t count = 0, visits = 1;
    for (branch next = {1, 0, self->count};; visits++) {
        const voice_box *bounds = &self->boxes[next.box];
        const bool is_heard = wants(&ear, bounds->topics) && may_reach(bounds, point);
        if (is_heard && next.end - next.first > LEAF_SIZE) {
            const bool is_above = point[bounds->axis] > bounds->median;
            waiting[count++] = half_of(next, !is_above);
            next = half_of(next, is_above);
            continue;
        }
        for (uint32_t i = next.first; is_heard && i < next.end; i++, visits++) {
            const voice *one = &self->voices[i];
            if (wants(&ear, UINT64_C(1) << one->topic) && one->speaker != listener &&
                distance_between(one->point, point) <= one->reach)
                take_in(&ear, one, items);
        }
        if (count == 0 || ear.topic_count == most)
            break;
        next = waiting[--count];
    }
    self->visits += visits;
    return ear.found;
}
