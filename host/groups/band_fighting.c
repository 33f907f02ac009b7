/* A band in a fight: its target, its losses and its rout, and the runner that it sends for allies. */
#include <string.h>

#include "groups/bands.h"

void band_recall_runner(bands *self, band *one)
{
    const uint32_t runner = one->runner;
    one->runner = 0;
    one->ally = 0;
    if (runner)
        bands_show_role(self, runner - 1);
}

/* Gives how many run. */
static uint32_t rout(bands *self, uint32_t number)
{
    band *one = band_at(self, number);
    uint32_t routed = 0;
    FOR_EACH_MEMBER(slot, &self->roster, number) {
        if (bands_courage(self, slot) >= (float)band_member_settings(self, slot)->rout_courage)
            continue;
        routed++;
        band_member_at(self, slot)->is_routed = true;
        if (one->runner == slot + 1)
            band_recall_runner(self, one);
        bands_show_role(self, slot);
    }
    return routed;
}

static throng_status mourn(bands *self, const throng_blow *blow, throng_error *error)
{
    const uint32_t slot = slot_of_id(blow->victim), number = roster_group_of(&self->roster, slot);
    band *one = band_at(self, number);
    const band_settings *rules = &self->settings[one->kind];
    const uint32_t left = one->head.size - 1, fallen = ++one->fallen;
    const bool breaks = one->leader == slot + 1 || fallen >= rules->rout_losses * (fallen + left);
    bands_leave(self, slot);
    if (!breaks || left == 0)
        return THRONG_OK;
    const actor_list *actors = self->all->around->actors;
    const throng_id cause = figure_is_alive(actors, blow->instigator) ? blow->instigator : blow->victim;
    memcpy(one->danger, figure_body(actors, cause)->position, sizeof one->danger);
    one->fallen = 0;
    one->broken_until = bands_now(self) + groups_steps_in(self->all, rules->rout_time);
    return bands_emit(self, THRONG_EVENT_BAND_BROKE, one->head.first, blow->victim, rout(self, number),
                      error);
}

/* A swing is an opening for those who fight the actor, whomever it hits. */
static void take_swings(bands *self)
{
    bool some_swing = false;
    FOR_EACH_ACTOR(one, self->all->around->actors)
        some_swing |= one->attacking;
    if (!some_swing)
        return;
    FOR_EACH_GROUP(number, &self->roster) {
        const actor *foe = actors_get(self->all->around->actors, band_at(self, number)->target);
        if (foe && foe->attacking && foe->health > 0)
            band_at(self, number)->struck_before = bands_now(self) + 1;
    }
}

static band *band_of_victim(const bands *self, const throng_blow *blow)
{
    return is_actor(blow->victim) || blow->amount <= 0 ? NULL : band_of(self, slot_of_id(blow->victim));
}

throng_status bands_take_blows(bands *self, throng_error *error)
{
    const blow_list *landed = &self->all->around->health->landed, *fatal = &self->all->around->health->fatal;
    take_swings(self);
    for (uint32_t i = 0; i < landed->count; i++) {
        band *struck = band_of_victim(self, &landed->items[i]);
        if (!struck)
            continue;
        struck->struck_before = bands_now(self) + 1;
        struck->is_fighting = struck->is_hurt = true;
    }
    for (uint32_t i = 0; i < fatal->count; i++)
        if (band_of_victim(self, &fatal->items[i]))
            TRY(mourn(self, &fatal->items[i], error));
    return THRONG_OK;
}

/* What the members know at one turn. */
typedef struct outlook {
    belief freshest;  /* of any member's, if some have one */
    belief witnessed; /* one that a member has just detected for itself, if there is a witness */
    bool has_target, has_witness;
    uint32_t uninformed[THRONG_MAX_BAND_SIZE];
    uint32_t uninformed_count;
} outlook;

static void survey(const bands *self, uint32_t number, outlook *found)
{
    const uint32_t hostile = self->hostile[band_at(self, number)->kind];
    const float stale_age = (float)self->settings[band_at(self, number)->kind].stale_age;
    const float turn = (float)(self->turn_steps / self->all->around->space->step_rate);
    found->has_target = found->has_witness = false;
    found->uninformed_count = 0;
    FOR_EACH_MEMBER(slot, &self->roster, number) {
        belief own;
        const bool knows = beliefs_first(self->all->around->beliefs, slot, hostile, &own) && !own.clue;
        if (!knows || (!own.in_sight && own.age >= stale_age))
            found->uninformed[found->uninformed_count++] = slot;
        if (!knows)
            continue;
        if (!found->has_target || own.age < found->freshest.age)
            found->freshest = own;
        found->has_target = true;
        if (!found->has_witness && own.awareness >= THRONG_AWARENESS_DETECTED &&
            own.stimulus != THRONG_STIMULUS_SHARED && (own.in_sight || own.age <= turn)) {
            found->witnessed = own;
            found->has_witness = true;
        }
    }
}

/* NULL once the runner has nobody left to fetch. */
static band *allies_of(const bands *self, const band *one)
{
    band *allies =
        figure_is_alive(self->all->around->actors, one->ally) ? band_of(self, slot_of_id(one->ally)) : NULL;
    return allies && !allies->is_fighting ? allies : NULL;
}

void band_watch(bands *self, uint32_t number)
{
    band *one = band_at(self, number);
    const band_settings *rules = &self->settings[one->kind];
    outlook known;
    survey(self, number, &known);
    for (uint32_t i = 0; rules->shares && known.has_witness && i < known.uninformed_count; i++)
        beliefs_tell(self->all->around->beliefs, known.uninformed[i], &known.witnessed);
    one->target = known.has_witness ? known.witnessed.target : known.has_target ? known.freshest.target : 0;
    one->is_summoned = one->is_summoned && known.has_target && !known.has_witness;
    one->is_fighting = known.has_target ||
                       (one->struck_before &&
                        bands_now(self) < one->struck_before + groups_steps_in(self->all, rules->calm_time));
    if (!one->is_fighting)
        one->fallen = one->has_fetched = one->is_hurt = 0;
    if (one->runner && (!known.has_target || !allies_of(self, one)))
        band_recall_runner(self, one);
}

static bool wants_help(const bands *self, const band *one)
{
    return one->is_hurt && one->target && !one->runner && !one->has_fetched &&
           self->settings[one->kind].help_range > 0;
}

/* The most loyal of those who may go; else NO_SLOT. */
static uint32_t choose_runner(const bands *self, uint32_t number)
{
    uint32_t best = NO_SLOT;
    float most = -1;
    FOR_EACH_MEMBER(slot, &self->roster, number) {
        const band_member *member = band_member_at(self, slot);
        const float loyalty = member->traits[TRAIT_LOYALTY];
        if (member->role == THRONG_BAND_ROLE_MEMBER && loyalty > most &&
            loyalty >= (float)band_member_settings(self, slot)->runner_loyalty) {
            best = slot;
            most = loyalty;
        }
    }
    return best;
}

static void send_runner(bands *self, uint32_t number)
{
    band *one = band_at(self, number);
    const uint32_t runner = choose_runner(self, number);
    if (runner == NO_SLOT)
        return;
    vicinity_search search = vicinity_search_start(&self->all->nearby, bands_position(self, runner),
                                                   (float)self->settings[one->kind].help_range, one->kind);
    vicinity_limit(&search, MOST_BAND_VISITS);
    for (float least = INFINITY; vicinity_search_next(&search);) {
        if (search.distance_squared >= least || !bands_can_meet(self, runner, search.item))
            continue;
        least = search.distance_squared;
        one->ally = ids_of_slot(self->roster.ids, search.item);
        one->runner = runner + 1;
    }
    if (one->runner)
        bands_show_role(self, runner);
}

void bands_send_runners(bands *self)
{
    bool is_wanted = false;
    FOR_EACH_GROUP(number, &self->roster)
        is_wanted |= wants_help(self, band_at(self, number));
    if (!is_wanted)
        return;
    vicinity_start_families(&self->all->nearby, self->roster.count, self->help_ranges);
    FOR_EACH_GROUP(number, &self->roster) {
        const band *one = band_at(self, number);
        if (band_is_calm(self, one))
            vicinity_add(&self->all->nearby, bands_position(self, one->leader - 1), one->leader - 1,
                         one->kind);
    }
    FOR_EACH_GROUP(number, &self->roster)
        if (self->all->nearby.count > 0 && wants_help(self, band_at(self, number)))
            send_runner(self, number);
}

void bands_rally(bands *self, uint32_t slot)
{
    if (!band_of(self, slot) || !band_member_at(self, slot)->is_routed)
        return;
    band_member_at(self, slot)->is_routed = false;
    bands_show_role(self, slot);
}

throng_status bands_alert_allies(bands *self, uint32_t slot, uint32_t *told, throng_error *error)
{
    *told = 0;
    band *own = band_of(self, slot);
    if (!own || own->runner != slot + 1)
        return THRONG_OK;
    const throng_id ally = own->ally;
    band *allies = allies_of(self, own);
    outlook known;
    survey(self, roster_group_of(&self->roster, slot), &known);
    band_recall_runner(self, own);
    if (!allies || !known.has_target)
        return THRONG_OK;
    FOR_EACH_MEMBER(member, &self->roster, roster_group_of(&self->roster, slot_of_id(ally)))
        *told += beliefs_tell(self->all->around->beliefs, member, &known.freshest);
    own->has_fetched = allies->is_fighting = allies->is_summoned = true;
    allies->target = known.freshest.target;
    return bands_emit(self, THRONG_EVENT_ALLIES_FETCHED, slot, ally, *told, error);
}
