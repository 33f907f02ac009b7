/* Hands out ids and checks them. The last slot freed is the first reused, whatever the batching. */
#include "store/ids.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"

void ids_destroy(id_table *self)
{
    free(self->records);
    free(self->tags);
    free(self->spare);
}

uint64_t ids_bytes(const id_table *self)
{
    return self->slot_room * (sizeof *self->records + (self->tags ? sizeof *self->tags : 0)) +
           self->spare_room * sizeof *self->spare;
}

throng_status ids_reserve(id_table *self, uint32_t slots, throng_error *error)
{
    if (slots <= self->slot_room)
        return THRONG_OK;
    TRY(RESIZE_ARRAY(self->records, slots, error));
    if (self->tags)
        TRY(RESIZE_ARRAY(self->tags, slots, error));
    self->slot_room = slots;
    return THRONG_OK;
}

throng_status ids_reserve_tags(id_table *self, throng_error *error)
{
    if (!self->tags)
        self->tags = calloc(self->slot_room, sizeof *self->tags);
    return self->tags ? THRONG_OK : fail_no_memory(error);
}

throng_status ids_reserve_releases(id_table *self, uint32_t count, throng_error *error)
{
    return GROW_ARRAY(self->spare, self->spare_room, (uint64_t)self->spare_count + count, error);
}

uint32_t ids_take(id_table *self)
{
    const bool fresh = self->spare_count == 0;
    const uint32_t slot = fresh ? self->slots++ : self->spare[--self->spare_count];
    const uint32_t generation = fresh ? 1 : (self->records[slot] >> GENERATION_SHIFT) + 1;
    self->records[slot] = generation << GENERATION_SHIFT | RECORD_ALIVE;
    self->has_reused |= !fresh;
    if (self->tags)
        self->tags[slot] = 0;
    self->population[0]++;
    self->living++;
    return slot;
}

void ids_release(id_table *self, uint32_t slot)
{
    uint32_t *record = &self->records[slot];
    self->population[*record & RECORD_KIND]--;
    self->living--;
    *record &= UINT32_MAX << GENERATION_SHIFT;
    /* A slot that has used up its generations is retired, so that no id ever comes back. */
    if (*record >> GENERATION_SHIFT != LAST_GENERATION)
        self->spare[self->spare_count++] = slot;
}

void ids_set_kind(id_table *self, uint32_t slot, uint32_t kind)
{
    uint32_t *record = &self->records[slot];
    self->population[*record & RECORD_KIND]--;
    self->population[kind]++;
    *record = (*record & ~(uint32_t)RECORD_KIND) | kind;
}

uint32_t ids_population(const id_table *self, uint32_t kinds)
{
    uint32_t sum = 0;
    for (uint32_t kind = 0; kinds; kind++, kinds >>= 1)
        sum += kinds & 1 ? self->population[kind] : 0;
    return sum;
}

/* The index of the first id that was listed before, or `count`. */
static uint32_t first_repeat(id_table *self, const throng_id *ids, uint32_t count)
{
    uint32_t marked = 0;
    for (; marked < count && !(self->records[slot_of_id(ids[marked])] & RECORD_MARK); marked++)
        self->records[slot_of_id(ids[marked])] |= RECORD_MARK;
    for (uint32_t i = 0; i < marked; i++)
        self->records[slot_of_id(ids[i])] &= ~(uint32_t)RECORD_MARK;
    return marked;
}

throng_status ids_check(id_table *self, const throng_id *ids, uint32_t count, bool once, throng_error *error)
{
    if (!ids && count != self->living && count != 0)
        return fail(error, THRONG_BAD_INPUT, "ids: NULL stands for all %u agents, but the count is %u",
                    self->living, count);
    if (!ids)
        return THRONG_OK;
    for (uint32_t i = 0; i < count; i++)
        if (!ids_is_living(self, ids[i]))
            return fail(error, THRONG_STALE_ID, "ids[%u]: %" PRIu64 " names no living agent", i, ids[i]);
    const uint32_t repeat = once ? first_repeat(self, ids, count) : count;
    if (repeat < count)
        return fail(error, THRONG_BAD_INPUT, "ids[%u]: %" PRIu64 " is listed twice", repeat, ids[repeat]);
    return THRONG_OK;
}

void ids_next_slots(const id_table *self, id_cursor *cursor, uint32_t *slots, uint32_t count)
{
    uint32_t next = cursor->next;
    if (cursor->ids) {
        for (uint32_t i = 0; i < count; i++)
            slots[i] = slot_of_id(*(const throng_id *)(cursor->ids + next++ * cursor->stride));
    } else if (self->living == self->slots) {
        for (uint32_t i = 0; i < count; i++)
            slots[i] = next + i;
        next += count;
    } else {
        for (uint32_t found = 0; found < count; next++) {
            slots[found] = next;
            found += (self->records[next] & RECORD_ALIVE) != 0;
        }
    }
    cursor->next = next;
}
