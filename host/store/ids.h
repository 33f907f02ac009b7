/* Ids. An id is a slot above a generation. The device knows only the slots, which are in the same order. */
#ifndef STORE_IDS_H
#define STORE_IDS_H

#include <throng/agents.h>

#include "base/status.h"
#include "kernels/record_layout.h"

_Static_assert(RECORD_KIND == THRONG_MAX_KINDS - 1, "a record holds any kind");

enum { GENERATION_BITS = 32 - GENERATION_SHIFT };
#define LAST_GENERATION (UINT32_MAX >> GENERATION_SHIFT)

typedef struct id_table {
    uint32_t *records;
    uint64_t *tags;  /* NULL until the caller gives one */
    uint32_t *spare; /* a stack of free slots */
    uint32_t slots;  /* ever used */
    uint32_t slot_room;
    uint32_t spare_count;
    uint32_t spare_room;
    uint32_t living;
    bool has_reused; /* a slot; until then every generation is 1 */
    uint32_t population[THRONG_MAX_KINDS];
} id_table;

void ids_destroy(id_table *self);
uint64_t ids_bytes(const id_table *self);

/* Each makes room, so that the calls which follow cannot fail. */
throng_status ids_reserve(id_table *self, uint32_t slots, throng_error *error);
throng_status ids_reserve_tags(id_table *self, throng_error *error);
throng_status ids_reserve_releases(id_table *self, uint32_t count, throng_error *error);

/* Returns the slot of a new agent of kind 0. */
uint32_t ids_take(id_table *self);
void ids_release(id_table *self, uint32_t slot);
void ids_set_kind(id_table *self, uint32_t slot, uint32_t kind);

/* How many living agents are of the kinds whose bits are set. */
uint32_t ids_population(const id_table *self, uint32_t kinds);

/* Refuses an id that is not living, and with `once` one that is listed twice. NULL stands for all. */
throng_status ids_check(id_table *self, const throng_id *ids, uint32_t count, bool once, throng_error *error);

/* Goes through a checked list, or through all agents by slot if that is NULL. */
typedef struct id_cursor {
    const char *ids;
    size_t stride;
    uint32_t next;
} id_cursor;

static inline id_cursor ids_cursor(const throng_id *ids)
{
    return (id_cursor){(const char *)ids, sizeof *ids, 0};
}

void ids_next_slots(const id_table *self, id_cursor *cursor, uint32_t *slots, uint32_t count);

static inline throng_id ids_of_slot(const id_table *self, uint32_t slot)
{
    return (throng_id)slot << GENERATION_BITS | self->records[slot] >> GENERATION_SHIFT;
}

/* The same, for a pass in the order of storage, where each record would be a cache miss. */
static inline throng_id ids_of_scattered_slot(const id_table *self, uint32_t slot)
{
    return self->has_reused ? ids_of_slot(self, slot) : (throng_id)slot << GENERATION_BITS | 1;
}

static inline uint32_t slot_of_id(throng_id id)
{
    return (uint32_t)(id >> GENERATION_BITS);
}

static inline bool ids_is_living(const id_table *self, throng_id id)
{
    const uint32_t slot = slot_of_id(id);
    return slot < self->slots && (self->records[slot] & RECORD_ALIVE) && ids_of_slot(self, slot) == id;
}

static inline uint32_t ids_kind(const id_table *self, uint32_t slot)
{
    return self->records[slot] & RECORD_KIND;
}

static inline bool ids_is_corpse(const id_table *self, uint32_t slot)
{
    return (self->records[slot] & RECORD_CORPSE) != 0;
}

#define FOR_EACH_LIVING(slot, ids)                                                                           \
    for (uint32_t slot = 0; (slot) < (ids)->slots; (slot)++)                                                 \
        if ((ids)->records[slot] & RECORD_ALIVE)

static inline uint64_t ids_tag(const id_table *self, uint32_t slot)
{
    return self->tags ? self->tags[slot] : 0;
}

#endif
