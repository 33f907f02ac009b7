/* A step over several ranks.
 *
 * Agents who have left a rank's slab go to their new one. The device then steps the whole share as if nobody
 * else existed, which is right for all but those by a border. Meanwhile the ranks trade those. The rim, which
 * is the agents on both sides of the borders, is then stepped as a little world of its own, and its results
 * replace the wrong ones. So each agent meets the neighbours that it would on one device. */
#include <string.h>

#include "team/team.h"

/* The borders are drawn again when a rank holds this much more than its part, but not sooner than this. */
#define UNEVEN 1.04
enum { STEPS_BETWEEN_DRAWINGS = 8 };

enum { LEAST_SAMPLES = 64, MOST_SAMPLES = 8192, MOST_SAMPLES_IN_ALL = 1 << 18, AGENTS_PER_SAMPLE = 32 };

/* A rank sends at most this share of its capacity at once, so that new borders need little memory. */
enum { MIGRATION_PARTS = 16, LEAST_MIGRATION = 4096 };

static uint32_t lesser(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

/* Agents are stored in order of space, so every Nth makes an even sample. */
static throng_status take_samples(team *self, uint32_t wanted, throng_error *error)
{
    const store *agents = self->share.agents;
    const uint32_t held = agents->ids.living;
    const uint32_t spacing = held / wanted + 1;
    const Rows rows = {
        .count = (held + spacing - 1) / spacing, .columns = 3, .column = {COLUMN_X, COLUMN_Y, COLUMN_Z}};
    TRY(share_fetch(&self->share, agents, (Side){.list = NO_LIST, .row_step = spacing}, &rows, &self->fetched,
                    error));
    TRY(device_wait(agents->device, error));
    TRY(rows_resize(&self->sending, agents->device, wanted, sizeof(swarm_sample) / sizeof(uint32_t), error));
    swarm_sample *samples = memset(self->sending.memory.data, 0, wanted * sizeof *samples);
    for (uint32_t i = 0; i < rows.count; i++) {
        memcpy(samples[i].position, row_at(&self->fetched, i), sizeof samples->position);
        samples[i].weight = (float)held / (float)rows.count;
    }
    return THRONG_OK;
}

static throng_status draw_borders(team *self, const Space *space, throng_error *error)
{
    const uint32_t ranks = self->post.team.ranks;
    const uint32_t wanted = LEAST_SAMPLES + lesser(team_agent_count(self) / ranks / AGENTS_PER_SAMPLE,
                                                   lesser(MOST_SAMPLES, MOST_SAMPLES_IN_ALL / ranks));
    TRY(take_samples(self, wanted, error));
    const void *all = NULL;
    TRY(post_notes(&self->post, self->sending.memory.data, wanted * sizeof(swarm_sample), &all, error));
    swarm_sample *samples = self->post.notes.memory.data;
    uint32_t count = 0;
    for (uint32_t i = 0; i < ranks * wanted; i++)
        if (samples[i].weight > 0)
            samples[count++] = samples[i];
    slabs_draw(&self->slabs, space, samples, count);
    self->steps_since = 0;
    return THRONG_OK;
}

/* The layers of this rank's slab that are within `margin` of a border. */
static Zone edges_of(const team *self, uint32_t margin)
{
    const uint32_t own = self->post.team.rank;
    return (Zone){self->slabs.present.layers, slabs_span(&self->slabs, own, 0),
                  slabs_span(&self->slabs, own, margin)};
}

/* The rest of the slab. */
static Zone interior_of(const team *self)
{
    const Zone edges = edges_of(self, self->slabs.depth);
    return (Zone){edges.layers, .wanted = edges.unwanted};
}

static Zone outside_of(const team *self)
{
    const Zone edges = edges_of(self, 0);
    return (Zone){edges.layers, {0, edges.layers.count}, edges.wanted};
}

static throng_status fetch_first_list(team *self, const store *agents, uint32_t count, throng_error *error)
{
    Rows rows = share_whole_rows(&self->share);
    rows.count = count;
    TRY(share_fetch(&self->share, agents, SIDE_OF_FIRST_LIST, &rows, &self->fetched, error));
    return share_fetch_keys(&self->share, count, &self->keys, error);
}

/* Adds one to `tallies` for each rank that a fetched row goes to. With `copies`, that is the row's place
 * there. */
static void route(team *self, uint32_t depth, uint32_t *tallies, bool copies)
{
    const uint32_t *layers = row_at(&self->keys, 0);
    uint32_t ranks[2 * MOST_DEPTH + 1];
    uint32_t count = 0;
    for (uint32_t row = 0; row < self->fetched.count; row++) {
        if (row == 0 || layers[row] != layers[row - 1])
            count = slabs_ranks_near(&self->slabs, layers[row], depth, self->post.team.rank, ranks);
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t place = tallies[ranks[i]]++;
            if (copies)
                memcpy(row_at(&self->sending, place), row_at(&self->fetched, row),
                       self->fetched.width * sizeof(uint32_t));
        }
    }
}

/* Sends each fetched row to the other ranks within `depth` layers of it. */
static throng_status send_fetched(team *self, uint32_t depth, throng_error *error)
{
    post *mail = &self->post;
    memset(mail->sent_counts, 0, mail->team.ranks * sizeof *mail->sent_counts);
    route(self, depth, mail->sent_counts, false);
    uint32_t *places = mail->received_counts; /* idle until the delivery */
    uint32_t total = 0;
    for (uint32_t rank = 0; rank < mail->team.ranks; total += mail->sent_counts[rank++])
        places[rank] = total;
    TRY(rows_resize(&self->sending, mail->device, total, self->fetched.width, error));
    route(self, depth, places, true);
    return post_deliver(mail, &self->sending, &self->received, error);
}

typedef struct migration_note {
    uint32_t held, leaving, sent;
} migration_note;

/* Sets `more` if some rank has agents that are still to go. */
static throng_status migrate(team *self, bool *more, throng_error *error)
{
    store *agents = self->share.agents;
    migration_note note = {.held = agents->ids.living};
    share_pick(&self->share, agents, &agents->memory.state, outside_of(self), FIRST_LIST);
    TRY(share_count(&self->share, &note.leaving, error));
    note.sent = lesser(note.leaving, agents->memory.capacity / MIGRATION_PARTS + LEAST_MIGRATION);
    TRY(fetch_first_list(self, agents, note.sent, error));
    device_mark(agents->device);
    share_drop(&self->share, note.sent);
    device_flush(agents->device);
    const void *all = NULL;
    TRY(post_notes(&self->post, &note, sizeof note, &all, error));
    bool anyone = *more = false;
    self->most_held = 0;
    for (const migration_note *other = all; other < (const migration_note *)all + self->post.team.ranks;
         other++) {
        anyone |= other->sent > 0;
        *more |= other->sent < other->leaving;
        self->most_held = other->held > self->most_held ? other->held : self->most_held;
    }
    if (!anyone)
        return THRONG_OK;
    TRY(device_wait_for_mark(agents->device, error));
    TRY(send_fetched(self, 0, error));
    return share_append(&self->share, agents, &self->received, false, error);
}

/* The modules step whatever is in the share's store. */
static void swap_with_rim(team *self)
{
    store *agents = self->share.agents;
    const store_memory memory = agents->memory;
    const uint32_t living = agents->ids.living;
    agents->memory = self->rim.memory;
    agents->ids.living = self->rim.ids.living;
    self->rim.memory = memory;
    self->rim.ids.living = living;
}

/* Copies into the rim all that the agents by the borders can meet on this side, and starts the download of
 * those agents themselves. Gives their number. */
static throng_status begin_rim(team *self, uint32_t *bordering, throng_error *error)
{
    store *agents = self->share.agents;
    const uint32_t depth = self->slabs.depth;
    store *rim = &self->rim;
    uint32_t near = 0;
    share_pick(&self->share, agents, &agents->memory.state, edges_of(self, 2 * depth), FIRST_LIST);
    TRY(share_count(&self->share, &near, error));
    if (rim->memory.capacity == 0)
        rim->columns = agents->columns;
    rim->ids.living = 0;
    /* About half as many will come from the other side. */
    TRY(share_reserve(rim, (uint64_t)near * 3 / 2 + 1, error));
    share_copy(&self->share, agents, FIRST_LIST, rim, NO_LIST, near);
    rim->ids.living = near;
    share_pick(&self->share, rim, &rim->memory.state, edges_of(self, depth), FIRST_LIST);
    TRY(share_count(&self->share, bordering, error));
    TRY(fetch_first_list(self, rim, *bordering, error));
    device_mark(agents->device);
    return THRONG_OK;
}

/* After a move, the sorted copy has each agent as it was before, at the same place. The two lists hold the
 * same agents, and whole agents are copied, so their orders need not agree. */
static void take_from_rim(team *self, uint32_t bordering, bool has_interior)
{
    store *agents = self->share.agents;
    const uint32_t depth = self->slabs.depth;
    share_pick(&self->share, &self->rim, &self->rim.memory.sorted, edges_of(self, depth), SECOND_LIST);
    if (has_interior)
        share_pick(&self->share, agents, &agents->memory.sorted, edges_of(self, depth), FIRST_LIST);
    share_copy(&self->share, &self->rim, SECOND_LIST, agents, has_interior ? FIRST_LIST : NO_LIST, bordering);
}

static throng_status step_together(team *self, Space *space, team_move_fn *move, void *context,
                                   throng_error *error)
{
    store *agents = self->share.agents;
    const bool uneven = self->most_held > UNEVEN * team_agent_count(self) / self->post.team.ranks;
    if (!self->slabs.drawn || (++self->steps_since >= STEPS_BETWEEN_DRAWINGS && uneven))
        TRY(draw_borders(self, space, error));
    for (bool more = true; more;)
        TRY(migrate(self, &more, error));

    uint32_t bordering = 0;
    TRY(begin_rim(self, &bordering, error));
    const bool has_interior = bordering < agents->ids.living;
    space->zone = interior_of(self);
    if (has_interior)
        move(context, space);
    device_flush(agents->device);
    TRY(device_wait_for_mark(agents->device, error));
    TRY(send_fetched(self, self->slabs.depth, error));
    if (bordering == 0)
        return THRONG_OK;

    TRY(share_append(&self->share, &self->rim, &self->received, false, error));
    space->zone = edges_of(self, self->slabs.depth);
    swap_with_rim(self);
    move(context, space);
    swap_with_rim(self);
    take_from_rim(self, bordering, has_interior);
    return THRONG_OK;
}

void team_step(team *self, Space *space, team_move_fn *move, void *context, throng_error *error)
{
    self->bytes_before_step = self->post.bytes_sent;
    if (team_agent_count(self) == 0)
        move(context, space);
    else if (self->fault == THRONG_OK)
        self->fault = step_together(self, space, move, context, error);
}

throng_status team_finish(team *self, bool has_rule, throng_counters *counters, throng_error *error)
{
    if (self->active && self->fault == THRONG_OK && has_rule)
        self->fault = team_settle_fates(self, error);
    counters->bytes_sent = self->post.bytes_sent - self->bytes_before_step;
    return self->fault;
}
