/* Keeps each group's members as a list through their rows. */
#include "groups/roster.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/memory.h"

static group_head *head_of(const roster *self, uint32_t group)
{
    return roster_group(self, group);
}

/* Every agent could be alone. Pages of groups that never exist are never touched. */
throng_status roster_reserve(void *module, uint32_t capacity, throng_error *error)
{
    roster *self = module;
    if (capacity <= self->room)
        return THRONG_OK;
    TRY(resize_array(&self->groups, capacity, self->group_size, error));
    self->room = capacity;
    return THRONG_OK;
}

void roster_clear(void *module)
{
    roster *self = module;
    self->used = self->first_free = self->count = 0;
}

uint64_t roster_bytes(const void *module)
{
    const roster *self = module;
    return self->used * self->group_size;
}

void roster_destroy(roster *self)
{
    ledger_close(&self->seats);
    free(self->groups);
}

void roster_leave(roster *self, uint32_t slot)
{
    const seat own = *roster_seat(self, slot);
    if (own.group == NO_GROUP)
        return;
    group_head *head = head_of(self, own.group);
    *(own.previous == NO_SLOT ? &head->first : &roster_seat(self, own.previous)->next) = own.next;
    *(own.next == NO_SLOT ? &head->last : &roster_seat(self, own.next)->previous) = own.previous;
    *roster_seat(self, slot) = (seat){0};
    if (--head->size > 0)
        return;
    memset(head, 0, self->group_size);
    head->first = self->first_free;
    self->first_free = own.group;
    self->count--;
}

void roster_join(roster *self, uint32_t slot, uint32_t group)
{
    if (roster_seat(self, slot)->group == group)
        return;
    roster_leave(self, slot);
    group_head *head = head_of(self, group);
    *roster_seat(self, slot) = (seat){group, NO_SLOT, head->last};
    *(head->size++ == 0 ? &head->first : &roster_seat(self, head->last)->next) = slot;
    head->last = slot;
}

uint32_t roster_found(roster *self, uint32_t slot)
{
    roster_leave(self, slot);
    const uint32_t group = self->first_free != NO_GROUP ? self->first_free : ++self->used;
    group_head *head = head_of(self, group);
    if (group == self->first_free)
        self->first_free = head->first;
    memset(head, 0, self->group_size);
    head->last = NO_SLOT;
    self->count++;
    roster_join(self, slot, group);
    return group;
}

void roster_merge(roster *self, uint32_t from, uint32_t into)
{
    while (from != into && head_of(self, from)->size > 0)
        roster_join(self, head_of(self, from)->first, into);
}

uint64_t roster_hash(const void *module)
{
    const roster *self = module;
    return XXH3_64bits_withSeed(self->groups, self->used * self->group_size, self->first_free);
}

void roster_save(const void *module, byte_writer *out)
{
    const roster *self = module;
    const size_t words = self->group_size / sizeof(uint32_t);
    bytes_put_u32(out, self->used);
    bytes_put_u32(out, self->first_free);
    bytes_put_u32(out, (uint32_t)words);
    bytes_put_words(out, self->groups, self->used * words);
}

static bool is_seated(const roster *self, uint32_t slot, uint32_t group, uint32_t previous)
{
    return slot < self->ids->slots && (self->ids->records[slot] & RECORD_ALIVE) &&
           roster_seat(self, slot)->group == group && roster_seat(self, slot)->previous == previous;
}

/* A list whose every link leads back cannot loop. */
static bool list_is_whole(const roster *self, uint32_t group)
{
    uint32_t size = 0;
    uint32_t previous = NO_SLOT;
    FOR_EACH_MEMBER(slot, self, group) {
        if (!is_seated(self, slot, group, previous))
            return false;
        previous = slot;
        size++;
    }
    return size == head_of(self, group)->size && previous == head_of(self, group)->last;
}

/* Also counts the groups. */
static bool is_consistent(roster *self)
{
    uint32_t unlisted = 0;
    FOR_EACH_LIVING(slot, self->ids)
        unlisted += roster_seat(self, slot)->group != NO_GROUP;
    FOR_EACH_GROUP(group, self) {
        if (!list_is_whole(self, group))
            return false;
        unlisted -= head_of(self, group)->size;
        self->count++;
    }
    uint32_t spare = self->first_free;
    for (uint32_t left = self->used - self->count; left > 0; left--) {
        if (spare - 1 >= self->used || head_of(self, spare)->size > 0)
            return false;
        spare = head_of(self, spare)->first;
    }
    return unlisted == 0 && spare == NO_GROUP;
}

throng_status roster_load(void *module, byte_reader *in, throng_error *error)
{
    roster *self = module;
    roster_clear(self);
    const uint32_t used = bytes_get_u32(in);
    self->first_free = bytes_get_u32(in);
    const uint32_t words = bytes_get_u32(in);
    if (used > self->ids->slots || words > self->group_size / sizeof words)
        return fail(error, THRONG_BAD_INPUT, "the groups of '%s' are too many or too long", self->seats.name);
    TRY(roster_reserve(self, used, error));
    for (self->used = 0; self->used < used;) {
        void *group = roster_group(self, ++self->used);
        memset(group, 0, self->group_size);
        bytes_get_words(in, group, words);
    }
    TRY(bytes_check(in, error));
    if (!is_consistent(self))
        return fail(error, THRONG_BAD_INPUT, "the groups of '%s' disagree with their members",
                    self->seats.name);
    return THRONG_OK;
}
