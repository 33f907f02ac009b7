/* Runs of records in one array, by first fit. */
#include "level/pool.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { PAGE_RECORDS = 64, MOST_RECORDS = 1 << 28 };

/* The first record from `from` up to `end` whose flag is `taken`, or else `end`. */
static uint32_t next_with(const pool *self, uint8_t taken, uint32_t from, uint32_t end)
{
    const uint8_t *found = from < end ? memchr(self->taken + from, taken, end - from) : NULL;
    return found ? (uint32_t)(found - self->taken) : end;
}

pool_run pool_find_room(pool *self, uint32_t count)
{
    uint32_t first = self->first_free = next_with(self, 0, self->first_free, self->count);
    for (;;) {
        const uint32_t end = self->count - first < count ? self->count : first + count;
        const uint32_t blocker = next_with(self, 1, first, end);
        if (blocker == end)
            return (pool_run){count ? first : 0, count};
        first = next_with(self, 0, blocker, self->count);
    }
}

static throng_status reserve(pool *self, uint64_t count, throng_error *error)
{
    if (count <= self->room)
        return THRONG_OK;
    if (count > MOST_RECORDS)
        return fail(error, THRONG_NO_MEMORY, "the navmesh is over the limit of %d records", MOST_RECORDS);
    const size_t room = ((count + count / 2) / PAGE_RECORDS + 1) * PAGE_RECORDS;
    const size_t added = room - self->room;
    TRY(resize_array(&self->records, room, self->record_size, error));
    TRY(RESIZE_ARRAY(self->taken, room, error));
    TRY(RESIZE_ARRAY(self->page_revisions, room / PAGE_RECORDS, error));
    memset(self->taken + self->room, 0, added);
    memset(self->page_revisions + self->room / PAGE_RECORDS, 0, added / PAGE_RECORDS * sizeof(uint32_t));
    self->room = (uint32_t)room;
    return THRONG_OK;
}

throng_status pool_take(pool *self, pool_run run, uint32_t revision, throng_error *error)
{
    if (run.count == 0)
        return THRONG_OK;
    TRY(reserve(self, (uint64_t)run.first + run.count, error));
    const uint32_t end = run.first + run.count;
    if (next_with(self, 1, run.first, end) != end)
        return fail(error, THRONG_BAD_INPUT, "two tiles claim the same polygons");
    memset(self->taken + run.first, 1, run.count);
    if (end > self->count) {
        memset((char *)self->records + (size_t)self->count * self->record_size, 0,
               (size_t)(end - self->count) * self->record_size);
        self->count = end;
    }
    pool_note_change(self, run, revision);
    return THRONG_OK;
}

void pool_release(pool *self, pool_run run, uint32_t revision)
{
    if (run.count == 0)
        return;
    memset((char *)self->records + (size_t)run.first * self->record_size, 0,
           (size_t)run.count * self->record_size);
    memset(self->taken + run.first, 0, run.count);
    self->first_free = run.first < self->first_free ? run.first : self->first_free;
    pool_note_change(self, run, revision);
}

void pool_note_change(pool *self, pool_run run, uint32_t revision)
{
    for (uint32_t page = run.first / PAGE_RECORDS; run.count && page * PAGE_RECORDS < run.first + run.count;
         page++)
        self->page_revisions[page] = revision;
}

bool pool_next_change(const pool *self, uint32_t since, pool_run *run)
{
    uint32_t first = run->first + run->count;
    while (first < self->count && self->page_revisions[first / PAGE_RECORDS] <= since)
        first += PAGE_RECORDS;
    if (first >= self->count)
        return false;
    uint32_t end = first;
    while (end < self->count && self->page_revisions[end / PAGE_RECORDS] > since)
        end += PAGE_RECORDS;
    *run = (pool_run){first, (end < self->count ? end : self->count) - first};
    return true;
}

void pool_destroy(pool *self)
{
    free(self->records);
    free(self->taken);
    free(self->page_revisions);
    *self = (pool){.record_size = self->record_size};
}
