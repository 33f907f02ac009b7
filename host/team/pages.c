/* Reads a team's agents a part at a time: each rank's own for the hash, and everyone's in order of id. */
#include <string.h>

#include "store/batch.h"
#include "store/hash.h"
#include "team/team.h"

enum { HASHED_AT_ONCE = 65536 };

throng_status team_hash(team *self, uint64_t *hash, throng_error *error)
{
    const store *agents = self->share.agents;
    Rows rows = hashed_columns(&agents->columns);
    const uint32_t words = rows.columns;
    team_list_identity(self, &rows);
    hashed_agent record;
    memcpy(record.origin, agents->origin, sizeof record.origin);
    *hash = 0;
    for (uint32_t done = 0; done < agents->ids.living; done += rows.count) {
        rows.count = agents->ids.living - done < HASHED_AT_ONCE ? agents->ids.living - done : HASHED_AT_ONCE;
        TRY(share_fetch(&self->share, self->share.agents, (Side){NO_LIST, done, .row_step = 1}, &rows,
                        &self->fetched, error));
        TRY(device_wait(agents->device, error));
        for (uint32_t i = 0; i < rows.count; i++) {
            const uint32_t *row = row_at(&self->fetched, i);
            record.id = team_id_in(self, row + words);
            record.tag = team_tag_in(self, row + words);
            memcpy(record.words, row, words * sizeof *row);
            *hash += hash_agent(&record, words);
        }
    }
    return post_sum(&self->post, hash, error);
}

throng_status team_gather(team *self, Span slots, Rows rows, throng_error *error)
{
    device *owner = self->share.agents->device;
    const uint32_t identity = rows.columns;
    team_list_identity(self, &rows);
    TRY(share_find(&self->share, COLUMN_SLOT, slots, &rows.count, error));
    TRY(share_fetch(&self->share, self->share.agents, SIDE_OF_FIRST_LIST, &rows, &self->fetched, error));
    TRY(device_wait(owner, error));
    TRY(post_deliver_to_first(&self->post, &self->fetched, &self->received, error));

    TRY(rows_resize(&self->keys, owner, team_leads(self) ? slots.length : 0, 1, error));
    uint32_t *order = memset(row_at(&self->keys, 0), 0xFF, self->keys.count * sizeof *order);
    for (uint32_t row = 0; row < self->received.count; row++)
        order[row_at(&self->received, row)[identity] - slots.first] = row;
    uint32_t found = 0;
    for (uint32_t i = 0; i < self->keys.count; i++)
        if (order[i] != UINT32_MAX)
            order[found++] = order[i];
    self->keys.count = found;
    return THRONG_OK;
}

throng_status team_read_page(team *self, Span slots, const bindings *outputs, uint32_t *count,
                             throng_error *error)
{
    const store *agents = self->share.agents;
    const Rows rows = store_bound_rows(agents, outputs);
    TRY(team_gather(self, slots, rows, error));
    *count = self->keys.count;
    for (uint32_t i = 0; i < *count; i++) {
        const uint32_t *row = row_at(&self->received, *row_at(&self->keys, i));
        for (uint32_t listed = 0; listed < rows.columns; listed++) {
            const uint32_t number = rows.column[listed];
            binding_from_words(&outputs->of[number], i, 1, store_origin_of(agents, number), &row[listed]);
        }
        if (outputs->of[COLUMN_ID].data)
            binding_set_whole(&outputs->of[COLUMN_ID], i, team_id_in(self, row + rows.columns));
        if (outputs->of[COLUMN_TAG].data)
            binding_set_whole(&outputs->of[COLUMN_TAG], i, team_tag_in(self, row + rows.columns));
    }
    return THRONG_OK;
}
