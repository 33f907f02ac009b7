/* The beliefs' ledger and each kind's rules. */
#include "senses/memories.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "config/scene.h"

_Static_assert(sizeof(memory) == 64 && (int)THRONG_MAX_BELIEFS == (int)MOST_SIGHTINGS,
               "a memory has no padding, and all that is in sight can have one");

void beliefs_destroy(beliefs *self)
{
    ledger_close(&self->rows);
    free(self->holdings);
    free(self->due);
    free(self->reports);
    free(self->news);
}

static void clear_slot(void *module, uint32_t slot)
{
    beliefs *self = module;
    self->holdings[slot] = 0;
    self->due[slot] = self->now + NOT_SOON;
    self->reports[slot][SENSE_SIGHT] = self->reports[slot][SENSE_HEARING] = 0;
}

static throng_status reserve(void *module, uint32_t capacity, throng_error *error)
{
    beliefs *self = module;
    if (capacity <= self->room)
        return THRONG_OK;
    TRY(RESIZE_ARRAY(self->holdings, capacity, error));
    TRY(RESIZE_ARRAY(self->due, capacity, error));
    TRY(RESIZE_ARRAY(self->reports, capacity, error));
    TRY(RESIZE_ARRAY(self->news, capacity, error));
    for (; self->room < capacity; self->room++)
        clear_slot(self, self->room);
    return THRONG_OK;
}

/* Others may regard it differently as another kind. */
static void written(void *module, uint32_t slot, const column *changed)
{
    (void)slot;
    (void)changed;
    ((beliefs *)module)->all_due = true;
}

static bool is_sound(const memory *held)
{
    bool sound = held->confidence >= 0 && held->confidence <= held->cap && held->cap <= 1 &&
                 fabsf(held->rate) <= 1 && held->stimulus <= THRONG_STIMULUS_SHARED &&
                 held->relationship < THRONG_RELATIONSHIPS && held->lead >= 0 && held->lead <= WILDEST &&
                 held->told_threat <= THRONG_THREAT_HIGH && held->announced <= THRONG_AWARENESS_TRACKED &&
                 (held->in_sight | held->took_cover | held->expired) <= 1 &&
                 (held->target || !held->in_sight);
    for (uint32_t axis = 0; axis < 3; axis++)
        sound &= fabsf(held->position[axis]) <= WILDEST && fabsf(held->velocity[axis]) <= WILDEST;
    return sound;
}

static throng_status loaded(void *module, throng_error *error)
{
    beliefs *self = module;
    FOR_EACH_LIVING(slot, &self->actors->agents->ids) {
        for (uint32_t place = 0; place < self->places; place++) {
            const memory *held = memories_of(self, slot) + place;
            if (!is_sound(held))
                return fail(error, THRONG_BAD_INPUT, "an agent has a belief that no step could have made");
            self->holdings[slot] |= (uint8_t)((held->stimulus != THRONG_STIMULUS_NONE) << place);
        }
    }
    self->all_due = true;
    return THRONG_OK;
}

static uint64_t bytes(const void *module)
{
    const beliefs *self = module;
    return self->room *
           (sizeof *self->holdings + sizeof *self->due + sizeof *self->reports + sizeof *self->news);
}

static const ledger_hooks hooks = {.reserve = reserve,
                                   .spawned = clear_slot,
                                   .written = written,
                                   .despawning = clear_slot,
                                   .loaded = loaded,
                                   .bytes = bytes};

static belief_rules rules_from(const sense_settings *own, double step_rate)
{
    belief_rules rules = {
        .rise = (float)fmin(own->rise / step_rate, 1),
        .decay = (float)fmin(own->decay / step_rate, 1),
        .from_noise = (float)own->from_noise,
        .from_damage = (float)own->from_damage,
        .thresholds = {[THRONG_AWARENESS_SUSPECTED] = (float)own->suspect,
                       (float)own->detect,
                       (float)own->track},
        .threats = {0, FLT_MIN, fmaxf((float)own->medium_threat, 2 * FLT_MIN)},
        .prediction = (float)own->prediction,
        .memory = (uint32_t)fmax(round(own->memory * step_rate), 1),
    };
    rules.threats[THRONG_THREAT_HIGH] = fmaxf((float)own->high_threat, rules.threats[THRONG_THREAT_MEDIUM]);
    for (uint32_t relationship = 0; relationship < THRONG_RELATIONSHIPS; relationship++)
        rules.weights[relationship] = (float)own->weights[relationship];
    return rules;
}

void beliefs_configure(beliefs *self, const throng_scene *scene, double step_rate, column_table *columns)
{
    self->news_count = 0;
    if (!self->relationships->active)
        return;
    sense_limits limits;
    scene_read(scene, &sense_limit_knobs, 0, &limits);
    self->places = limits.beliefs;
    self->seconds = (float)(1 / step_rate);
    self->all_due = true;
    for (uint32_t kind = 0; kind < self->relationships->kind_count; kind++)
        self->rules[kind] = rules_from(&self->relationships->settings[kind], step_rate);
    self->rows.name = "beliefs";
    self->rows.row_size = sizeof(attention) + self->places * (sizeof(memory) + sizeof(throng_id));
    self->rows.hooks = &hooks;
    self->rows.module = self;
    columns_add_ledger(columns, &self->rows);
}
