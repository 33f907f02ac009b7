/* The facts about abilities, and the task that uses one. */
#include "minds/abilities.h"
#include "minds/moving.h"

static const name_set ability_names = {"ability", .collection = &ability_collection};

/* A mind is woken when its own use ends, and by its alarm when a cooldown does. */
static bool is_ready(thinker *self, uint32_t ability)
{
    const abilities *all = self->around->abilities;
    return abilities_current(all, self->slot) == NO_ENTRY &&
           !waits_for(self, abilities_use_of(all, self->slot)->ready_at[ability]);
}

static bool is_in_sight(thinker *self, throng_id other)
{
    if (self->target_is == TARGET_PRESENT && self->target.target == other)
        return self->target.in_sight;
    belief found;
    return beliefs_about(self->around->beliefs, self->slot, other, &found) && found.in_sight;
}

static bool can_reach(thinker *self, uint32_t ability, throng_id target)
{
    const ability_settings *settings = &self->around->abilities->settings[ability];
    if (!ability_is_aimed(settings))
        return settings->type != ABILITY_DEATH;
    self->decides_again |= target != 0;
    const bool looks = settings->needs_sight && settings->type != ABILITY_HEAL;
    return target && (!looks || is_in_sight(self, target)) &&
           abilities_reach(self->around->abilities, self->slot, ability, target, 0);
}

static float ready(thinker *self, const term *use)
{
    const uint32_t ability = input_name(self, use, 0);
    return truth(ability != NO_ENTRY && is_ready(self, ability));
}

static float in_range(thinker *self, const term *use)
{
    const uint32_t ability = input_name(self, use, 0);
    return truth(ability != NO_ENTRY && can_reach(self, ability, input_agent(self, use, 1)));
}

static float range(thinker *self, const term *use)
{
    const uint32_t ability = input_name(self, use, 0);
    return ability == NO_ENTRY ? 0 : (float)self->around->abilities->settings[ability].range;
}

static float busy(thinker *self, const term *use)
{
    const throng_id other = input_agent(self, use, 0);
    if (other == own_id(self))
        return truth(abilities_current(self->around->abilities, self->slot) != NO_ENTRY);
    self->decides_again |= other != 0;
    return truth(!is_actor(other) && figure_is_alive(self->around->actors, other) &&
                 abilities_current(self->around->abilities, slot_of_id(other)) != NO_ENTRY);
}

/* It follows one that is moving, and otherwise sleeps through the use. */
static void turn_to(thinker *self, uint32_t ability, throng_id target)
{
    const float walking = 0.5F;
    if (!ability_is_aimed(&self->around->abilities->settings[ability]) || target == own_id(self) ||
        !figure_is_alive(self->around->actors, target))
        return;
    const body *other = figure_body(self->around->actors, target);
    look_at(self, spot_at(other->position));
    self->decides_again |= fabsf(other->velocity[0]) + fabsf(other->velocity[2]) > walking;
}

/* Whether the agent's latest use is of the task's ability. Another task may have begun one since that ended.
 */
static bool is_latest(thinker *self, const term *use)
{
    const abilities *all = self->around->abilities;
    return all->count > 0 && abilities_use_of(all, self->slot)->ability == input_name(self, use, 0);
}

/* Of a use that another has followed in this decision. Only an interruption starts a cooldown in the step in
 * which the mind hears of it. */
static bool was_cut_short(thinker *self, uint32_t ability)
{
    const abilities *all = self->around->abilities;
    return ability == NO_ENTRY || abilities_use_of(all, self->slot)->ready_at[ability] ==
                                      moment_after(self, (float)all->settings[ability].cooldown);
}

static task_status use_ability(thinker *self, const term *use, void *memory)
{
    abilities *all = self->around->abilities;
    uint32_t *has_started = memory;
    const uint32_t ability = input_name(self, use, 0);
    if (*has_started && is_latest(self, use)) {
        const ability_use *own = abilities_use_of(all, self->slot);
        if (own->phase == USE_WINDING_UP)
            turn_to(self, own->ability, ability_target(own));
        if (own->phase == USE_WINDING_UP || own->phase == USE_RECOVERING)
            return TASK_RUNNING;
        if (!self->alongside)
            return own->phase == USE_INTERRUPTED ? TASK_FAILED : TASK_SUCCEEDED;
    } else if (*has_started && !self->alongside) {
        return was_cut_short(self, ability) ? TASK_FAILED : TASK_SUCCEEDED;
    }
    *has_started = 0;
    const throng_id target = input_agent(self, use, 1);
    if (ability == NO_ENTRY || !can_reach(self, ability, target))
        return self->alongside ? TASK_RUNNING : TASK_FAILED;
    turn_to(self, ability, target);
    if (is_ready(self, ability)) {
        *has_started = 1;
        self->decides_again = true;
        went_well(self, abilities_start(all, self->slot, ability, target, self->minds->error));
    }
    return TASK_RUNNING;
}

/* A corpse's use is its death, which goes on. */
static void stop_using(thinker *self, const term *use, void *memory)
{
    stop_looking(self, use, memory);
    if (*(const uint32_t *)memory && is_latest(self, use) &&
        !ids_is_corpse(&self->around->agents->ids, self->slot))
        went_well(self, abilities_interrupt(self->around->abilities, self->slot, 0, self->minds->error));
}

#define ABILITY                                                                                              \
    {                                                                                                        \
        "ability", TYPE_NAME, "ability.attack", &ability_names                                               \
    }
#define TARGET                                                                                               \
    {                                                                                                        \
        "target", TYPE_AGENT, .default_text = "target"                                                       \
    }

static const word words[] = {
    {"ready", TYPE_SWITCH, "The ability has cooled down, and the agent is using none", .number = ready,
     .inputs = {ABILITY}, .wakes = true},
    {"in_range", TYPE_SWITCH, "The target is alive, within the range, and in sight if the ability needs that",
     .number = in_range, .inputs = {ABILITY, TARGET}, .wakes = true},
    {"range", TYPE_NUMBER, "The ability's range; 0 for `none`", .number = range, .inputs = {ABILITY},
     .wakes = true},
    {"busy", TYPE_SWITCH, "That agent is winding up or recovering", .number = busy,
     .inputs = {{"agent", TYPE_AGENT, .default_text = "self"}}, .wakes = true},
    {"use_ability", TYPE_TASK,
     "Faces the target, waits until the ability is ready, and uses it. Fails out of range or if interrupted. "
     "Under `meanwhile` it uses it whenever it can",
     .run = use_ability, .stop = stop_using, .inputs = {ABILITY, TARGET}, .memory = sizeof(uint32_t),
     .wakes = true},
};

const word_list ability_words = {words, COUNT_OF(words)};
