/* The rules of one belief: its confidence, awareness and threat, its rank, and what a stimulus does to it. */
#include <math.h>
#include <string.h>

#include "senses/memories.h"

static float lesser(float one, float other)
{
    return one < other ? one : other;
}

static float greater(float one, float other)
{
    return one > other ? one : other;
}

static bool has_expired(const memory *held, const belief_rules *rules, uint32_t now)
{
    return held->expired || (!held->in_sight && now - held->sensed >= rules->memory);
}

float memory_confidence(const memory *held, const belief_rules *rules, uint32_t now)
{
    if (has_expired(held, rules, now))
        return 0;
    const float line = held->confidence + held->rate * (float)(now - held->since);
    if (held->rate >= 0)
        return lesser(line, held->cap);
    return greater(line, lesser(held->confidence, rules->thresholds[THRONG_AWARENESS_SUSPECTED]));
}

/* Of one that has not expired. */
static uint32_t awareness_at(const belief_rules *rules, float confidence)
{
    for (uint32_t level = THRONG_AWARENESS_TRACKED; level >= THRONG_AWARENESS_SUSPECTED; level--)
        if (confidence >= rules->thresholds[level])
            return level;
    return THRONG_AWARENESS_UNDETECTED;
}

uint32_t memory_awareness(const memory *held, const belief_rules *rules, uint32_t now)
{
    return has_expired(held, rules, now) ? THRONG_AWARENESS_EXPIRED
                                         : awareness_at(rules, memory_confidence(held, rules, now));
}

static float distance_from(const beliefs *self, uint32_t slot, const float point[3])
{
    const float *own = self->actors->view->bodies[slot].position;
    const float x = point[0] - own[0], y = point[1] - own[1], z = point[2] - own[2];
    return sqrtf(x * x + y * y + z * z);
}

static float threat_score(const belief_rules *rules, uint32_t relationship, float confidence, uint32_t told)
{
    const float weight = rules->weights[relationship];
    return weight > 0 ? greater(weight * confidence, rules->threats[told]) : 0;
}

static float memory_score(const memory *held, const belief_rules *rules, uint32_t now)
{
    const float confidence = memory_confidence(held, rules, now);
    if (has_expired(held, rules, now) || confidence < rules->thresholds[THRONG_AWARENESS_SUSPECTED])
        return 0;
    return threat_score(rules, held->relationship, confidence, held->told_threat);
}

static uint32_t threat_level(const belief_rules *rules, float score)
{
    uint32_t level = THRONG_THREAT_HIGH;
    while (level > THRONG_THREAT_NONE && score < rules->threats[level])
        level--;
    return level;
}

/* It fills the belief in place. One that is built aside and then copied stalls the processor, which cannot
 * forward narrow stores to wide loads. */
static void recall(const beliefs *self, uint32_t slot, const memory *held, belief *now)
{
    const belief_rules *rules = rules_of(self, slot);
    const float *position = memory_position(self, held);
    const float *velocity =
        held->in_sight ? figure_body(self->actors, held->target)->velocity : held->velocity;
    const float confidence = memory_confidence(held, rules, self->now);
    const uint32_t awareness =
        has_expired(held, rules, self->now) ? THRONG_AWARENESS_EXPIRED : awareness_at(rules, confidence);
    const bool is_aware = awareness >= THRONG_AWARENESS_SUSPECTED;
    now->target = held->target;
    now->confidence = confidence;
    now->threat_score = is_aware ? threat_score(rules, held->relationship, confidence, held->told_threat) : 0;
    now->age = held->in_sight ? 0 : (float)(self->now - held->sensed) * self->seconds;
    now->lead = lesser(now->age + held->lead, rules->prediction);
    now->awareness = (uint8_t)awareness;
    now->threat = (uint8_t)threat_level(rules, now->threat_score);
    now->relationship = held->relationship;
    now->stimulus = held->stimulus;
    now->in_sight = held->in_sight;
    now->took_cover = held->took_cover;
    now->clue = is_actor(held->target) && actors_get(self->actors, held->target)->def.clue;
    for (uint32_t axis = 0; axis < 3; axis++) {
        now->position[axis] = position[axis];
        now->velocity[axis] = velocity[axis];
        now->predicted[axis] = position[axis] + velocity[axis] * now->lead;
    }
    now->distance = distance_from(self, slot, position);
}

typedef struct rank {
    float score;
    float distance;
    throng_id target;
} rank;

static bool outranks(rank one, rank other)
{
    if (one.score != other.score)
        return one.score > other.score;
    return one.distance != other.distance ? one.distance < other.distance : one.target < other.target;
}

static rank rank_of(const belief *one)
{
    return (rank){one->threat_score, one->distance, one->target};
}

bool beliefs_are_held(const beliefs *self)
{
    return self->rows.open_size > 0;
}

uint32_t beliefs_read(const beliefs *self, uint32_t slot, belief ranked[THRONG_MAX_BELIEFS])
{
    uint32_t count = 0;
    if (!self->rows.open_size)
        return 0;
    FOR_EACH_MEMORY(held, self, slot) {
        if (is_gone(self, held->target))
            continue;
        recall(self, slot, held, &ranked[count]);
        for (belief *one = &ranked[count++]; one > ranked && outranks(rank_of(one), rank_of(one - 1));
             one--) {
            const belief higher = *one;
            one[0] = one[-1];
            one[-1] = higher;
        }
    }
    return count;
}

bool beliefs_first(const beliefs *self, uint32_t slot, uint32_t wanted, belief *found)
{
    if (!self->rows.open_size)
        return false;
    const belief_rules *rules = rules_of(self, slot);
    const memory *first = NULL;
    rank best = {0};
    FOR_EACH_MEMORY(held, self, slot) {
        const float confidence = memory_confidence(held, rules, self->now);
        if (!(wanted >> held->relationship & 1) || has_expired(held, rules, self->now) ||
            confidence < rules->thresholds[THRONG_AWARENESS_SUSPECTED] || is_gone(self, held->target))
            continue;
        /* A lone memory needs no rank. */
        if (!(self->holdings[slot] & (self->holdings[slot] - 1))) {
            recall(self, slot, held, found);
            return true;
        }
        const float *at = memory_position(self, held);
        const rank own = {threat_score(rules, held->relationship, confidence, held->told_threat),
                          distance_from(self, slot, at), held->target};
        if (!first || outranks(own, best)) {
            first = held;
            best = own;
        }
    }
    if (first)
        recall(self, slot, first, found);
    return first != NULL;
}

memory *memory_about(const beliefs *self, uint32_t slot, throng_id target)
{
    FOR_EACH_MEMORY(held, self, slot)
        if (held->target == target)
            return held;
    return NULL;
}

bool beliefs_about(const beliefs *self, uint32_t slot, throng_id target, belief *found)
{
    const memory *held =
        self->rows.open_size && !is_gone(self, target) ? memory_about(self, slot, target) : NULL;
    if (held)
        recall(self, slot, held, found);
    return held != NULL;
}

void memory_erase(beliefs *self, uint32_t slot, memory *held)
{
    *held = (memory){0};
    self->holdings[slot] &= (uint8_t) ~(1U << (held - memories_of(self, slot)));
}

/* The memory out of sight that matters least, unless it outranks the stimulus. Sight, which will grow sure,
 * wins a tie of threat at any distance. */
static memory *least_memory(const beliefs *self, uint32_t slot, const stimulus *sensed)
{
    const belief_rules *rules = rules_of(self, slot);
    const bool sees = sensed->type == THRONG_STIMULUS_SIGHT;
    rank least = {threat_score(rules, sensed->relationship, sees ? 1 : sensed->confidence, sensed->threat),
                  sees ? -1 : distance_from(self, slot, sensed->position), sensed->target};
    memory *found = NULL;
    FOR_EACH_MEMORY(held, self, slot) {
        if (held->in_sight)
            continue;
        const bool spent = has_expired(held, rules, self->now) || is_gone(self, held->target);
        const rank own = {spent ? -1 : memory_score(held, rules, self->now),
                          distance_from(self, slot, held->position), held->target};
        if (outranks(least, own)) {
            found = held;
            least = own;
        }
    }
    return found;
}

static memory *new_memory(beliefs *self, uint32_t slot, const stimulus *sensed)
{
    uint32_t place = 0;
    while (self->holdings[slot] >> place & 1)
        place++;
    memory *held = place < self->places ? memories_of(self, slot) + place : least_memory(self, slot, sensed);
    if (held) {
        *held = (memory){.target = sensed->target, .expired = 1};
        self->holdings[slot] |= (uint8_t)(1U << (held - memories_of(self, slot)));
    }
    return held;
}

static float cap_on(const beliefs *self, throng_id target)
{
    return is_actor(target) ? (float)actors_get(self->actors, target)->confidence_cap : 1;
}

static void start_line(const beliefs *self, memory *held, const belief_rules *rules, float confidence)
{
    held->rate = held->in_sight ? rules->rise : -rules->decay;
    held->cap = cap_on(self, held->target);
    held->confidence = lesser(confidence, held->cap);
    held->since = self->now;
}

void memory_set_course(const beliefs *self, memory *held, const belief_rules *rules)
{
    if (held->rate != (held->in_sight ? rules->rise : -rules->decay) ||
        held->cap != cap_on(self, held->target))
        start_line(self, held, rules, memory_confidence(held, rules, self->now));
}

memory *memory_take(beliefs *self, uint32_t slot, const stimulus *sensed)
{
    const belief_rules *rules = rules_of(self, slot);
    memory *held = memory_about(self, slot, sensed->target);
    held = held ? held : new_memory(self, slot, sensed);
    if (!held)
        return NULL;
    const bool sees = sensed->type == THRONG_STIMULUS_SIGHT;
    const float before = memory_confidence(held, rules, self->now);
    if (sees || has_expired(held, rules, self->now))
        held->told_threat = held->took_cover = 0;
    held->told_threat = sensed->threat > held->told_threat ? (uint8_t)sensed->threat : held->told_threat;
    if (!held->in_sight) {
        for (uint32_t axis = 0; axis < 3; axis++) {
            held->position[axis] = sensed->position[axis];
            held->velocity[axis] = sensed->velocity ? sensed->velocity[axis] : 0;
        }
        held->stimulus = (uint8_t)sensed->type;
        held->relationship = (uint8_t)sensed->relationship;
        held->sensed = self->now;
        held->lead = 0;
        held->in_sight = sees;
        held->expired = 0;
    }
    start_line(self, held, rules, sees ? before + rules->rise : greater(before, sensed->confidence));
    self->due[slot] = self->now;
    return held;
}

void beliefs_add_news(beliefs *self, uint32_t slot, uint32_t what)
{
    attention_of(self, slot)->news |= what;
    self->due[slot] = self->now;
}

bool beliefs_tell(beliefs *self, uint32_t slot, const belief *told)
{
    const id_table *ids = &self->actors->agents->ids;
    if (!self->rows.open_size || ids_is_corpse(ids, slot) || is_gone(self, told->target) ||
        told->target == ids_of_slot(ids, slot))
        return false;
    const belief_rules *rules = rules_of(self, slot);
    const memory *known = memory_about(self, slot, told->target);
    const bool was_aware = known && memory_awareness(known, rules, self->now) >= THRONG_AWARENESS_SUSPECTED;
    const uint32_t threat =
        known ? threat_level(rules, memory_score(known, rules, self->now)) : THRONG_THREAT_NONE;
    const float confidence = greater(told->confidence, rules->thresholds[THRONG_AWARENESS_SUSPECTED]);
    memory *held = memory_take(self, slot,
                               &(stimulus){told->target, told->position, told->velocity, confidence,
                                           THRONG_STIMULUS_SHARED, told->relationship, told->threat});
    if (!held)
        return false;
    held->lead = held->in_sight ? 0 : told->lead;
    held->took_cover |= told->took_cover && !held->in_sight;
    if (threat_level(rules, memory_score(held, rules, self->now)) < threat)
        held->told_threat = (uint8_t)threat;
    const bool alerts = !was_aware || threat_level(rules, memory_score(held, rules, self->now)) > threat;
    beliefs_add_news(self, slot, alerts ? NEWS_TOLD : 0);
    return alerts;
}

void beliefs_forget(beliefs *self, uint32_t slot, throng_id target)
{
    memory *held = self->rows.open_size ? memory_about(self, slot, target) : NULL;
    if (held && !held->in_sight) {
        held->expired = 1;
        self->due[slot] = self->now;
    }
}

void beliefs_forget_all(beliefs *self, uint32_t slot)
{
    if (self->rows.open_size)
        FOR_EACH_MEMORY(held, self, slot)
            beliefs_forget(self, slot, held->target);
}

uint32_t beliefs_relationship(const beliefs *self, uint32_t slot, throng_id other)
{
    return relationship_of(self->relationships, slot, other);
}

uint32_t beliefs_kind_relationship(const beliefs *self, uint32_t kind, uint32_t other)
{
    return self->relationships->between_kinds[other][kind];
}

const news *beliefs_news(const beliefs *self, uint32_t *count)
{
    *count = self->news_count;
    return self->news;
}
