/* The step's events, and their names. */
#include "store/events.h"

#include <stdlib.h>

#include "base/memory.h"

enum { STEPS_BETWEEN_TRIMS = 16, LEAST_TRIMMED_ROOM = 4096 };

const char *throng_event_name(uint32_t type)
{
    static const char *const names[] = {
        [THRONG_EVENT_REMOVED] = "removed",
        [THRONG_EVENT_DAMAGED] = "damaged",
        [THRONG_EVENT_HEALED] = "healed",
        [THRONG_EVENT_DIED] = "died",
        [THRONG_EVENT_HIT] = "hit",
        [THRONG_EVENT_SEEN] = "seen",
        [THRONG_EVENT_LOST] = "lost",
        [THRONG_EVENT_HEARD] = "heard",
        [THRONG_EVENT_SUSPECTED] = "suspected",
        [THRONG_EVENT_DETECTED] = "detected",
        [THRONG_EVENT_EXPIRED] = "expired",
        [THRONG_EVENT_ARRIVED] = "arrived",
        [THRONG_EVENT_UNREACHABLE] = "unreachable",
        [THRONG_EVENT_PACK_MERGED] = "pack_merged",
        [THRONG_EVENT_CALL_STARTED] = "call_started",
        [THRONG_EVENT_CALL_ANSWERED] = "call_answered",
        [THRONG_EVENT_CALL_FINISHED] = "call_finished",
        [THRONG_EVENT_CALL_INTERRUPTED] = "call_interrupted",
        [THRONG_EVENT_WAVE_REACHED] = "wave_reached",
        [THRONG_EVENT_PACK_FLED] = "pack_fled",
        [THRONG_EVENT_STATE_CHANGED] = "state_changed",
        [THRONG_EVENT_TREE_LOOPED] = "tree_looped",
        [THRONG_EVENT_SIGNALLED] = "signalled",
        [THRONG_EVENT_ABILITY_STARTED] = "ability_started",
        [THRONG_EVENT_ABILITY_FIRED] = "ability_fired",
        [THRONG_EVENT_ABILITY_INTERRUPTED] = "ability_interrupted",
        [THRONG_EVENT_SHOT_LANDED] = "shot_landed",
        [THRONG_EVENT_LEADER_ELECTED] = "leader_elected",
        [THRONG_EVENT_BAND_BROKE] = "band_broke",
        [THRONG_EVENT_ALLIES_FETCHED] = "allies_fetched",
        [THRONG_EVENT_INTEL_SHARED] = "intel_shared",
        [THRONG_EVENT_ROLE_CLAIMED] = "role_claimed",
        [THRONG_EVENT_ROLE_RELEASED] = "role_released",
    };
    _Static_assert(COUNT_OF(names) <= 64, "a mind has a bit for each type of event");
    return type < COUNT_OF(names) ? names[type] : NULL;
}

void events_destroy(event_list *self)
{
    free(self->events);
}

void events_restart(event_list *self)
{
    self->count = 0;
    if (++self->steps < STEPS_BETWEEN_TRIMS)
        return;
    const uint64_t ample = (uint64_t)self->most_wanted * 3 / 2 + LEAST_TRIMMED_ROOM;
    if (self->room > 2 * ample && RESIZE_ARRAY(self->events, ample, NULL) == THRONG_OK)
        self->room = (uint32_t)ample;
    self->steps = self->most_wanted = 0;
}

throng_status events_reserve(event_list *self, uint32_t count, throng_error *error)
{
    TRY(GROW_ARRAY(self->events, self->room, (uint64_t)self->count + count, error));
    if (self->count + count > self->most_wanted)
        self->most_wanted = self->count + count;
    return THRONG_OK;
}

throng_event *events_add(event_list *self, uint32_t type, const id_table *ids, uint32_t slot)
{
    throng_event *event = &self->events[self->count++];
    *event = (throng_event){.agent = ids_of_slot(ids, slot),
                            .tag = ids_tag(ids, slot),
                            .type = type,
                            .kind = ids_kind(ids, slot)};
    return event;
}

static int compare_events(const void *one, const void *other)
{
    const throng_id first = ((const throng_event *)one)->agent;
    const throng_id second = ((const throng_event *)other)->agent;
    return (first > second) - (first < second);
}

void events_sort_from(event_list *self, uint32_t first)
{
    qsort(self->events + first, self->count - first, sizeof *self->events, compare_events);
}
