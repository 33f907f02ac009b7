/* Keeps each bucket of the hashed grid as a list, newest first. */
#include "groups/vicinity.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

#define SMALLEST_CELL 0.01F
#define FURTHEST_CELL 0x1p30F

static uint32_t bucket_count(uint32_t points)
{
    uint32_t count = 16;
    while (count < points)
        count *= 2;
    return count;
}

void vicinity_destroy(vicinity *self)
{
    free(self->entries);
    free(self->buckets);
    *self = (vicinity){0};
}

throng_status vicinity_reserve(vicinity *self, uint32_t count, throng_error *error)
{
    if (count <= self->room && self->buckets)
        return THRONG_OK;
    TRY(RESIZE_ARRAY(self->entries, (size_t)count + 1, error));
    TRY(RESIZE_ARRAY(self->buckets, bucket_count(count), error));
    self->room = count;
    return THRONG_OK;
}

void vicinity_start(vicinity *self, uint32_t count, float radius)
{
    self->count = 0;
    self->bucket_mask = bucket_count(count) - 1;
    memset(self->buckets, 0, (self->bucket_mask + (size_t)1) * sizeof *self->buckets);
    self->radius = radius;
    self->radii = NULL;
    for (uint32_t axis = 0; axis < 3; axis++) {
        self->low[axis] = INT32_MAX;
        self->high[axis] = INT32_MIN;
    }
}

void vicinity_start_families(vicinity *self, uint32_t count, const float *radii)
{
    vicinity_start(self, count, 0);
    self->radii = radii;
}

/* A cell is as wide as a search, which so touches two along each axis. */
static float cells_a_metre_of(const vicinity *self, uint32_t family)
{
    const float width = 2 * (self->radii ? self->radii[family] : self->radius);
    return 1 / (width > SMALLEST_CELL ? width : SMALLEST_CELL);
}

/* Cells are centred on 0, so that level ground at that height lies in one layer. */
static int32_t cell_of(float cells_a_metre, float coordinate)
{
    const float cell = coordinate * cells_a_metre + 0.5F;
    const float bounded = cell > FURTHEST_CELL    ? FURTHEST_CELL
                          : cell > -FURTHEST_CELL ? cell
                                                  : -FURTHEST_CELL;
    const int32_t whole = (int32_t)bounded;
    return whole - ((float)whole > bounded);
}

/* Neighbours along x share a cache line. */
static uint32_t *bucket_of(const vicinity *self, const int32_t cell[3], uint32_t family)
{
    const uint64_t row = (uint32_t)cell[1] * 0xBF58476D1CE4E5B9U + (uint32_t)cell[2] * 0x9E3779B97F4A7C15U +
                         family * 0x94D049BB133111EBU;
    const uint32_t start = (uint32_t)((row ^ row >> 31) * 0xD6E8FEB86659FD93U >> 32);
    const uint32_t x = (uint32_t)cell[0];
    return &self->buckets[(start + x + ((x >> 4) * 0x9E3779B1U >> 8)) & self->bucket_mask];
}

void vicinity_add(vicinity *self, const float point[3], uint32_t item, uint32_t family)
{
    const float cells_a_metre = cells_a_metre_of(self, family);
    int32_t cell[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        cell[axis] = cell_of(cells_a_metre, point[axis]);
        self->low[axis] = cell[axis] < self->low[axis] ? cell[axis] : self->low[axis];
        self->high[axis] = cell[axis] > self->high[axis] ? cell[axis] : self->high[axis];
    }
    uint32_t *bucket = bucket_of(self, cell, family);
    self->entries[self->count++] = (vicinity_entry){{point[0], point[1], point[2]}, item, family, *bucket};
    *bucket = self->count;
}

vicinity_search vicinity_search_start(vicinity *self, const float centre[3], float radius, uint32_t family)
{
    vicinity_search search = {.index = self,
                              .radius_squared = radius * radius,
                              .cells_a_metre = cells_a_metre_of(self, family),
                              .family = family,
                              .last_visit = UINT64_MAX};
    double cells = 1;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const int32_t low = cell_of(search.cells_a_metre, centre[axis] - radius),
                      high = cell_of(search.cells_a_metre, centre[axis] + radius);
        search.centre[axis] = centre[axis];
        search.cell[axis] = search.low[axis] = low > self->low[axis] ? low : self->low[axis];
        search.high[axis] = high < self->high[axis] ? high : self->high[axis];
        cells *= search.high[axis] < search.low[axis] ? 0 : (double)search.high[axis] - search.low[axis] + 1;
    }
    search.scans = cells == 0 || (cells > 8 && cells > self->count);
    search.found = cells == 0 ? self->count : 0;
    search.link = search.scans ? NULL : bucket_of(self, search.cell, family);
    return search;
}

static bool is_in_range(vicinity_search *search, const vicinity_entry *entry)
{
    const float x = entry->point[0] - search->centre[0], y = entry->point[1] - search->centre[1],
                z = entry->point[2] - search->centre[2];
    search->index->visits++;
    search->item = entry->item;
    search->distance_squared = x * x + y * y + z * z;
    return entry->family == search->family && search->distance_squared <= search->radius_squared;
}

/* Two cells of one search may share a bucket. */
static bool is_in_cell(const vicinity_search *search, const vicinity_entry *entry)
{
    return cell_of(search->cells_a_metre, entry->point[0]) == search->cell[0] &&
           cell_of(search->cells_a_metre, entry->point[2]) == search->cell[2] &&
           cell_of(search->cells_a_metre, entry->point[1]) == search->cell[1];
}

static bool enter_next_cell(vicinity_search *search)
{
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (search->cell[axis]++ < search->high[axis]) {
            search->link = bucket_of(search->index, search->cell, search->family);
            search->index->visits++;
            return true;
        }
        search->cell[axis] = search->low[axis];
    }
    return false;
}

static bool scan(vicinity_search *search)
{
    while (search->found < search->index->count && search->index->visits < search->last_visit)
        if (is_in_range(search, &search->index->entries[search->found++]))
            return true;
    return false;
}

/* What has been taken out leaves its list when a search next comes to it. */
bool vicinity_search_next(vicinity_search *search)
{
    if (search->scans)
        return scan(search);
    do {
        while (*search->link) {
            if (search->index->visits >= search->last_visit)
                return false;
            vicinity_entry *entry = &search->index->entries[*search->link - 1];
            if (isnan(entry->point[0])) {
                *search->link = entry->next;
                continue;
            }
            search->found = *search->link;
            search->link = &entry->next;
            if (is_in_range(search, entry) && is_in_cell(search, entry))
                return true;
        }
    } while (enter_next_cell(search));
    return false;
}

void vicinity_take(vicinity_search *search)
{
    search->index->entries[search->found - 1].point[0] = NAN;
}
