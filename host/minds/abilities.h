/* Abilities in use: each agent winds up, fires and recovers from one at a time, and each has its cooldown. */
#ifndef MINDS_ABILITIES_H
#define MINDS_ABILITIES_H

#include "minds/alarms.h"
#include "minds/shots.h"

typedef enum use_phase { USE_NONE, USE_WINDING_UP, USE_RECOVERING, USE_INTERRUPTED, USE_PHASES } use_phase;

/* An agent's row. Once a use has ended, it still says how until the next. */
typedef struct ability_use {
    uint32_t phase;
    uint32_t ability;
    uint32_t target[2]; /* low word first */
    moment ready_at[];  /* for each ability */
} ability_use;

/* Starts zeroed, but for the first. */
typedef struct abilities {
    const surroundings *around;
    ability_settings settings[MOST_ABILITIES];
    uint32_t count;
    uint32_t deaths[THRONG_MAX_KINDS];
    alarm_clock clock; /* set to the end of each one's phase */
    ledger uses;
    shot_list shots;
} abilities;

void abilities_destroy(abilities *self);

/* With no ability in the scene, it adds nothing. */
throng_status abilities_configure(abilities *self, const throng_scene *scene, column_table *columns,
                                  throng_error *error);

/* A hash of the knobs that facts read. */
uint64_t abilities_recipe(const abilities *self);

static inline ability_use *abilities_use_of(const abilities *self, uint32_t slot)
{
    return ledger_row(&self->uses, slot);
}

static inline throng_id ability_target(const ability_use *use)
{
    return (throng_id)use->target[1] << 32 | use->target[0];
}

/* NO_ENTRY unless the agent is winding up or recovering. */
static inline uint32_t abilities_current(const abilities *self, uint32_t slot)
{
    const ability_use *use = self->uses.open_size ? abilities_use_of(self, slot) : NULL;
    return use && (use->phase == USE_WINDING_UP || use->phase == USE_RECOVERING) ? use->ability : NO_ENTRY;
}

/* Whether the ability needs a target. */
static inline bool ability_is_aimed(const ability_settings *settings)
{
    return settings->type <= ABILITY_HEAL;
}

/* Whether the target is alive and no further off than the range and `slack`. */
bool abilities_reach(const abilities *self, uint32_t slot, uint32_t ability, throng_id target, double slack);

/* During a step, for an agent that is using none. Its mind is woken when the use ends. */
throng_status abilities_start(abilities *self, uint32_t slot, uint32_t ability, throng_id target,
                              throng_error *error);

/* Cancels a wind-up, if there is one. Between steps, pass NULL for `error`, and there is no event. */
throng_status abilities_interrupt(abilities *self, uint32_t slot, throng_id by, throng_error *error);

/* Before the trees: this step's blows interrupt, and its deaths start their abilities. */
throng_status abilities_suffer(abilities *self, throng_error *error);

/* After the trees: shots fly, wind-ups fire and recoveries end. */
throng_status abilities_step(abilities *self, throng_error *error);

/* It needs a valid view of the bodies. */
void abilities_draw(const abilities *self, canvas *sheet);

#endif
