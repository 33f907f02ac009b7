/* A world's part in a swarm that several ranks step together, as include/throng/team.h describes it. */
#ifndef TEAM_TEAM_H
#define TEAM_TEAM_H

#include "base/bytes.h"
#include "motion/space.h"
#include "store/binding.h"
#include "team/post.h"
#include "team/slabs.h"

/* Starts zeroed, and stays so in a world that has no team. */
typedef struct team {
    bool active;
    post post;
    swarm_share share;
    slabs slabs;
    store rim; /* the agents near this rank's borders, from both sides */
    row_list fetched, keys, sending, received;
    uint32_t slots;       /* that the whole swarm has used */
    bool has_identities;  /* some agent has a tag or a later generation, so all carry both in columns */
    uint32_t most_held;   /* by any rank, at the last step */
    uint32_t steps_since; /* the borders were drawn */
    throng_status fault;  /* of the step in flight */
    uint64_t bytes_before_step;
    throng_id *freed; /* the ids that have gone, in order; rank 0 alone keeps them */
    uint32_t freed_count, freed_room;
    byte_reader saved_records; /* between two sections of a snapshot that is being loaded */
} team;

static inline bool team_leads(const team *self)
{
    return self->post.team.rank == 0;
}

/* Of the whole swarm. */
static inline uint32_t team_agent_count(const team *self)
{
    return ids_population(&self->share.agents->ids, THRONG_ALL_KINDS);
}

/* This rank's part of `count` things. It is all of them without a team. */
Span team_part_of(const team *self, uint32_t count);

throng_status team_create(team *self, const throng_team *given, store *agents, throng_error *error);
void team_destroy(team *self);

/* Both refuse a scene that cannot be split. The first comes before the other modules' configuring, and the
 * second after it. */
throng_status team_admit(const team *self, const throng_scene *scene, throng_error *error);
throng_status team_configure(team *self, const search_plan *plan, column_table *columns, throng_error *error);

/* The columns that complete an agent's identity follow all others that are kept. */
enum { IDENTITY_GENERATION, IDENTITY_TAG_LOW, IDENTITY_TAG_HIGH, IDENTITY_COLUMNS };

throng_status team_carry_identities(team *self, throng_error *error);

/* How many of the kept columns come before those. */
uint32_t team_own_columns(const team *self);

/* Adds the slot, and those columns if there are any, to a list. */
void team_list_identity(const team *self, Rows *rows);

/* From a row's words for what team_list_identity added. */
throng_id team_id_in(const team *self, const uint32_t *identity);
uint64_t team_tag_in(const team *self, const uint32_t *identity);

/* Makes room for this rank's part of that many. */
throng_status team_reserve(team *self, uint64_t total, throng_error *error);
throng_status team_spawn(team *self, const space_settings *space, uint32_t count, const bindings *inputs,
                         throng_id *ids, throng_error *error);
throng_status team_hash(team *self, uint64_t *hash, throng_error *error);

/* Queues all that moves the store's agents. */
typedef void team_move_fn(void *context, Space *space);

/* Takes the place of `move` in a step. It waits for the other ranks, and keeps a failure for the next. */
void team_step(team *self, Space *space, team_move_fn *move, void *context, throng_error *error);

/* Follows the step's wait. With `has_rule`, it acts on what the rule did besides moving. */
throng_status team_finish(team *self, bool has_rule, throng_counters *counters, throng_error *error);
throng_status team_settle_fates(team *self, throng_error *error);

/* Brings to rank 0 the agents in a span of slots, as rows of `received` with the listed columns and then the
 * identity. `keys` then lists those rows in order of slot. */
throng_status team_gather(team *self, Span slots, Rows rows, throng_error *error);

throng_status team_read_page(team *self, Span slots, const bindings *outputs, uint32_t *count,
                             throng_error *error);

/* As the store's functions for these sections of a snapshot. */
throng_status team_save_ids(team *self, byte_writer *out, throng_error *error);
throng_status team_save_agents(team *self, byte_writer *out, throng_error *error);
throng_status team_load_ids(team *self, byte_reader *in, throng_error *error);
throng_status team_load_agents(team *self, byte_reader *in, throng_error *error);

#endif
