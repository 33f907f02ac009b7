/* A team's life, its agents' identities, and their spawning. */
#include "team/team.h"

#include <inttypes.h>
#include <stdlib.h>

#include "config/scene.h"
#include "store/batch.h"
#include "store/body_knobs.h"

enum { SPAWNED_AT_ONCE = 65536 };

static const column identity_columns[IDENTITY_COLUMNS] = {
    {".generation", THRONG_U32, .initial = 1},
    {".tag_low", THRONG_U32, .initial = 0},
    {".tag_high", THRONG_U32, .initial = 0},
};

Span team_part_of(const team *self, uint32_t count)
{
    const uint64_t rank = self->post.team.rank;
    const uint64_t ranks = self->post.team.ranks > 1 ? self->post.team.ranks : 1;
    const uint32_t first = (uint32_t)(count * rank / ranks);
    return (Span){first, (uint32_t)(count * (rank + 1) / ranks) - first};
}

throng_status team_create(team *self, const throng_team *given, store *agents, throng_error *error)
{
    if (!given->exchange && given->ranks == 1)
        return THRONG_OK;
    self->active = true;
    TRY(share_create(&self->share, agents, error));
    TRY(post_create(&self->post, given, agents->device, error));
    return slabs_create(&self->slabs, given->ranks, error);
}

/* The next step makes another, with the columns of that time. */
static void discard_rim(team *self)
{
    store_destroy(&self->rim);
    self->rim = (store){.device = self->share.agents->device};
}

void team_destroy(team *self)
{
    if (!self->active)
        return;
    row_list *const lists[] = {&self->fetched, &self->keys, &self->sending, &self->received};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        staging_destroy(self->share.agents->device, &lists[i]->memory);
    discard_rim(self);
    slabs_destroy(&self->slabs);
    post_destroy(&self->post);
    share_destroy(&self->share);
    free(self->freed);
}

static throng_status refuse_scene(const char *feature, throng_error *error)
{
    return fail(
        error, THRONG_BAD_INPUT,
        "the scene has %s, so it cannot be split over ranks; run it on one device, or spread many runs of "
        "it over the ranks with 'throng-mpi sweep'",
        feature);
}

throng_status team_admit(const team *self, const throng_scene *scene, throng_error *error)
{
    for (uint32_t kind = 0; self->active && kind < throng_scene_kind_count(scene); kind++) {
        body_settings body;
        scene_read(scene, &body_knobs, kind, &body);
        if (body.type == BODY_WALKER)
            return refuse_scene("walkers", error);
    }
    return THRONG_OK;
}

static throng_status add_identities(const team *self, column_table *columns, throng_error *error)
{
    for (size_t i = 0; self->has_identities && i < IDENTITY_COLUMNS; i++)
        TRY(columns_add(columns, &identity_columns[i], error));
    return THRONG_OK;
}

throng_status team_configure(team *self, const search_plan *plan, column_table *columns, throng_error *error)
{
    if (!self->active)
        return THRONG_OK;
    if (columns->ledger_count > 0)
        return refuse_scene("health, senses, minds or groups", error);
    slabs_configure(&self->slabs, plan);
    discard_rim(self);
    return add_identities(self, columns, error);
}

throng_status team_carry_identities(team *self, throng_error *error)
{
    if (self->has_identities)
        return THRONG_OK;
    self->has_identities = true;
    column_table columns = self->share.agents->columns;
    TRY(add_identities(self, &columns, error));
    discard_rim(self);
    return store_arrange(self->share.agents, &columns, error);
}

uint32_t team_own_columns(const team *self)
{
    return columns_kept(&self->share.agents->columns) - (self->has_identities ? IDENTITY_COLUMNS : 0);
}

void team_list_identity(const team *self, Rows *rows)
{
    rows->column[rows->columns++] = COLUMN_SLOT;
    for (uint32_t i = 0; self->has_identities && i < IDENTITY_COLUMNS; i++)
        rows->column[rows->columns++] = team_own_columns(self) + i;
}

throng_id team_id_in(const team *self, const uint32_t *identity)
{
    return (throng_id)identity[0] << GENERATION_BITS |
           (self->has_identities ? identity[1 + IDENTITY_GENERATION] : 1);
}

uint64_t team_tag_in(const team *self, const uint32_t *identity)
{
    return self->has_identities
               ? (uint64_t)identity[1 + IDENTITY_TAG_HIGH] << 32 | identity[1 + IDENTITY_TAG_LOW]
               : 0;
}

throng_status team_reserve(team *self, uint64_t total, throng_error *error)
{
    if (total > MOST_AGENTS)
        return fail(error, THRONG_NO_MEMORY, "%" PRIu64 " agents are over the limit of %u", total,
                    MOST_AGENTS);
    return share_reserve(self->share.agents, team_part_of(self, (uint32_t)total).length, error);
}

/* What a rank says of the batch that it spawns. */
typedef struct batch_note {
    double first_position[3];
    uint32_t count;
    uint32_t tagged;
    uint32_t population[THRONG_MAX_KINDS];
} batch_note;

static batch_note describe_batch(uint32_t count, const bindings *inputs)
{
    batch_note note = {.count = count, .tagged = inputs->of[COLUMN_TAG].data != NULL};
    for (uint32_t axis = 0; count > 0 && axis < 3; axis++)
        note.first_position[axis] = inputs->of[axis].data ? binding_real(&inputs->of[axis], 0) : 0;
    const binding *kinds = &inputs->of[COLUMN_KIND];
    for (uint32_t i = 0; i < count; i++)
        note.population[kinds->data ? binding_whole(kinds, i) : 0]++;
    return note;
}

/* Counts every rank's batch into the swarm, and gives the first slot of this one's. */
static throng_status enrol(team *self, const space_settings *space, const batch_note *notes,
                           uint32_t *first_slot, throng_error *error)
{
    store *agents = self->share.agents;
    uint64_t total = self->slots;
    for (uint32_t rank = 0; rank < self->post.team.ranks; rank++)
        total += notes[rank].count;
    TRY(team_reserve(self, total, error));
    for (uint32_t rank = 0; rank < self->post.team.ranks; rank++) {
        const batch_note *note = &notes[rank];
        if (note->tagged)
            TRY(team_carry_identities(self, error));
        if (self->slots == 0 && note->count > 0) {
            space_choose_origin(space, note->first_position, agents->origin);
            self->slabs.drawn = false;
        }
        *first_slot = rank == self->post.team.rank ? self->slots : *first_slot;
        self->slots += note->count;
        agents->displaced |= note->count > 0;
        for (uint32_t kind = 0; kind < THRONG_MAX_KINDS; kind++)
            agents->ids.population[kind] += note->population[kind];
    }
    return THRONG_OK;
}

static throng_status append_part(team *self, Span part, uint32_t first_slot, const bindings *inputs,
                                 throng_error *error)
{
    store *agents = self->share.agents;
    row_list *columns = &self->sending;
    TRY(rows_resize(columns, agents->device, columns_kept(&agents->columns), part.length, error));
    for (uint32_t number = 0; number < columns->count; number++)
        store_input_words(agents, inputs, number, part.first, part.length, row_at(columns, number));
    const binding *tags = &inputs->of[COLUMN_TAG];
    const uint32_t identity = team_own_columns(self);
    for (uint32_t i = 0; i < part.length; i++) {
        row_at(columns, COLUMN_SLOT)[i] = first_slot + part.first + i;
        if (!tags->data)
            continue;
        const uint64_t tag = binding_whole(tags, part.first + i);
        row_at(columns, identity + IDENTITY_TAG_LOW)[i] = (uint32_t)tag;
        row_at(columns, identity + IDENTITY_TAG_HIGH)[i] = (uint32_t)(tag >> 32);
    }
    TRY(share_append(&self->share, agents, columns, true, error));
    return device_wait(agents->device, error);
}

throng_status team_spawn(team *self, const space_settings *space, uint32_t count, const bindings *inputs,
                         throng_id *ids, throng_error *error)
{
    if (team_agent_count(self) != self->slots)
        return fail(error, THRONG_BAD_INPUT, "a team cannot spawn once an agent has been removed");
    const batch_note note = describe_batch(count, inputs);
    const void *notes = NULL;
    TRY(post_notes(&self->post, &note, sizeof note, &notes, error));
    uint32_t first_slot = 0;
    TRY(enrol(self, space, notes, &first_slot, error));
    for (uint32_t done = 0; done < count; done += SPAWNED_AT_ONCE) {
        const Span part = {done, count - done < SPAWNED_AT_ONCE ? count - done : SPAWNED_AT_ONCE};
        TRY(append_part(self, part, first_slot, inputs, error));
    }
    for (uint32_t i = 0; ids && i < count; i++)
        ids[i] = (throng_id)(first_slot + i) << GENERATION_BITS | 1;
    return THRONG_OK;
}
