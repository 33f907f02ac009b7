/* Takes each use of an ability through its phases, with a cue at each. */
#include "minds/abilities.h"

#include <xxhash.h>

#include "base/memory.h"
#include "config/scene.h"
#include "minds/minds.h"

void abilities_destroy(abilities *self)
{
    alarms_destroy(&self->clock);
    ledger_close(&self->uses);
    shots_destroy(&self->shots);
}

static throng_status loaded(void *module, throng_error *error)
{
    const abilities *self = module;
    FOR_EACH_LIVING(slot, &self->around->agents->ids)
        if (abilities_use_of(self, slot)->phase >= USE_PHASES ||
            abilities_use_of(self, slot)->ability >= self->count)
            return fail(error, THRONG_BAD_INPUT, "the agent in slot %u uses an ability that the scene lacks",
                        slot);
    return THRONG_OK;
}

/* The rows also start afresh when the count of abilities changes, which ends every use. */
static void spawned(void *module, uint32_t slot)
{
    const abilities *self = module;
    alarms_set(&self->clock, slot, 0);
}

static throng_status read_kinds(abilities *self, const throng_scene *scene, throng_error *error)
{
    for (uint32_t kind = 0; kind < throng_scene_kind_count(scene); kind++) {
        kind_abilities own;
        scene_read(scene, &kind_ability_knobs, kind, &own);
        self->deaths[kind] = own.death;
        if (own.death != NO_ENTRY && self->settings[own.death].type != ABILITY_DEATH)
            return fail(error, THRONG_BAD_INPUT, "kinds.%s.ability.death: the type of '%s' must be death",
                        throng_scene_kind_name(scene, kind),
                        scene_entry_name(scene, &ability_collection, own.death));
    }
    return THRONG_OK;
}

throng_status abilities_configure(abilities *self, const throng_scene *scene, column_table *columns,
                                  throng_error *error)
{
    static const ledger_hooks hooks = {.spawned = spawned, .loaded = loaded};
    self->count = scene_entry_count(scene, &ability_collection);
    for (uint32_t ability = 0; ability < self->count; ability++) {
        ability_settings *settings = &self->settings[ability];
        scene_read(scene, &ability_knobs, ability, settings);
        if (isnan(settings->loudness))
            settings->loudness = settings->type == ABILITY_CALL;
    }
    TRY(read_kinds(self, scene, error));
    shots_configure(&self->shots, scene);
    if (self->count == 0)
        return THRONG_OK;
    self->uses.name = "abilities";
    self->uses.row_size = sizeof(ability_use) + self->count * sizeof(moment);
    self->uses.hooks = &hooks;
    self->uses.module = self;
    alarms_configure(&self->clock, "ability alarms", columns);
    columns_add_ledger(columns, &self->uses);
    return THRONG_OK;
}

uint64_t abilities_recipe(const abilities *self)
{
    uint64_t hash = self->count;
    for (const ability_settings *one = self->settings; one < self->settings + self->count; one++)
        hash = XXH3_64bits_withSeed(&one->range, sizeof one->range,
                                    16 * hash + 2 * one->type + one->needs_sight);
    return hash;
}

static moment moment_in(const abilities *self, double seconds)
{
    return moment_of(*self->around->step + steps_in((float)seconds, (float)self->around->space->step_rate));
}

/* The event is at the user, about its target. */
static throng_status cue(const abilities *self, uint32_t slot, uint32_t type, throng_event **made,
                         throng_error *error)
{
    store *agents = self->around->agents;
    TRY(events_reserve(&agents->events, 1, error));
    throng_event *event = *made = events_add(&agents->events, type, &agents->ids, slot);
    event->other = ability_target(abilities_use_of(self, slot));
    event->detail = abilities_use_of(self, slot)->ability;
    surroundings_to_world(self->around, self->around->view->bodies[slot].position, event->position);
    return THRONG_OK;
}

bool abilities_reach(const abilities *self, uint32_t slot, uint32_t ability, throng_id target, double slack)
{
    const surroundings *around = self->around;
    return figure_is_alive(around->actors, target) &&
           distance_between(around->view->bodies[slot].position,
                            figure_body(around->actors, target)->position) <=
               self->settings[ability].range + slack;
}

throng_status abilities_start(abilities *self, uint32_t slot, uint32_t ability, throng_id target,
                              throng_error *error)
{
    ability_use *use = abilities_use_of(self, slot);
    use->phase = USE_WINDING_UP;
    use->ability = ability;
    use->target[0] = (uint32_t)target;
    use->target[1] = (uint32_t)(target >> 32);
    alarms_set(&self->clock, slot, moment_in(self, self->settings[ability].wind_up));
    throng_event *event = NULL;
    TRY(cue(self, slot, THRONG_EVENT_ABILITY_STARTED, &event, error));
    event->amount = (float)self->settings[ability].wind_up;
    return THRONG_OK;
}

throng_status abilities_interrupt(abilities *self, uint32_t slot, throng_id by, throng_error *error)
{
    if (abilities_current(self, slot) == NO_ENTRY || abilities_use_of(self, slot)->phase != USE_WINDING_UP)
        return THRONG_OK;
    ability_use *use = abilities_use_of(self, slot);
    use->phase = USE_INTERRUPTED;
    use->ready_at[use->ability] = moment_in(self, self->settings[use->ability].cooldown);
    alarms_set(&self->clock, slot, 0);
    throng_event *event = NULL;
    if (error)
        TRY(cue(self, slot, THRONG_EVENT_ABILITY_INTERRUPTED, &event, error));
    if (event)
        event->other = by;
    return THRONG_OK;
}

static throng_status die(abilities *self, uint32_t slot, throng_id killer, throng_error *error)
{
    TRY(abilities_interrupt(self, slot, killer, error));
    const uint32_t death = self->deaths[ids_kind(&self->around->agents->ids, slot)];
    if (death == NO_ENTRY)
        return THRONG_OK;
    const ability_settings *settings = &self->settings[death];
    health_keep_corpse(self->around->health, slot,
                       settings->wind_up + settings->recovery + 1 / self->around->space->step_rate);
    return abilities_start(self, slot, death, killer, error);
}

throng_status abilities_suffer(abilities *self, throng_error *error)
{
    const blow_list *landed = &self->around->health->landed, *fatal = &self->around->health->fatal;
    for (uint32_t i = 0; self->count && i < landed->count; i++) {
        const throng_blow *blow = &landed->items[i];
        const uint32_t slot = slot_of_id(blow->victim);
        const uint32_t ability = is_actor(blow->victim) ? NO_ENTRY : abilities_current(self, slot);
        if (ability == NO_ENTRY || blow->amount <= 0 || !self->settings[ability].interrupted)
            continue;
        TRY(abilities_interrupt(self, slot, blow->instigator, error));
        minds_wake(self->around->minds, slot);
    }
    for (uint32_t i = 0; self->count && i < fatal->count; i++)
        if (!is_actor(fatal->items[i].victim))
            TRY(die(self, slot_of_id(fatal->items[i].victim), fatal->items[i].instigator, error));
    return THRONG_OK;
}

static throng_status make_noise(const abilities *self, uint32_t slot, const ability_settings *settings,
                                throng_id target, throng_error *error)
{
    const surroundings *around = self->around;
    const throng_id user = ids_of_slot(&around->agents->ids, slot);
    const bool tells_of_target = settings->noise != NOISE_OF_USER;
    throng_noise noise = {.instigator = tells_of_target ? target : user, .loudness = settings->loudness};
    if (settings->loudness == 0 || (tells_of_target && !figure_is_alive(around->actors, target)))
        return THRONG_OK;
    const body *source = figure_body(around->actors, settings->noise == NOISE_AT_TARGET ? target : user);
    surroundings_to_world(around, source->position, noise.position);
    return noises_add(around->noises, &noise, error);
}

static throng_status fire(abilities *self, uint32_t slot, const ability_use *use, throng_error *error)
{
    const surroundings *around = self->around;
    const ability_settings *settings = &self->settings[use->ability];
    const throng_id target = ability_target(use);
    throng_event *event = NULL;
    TRY(cue(self, slot, THRONG_EVENT_ABILITY_FIRED, &event, error));
    TRY(make_noise(self, slot, settings, target, error));
    const double slack = settings->type == ABILITY_RANGED ? INFINITY : settings->follow_through;
    if (!ability_is_aimed(settings) || !abilities_reach(self, slot, use->ability, target, slack))
        return THRONG_OK;
    event->amount = (float)settings->amount;
    if (settings->type == ABILITY_RANGED)
        return shots_fire(&self->shots, around, slot, target, use->ability, settings, event->position, error);
    const double amount = settings->type == ABILITY_HEAL ? -settings->amount : settings->amount;
    return health_strike(around->health, (throng_blow){target, event->agent, amount}, error);
}

static throng_status end_phase(abilities *self, uint32_t slot, moment now, throng_error *error)
{
    ability_use *use = abilities_use_of(self, slot);
    const ability_settings *settings = &self->settings[use->ability];
    if (use->phase == USE_WINDING_UP) {
        TRY(fire(self, slot, use, error));
        use->phase = USE_RECOVERING;
        use->ready_at[use->ability] = moment_in(self, settings->cooldown);
        if (is_ahead(now, moment_in(self, settings->recovery))) {
            alarms_set(&self->clock, slot, moment_in(self, settings->recovery));
            return THRONG_OK;
        }
    }
    use->phase = USE_NONE;
    minds_wake(self->around->minds, slot);
    return THRONG_OK;
}

static ALWAYS_INLINE void fetch_bodies(const abilities *self, uint32_t slot)
{
    const ability_use *use = abilities_use_of(self, slot);
    const id_table *ids = &self->around->agents->ids;
    const uint32_t other = slot_of_id(ability_target(use));
    if (use->phase != USE_WINDING_UP || other >= ids->slots)
        return;
    PREFETCH(&self->around->view->bodies[slot]);
    PREFETCH(&self->around->view->bodies[other]);
    PREFETCH(&ids->records[other]);
}

throng_status abilities_step(abilities *self, throng_error *error)
{
    TRY(shots_fly(&self->shots, self->around, error));
    if (self->count == 0)
        return THRONG_OK;
    const moment now = moment_of(*self->around->step);
    const uint32_t count = alarms_ring(&self->clock, &self->around->agents->ids, now);
    const uint32_t *due = self->clock.due;
    for (uint32_t i = 0; i < count; i++) {
        if (i + 2 * FETCHED_AHEAD < count)
            PREFETCH(abilities_use_of(self, due[i + 2 * FETCHED_AHEAD]));
        if (i + FETCHED_AHEAD < count)
            fetch_bodies(self, due[i + FETCHED_AHEAD]);
        TRY(end_phase(self, due[i], now, error));
    }
    return THRONG_OK;
}

static void draw_wind_up(const abilities *self, uint32_t slot, canvas *sheet)
{
    static const ink inks[] = {[ABILITY_MELEE] = INK_RED,
                               [ABILITY_RANGED] = INK_ORANGE,
                               [ABILITY_HEAL] = INK_GREEN,
                               [ABILITY_CALL] = INK_VIOLET,
                               [ABILITY_DEATH] = INK_GREY};
    const surroundings *around = self->around;
    const ability_use *use = abilities_use_of(self, slot);
    const ability_settings *settings = &self->settings[use->ability];
    double from[3], to[3];
    shots_chest(&self->shots, around, ids_of_slot(&around->agents->ids, slot), from);
    if (!ability_is_aimed(settings)) {
        draw_ring(sheet, from, (double[]){0, 1, 0}, 1, inks[settings->type]);
    } else if (figure_is_alive(around->actors, ability_target(use))) {
        shots_chest(&self->shots, around, ability_target(use), to);
        draw_line(sheet, from, to,
                  ink_faded(inks[settings->type], settings->type == ABILITY_RANGED ? 0.25 : 1));
    }
}

void abilities_draw(const abilities *self, canvas *sheet)
{
    for (const shot *one = self->shots.items; one < self->shots.items + self->shots.count; one++) {
        const double *at = one->position, *way = one->direction;
        if (!sheet->agent || sheet->agent == one->shooter)
            draw_line(sheet, (double[]){at[0] - way[0], at[1] - way[1], at[2] - way[2]}, at, INK_YELLOW);
    }
    FOR_EACH_LIVING(slot, &self->around->agents->ids)
        if (abilities_use_of(self, slot)->phase == USE_WINDING_UP && !canvas_is_full(sheet) &&
            (!sheet->agent || slot_of_id(sheet->agent) == slot))
            draw_wind_up(self, slot, sheet);
}
