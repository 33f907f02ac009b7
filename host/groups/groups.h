/* The groups of a world: packs, squads and bands.
 *
 * Groups raise flags and set goals, and wake the minds that these concern. They never move a body. */
#ifndef GROUPS_GROUPS_H
#define GROUPS_GROUPS_H

#include "config/knob.h"
#include "groups/roster.h"
#include "groups/surroundings.h"
#include "groups/vicinity.h"

/* Starts zeroed, but for the first two. */
typedef struct groups {
    const surroundings *around;
    void (*wake)(struct minds *minds, uint32_t slot);

    vicinity nearby; /* scratch, for one pass at a time; whoever uses it reserves it */

    /* Each keeps a pointer back to this. */
    struct packs *packs;
    struct squads *squads;
    struct bands *bands;
} groups;

/* What each sort of group does when the calls below are made. groups.c lists the sorts. */
typedef struct group_sort {
    throng_status (*create)(groups *all, throng_error *error);
    void (*destroy)(groups *all); /* also when it was never created */
    throng_status (*configure)(groups *all, const throng_scene *scene, column_table *columns,
                               throng_error *error);
    bool (*is_active)(const groups *all);
    throng_status (*step)(groups *all, throng_error *error);
} group_sort;

throng_status groups_create(groups *self, throng_error *error);
void groups_destroy(groups *self);

/* After the senses and before the minds. A sort of group that no kind uses adds nothing. */
throng_status groups_configure(groups *self, const throng_scene *scene, column_table *columns,
                               throng_error *error);

/* Whether any sort is in use, so that the step needs a view of the bodies. */
bool groups_are_active(const groups *self);

/* After the beliefs and before the trees, while the device moves the bodies. */
throng_status groups_step(groups *self, throng_error *error);

/* The agent decides in this step if that is still to come, and else in the next. It needs no mind, and may be
 * woken between steps. */
static inline void groups_wake(const groups *self, uint32_t slot)
{
    if (self->wake)
        self->wake(self->around->minds, slot);
}

/* To the nearest step. */
static inline uint32_t groups_steps_in(const groups *self, double seconds)
{
    const double steps = seconds * self->around->space->step_rate + 0.5;
    return steps < 0x1p29 ? (uint32_t)steps : 1U << 29;
}

/* The same, and at least one. */
static inline uint32_t groups_period(const groups *self, double seconds)
{
    const uint32_t steps = groups_steps_in(self, seconds);
    return steps > 0 ? steps : 1;
}

/* It needs a valid view of the bodies. */
static inline const float *groups_position(const groups *self, uint32_t slot)
{
    return self->around->view->bodies[slot].position;
}

/* Whether a point from a snapshot is one that a step could have given. */
static inline bool groups_point_is_sound(const float point[3])
{
    return distance_between(point, (const float[3]){0}) < 1e15F;
}

/* `module` is the one that has the roster. It may end its own group, but no other. */
typedef throng_status turn_fn(void *module, uint32_t number, throng_error *error);

/* Gives a turn to every group whose number is `phase` + 1, modulo `period`, with its members in the cache. */
throng_status groups_take_turns(const groups *self, roster *seats, uint32_t phase, uint32_t period,
                                turn_fn *take_turn, throng_error *error);

/* A bit for each relationship in the list. */
uint32_t groups_relationship_bits(const knob_names *list);

/* In metres, across and vertically: a walker is on its navmesh, but may be on a link. */
#define FOOTING_SLACK 1.0F

/* Whether a walker of that kind has a path to within `reach` of `to`. Fliers, and walkers whose answer waits
 * for tiles, have the benefit of the doubt. */
bool groups_may_reach(const groups *self, uint32_t kind, const float from[3], const float to[3], float reach);

/* The fields of an event that do not follow from its agent and its place. */
typedef struct group_news {
    uint32_t type;
    uint32_t detail;
    throng_id other;
    float amount;
} group_news;

/* Adds an event about a living agent during a step. */
throng_status groups_emit(const groups *self, uint32_t slot, const float point[3], group_news told,
                          throng_error *error);

#endif
