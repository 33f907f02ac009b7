/* The step's events. */
#ifndef STORE_EVENTS_H
#define STORE_EVENTS_H

#include <throng/events.h>

#include "store/ids.h"

typedef struct event_list {
    throng_event *events;
    uint32_t count;
    uint32_t room;
    uint32_t most_wanted; /* room, in the last `steps` steps */
    uint32_t steps;
} event_list;

void events_destroy(event_list *self);

/* Empties the list for a new step. Room that a burst took, as when a horde spawns, is given back once a run
 * of steps has needed little of it. */
void events_restart(event_list *self);

/* Makes room for `count` more. */
throng_status events_reserve(event_list *self, uint32_t count, throng_error *error);

/* Adds an event about a living agent, in room that is reserved, and returns it for its details. */
throng_event *events_add(event_list *self, uint32_t type, const id_table *ids, uint32_t slot);

/* Puts the events from that one on in order of agent. */
void events_sort_from(event_list *self, uint32_t first);

#endif
