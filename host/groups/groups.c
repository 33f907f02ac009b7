/* Calls on each sort of group in turn. */
#include "groups/groups.h"

#include "groups/bands.h"
#include "groups/packs.h"
#include "groups/squads.h"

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

throng_event *groups_emit(const groups *self, uint32_t type, uint32_t slot, const float point[3],
                          throng_error *error)
{
    if (events_reserve(&self->agents->events, 1, error) != THRONG_OK)
        return NULL;
    throng_event *event = events_add(&self->agents->events, type, &self->agents->ids, slot);
    groups_to_world(self, point, event->position);
    return event;
}
