/* A step's stimuli become beliefs, events and news. Agents are visited in order of slot, so the order in
 * which the device reported does not show. */
#include <string.h>

#include "base/memory.h"
#include "senses/memories.h"

_Static_assert((int)LOST_FROM_VIEW == (int)THRONG_LOST_FROM_VIEW &&
                   (int)LOST_TO_COVER == (int)THRONG_LOST_TO_COVER &&
                   (int)LOST_OUTRANKED == (int)THRONG_LOST_OUTRANKED &&
                   (int)LOST_GONE == (int)THRONG_LOST_GONE,
               "the kernels' causes are the callers'");

/* For each place: lost, seen, heard, and two of awareness. */
enum { EVENTS_PER_PLACE = 5, VISITS_AT_ONCE = 64, FETCHED_AHEAD = 4, CACHE_LINE = 64 };

static store *agents_of(const beliefs *self)
{
    return self->actors->agents;
}

static void announce(const beliefs *self, uint32_t slot, uint32_t type, throng_id target,
                     const float position[3], const memory *held, uint32_t detail)
{
    store *agents = agents_of(self);
    throng_event *event = events_add(&agents->events, type, &agents->ids, slot);
    event->other = target;
    event->detail = detail;
    event->amount = held ? memory_confidence(held, rules_of(self, slot), self->now) : 0;
    for (uint32_t axis = 0; axis < 3; axis++)
        event->position[axis] = agents->origin[axis] + position[axis];
}

static uint32_t count_places(uint32_t bits)
{
    uint32_t count = 0;
    for (bits &= (1U << MOST_SIGHTINGS) - 1; bits; bits &= bits - 1)
        count++;
    return count;
}

static void index_reports(beliefs *self, const uint32_t *words)
{
    for (uint32_t at = REPORTS_START; words && at < REPORTS_START + words[REPORTED_WORDS];) {
        const uint32_t slot = words[at], contents = words[at + 1], heard = contents >> HEARD_SHIFT;
        self->reports[slot][heard ? SENSE_HEARING : SENSE_SIGHT] = at + 1;
        self->due[slot] = self->now;
        at += REPORT_HEAD + count_places(contents >> LOST_SHIFT) * LOSS_WORDS +
              count_places(contents >> GAINED_SHIFT) + heard;
    }
}

static void lose(beliefs *self, uint32_t slot, uint32_t place, const Loss *loss)
{
    const throng_id target = sighted_by(self, slot)[place];
    memory *held = memory_about(self, slot, target);
    sighted_by(self, slot)[place] = 0;
    announce(self, slot, THRONG_EVENT_LOST, target, loss->position, held, loss->cause);
    beliefs_add_news(self, slot, NEWS_LOST);
    if (held && is_gone(self, target)) {
        memory_erase(self, slot, held);
    } else if (held) {
        memcpy(held->position, loss->position, sizeof held->position);
        memcpy(held->velocity, loss->velocity, sizeof held->velocity);
        held->in_sight = 0;
        held->took_cover = loss->cause == LOST_TO_COVER;
        held->sensed = self->now;
        memory_set_course(self, held, rules_of(self, slot));
    }
}

static memory *believe_eyes(beliefs *self, uint32_t slot, throng_id target)
{
    const body *seen = figure_body(self->actors, target);
    return memory_take(self, slot,
                       &(stimulus){target, seen->position, seen->velocity, 0, THRONG_STIMULUS_SIGHT,
                                   relationship_of(self->relationships, slot, target), THRONG_THREAT_NONE});
}

/* The target may have died since the device looked. */
static void gain(beliefs *self, uint32_t slot, uint32_t place, uint32_t who)
{
    const throng_id target = who & WHO_IS_ACTOR ? self->actors->items[who - WHO_IS_ACTOR].id
                                                : ids_of_slot(&agents_of(self)->ids, who);
    sighted_by(self, slot)[place] = target;
    const memory *held = is_gone(self, target) ? NULL : believe_eyes(self, slot, target);
    announce(self, slot, THRONG_EVENT_SEEN, target, figure_body(self->actors, target)->position, held,
             relationship_of(self->relationships, slot, target));
    beliefs_add_news(self, slot, NEWS_SEEN);
}

/* A target in sight that found no room among greater threats tries again when a place may have come free. */
static void admit_overlooked(beliefs *self, uint32_t slot)
{
    for (uint32_t place = 0; place < self->places; place++) {
        const throng_id target = sighted_by(self, slot)[place];
        const memory *held = target ? memory_about(self, slot, target) : NULL;
        if (target && !(held && held->in_sight) && !is_gone(self, target))
            believe_eyes(self, slot, target);
    }
}

static void see(beliefs *self, uint32_t slot, const uint32_t *report)
{
    const uint32_t contents = *report++;
    for (uint32_t place = 0; place < self->places; place++) {
        if (contents >> (LOST_SHIFT + place) & 1) {
            Loss loss;
            memcpy(&loss, report, sizeof loss);
            lose(self, slot, place, &loss);
            report += LOSS_WORDS;
        }
    }
    for (uint32_t place = 0; place < self->places; place++)
        if (contents >> (GAINED_SHIFT + place) & 1)
            gain(self, slot, place, *report++);
    admit_overlooked(self, slot);
}

static void hear(beliefs *self, uint32_t slot, const uint32_t *report, const noise_list *noises)
{
    for (uint32_t i = 1; i <= report[0] >> HEARD_SHIFT; i++) {
        const throng_noise *noise = &noises->items[report[i]];
        const throng_id target = is_gone(self, noise->instigator) ? 0 : noise->instigator;
        const uint32_t relationship = relationship_of(self->relationships, slot, target);
        float at[3];
        for (uint32_t axis = 0; axis < 3; axis++)
            at[axis] = (float)(noise->position[axis] - agents_of(self)->origin[axis]);
        const memory *held =
            memory_take(self, slot,
                        &(stimulus){target, at, NULL, rules_of(self, slot)->from_noise,
                                    THRONG_STIMULUS_HEARING, relationship, THRONG_THREAT_NONE});
        announce(self, slot, THRONG_EVENT_HEARD, target, at, held, relationship);
        beliefs_add_news(self, slot, NEWS_HEARD);
    }
}

/* A blow tells where its instigator is. One of nobody's tells only of danger here. */
static void feel(beliefs *self, const throng_blow *blow)
{
    const uint32_t slot = slot_of_id(blow->victim);
    if (is_actor(blow->victim) || blow->amount < 0 || ids_is_corpse(&agents_of(self)->ids, slot))
        return;
    const bool known = blow->instigator != blow->victim && figure_is_alive(self->actors, blow->instigator);
    const throng_id target = known ? blow->instigator : 0;
    const body *source = figure_body(self->actors, known ? target : blow->victim);
    memory_take(self, slot,
                &(stimulus){target, source->position, known ? source->velocity : NULL,
                            rules_of(self, slot)->from_damage, THRONG_STIMULUS_DAMAGE,
                            relationship_of(self->relationships, slot, target), THRONG_THREAT_NONE});
    beliefs_add_news(self, slot, NEWS_DAMAGED);
}

static void announce_awareness(beliefs *self, uint32_t slot, memory *held, uint32_t awareness)
{
    static const uint32_t reached[] = {
        [THRONG_AWARENESS_SUSPECTED] = NEWS_SUSPECTED, NEWS_DETECTED, NEWS_TRACKED};
    const uint32_t before = held->announced;
    const float *at = memory_position(self, held);
    uint32_t what = NEWS_CHANGED;
    for (uint32_t level = before + 1; level <= awareness; level++)
        what |= reached[level];
    if (awareness == THRONG_AWARENESS_EXPIRED && before >= THRONG_AWARENESS_SUSPECTED) {
        what |= NEWS_EXPIRED;
        announce(self, slot, THRONG_EVENT_EXPIRED, held->target, at, held, 0);
    } else if (what & (NEWS_SUSPECTED | NEWS_DETECTED)) {
        announce(self, slot, what & NEWS_DETECTED ? THRONG_EVENT_DETECTED : THRONG_EVENT_SUSPECTED,
                 held->target, at, held, held->stimulus);
    }
    attention_of(self, slot)->news |= what;
    held->announced = (uint8_t)awareness;
}

/* At least 1. It errs on the early side, by more than the line's rounding. */
static uint32_t steps_to_change(const memory *held, const belief_rules *rules, uint32_t now)
{
    const uint32_t level = held->announced;
    uint32_t steps = held->in_sight ? NOT_SOON : rules->memory - (now - held->sensed);
    float threshold = rules->thresholds[level];
    if (held->rate > 0 && level < THRONG_AWARENESS_TRACKED) {
        threshold =
            rules->thresholds[level < THRONG_AWARENESS_SUSPECTED ? THRONG_AWARENESS_SUSPECTED : level + 1];
        if (threshold > held->cap)
            return steps;
    } else if (held->rate >= 0 || level <= THRONG_AWARENESS_SUSPECTED) {
        return steps;
    }
    const double gap = (double)threshold - held->confidence + (held->rate > 0 ? -0x1p-21 : 0x1p-21);
    const double wait = gap / held->rate - (now - held->since) + 1;
    return wait < 1 ? 1 : wait < steps ? (uint32_t)wait : steps;
}

/* Brings the agent's beliefs up to date, and changes none that already is. */
static void review(beliefs *self, uint32_t slot)
{
    const belief_rules *rules = rules_of(self, slot);
    uint32_t wait = NOT_SOON;
    bool freed = false;
    FOR_EACH_MEMORY(held, self, slot) {
        if (held->announced == THRONG_AWARENESS_EXPIRED && held->expired)
            continue;
        if (is_gone(self, held->target))
            continue;
        const uint32_t relationship = held->stimulus == THRONG_STIMULUS_SHARED
                                          ? held->relationship
                                          : relationship_of(self->relationships, slot, held->target);
        attention_of(self, slot)->news |= relationship != held->relationship ? NEWS_CHANGED : 0;
        held->relationship = (uint8_t)relationship;
        memory_set_course(self, held, rules);
        const uint32_t awareness = memory_awareness(held, rules, self->now);
        if (awareness != held->announced)
            announce_awareness(self, slot, held, awareness);
        held->expired = awareness == THRONG_AWARENESS_EXPIRED;
        freed |= held->expired;
        const uint32_t own_wait = held->expired ? NOT_SOON : steps_to_change(held, rules, self->now);
        wait = own_wait < wait ? own_wait : wait;
    }
    self->due[slot] = self->now + wait;
    if (freed)
        admit_overlooked(self, slot);
}

static throng_status visit(beliefs *self, uint32_t slot, const uint32_t *words, const noise_list *noises,
                           throng_error *error)
{
    const uint32_t seen_at = self->reports[slot][SENSE_SIGHT], heard_at = self->reports[slot][SENSE_HEARING];
    self->reports[slot][SENSE_SIGHT] = self->reports[slot][SENSE_HEARING] = 0;
    self->due[slot] = self->now + NOT_SOON;
    if ((agents_of(self)->ids.records[slot] & (RECORD_ALIVE | RECORD_CORPSE)) != RECORD_ALIVE)
        return THRONG_OK;
    TRY(events_reserve(&agents_of(self)->events, EVENTS_PER_PLACE * self->places, error));
    if (seen_at)
        see(self, slot, words + seen_at);
    if (heard_at)
        hear(self, slot, words + heard_at, noises);
    review(self, slot);
    attention *row = attention_of(self, slot);
    if (row->news)
        self->news[self->news_count++] = (news){slot, row->news};
    row->news = 0;
    return THRONG_OK;
}

/* Lists the due slots in the news' room, which the news then fills no faster than it is read. */
static uint32_t list_due(beliefs *self)
{
    const uint32_t slots = agents_of(self)->ids.slots, now = self->now, *due = self->due;
    const bool all = self->all_due || self->actors->revised;
    uint32_t count = 0;
    for (uint32_t first = 0; first < slots; first += VISITS_AT_ONCE) {
        const uint32_t end = slots - first < VISITS_AT_ONCE ? slots : first + VISITS_AT_ONCE;
        uint32_t any = all || end - first < VISITS_AT_ONCE;
        if (!any)
            for (uint32_t i = 0; i < VISITS_AT_ONCE; i++)
                any |= now - due[first + (size_t)i] < NOT_SOON;
        for (uint32_t slot = first; any && slot < end; slot++) {
            self->news[count].slot = slot;
            count += all | (now - due[slot] < NOT_SOON);
        }
    }
    self->all_due = self->actors->revised = false;
    return count;
}

/* A visit would spend most of its time waiting for memory, so these two run ahead of it, one behind the
 * other. */
static ALWAYS_INLINE void fetch_row(const beliefs *self, uint32_t slot, const uint32_t *words)
{
    for (size_t at = 0; at < self->rows.open_size + CACHE_LINE; at += CACHE_LINE)
        PREFETCH((const char *)attention_of(self, slot) +
                 (at < self->rows.open_size ? at : self->rows.open_size - 1));
    for (uint32_t sense = 0; sense < SENSES; sense++)
        if (self->reports[slot][sense])
            PREFETCH(words + self->reports[slot][sense]);
}

static ALWAYS_INLINE void fetch_agent(const beliefs *self, uint32_t slot)
{
    if (slot >= agents_of(self)->ids.slots)
        return;
    PREFETCH(&agents_of(self)->ids.records[slot]);
    PREFETCH(&self->actors->view->bodies[slot].position[0]);
    PREFETCH(&self->actors->view->bodies[slot].velocity[2]);
}

static ALWAYS_INLINE void fetch_targets(const beliefs *self, uint32_t slot, const uint32_t *words)
{
    const uint32_t at = self->reports[slot][SENSE_SIGHT];
    for (uint32_t place = 0; place < self->places; place++) {
        const memory *held = memories_of(self, slot) + place;
        if (held->announced < THRONG_AWARENESS_DETECTED)
            fetch_agent(self, slot_of_id(held->target));
        else if (slot_of_id(held->target) < agents_of(self)->ids.slots)
            PREFETCH(&agents_of(self)->ids.records[slot_of_id(held->target)]);
    }
    if (!at)
        return;
    fetch_agent(self, slot);
    const uint32_t *gained = words + at + 1 + (size_t)count_places(words[at] >> LOST_SHIFT) * LOSS_WORDS;
    for (uint32_t i = 0; i < count_places(words[at] >> GAINED_SHIFT); i++)
        fetch_agent(self, gained[i]);
}

void beliefs_fetch(const beliefs *self, uint32_t slot)
{
    if (!self->rows.open_size || !self->holdings[slot])
        return;
    PREFETCH(memories_of(self, slot));
    FOR_EACH_MEMORY(held, self, slot)
        PREFETCH(&held->expired);
}

void beliefs_fetch_targets(const beliefs *self, uint32_t slot)
{
    if (self->rows.open_size)
        FOR_EACH_MEMORY(held, self, slot)
            fetch_agent(self, slot_of_id(held->target));
}

throng_status beliefs_update(beliefs *self, const uint32_t *reports, const noise_list *noises,
                             const health *wounds, throng_error *error)
{
    self->news_count = 0;
    if (!self->rows.open_size)
        return THRONG_OK;
    for (uint32_t i = 0; i < wounds->fatal.count; i++) {
        const throng_id victim = wounds->fatal.items[i].victim;
        if (is_actor(victim))
            continue;
        memset(attention_of(self, slot_of_id(victim)), 0, self->rows.open_size);
        self->holdings[slot_of_id(victim)] = 0;
    }
    for (uint32_t i = 0; i < wounds->landed.count; i++)
        feel(self, &wounds->landed.items[i]);
    index_reports(self, reports);
    const uint32_t count = list_due(self);
    for (uint32_t i = 0; i < count; i++) {
        if (i + 2 * FETCHED_AHEAD < count)
            fetch_row(self, self->news[i + 2 * FETCHED_AHEAD].slot, reports);
        if (i + FETCHED_AHEAD < count)
            fetch_targets(self, self->news[i + FETCHED_AHEAD].slot, reports);
        TRY(visit(self, self->news[i].slot, reports, noises, error));
    }
    return THRONG_OK;
}
