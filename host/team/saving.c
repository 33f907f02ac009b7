/* A team's sections of a snapshot, which have the bytes that one device's would. Rank 0 writes them a page of
 * slots at a time, and each rank loads only its part of the agents. */
#include "store/saving.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "team/team.h"

enum { WORD = sizeof(uint32_t), LOADED_AT_ONCE = 65536 };

/* Each page costs every rank a pass through its slots. */
enum { PAGES = 32, LEAST_PAGE = 4096, MOST_PAGE = 1 << 23 };

static Span page_from(const team *self, uint32_t first)
{
    const uint32_t even = self->slots / PAGES + 1;
    const uint32_t length = even < LEAST_PAGE ? LEAST_PAGE : even > MOST_PAGE ? MOST_PAGE : even;
    return (Span){first, self->slots - first < length ? self->slots - first : length};
}

/* Unlike bytes_wanted, the test of the sink is the same on every rank, even after rank 0's has failed. */
#define FOR_EACH_PAGE(page, self, out)                                                                       \
    for (Span page = page_from(self, 0); (out)->sink && (page).length > 0;                                   \
         (page) = page_from(self, (page).first + (page).length))

static const uint32_t *gathered_row(const team *self, uint32_t index)
{
    return row_at(&self->received, *row_at(&self->keys, index));
}

static uint32_t generation_of(throng_id id)
{
    return id & LAST_GENERATION;
}

/* A slot that is neither living nor freed was retired before the world was loaded. */
static throng_status save_records(team *self, byte_writer *out, throng_error *error)
{
    FOR_EACH_PAGE(page, self, out)
    {
        TRY(team_gather(self, page, (Rows){0}, error));
        TRY(rows_resize(&self->sending, self->post.device, team_leads(self) ? page.length : 0, 1, error));
        uint32_t *words = row_at(&self->sending, 0);
        for (uint32_t i = 0; i < self->sending.count; i++)
            words[i] = LAST_GENERATION;
        for (uint32_t i = 0; i < self->freed_count; i++)
            if (slot_of_id(self->freed[i]) - page.first < page.length)
                words[slot_of_id(self->freed[i]) - page.first] = generation_of(self->freed[i]);
        for (uint32_t i = 0; i < self->keys.count; i++) {
            const throng_id id = team_id_in(self, gathered_row(self, i));
            words[slot_of_id(id) - page.first] = generation_of(id) | SAVED_ALIVE;
        }
        bytes_put_words(out, words, self->sending.count);
    }
    bytes_put_words(out, NULL, out->sink ? 0 : self->slots);
    return THRONG_OK;
}

throng_status team_save_ids(team *self, byte_writer *out, throng_error *error)
{
    bytes_put_u32(out, self->slots);
    TRY(save_records(self, out, error));
    uint32_t spare_count = 0;
    for (uint32_t i = 0; i < self->freed_count; i++)
        spare_count += generation_of(self->freed[i]) != LAST_GENERATION;
    bytes_put_u32(out, spare_count);
    for (uint32_t i = 0; i < self->freed_count; i++)
        if (generation_of(self->freed[i]) != LAST_GENERATION)
            bytes_put_u32(out, slot_of_id(self->freed[i]));
    return THRONG_OK;
}

/* Puts a row of the listed columns for each agent. */
static throng_status save_values(team *self, const Rows *rows, byte_writer *out, throng_error *error)
{
    FOR_EACH_PAGE(page, self, out)
    {
        TRY(team_gather(self, page, *rows, error));
        TRY(rows_resize(&self->sending, self->post.device, self->keys.count, rows->columns, error));
        for (uint32_t i = 0; i < self->keys.count; i++)
            for (uint32_t listed = 0; listed < rows->columns; listed++)
                row_at(&self->sending, i)[listed] = gathered_row(self, i)[listed];
        bytes_put_words(out, row_at(&self->sending, 0), (size_t)self->keys.count * rows->columns);
    }
    bytes_put_words(out, NULL, out->sink ? 0 : (size_t)team_agent_count(self) * rows->columns);
    return THRONG_OK;
}

static throng_status save_tags(team *self, byte_writer *out, throng_error *error)
{
    const uint32_t first = team_own_columns(self);
    const Rows halves = {.columns = 2, .column = {first + IDENTITY_TAG_LOW, first + IDENTITY_TAG_HIGH}};
    uint64_t tagged = 0;
    for (uint32_t half = 0, count = 0; self->has_identities && half < halves.columns; half++) {
        TRY(share_find(&self->share, halves.column[half], (Span){1, UINT32_MAX}, &count, error));
        tagged += count;
    }
    TRY(post_sum(&self->post, &tagged, error));
    bytes_put_u32(out, tagged > 0);
    return tagged > 0 ? save_values(self, &halves, out, error) : THRONG_OK;
}

throng_status team_save_agents(team *self, byte_writer *out, throng_error *error)
{
    const store *agents = self->share.agents;
    store_save_place(agents, out);
    TRY(save_tags(self, out, error));
    bytes_put_u32(out, team_own_columns(self) - 1);
    for (uint32_t number = 0; number < team_own_columns(self); number++) {
        if (number == COLUMN_SLOT)
            continue;
        store_save_heading(agents, number, out);
        TRY(save_values(self, &(Rows){.columns = 1, .column = {number}}, out, error));
    }
    return THRONG_OK;
}

/* A reader of `count` words, from number `first` on. */
static byte_reader words_from(byte_reader all, uint64_t first, uint64_t count)
{
    bytes_take(&all, first, WORD);
    return bytes_take(&all, count, WORD);
}

static uint32_t word_at(byte_reader all, uint32_t index)
{
    byte_reader one = words_from(all, index, 1);
    return bytes_get_u32(&one);
}

/* `listed` has a bit for each slot, and starts clear. */
static throng_status load_freed(team *self, byte_reader spare, unsigned char *listed, throng_error *error)
{
    TRY(GROW_ARRAY(self->freed, self->freed_room, spare.left / WORD, error));
    while (spare.left > 0) {
        const uint32_t slot = bytes_get_u32(&spare);
        const uint32_t record = word_at(self->saved_records, slot);
        if (slot >= self->slots || record >= LAST_GENERATION || listed[slot / 8] >> slot % 8 & 1)
            return fail(error, THRONG_BAD_INPUT, "slot %u is listed twice, or is not free", slot);
        listed[slot / 8] |= (unsigned char)(1U << slot % 8);
        self->freed[self->freed_count++] = (throng_id)slot << GENERATION_BITS | record;
    }
    return THRONG_OK;
}

/* Until the agents are loaded, all count as the first kind. */
static throng_status survey_records(team *self, uint32_t spare_count, throng_error *error)
{
    byte_reader records = self->saved_records;
    uint32_t free_slots = 0;
    for (uint32_t slot = 0; slot < self->slots; slot++) {
        const uint32_t record = bytes_get_u32(&records);
        TRY(store_check_saved_record(slot, record, error));
        free_slots += record < LAST_GENERATION;
        self->share.agents->ids.population[0] += record >= SAVED_ALIVE;
        if (record > (SAVED_ALIVE | 1))
            TRY(team_carry_identities(self, error));
    }
    return store_check_spare_count(free_slots, spare_count, error);
}

throng_status team_load_ids(team *self, byte_reader *in, throng_error *error)
{
    self->slots = bytes_get_u32(in);
    self->saved_records = bytes_take(in, self->slots, WORD);
    const uint32_t spare_count = bytes_get_u32(in);
    const byte_reader spare = bytes_take(in, spare_count, WORD);
    TRY(bytes_check(in, error));
    TRY(survey_records(self, spare_count, error));
    if (!team_leads(self))
        return THRONG_OK;
    unsigned char *listed = calloc(self->slots / 8 + 1, 1);
    const throng_status status = listed ? load_freed(self, spare, listed, error) : fail_no_memory(error);
    free(listed);
    return status;
}

typedef struct loading {
    byte_reader values[MOST_COLUMNS];
    byte_reader tags; /* zeroed if there are none */
    uint32_t next_slot;
} loading;

/* Returns the next living agent's slot and generation. */
static throng_id next_saved_id(team *self, loading *job)
{
    for (;; job->next_slot++) {
        const uint32_t record = bytes_get_u32(&self->saved_records);
        if (record & SAVED_ALIVE)
            return (throng_id)job->next_slot++ << GENERATION_BITS | (record & ~SAVED_ALIVE);
    }
}

static void load_identities(team *self, loading *job, Span part)
{
    const row_list *columns = &self->sending;
    const uint32_t first = team_own_columns(self);
    byte_reader tags = words_from(job->tags, 2 * (uint64_t)part.first, 2 * (uint64_t)part.length);
    for (uint32_t i = 0; i < part.length; i++) {
        const throng_id id = next_saved_id(self, job);
        row_at(columns, COLUMN_SLOT)[i] = slot_of_id(id);
        if (!self->has_identities)
            continue;
        row_at(columns, first + IDENTITY_GENERATION)[i] = generation_of(id);
        row_at(columns, first + IDENTITY_TAG_LOW)[i] = job->tags.next ? bytes_get_u32(&tags) : 0;
        row_at(columns, first + IDENTITY_TAG_HIGH)[i] = job->tags.next ? bytes_get_u32(&tags) : 0;
    }
}

static throng_status load_part(team *self, loading *job, Span part, uint32_t *population, throng_error *error)
{
    store *agents = self->share.agents;
    row_list *columns = &self->sending;
    TRY(rows_resize(columns, agents->device, columns_kept(&agents->columns), part.length, error));
    load_identities(self, job, part);
    for (uint32_t number = 0; number < team_own_columns(self); number++) {
        byte_reader values = job->values[number].next
                                 ? words_from(job->values[number], part.first, part.length)
                                 : (byte_reader){0};
        const column *row = &agents->columns.rows[number];
        const uint32_t bad = number == COLUMN_SLOT
                                 ? part.length
                                 : store_read_saved_words(row, &values, part.length, row_at(columns, number));
        if (bad < part.length) {
            const uint32_t generation =
                self->has_identities ? row_at(columns, team_own_columns(self))[bad] : 1;
            return store_refuse_saved_word(
                row, (throng_id)row_at(columns, COLUMN_SLOT)[bad] << GENERATION_BITS | generation, error);
        }
    }
    for (uint32_t i = 0; i < part.length; i++)
        population[row_at(columns, COLUMN_KIND)[i]]++;
    TRY(share_append(&self->share, agents, columns, true, error));
    return device_wait(agents->device, error);
}

static throng_status count_kinds(team *self, const uint32_t own[THRONG_MAX_KINDS], throng_error *error)
{
    uint32_t *population = self->share.agents->ids.population;
    const void *all = NULL;
    TRY(post_notes(&self->post, own, THRONG_MAX_KINDS * sizeof *own, &all, error));
    population[0] = 0;
    for (size_t i = 0; i < (size_t)self->post.team.ranks * THRONG_MAX_KINDS; i++)
        population[i % THRONG_MAX_KINDS] += ((const uint32_t *)all)[i];
    return THRONG_OK;
}

throng_status team_load_agents(team *self, byte_reader *in, throng_error *error)
{
    store *agents = self->share.agents;
    const uint32_t total = team_agent_count(self);
    loading job = {0};
    TRY(store_load_place(agents, in, error));
    if (bytes_get_flag(in)) {
        job.tags = bytes_take(in, total, sizeof(uint64_t));
        TRY(team_carry_identities(self, error));
    }
    TRY(store_find_saved_values(agents, total, in, job.values, error));
    const Span own = team_part_of(self, total);
    TRY(share_reserve(agents, own.length, error));
    for (uint32_t skipped = 0; skipped < own.first; skipped++)
        next_saved_id(self, &job);
    uint32_t population[THRONG_MAX_KINDS] = {0};
    for (uint32_t done = 0; done < own.length; done += LOADED_AT_ONCE) {
        const Span part = {own.first + done,
                           own.length - done < LOADED_AT_ONCE ? own.length - done : LOADED_AT_ONCE};
        TRY(load_part(self, &job, part, population, error));
    }
    return count_kinds(self, population, error);
}
