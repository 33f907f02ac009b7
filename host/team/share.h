/* A rank's share of a swarm on its device. The store holds it under the whole swarm's slots, so of the
 * store's table of ids only two things are kept: `living` counts the share, and `population` the whole swarm.
 */
#ifndef TEAM_SHARE_H
#define TEAM_SHARE_H

#include "kernels/share_layout.h"
#include "store/store.h"

/* Rows of words on the host. Starts zeroed. */
typedef struct row_list {
    staging memory;
    uint32_t count;
    uint32_t width;
} row_list;

/* Gives the list that shape. Its content is then undefined. */
throng_status rows_resize(row_list *self, device *owner, uint32_t count, uint32_t width, throng_error *error);

static inline uint32_t *row_at(const row_list *self, size_t row)
{
    return (uint32_t *)self->memory.data + row * self->width;
}

/* Starts zeroed. */
typedef struct swarm_share {
    store *agents;
    program *program;
    kernel *pick, *copy, *vacate;
    buffer counts;
    buffer transit; /* rows on their way to or from the host */
} swarm_share;

throng_status share_create(swarm_share *self, store *agents, throng_error *error);
void share_destroy(swarm_share *self);

/* Makes room in the share's store, or another like it, for that many agents and some more. */
throng_status share_reserve(store *agents, uint64_t count, throng_error *error);

/* Lists every column that outlasts a step. */
Rows share_whole_rows(const swarm_share *self);

/* Queues the listing of the agents in a zone, going by `source`: the state or the sorted copy of `agents`. */
void share_pick(swarm_share *self, const store *agents, const buffer *source, Zone zone, uint32_t list);

/* Waits for the length of the first list. */
throng_status share_count(swarm_share *self, uint32_t *count, throng_error *error);

/* Both of those, for the agents whose word in a column is in a span. They are then the first list. */
throng_status share_find(swarm_share *self, uint32_t number, Span wanted, uint32_t *count,
                         throng_error *error);

/* Queues a copy of whole agents between stores. With NO_LIST they are the first `count` there. */
void share_copy(swarm_share *self, const store *from, uint32_t from_list, const store *to, uint32_t to_list,
                uint32_t count);

/* Each queues a download: of `rows->count` agents' listed columns, and of the first list's keys. `from` has
 * no `column_step`. */
throng_status share_fetch(swarm_share *self, const store *agents, Side from, const Rows *rows,
                          row_list *fetched, throng_error *error);
throng_status share_fetch_keys(swarm_share *self, uint32_t count, row_list *keys, throng_error *error);

#define SIDE_OF_FIRST_LIST ((Side){.list = FIRST_LIST, .row_step = 1})

/* Adds whole agents to a store. They are the list's rows, or with `by_column` its columns. It must then stay
 * untouched until the next wait. */
throng_status share_append(swarm_share *self, store *to, const row_list *rows, bool by_column,
                           throng_error *error);

/* Removes the first `count` agents of the first list. */
void share_drop(swarm_share *self, uint32_t count);

#endif
