/* Acts on the fates that a rule has marked in a team's agents. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "motion/rule.h"
#include "team/team.h"

typedef struct fate_note {
    throng_id broken;           /* the least; else UINT64_MAX */
    float values[MOST_COLUMNS]; /* that agent's */
    uint32_t removed[THRONG_MAX_KINDS];
} fate_note;

/* Gives the least broken agent, or counts the removed ones, from whole rows. */
static fate_note describe_fates(const team *self, const Rows *identity)
{
    fate_note note = {.broken = UINT64_MAX};
    for (uint32_t i = 0; i < self->fetched.count; i++) {
        const uint32_t *row = row_at(&self->fetched, i);
        uint32_t words[1 + IDENTITY_COLUMNS] = {0};
        for (uint32_t listed = 0; listed < identity->columns; listed++)
            words[listed] = row[identity->column[listed]];
        note.removed[row[COLUMN_KIND]] += row[COLUMN_NEIGHBOURS] == FATE_REMOVED;
        if (row[COLUMN_NEIGHBOURS] != FATE_BROKEN || team_id_in(self, words) > note.broken)
            continue;
        note.broken = team_id_in(self, words);
        memcpy(note.values, row, self->fetched.width * sizeof *row);
    }
    return note;
}

static throng_status fetch_marked(team *self, Rows rows, uint32_t count, throng_error *error)
{
    rows.count = count;
    TRY(share_fetch(&self->share, self->share.agents, SIDE_OF_FIRST_LIST, &rows, &self->fetched, error));
    return device_wait(self->share.agents->device, error);
}

/* Every rank learns of the same broken agent, or of the same losses. */
static throng_status agree_on_fates(team *self, uint32_t count, throng_error *error)
{
    store *agents = self->share.agents;
    Rows identity = {0};
    team_list_identity(self, &identity);
    TRY(fetch_marked(self, share_whole_rows(&self->share), count, error));
    const fate_note own = describe_fates(self, &identity);
    const void *all = NULL;
    TRY(post_notes(&self->post, &own, sizeof own, &all, error));
    const fate_note *least = all;
    for (const fate_note *note = all; note < (const fate_note *)all + self->post.team.ranks; note++) {
        least = note->broken < least->broken ? note : least;
        for (uint32_t kind = 0; kind < THRONG_MAX_KINDS; kind++)
            agents->ids.population[kind] -= note->removed[kind];
    }
    return least->broken == UINT64_MAX
               ? THRONG_OK
               : rule_blame(&agents->columns, least->broken, least->values, "", error);
}

/* Rows are a kind and an identity. Slots are freed in order of id, as on one device. */
static throng_status record_removals(team *self, throng_error *error)
{
    event_list *events = &self->share.agents->events;
    const uint32_t count = self->received.count;
    TRY(events_reserve(events, count, error));
    TRY(GROW_ARRAY(self->freed, self->freed_room, (uint64_t)self->freed_count + count, error));
    const uint32_t first = events->count;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *row = row_at(&self->received, i);
        events->events[events->count++] = (throng_event){.agent = team_id_in(self, row + 1),
                                                         .tag = team_tag_in(self, row + 1),
                                                         .type = THRONG_EVENT_REMOVED,
                                                         .kind = row[0]};
    }
    events_sort_from(events, first);
    for (uint32_t i = first; i < events->count; i++)
        self->freed[self->freed_count++] = events->events[i].agent;
    return THRONG_OK;
}

throng_status team_settle_fates(team *self, throng_error *error)
{
    uint32_t count = 0;
    TRY(share_find(&self->share, COLUMN_NEIGHBOURS, (Span){FATE_BROKEN, 2}, &count, error));
    uint64_t total = count;
    TRY(post_sum(&self->post, &total, error));
    if (total == 0)
        return THRONG_OK;
    TRY(agree_on_fates(self, count, error));
    Rows rows = {.columns = 1, .column = {COLUMN_KIND}};
    team_list_identity(self, &rows);
    TRY(fetch_marked(self, rows, count, error));
    share_drop(&self->share, count);
    TRY(post_deliver_to_first(&self->post, &self->fetched, &self->received, error));
    return team_leads(self) ? record_removals(self, error) : THRONG_OK;
}
