/* Turns notes and deliveries into exchanges, whose sizes both ends know. */
#include "team/post.h"

#include <stdlib.h>
#include <string.h>

throng_status post_create(post *self, const throng_team *team, device *owner, throng_error *error)
{
    if (!team->exchange || team->rank >= team->ranks || team->ranks > THRONG_MAX_RANKS)
        return fail(
            error, THRONG_BAD_INPUT,
            "the team needs an exchange, at most %d ranks, and a rank below their number; this is rank "
            "%u of %u",
            THRONG_MAX_RANKS, team->rank, team->ranks);
    *self = (post){.team = *team,
                   .device = owner,
                   .sends = calloc(team->ranks, sizeof *self->sends),
                   .receives = calloc(team->ranks, sizeof *self->receives),
                   .sent_counts = calloc(team->ranks, sizeof *self->sent_counts),
                   .received_counts = calloc(team->ranks, sizeof *self->received_counts)};
    return self->sends && self->receives && self->sent_counts && self->received_counts
               ? THRONG_OK
               : fail_no_memory(error);
}

void post_destroy(post *self)
{
    staging_destroy(self->device, &self->notes.memory);
    free(self->sends);
    free(self->receives);
    free(self->sent_counts);
    free(self->received_counts);
}

static throng_status exchange(post *self, throng_error *error)
{
    const uint32_t own = self->team.rank;
    memcpy(self->receives[own].bytes, self->sends[own].bytes, self->sends[own].size);
    self->sends[own].size = self->receives[own].size = 0;
    for (uint32_t rank = 0; rank < self->team.ranks; rank++)
        self->bytes_sent += self->sends[rank].size;
    const throng_status status = self->team.exchange(self->team.context, self->sends, self->receives);
    return status == THRONG_OK ? status
                               : fail(error, status, "the team's exchange failed with status %d", status);
}

throng_status post_notes(post *self, const void *note, size_t size, const void **all, throng_error *error)
{
    TRY(rows_resize(&self->notes, self->device, self->team.ranks, (uint32_t)(size / sizeof(uint32_t)),
                    error));
    for (uint32_t rank = 0; rank < self->team.ranks; rank++) {
        self->sends[rank] = (throng_message){(void *)note, size};
        self->receives[rank] = (throng_message){row_at(&self->notes, rank), size};
    }
    *all = self->notes.memory.data;
    return exchange(self, error);
}

throng_status post_sum(post *self, uint64_t *value, throng_error *error)
{
    const void *all = NULL;
    TRY(post_notes(self, value, sizeof *value, &all, error));
    *value = 0;
    for (uint32_t rank = 0; rank < self->team.ranks; rank++)
        *value += ((const uint64_t *)all)[rank];
    return THRONG_OK;
}

static void cut_into_messages(const post *self, const row_list *rows, const uint32_t *counts,
                              throng_message *messages)
{
    size_t first = 0;
    for (uint32_t rank = 0; rank < self->team.ranks; first += counts[rank++])
        messages[rank] = (throng_message){row_at(rows, first), sizeof(uint32_t) * counts[rank] * rows->width};
}

throng_status post_deliver(post *self, const row_list *rows, row_list *received, throng_error *error)
{
    for (uint32_t rank = 0; rank < self->team.ranks; rank++) {
        self->sends[rank] = (throng_message){&self->sent_counts[rank], sizeof(uint32_t)};
        self->receives[rank] = (throng_message){&self->received_counts[rank], sizeof(uint32_t)};
    }
    TRY(exchange(self, error));
    uint32_t total = 0;
    for (uint32_t rank = 0; rank < self->team.ranks; rank++)
        total += self->received_counts[rank];
    TRY(rows_resize(received, self->device, total, rows->width, error));
    cut_into_messages(self, rows, self->sent_counts, self->sends);
    cut_into_messages(self, received, self->received_counts, self->receives);
    return exchange(self, error);
}

throng_status post_deliver_to_first(post *self, const row_list *rows, row_list *received, throng_error *error)
{
    memset(self->sent_counts, 0, self->team.ranks * sizeof *self->sent_counts);
    self->sent_counts[0] = rows->count;
    return post_deliver(self, rows, received, error);
}
