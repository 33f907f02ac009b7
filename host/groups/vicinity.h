/* An index of points on the host, for the groups' passes that ask who is near.
 *
 * It is a hashed grid, so empty space is free. Fill it afresh for each pass: it holds nothing that a snapshot
 * needs. Adding and searching may alternate. The order of a search follows from the calls alone. Distances
 * are straight, also in a wrapped box. In a pile, keep a pass linear by limiting each search, or by
 * taking out what it finds. */
#ifndef GROUPS_VICINITY_H
#define GROUPS_VICINITY_H

#include <stdbool.h>

#include "base/status.h"

typedef struct vicinity_entry {
    float point[3]; /* the first is NaN once it is taken out */
    uint32_t item;
    uint32_t family;
    uint32_t next; /* in its bucket, counted from 1; 0 ends the list */
} vicinity_entry;

/* Starts zeroed. */
typedef struct vicinity {
    vicinity_entry *entries;
    uint32_t *buckets;
    uint32_t count;
    uint32_t room;
    uint32_t bucket_mask;
    float radius;
    const float *radii;      /* by family; NULL if all have that one */
    int32_t low[3], high[3]; /* the occupied cells */
    uint64_t visits;         /* entries and cells that searches have looked at, since its owner zeroed this */
} vicinity;

void vicinity_destroy(vicinity *self);

/* Only this allocates. */
throng_status vicinity_reserve(vicinity *self, uint32_t count, throng_error *error);

/* Empties it, for at most `count` points, which are reserved. Searches cost least at about `radius`. */
void vicinity_start(vicinity *self, uint32_t count, float radius);

/* The same with a radius for each family, so that one with wide searches does not coarsen the others' cells.
 * The array must outlive the pass. */
void vicinity_start_families(vicinity *self, uint32_t count, const float *radii);

/* `item` is the caller's number for the point. A search finds one family, such as a faction, and pays nothing
 * for the others. */
void vicinity_add(vicinity *self, const float point[3], uint32_t item, uint32_t family);

typedef struct vicinity_search {
    uint32_t item; /* what was found last */
    float distance_squared;

    vicinity *index;
    float centre[3];
    float radius_squared;
    float cells_a_metre;
    uint32_t family;
    int32_t low[3], high[3], cell[3];
    bool scans; /* through every entry, as there are fewer of them than of cells in range */
    uint64_t last_visit;
    uint32_t *link; /* to the entry that it looks at next */
    uint32_t found; /* counted from 1 */
} vicinity_search;

vicinity_search vicinity_search_start(vicinity *self, const float centre[3], float radius, uint32_t family);

/* Makes the search give up after about that many more visits, as if there were no more to find. */
static inline void vicinity_limit(vicinity_search *self, uint32_t visits)
{
    self->last_visit = self->index->visits + visits;
}

/* Finds another point that is no further off than the radius, if there is one. */
bool vicinity_search_next(vicinity_search *search);

/* Takes the point that was found last out of the index. The search can go on. */
void vicinity_take(vicinity_search *search);

#endif
