/* Lands blows, and clears corpses away. */
#include "store/health.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

#include "base/memory.h"
#include "config/scene.h"
#include "store/batch.h"

#define MOST_HEALTH 1e9

enum { SAVED_BLOW_BYTES = 3 * sizeof(uint64_t) };

typedef struct health_settings {
    double most;
    double corpse_time;
} health_settings;

static const knob health_rows[] = {
    {"health.max", THRONG_KNOB_REAL, offsetof(health_settings, most), "", 0, MOST_HEALTH, "0",
     .help = "The damage that kills it; at 0 it cannot be hurt"},
    {"health.corpse_time", THRONG_KNOB_REAL, offsetof(health_settings, corpse_time), "s", 0, 1e5, "0",
     .help = "How long it stays once dead"},
};

const knob_group health_knobs = {health_rows, COUNT_OF(health_rows), .per_kind = true};

void health_destroy(health *self)
{
    ledger_close(&self->vitals);
    free(self->queued.items);
    free(self->landed.items);
    free(self->fatal.items);
}

static id_table *ids_of(const health *self)
{
    return &self->actors->agents->ids;
}

static vitals *vitals_of(const health *self, uint32_t slot)
{
    return ledger_row(&self->vitals, slot);
}

/* Keeps the agent's share of health as its maximum changes. Only a blow kills, and nothing revives. */
static void fit_to_kind(void *module, uint32_t slot)
{
    const health *self = module;
    vitals *row = vitals_of(self, slot);
    const float most = self->kinds[ids_kind(ids_of(self), slot)].most;
    if (ids_is_corpse(ids_of(self), slot)) {
        row->health = 0;
        return;
    }
    if (row->most != most)
        row->health = row->most > 0 ? row->health / row->most * most : most;
    row->most = most;
    row->health = fminf(fmaxf(row->health, FLT_MIN), most);
}

static void written(void *module, uint32_t slot, const column *changed)
{
    (void)changed;
    fit_to_kind(module, slot);
}

static void despawning(void *module, uint32_t slot)
{
    health *self = module;
    self->corpses -= ids_is_corpse(ids_of(self), slot);
}

static void mark_corpse(health *self, uint32_t slot)
{
    ids_of(self)->records[slot] |= RECORD_CORPSE;
    self->corpses++;
}

static throng_status loaded(void *module, throng_error *error)
{
    health *self = module;
    FOR_EACH_LIVING(slot, ids_of(self)) {
        const vitals *row = vitals_of(self, slot);
        if (!(row->health >= 0 && row->health <= row->most && row->most <= MOST_HEALTH))
            return fail(error, THRONG_BAD_INPUT, "an agent's health is out of range");
        if (row->health == 0 && row->most > 0)
            mark_corpse(self, slot);
        fit_to_kind(self, slot);
    }
    return THRONG_OK;
}

static const ledger_hooks hooks = {
    .spawned = fit_to_kind, .written = written, .despawning = despawning, .loaded = loaded};

static uint32_t steps_in(const health *self, double seconds)
{
    return (uint32_t)fmin(round(seconds * self->step_rate), INT32_MAX);
}

throng_status health_configure(health *self, const throng_scene *scene, double step_rate,
                               column_table *columns, throng_error *error)
{
    self->step_rate = step_rate;
    self->active = false;
    for (uint32_t kind = 0; kind < throng_scene_kind_count(scene); kind++) {
        health_settings settings;
        scene_read(scene, &health_knobs, kind, &settings);
        self->retuned |= self->kinds[kind].most != (float)settings.most;
        self->kinds[kind].most = (float)settings.most;
        self->kinds[kind].corpse_time = steps_in(self, settings.corpse_time);
        self->active |= self->kinds[kind].most > 0;
    }
    if (!self->active)
        return THRONG_OK;
    self->vitals.name = "vitals";
    self->vitals.row_size = sizeof(vitals);
    self->vitals.hooks = &hooks;
    self->vitals.module = self;
    columns_add_ledger(columns, &self->vitals);
    return columns_add(columns,
                       &(column){"health", THRONG_F32, COLUMN_READABLE | COLUMN_WRITABLE, .most = MOST_HEALTH,
                                 .ledger = &self->vitals, .offset = offsetof(vitals, health)},
                       error);
}

void health_commit(health *self)
{
    if (self->active && self->retuned)
        FOR_EACH_LIVING(slot, ids_of(self))
            fit_to_kind(self, slot);
    /* In a world that has done away with health, nobody is dead. */
    if (!self->active && self->corpses > 0) {
        FOR_EACH_LIVING(slot, ids_of(self))
            ids_of(self)->records[slot] &= ~(uint32_t)RECORD_CORPSE;
        self->corpses = 0;
    }
    self->retuned = false;
}

throng_status blow_check(const throng_blow *blow, throng_error *error)
{
    if (!(fabs(blow->amount) <= FLT_MAX))
        return fail(error, THRONG_BAD_INPUT, "amount: %g is not within %g of 0", blow->amount, FLT_MAX);
    return THRONG_OK;
}

throng_status health_reserve(health *self, uint32_t count, throng_error *error)
{
    return GROW_ARRAY(self->queued.items, self->queued.room, (uint64_t)self->queued.count + count, error);
}

throng_status health_strike(health *self, throng_blow blow, throng_error *error)
{
    TRY(health_reserve(self, 1, error));
    self->queued.items[self->queued.count++] = blow;
    return THRONG_OK;
}

void health_restore(health *self, uint32_t slot)
{
    if (self->active && !ids_is_corpse(ids_of(self), slot))
        vitals_of(self, slot)->health = vitals_of(self, slot)->most;
}

void health_keep_corpse(health *self, uint32_t slot, double seconds)
{
    if (ids_is_corpse(ids_of(self), slot) && vitals_of(self, slot)->corpse_time < steps_in(self, seconds))
        vitals_of(self, slot)->corpse_time = steps_in(self, seconds);
}

static void announce(const health *self, uint32_t type, const throng_blow *blow)
{
    throng_event *event = figure_event(self->actors, type, blow->victim);
    event->other = blow->instigator;
    event->amount = (float)(type == THRONG_EVENT_HEALED ? -blow->amount : blow->amount);
}

/* Cuts the blow down to what it can take or give, and returns the health that is left. */
static double absorb(throng_blow *blow, double left, double most)
{
    blow->amount = fmax(fmin(blow->amount, left), left - most);
    return fmin(left - blow->amount, most);
}

/* Returns whether the victim still lives. */
static bool wound(health *self, throng_blow *blow)
{
    actor *one = actors_get(self->actors, blow->victim);
    if (one)
        return (one->health = absorb(blow, one->health, one->def.health)) > 0;
    const uint32_t slot = slot_of_id(blow->victim);
    vitals *row = vitals_of(self, slot);
    row->health = (float)absorb(blow, row->health, row->most);
    if (row->health > 0)
        return true;
    row->corpse_time = self->kinds[ids_kind(ids_of(self), slot)].corpse_time;
    mark_corpse(self, slot);
    return false;
}

static void land(health *self, throng_blow blow)
{
    const actor *one = actors_get(self->actors, blow.victim);
    if (!figure_is_alive(self->actors, blow.victim) ||
        (one ? one->def.clue : !self->active || vitals_of(self, slot_of_id(blow.victim))->most == 0))
        return;
    if (one && !one->def.takes_damage) {
        announce(self, THRONG_EVENT_HIT, &blow);
        return;
    }
    const bool lives = wound(self, &blow);
    if (blow.amount == 0)
        return;
    announce(self, blow.amount > 0 ? THRONG_EVENT_DAMAGED : THRONG_EVENT_HEALED, &blow);
    self->landed.items[self->landed.count++] = blow;
    if (lives)
        return;
    announce(self, THRONG_EVENT_DIED, &blow);
    self->fatal.items[self->fatal.count++] = blow;
}

throng_status health_land(health *self, throng_error *error)
{
    const uint32_t count = self->queued.count;
    self->landed.count = self->fatal.count = 0;
    TRY(GROW_ARRAY(self->landed.items, self->landed.room, count, error));
    TRY(GROW_ARRAY(self->fatal.items, self->fatal.room, count, error));
    for (uint32_t i = 0; i < count; i++) {
        TRY(events_reserve(&self->actors->agents->events, 2, error));
        land(self, self->queued.items[i]);
    }
    self->queued.count = 0;
    return THRONG_OK;
}

throng_status health_bury(health *self, throng_error *error)
{
    store *agents = self->actors->agents;
    TRY(events_reserve(&agents->events, self->corpses, error));
    const uint32_t first = agents->events.count;
    for (uint32_t slot = 0, left = self->corpses; left > 0; slot++) {
        if (!ids_is_corpse(&agents->ids, slot))
            continue;
        left--;
        if (vitals_of(self, slot)->corpse_time > 0)
            vitals_of(self, slot)->corpse_time--;
        else
            events_add(&agents->events, THRONG_EVENT_REMOVED, &agents->ids, slot);
    }
    if (agents->events.count == first)
        return THRONG_OK;
    const id_cursor removed = {(const char *)&agents->events.events[first].agent, sizeof(throng_event), 0};
    return store_despawn_listed(agents, removed, agents->events.count - first, error);
}

uint64_t health_hash(const health *self)
{
    return self->queued.count ? XXH3_64bits(self->queued.items, self->queued.count * sizeof(throng_blow)) : 0;
}

void health_save(const health *self, byte_writer *out)
{
    for (uint32_t i = 0; i < self->queued.count; i++) {
        bytes_put_u64(out, self->queued.items[i].victim);
        bytes_put_u64(out, self->queued.items[i].instigator);
        bytes_put_reals(out, &self->queued.items[i].amount, 1);
    }
}

throng_status health_load(health *self, byte_reader *in, throng_error *error)
{
    while (in->left >= SAVED_BLOW_BYTES) {
        throng_blow blow;
        blow.victim = bytes_get_u64(in);
        blow.instigator = bytes_get_u64(in);
        bytes_get_reals(in, &blow.amount, 1);
        TRY(bytes_check(in, error));
        TRY(blow_check(&blow, error));
        TRY(health_strike(self, blow, error));
    }
    return THRONG_OK;
}
