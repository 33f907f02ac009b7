/* Finds a squad by its name, in a hash table that is chained through the squads' numbers. */
#include <string.h>
#include <xxhash.h>

#include "base/memory.h"
#include "base/text.h"
#include "groups/squads.h"

throng_status squad_name_check(const char *what, const char *name, throng_error *error)
{
    size_t length = 0;
    while (length < THRONG_SQUAD_NAME_SIZE && (unsigned char)name[length] >= ' ')
        length++;
    if (length == THRONG_SQUAD_NAME_SIZE || name[length] || text_utf8_length(name) != length)
        return fail(error, THRONG_BAD_INPUT, "%s: a squad's name is one line of UTF-8, of at most %d bytes",
                    what, THRONG_SQUAD_NAME_SIZE - 1);
    return THRONG_OK;
}

static uint32_t *bucket_of(const squads *self, const char *name)
{
    return &self->buckets[XXH3_64bits(name, strlen(name)) % self->bucket_count];
}

uint32_t squad_named(const squads *self, const char *name)
{
    uint32_t number = *bucket_of(self, name);
    while (number != NO_GROUP && strcmp(squad_at(self, number)->name, name) != 0)
        number = self->next_named[number];
    return number;
}

void squad_names_add(squads *self, uint32_t number)
{
    uint32_t *first = bucket_of(self, squad_at(self, number)->name);
    self->next_named[number] = *first;
    *first = number;
}

void squad_names_remove(squads *self, uint32_t number)
{
    uint32_t *link = bucket_of(self, squad_at(self, number)->name);
    while (*link != number)
        link = &self->next_named[*link];
    *link = self->next_named[number];
}

void squad_names_rebuild(squads *self)
{
    memset(self->buckets, 0, self->bucket_count * sizeof *self->buckets);
    FOR_EACH_GROUP(number, &self->roster)
        squad_names_add(self, number);
}

throng_status squad_names_reserve(squads *self, uint32_t capacity, throng_error *error)
{
    if (capacity < self->bucket_count)
        return THRONG_OK;
    TRY(RESIZE_ARRAY(self->buckets, capacity + 1, error));
    TRY(RESIZE_ARRAY(self->next_named, capacity + 1, error));
    self->bucket_count = capacity + 1;
    squad_names_rebuild(self);
    return THRONG_OK;
}
