/* Passes beliefs and alerts on to the squadmates in range. In a step a squad's members all speak and then all
 * listen, so nobody passes on what it has only just been told. */
#include <string.h>

#include "base/memory.h"
#include "groups/squads.h"

static uint32_t check_belief(const squads *self, uint32_t sender, const belief *held, bool forced)
{
    if (held->awareness < THRONG_AWARENESS_SUSPECTED)
        return THRONG_SHARE_NO_BELIEF;
    if (held->clue)
        return THRONG_SHARE_CLUE;
    return forced || held->threat >= squad_rules_of(self, sender)->least_threat ? THRONG_SHARE_PASSES
                                                                                : THRONG_SHARE_LOW_THREAT;
}

uint32_t squads_check_share(const squads *self, uint32_t sender, throng_id target, bool forced, belief *held)
{
    if (!squad_of(self, sender))
        return THRONG_SHARE_NO_SQUAD;
    return beliefs_about(self->all->around->beliefs, sender, target, held)
               ? check_belief(self, sender, held, forced)
               : THRONG_SHARE_NO_BELIEF;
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
    if (self->alert_count == self->alert_room)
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

static void find_speakers(squads *self)
{
    uint32_t count = 0;
    for (const news *item = beliefs_news(self->all->around->beliefs, &count); count > 0; count--, item++)
        if (prompts_share(self, item)) {
            set_add(&self->prompted, item->slot);
            set_add(&self->speaking, roster_group_of(&self->roster, item->slot));
        }
    FOR_EACH_NUMBER(slot, &self->senders)
        if (squad_member_at(self, slot)->flags & (SQUAD_SHARES | SQUAD_BROADCASTS))
            set_add(&self->speaking, roster_group_of(&self->roster, slot));
    set_clear(&self->senders);
}

/* Messages are of one topic if they have the same target and threat. */
static uint32_t topic_of(squads *self, uint32_t item)
{
    const belief *told = &self->messages[item];
    for (uint32_t topic = 0; topic < self->topic_count; topic++) {
        const belief *first = &self->messages[self->topics[topic]];
        if (first->target == told->target && first->threat == told->threat)
            return topic;
    }
    if (self->topic_count == OTHER_TOPICS)
        return OTHER_TOPICS;
    self->topics[self->topic_count] = item;
    return self->topic_count++;
}

static throng_status call_out(squads *self, uint32_t sender, const belief *told, throng_error *error)
{
    const uint32_t item = self->voices.count;
    const float *at = groups_position(self->all, sender);
    TRY(GROW_ARRAY(self->messages, self->message_room, (uint64_t)item + 1, error));
    self->messages[item] = *told;
    const voice added = {
        {at[0], at[1], at[2]}, squad_rules_of(self, sender)->range, sender, item, topic_of(self, item)};
    return earshot_add(&self->voices, added, error);
}

static throng_status share_unasked(squads *self, uint32_t sender, throng_error *error)
{
    belief ranked[THRONG_MAX_BELIEFS];
    const uint32_t count = beliefs_read(self->all->around->beliefs, sender, ranked);
    for (const belief *held = ranked; held < ranked + count; held++)
        if (held->age == 0 && squads_would_share(self, sender, held) &&
            check_belief(self, sender, held, false) == THRONG_SHARE_PASSES)
            TRY(call_out(self, sender, held, error));
    return THRONG_OK;
}

static throng_status send_posted(squads *self, uint32_t sender, throng_error *error)
{
    squad_member *member = squad_member_at(self, sender);
    belief told;
    if (member->flags & SQUAD_SHARES &&
        squads_check_share(self, sender, member->shared_target, false, &told) == THRONG_SHARE_PASSES)
        TRY(call_out(self, sender, &told, error));
    if (member->flags & SQUAD_BROADCASTS) {
        told = squads_belief_in(self, sender, &member->broadcast);
        TRY(call_out(self, sender, &told, error));
    }
    member->flags &= ~(uint32_t)(SQUAD_SHARES | SQUAD_BROADCASTS);
    member->shared_target = 0;
    member->broadcast = (squad_alert){0};
    return THRONG_OK;
}

/* Of two about one target. The fresher gives the place, or of equals the more threatening. */
static void merge_messages(belief *one, const belief *other)
{
    const belief before = *one;
    if (other->age < one->age || (other->age == one->age && other->threat > one->threat))
        *one = *other;
    one->confidence = before.confidence > other->confidence ? before.confidence : other->confidence;
    one->threat = before.threat > other->threat ? before.threat : other->threat;
    one->took_cover = before.took_cover || other->took_cover;
}

/* It is told once of each target, since telling costs far more than merging. */
static throng_status hear(squads *self, uint32_t slot, throng_error *error)
{
    uint32_t heard[2 * MOST_HEARD], alerted = 0;
    uint32_t count = earshot_listen(&self->voices, groups_position(self->all, slot), slot, heard,
                                    squad_rules_of(self, slot)->most_heard);
    while (count > 0) {
        belief told = self->messages[heard[0]];
        uint32_t left = 0;
        for (uint32_t i = 1; i < count; i++) {
            if (self->messages[heard[i]].target == told.target)
                merge_messages(&told, &self->messages[heard[i]]);
            else
                heard[left++] = heard[i];
        }
        count = left;
        TRY(squads_tell(self, slot, &told, &alerted, error));
    }
    return THRONG_OK;
}

static throng_status confer(squads *self, uint32_t number, throng_error *error)
{
    self->voices.count = self->topic_count = 0;
    FOR_EACH_MEMBER(slot, &self->roster, number) {
        if (set_has(&self->prompted, slot))
            TRY(share_unasked(self, slot, error));
        if (squad_member_at(self, slot)->flags & (SQUAD_SHARES | SQUAD_BROADCASTS))
            TRY(send_posted(self, slot, error));
    }
    if (self->voices.count == 0)
        return THRONG_OK;
    TRY(earshot_arrange(&self->voices, error));
    FOR_EACH_MEMBER(slot, &self->roster, number)
        TRY(hear(self, slot, error));
    return THRONG_OK;
}

throng_status squads_spread_news(squads *self, throng_error *error)
{
    set_clear(&self->prompted);
    set_clear(&self->speaking);
    find_speakers(self);
    self->voices.visits = 0;
    FOR_EACH_NUMBER(number, &self->speaking)
        TRY(confer(self, number, error));
    self->all->nearby.visits += self->voices.visits;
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
