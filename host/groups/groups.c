/* Calls on each sort of group in turn, and does what all of them need. */
#include "groups/groups.h"

#include "groups/bands.h"
#include "groups/packs.h"
#include "groups/squads.h"

enum { GROUPS_ABREAST = 16 };

/* The sorts, in the order that they think, and then NULL. */
static const group_sort *const sorts[] = {
    &pack_sort,
    &squad_sort,
    &band_sort,
    NULL,
};

throng_status groups_create(groups *self, throng_error *error)
{
    for (const group_sort *const *sort = sorts; *sort; sort++)
        TRY((*sort)->create(self, error));
    return THRONG_OK;
}

void groups_destroy(groups *self)
{
    for (const group_sort *const *sort = sorts; *sort; sort++)
        (*sort)->destroy(self);
    vicinity_destroy(&self->nearby);
}

throng_status groups_configure(groups *self, const throng_scene *scene, column_table *columns,
                               throng_error *error)
{
    for (const group_sort *const *sort = sorts; *sort; sort++)
        TRY((*sort)->configure(self, scene, columns, error));
    return THRONG_OK;
}

bool groups_are_active(const groups *self)
{
    bool active = false;
    for (const group_sort *const *sort = sorts; *sort; sort++)
        active |= (*sort)->is_active(self);
    return active;
}

throng_status groups_step(groups *self, throng_error *error)
{
    self->nearby.visits = 0;
    for (const group_sort *const *sort = sorts; *sort; sort++)
        if ((*sort)->is_active(self))
            TRY((*sort)->step(self, error));
    return THRONG_OK;
}

/* A group's members lie all over memory, and each one's row names the next. Going through several groups
 * abreast has their cache misses overlap. */
static void fetch_members(const groups *self, const roster *seats, const uint32_t *numbers, uint32_t count)
{
    uint32_t slots[GROUPS_ABREAST];
    for (uint32_t i = 0; i < count; i++)
        slots[i] = ((const group_head *)roster_group(seats, numbers[i]))->first;
    while (count > 0) {
        uint32_t left = 0;
        for (uint32_t i = 0; i < count; i++) {
            PREFETCH(groups_position(self, slots[i]));
            slots[left] = roster_seat(seats, slots[i])->next;
            if (slots[left] != NO_SLOT)
                roster_fetch(seats, slots[left++]);
        }
        count = left;
    }
}

throng_status groups_take_turns(const groups *self, roster *seats, uint32_t phase, uint32_t period,
                                turn_fn *take_turn, throng_error *error)
{
    for (uint32_t number = 1 + phase; number <= seats->used;) {
        uint32_t due[GROUPS_ABREAST], count = 0;
        for (; number <= seats->used && count < GROUPS_ABREAST; number += period)
            if (roster_size(seats, number) > 0)
                due[count++] = number;
        fetch_members(self, seats, due, count);
        for (uint32_t i = 0; i < count; i++)
            TRY(take_turn(seats->seats.module, due[i], error));
    }
    return THRONG_OK;
}

uint32_t groups_relationship_bits(const knob_names *list)
{
    uint32_t bits = 0;
    for (uint32_t i = 0; i < list->count; i++)
        bits |= 1U << list->items[i].index;
    return bits;
}

bool groups_may_reach(const groups *self, uint32_t kind, const float from[3], const float to[3], float reach)
{
    navmesh *ground = navigation_mesh_of(self->around->navigation, kind);
    if (!ground)
        return true;
    const nav_place start = navmesh_snap(ground, from, FOOTING_SLACK, FOOTING_SLACK);
    return !place_is_found(&start) ||
           navmesh_reaches_near(ground, start.polygon, to, reach) != THRONG_UNREACHABLE;
}

throng_status groups_emit(const groups *self, uint32_t slot, const float point[3], group_news told,
                          throng_error *error)
{
    TRY(events_reserve(&self->around->agents->events, 1, error));
    throng_event *event =
        events_add(&self->around->agents->events, told.type, &self->around->agents->ids, slot);
    surroundings_to_world(self->around, point, event->position);
    event->detail = told.detail;
    event->other = told.other;
    event->amount = told.amount;
    return THRONG_OK;
}
