/* Passes beliefs and alerts on to the squadmates in range. */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "groups/squads.h"

/* One who has had this many messages in a step hears no more in it, which keeps a large squad's pass linear.
 */
enum { MOST_HEARD = 2 * THRONG_MAX_BELIEFS };

uint32_t squads_check_share(const squads *self, uint32_t sender, throng_id target, bool forced, belief *held)
{
    if (!squad_of(self, sender))
        return THRONG_SHARE_NO_SQUAD;
    if (!beliefs_about(self->all->around->beliefs, sender, target, held) ||
        held->awareness < THRONG_AWARENESS_SUSPECTED)
        return THRONG_SHARE_NO_BELIEF;
    if (held->clue)
        return THRONG_SHARE_CLUE;
    return forced || held->threat >= squad_rules_of(self, sender)->least_threat ? THRONG_SHARE_PASSES
                                                                                : THRONG_SHARE_LOW_THREAT;
}

/* Hearsay is not passed on, or a chain of squadmates would carry it past any range. */
bool squads_would_share(const squads *self, uint32_t sender, const belief *held)
{
    return held->awareness >= squad_rules_of(self, sender)->shares_at &&
           held->stimulus != THRONG_STIMULUS_SHARED;
}

belief squads_belief_in(const squads *self, uint32_t sender, const squad_alert *alert)
{
    const actor *thing = actors_get(self->all->around->actors, alert->target);
    const bool is_named = figure_is_alive(self->all->around->actors, alert->target) &&
                          !(thing && thing->def.clue) && beliefs_are_held(self->all->around->beliefs);
    belief told = {.target = is_named ? alert->target : 0, .threat = (uint8_t)alert->threat};
    memcpy(told.position, alert->point, sizeof told.position);
    if (is_named)
        told.relationship = (uint8_t)beliefs_relationship(self->all->around->beliefs, sender, told.target);
    return told;
}

throng_status squads_tell(squads *self, uint32_t receiver, const belief *told, uint32_t *alerted,
                          throng_error *error)
{
    TRY(GROW_ARRAY(self->alerts, self->alert_room, (uint64_t)self->alert_count + 1, error));
    if (!beliefs_tell(self->all->around->beliefs, receiver, told))
        return THRONG_OK;
    const float *at = told->position;
    self->alerts[self->alert_count++] = (raised_alert){ids_of_slot(self->roster.ids, receiver),
                                                       {told->target, {at[0], at[1], at[2]}, told->threat}};
    groups_wake(self->all, receiver);
    ++*alerted;
    return THRONG_OK;
}

void squads_post_share(squads *self, uint32_t sender, throng_id target)
{
    squad_member_at(self, sender)->flags |= SQUAD_SHARES;
    squad_member_at(self, sender)->shared_target = target;
    set_add(&self->senders, sender);
}

void squads_post_broadcast(squads *self, uint32_t sender, const squad_alert *alert)
{
    squad_member_at(self, sender)->flags |= SQUAD_BROADCASTS;
    squad_member_at(self, sender)->broadcast = *alert;
    set_add(&self->senders, sender);
}

/* A first sight counts too, since one who was told may be sure enough already. */
static bool prompts_share(const squads *self, const news *item)
{
    const uint32_t awareness = squad_rules_of(self, item->slot)->shares_at;
    const uint32_t prompts =
        NEWS_SEEN | (awareness == THRONG_AWARENESS_DETECTED ? NEWS_DETECTED : NEWS_TRACKED);
    return awareness <= THRONG_AWARENESS_TRACKED && item->what & prompts && squad_of(self, item->slot);
}

/* Senders are heard range by range, each with cells of its own size. In the cells of a long range, every
 * search of a short one would go through the whole squad. This is the range of the pass, and the next. */
typedef struct share_pass {
    float range;
    float next_range; /* infinite if there is none */
} share_pass;

static bool is_due(const squads *self, share_pass *pass, uint32_t sender)
{
    const float range = squad_rules_of(self, sender)->range;
    if (range > pass->range && range < pass->next_range)
        pass->next_range = range;
    return range == pass->range;
}

static void note_speaker(squads *self, share_pass *before, uint32_t slot)
{
    set_add(&self->speaking, roster_group_of(&self->roster, slot));
    is_due(self, before, slot);
}

/* Notes the squads in which somebody may speak, and gives the least range among them. */
static float find_speakers(squads *self, const news *items, uint32_t count)
{
    share_pass before = {-1, INFINITY};
    for (uint32_t i = 0; i < count; i++)
        if (prompts_share(self, &items[i]))
            note_speaker(self, &before, items[i].slot);
    FOR_EACH_NUMBER(slot, &self->senders) {
        if (squad_member_at(self, slot)->flags & (SQUAD_SHARES | SQUAD_BROADCASTS))
            note_speaker(self, &before, slot);
        else
            set_remove(&self->senders, slot);
    }
    return before.next_range;
}

static void gather_listeners(squads *self, float range)
{
    uint32_t listeners = 0;
    FOR_EACH_NUMBER(number, &self->speaking)
        listeners += roster_size(&self->roster, number);
    vicinity_start(&self->all->nearby, listeners, fmaxf(range, 1));
    FOR_EACH_NUMBER(number, &self->speaking)
        FOR_EACH_MEMBER(slot, &self->roster, number)
            if (squad_member_at(self, slot)->heard < MOST_HEARD)
                vicinity_add(&self->all->nearby, groups_position(self->all, slot), slot, number);
}

/* The search is a little wide, so that the range has one definition. */
static throng_status call_out(squads *self, uint32_t sender, const belief *told, throng_error *error)
{
    uint32_t alerted = 0;
    FOR_EACH_NEARBY(search, &self->all->nearby, groups_position(self->all, sender),
                    1.001F * squad_rules_of(self, sender)->range, roster_group_of(&self->roster, sender))
    {
        if (search.item == sender || !squads_in_range(self, sender, search.item))
            continue;
        TRY(squads_tell(self, search.item, told, &alerted, error));
        if (++squad_member_at(self, search.item)->heard == MOST_HEARD)
            vicinity_take(&search);
    }
    return THRONG_OK;
}

static throng_status share(squads *self, uint32_t sender, throng_id target, throng_error *error)
{
    belief held;
    const bool passes = squads_check_share(self, sender, target, false, &held) == THRONG_SHARE_PASSES;
    return passes ? call_out(self, sender, &held, error) : THRONG_OK;
}

static throng_status share_unasked(squads *self, uint32_t sender, throng_error *error)
{
    belief ranked[THRONG_MAX_BELIEFS];
    const uint32_t count = beliefs_read(self->all->around->beliefs, sender, ranked);
    for (const belief *held = ranked; held < ranked + count; held++)
        if (held->age == 0 && squads_would_share(self, sender, held))
            TRY(share(self, sender, held->target, error));
    return THRONG_OK;
}

static throng_status send_posted(squads *self, uint32_t sender, throng_error *error)
{
    squad_member *member = squad_member_at(self, sender);
    if (member->flags & SQUAD_SHARES)
        TRY(share(self, sender, member->shared_target, error));
    if (member->flags & SQUAD_BROADCASTS) {
        const belief told = squads_belief_in(self, sender, &member->broadcast);
        TRY(call_out(self, sender, &told, error));
    }
    member->flags &= ~(uint32_t)(SQUAD_SHARES | SQUAD_BROADCASTS);
    member->shared_target = 0;
    member->broadcast = (squad_alert){0};
    set_remove(&self->senders, sender);
    return THRONG_OK;
}

static throng_status speak(squads *self, throng_error *error)
{
    uint32_t count = 0;
    const news *items = beliefs_news(self->all->around->beliefs, &count);
    for (float range = find_speakers(self, items, count); range < INFINITY;) {
        share_pass pass = {range, INFINITY};
        gather_listeners(self, range);
        for (uint32_t i = 0; i < count; i++)
            if (prompts_share(self, &items[i]) && is_due(self, &pass, items[i].slot))
                TRY(share_unasked(self, items[i].slot, error));
        FOR_EACH_NUMBER(sender, &self->senders)
            if (is_due(self, &pass, sender))
                TRY(send_posted(self, sender, error));
        range = pass.next_range;
    }
    FOR_EACH_NUMBER(number, &self->speaking)
        FOR_EACH_MEMBER(slot, &self->roster, number)
            squad_member_at(self, slot)->heard = 0;
    set_clear(&self->speaking);
    return THRONG_OK;
}

throng_status squads_spread_news(squads *self, throng_error *error)
{
    TRY(speak(self, error));
    for (uint32_t i = 0; i < self->alert_count; i++) {
        const raised_alert *alert = &self->alerts[i];
        if (!figure_is_alive(self->all->around->actors, alert->receiver))
            continue;
        const group_news told = {THRONG_EVENT_INTEL_SHARED, alert->about.threat,
                                 .other = alert->about.target};
        TRY(groups_emit(self->all, slot_of_id(alert->receiver), alert->about.point, told, error));
    }
    self->alert_count = 0;
    return THRONG_OK;
}
