/* Health, and the one path that damage and healing take, for agents and actors alike.
 *
 * A blow is queued, and lands in the next step before anyone thinks, so two who strike together both hit. An
 * agent that dies stays as a corpse for its kind's time, and is then despawned at the end of a step. */
#ifndef STORE_HEALTH_H
#define STORE_HEALTH_H

#include <throng/combat.h>

#include "store/actors.h"
#include "store/ledger.h"

typedef struct vitals {
    float health;
    float most;           /* 0 if the agent cannot be hurt */
    uint32_t corpse_time; /* steps that it still stays, once dead */
} vitals;

typedef struct blow_list {
    throng_blow *items;
    uint32_t count;
    uint32_t room;
} blow_list;

/* Starts zeroed, but for the actors. */
typedef struct health {
    actor_list *actors;
    ledger vitals; /* closed if no kind has health */
    blow_list queued;
    /* In this step, in order, with the amounts that took effect. Valid while the step thinks. */
    blow_list landed;
    blow_list fatal; /* those of them that killed */
    struct {
        float most;
        uint32_t corpse_time;
    } kinds[THRONG_MAX_KINDS];
    bool active; /* some kind has health */
    bool retuned;
    double step_rate;
    uint32_t corpses;
} health;

extern const knob_group health_knobs;

void health_destroy(health *self);

/* The second follows once the columns are arranged, and scales agents' health to a changed maximum. */
throng_status health_configure(health *self, const throng_scene *scene, double step_rate,
                               column_table *columns, throng_error *error);
void health_commit(health *self);

/* Lands the queued blows. Those on agents need the view of the bodies. */
throng_status health_land(health *self, throng_error *error);

/* Despawns the corpses whose time is up. The device must be idle. */
throng_status health_bury(health *self, throng_error *error);

throng_status blow_check(const throng_blow *blow, throng_error *error);

/* Makes room for `count` more blows, so that striking them cannot fail. */
throng_status health_reserve(health *self, uint32_t count, throng_error *error);

/* Of the queued blows. */
uint64_t health_hash(const health *self);
void health_save(const health *self, byte_writer *out);
throng_status health_load(health *self, byte_reader *in, throng_error *error);

/* Queues a blow; a negative amount heals. Either id may be stale by the time that it lands. */
throng_status health_strike(health *self, throng_blow blow, throng_error *error);

/* From 0 to 1, for an agent or an actor that is there. It is 1 for those that cannot be hurt. */
static inline float health_share(const health *self, throng_id id)
{
    if (is_actor(id)) {
        const actor *one = &self->actors->items[slot_of_id(id)];
        return (float)(one->health / one->def.health);
    }
    const vitals *row = self->vitals.open_size ? ledger_row(&self->vitals, slot_of_id(id)) : NULL;
    return row && row->most > 0 ? row->health / row->most : 1;
}

/* Gives an agent that is not dead its full health, at once and with no event. */
void health_restore(health *self, uint32_t slot);

/* Keeps a corpse for at least that much longer, as a death's animation needs. */
void health_keep_corpse(health *self, uint32_t slot, double seconds);

#endif
