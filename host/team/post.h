/* What ranks send each other, over the caller's exchange. Every rank makes each of these calls. */
#ifndef TEAM_POST_H
#define TEAM_POST_H

#include <throng/team.h>

#include "team/share.h"

/* Starts zeroed. */
typedef struct post {
    throng_team team;
    device *device;
    throng_message *sends, *receives;
    uint32_t *sent_counts; /* of rows for each rank, which the caller fills in before a delivery */
    uint32_t *received_counts;
    row_list notes;
    uint64_t bytes_sent;
} post;

throng_status post_create(post *self, const throng_team *team, device *owner, throng_error *error);
void post_destroy(post *self);

/* Shows every rank a note of the same size, a multiple of four bytes. `all` then points to every rank's, in
 * order, until the next notes. */
throng_status post_notes(post *self, const void *note, size_t size, const void **all, throng_error *error);

throng_status post_sum(post *self, uint64_t *value, throng_error *error);

/* Sends runs of `rows`, in order of rank. Rows are as wide on every rank. */
throng_status post_deliver(post *self, const row_list *rows, row_list *received, throng_error *error);
throng_status post_deliver_to_first(post *self, const row_list *rows, row_list *received,
                                    throng_error *error);

#endif
