/* A pack's call: the caller, the answers, the wave that brings other packs, and the cooldown. */
#include <string.h>

#include "groups/packs.h"

void pack_raise_alarm(packs *self, uint32_t number, uint32_t caller)
{
    pack *one = pack_at(self, number);
    if (one->caller)
        return;
    one->caller = caller + 1;
    one->elected_at = packs_now(self);
    memcpy(one->call_point, packs_position(self, caller), sizeof one->call_point);
    pack_set_flags(self, caller, THRONG_PACK_SHOULD_CALL);
    ranked *others = self->order[0];
    uint32_t count = 0;
    FOR_EACH_MEMBER(slot, &self->roster, number)
        if (slot != caller)
            others[count++] = (ranked){distance_between(packs_position(self, slot), one->call_point), slot};
    put_in_order(others, count);
    for (uint32_t i = 0; i < count; i++) {
        pack_member_at(self, others[i].item)->answers_after =
            groups_steps_in(self->all, (i + 1) * pack_settings_of(self, one)->answer_stagger);
        pack_set_flags(self, others[i].item, THRONG_PACK_WAITING);
    }
    one->next_answer = count > 0;
    set_add(&self->restless, number);
}

throng_status packs_begin_call(packs *self, uint32_t slot, throng_error *error)
{
    if (!(pack_flags_of(self, slot) & THRONG_PACK_SHOULD_CALL))
        return THRONG_OK;
    pack *own = pack_of(self, slot);
    const double duration = pack_settings_of(self, own)->call_duration;
    const uint32_t steps = groups_steps_in(self->all, duration);
    own->call_began = packs_now(self);
    own->call_ends = own->call_began + (steps > 0 ? steps : 1);
    memcpy(own->call_point, packs_position(self, slot), sizeof own->call_point);
    pack_member_at(self, slot)->flags = THRONG_PACK_CALLING;
    set_add(&self->restless, roster_group_of(&self->roster, slot));
    return pack_emit(self, THRONG_EVENT_CALL_STARTED, slot, own->target, own->call_point, duration, error);
}

float pack_wave_radius(const packs *self, const pack *one)
{
    const pack_settings *rules = pack_settings_of(self, one);
    const uint64_t lasted =
        (packs_now(self) < one->call_ends ? packs_now(self) : one->call_ends) - one->call_began;
    const uint32_t steps = groups_steps_in(self->all, rules->call_duration);
    const double share = lasted < steps ? (double)lasted / steps : 1;
    return (float)(rules->wave_start + share * (rules->wave_end - rules->wave_start));
}

static throng_status end_call(packs *self, uint32_t slot, uint32_t type, throng_id other, throng_error *error)
{
    pack *own = pack_of(self, slot);
    own->caller = 0;
    own->call_ends = packs_now(self);
    own->cooldown_ends = packs_after(self, pack_settings_of(self, own)->cooldown);
    pack_set_flags(self, slot, 0);
    return error ? pack_emit(self, type, slot, other, own->call_point, pack_wave_radius(self, own), error)
                 : THRONG_OK;
}

throng_status packs_interrupt_call(packs *self, uint32_t slot, throng_id by, throng_error *error)
{
    return pack_flags_of(self, slot) & THRONG_PACK_CALLING
               ? end_call(self, slot, THRONG_EVENT_CALL_INTERRUPTED, by, error)
               : THRONG_OK;
}

throng_status pack_fall_silent(packs *self, uint32_t number, throng_error *error)
{
    pack *one = pack_at(self, number);
    if (pack_is_calling(self, one))
        return packs_interrupt_call(self, one->caller - 1, 0, error);
    if (one->caller)
        pack_set_flags(self, one->caller - 1, 0);
    one->caller = 0;
    return THRONG_OK;
}

static throng_status let_answer(packs *self, uint32_t number, throng_error *error)
{
    pack *one = pack_at(self, number);
    const throng_id caller = one->caller ? ids_of_slot(self->roster.ids, one->caller - 1) : 0;
    one->next_answer = 0;
    FOR_EACH_MEMBER(slot, &self->roster, number) {
        const pack_member *member = pack_member_at(self, slot);
        if (!(member->flags & THRONG_PACK_WAITING))
            continue;
        if (packs_now(self) - one->elected_at < member->answers_after) {
            if (!one->next_answer || member->answers_after < one->next_answer)
                one->next_answer = member->answers_after + 1;
            continue;
        }
        pack_set_flags(self, slot, THRONG_PACK_SHOULD_ANSWER | (member->flags & PACK_CALLER_FLAGS));
        TRY(pack_emit(self, THRONG_EVENT_CALL_ANSWERED, slot, caller, packs_position(self, slot), 0, error));
    }
    return THRONG_OK;
}

throng_status pack_keep_calling(packs *self, uint32_t number, throng_error *error)
{
    const pack *one = pack_at(self, number);
    if (one->next_answer && packs_now(self) - one->elected_at + 1 >= one->next_answer)
        TRY(let_answer(self, number, error));
    if (pack_is_calling(self, one) && packs_now(self) >= one->call_ends)
        return end_call(self, one->caller - 1, THRONG_EVENT_CALL_FINISHED, one->target, error);
    return THRONG_OK;
}

static bool is_heard(const packs *self, uint32_t number)
{
    return roster_size(&self->roster, number) > 0 && pack_has_wave(self, pack_at(self, number));
}

void packs_gather_waves(packs *self)
{
    uint32_t count = 0;
    FOR_EACH_NUMBER(number, &self->restless)
        count += is_heard(self, number);
    vicinity_start(&self->all->nearby, count, self->greatest_wave / 2);
    FOR_EACH_NUMBER(number, &self->restless)
        if (is_heard(self, number))
            vicinity_add(&self->all->nearby, pack_at(self, number)->call_point, number, 0);
}

/* One that is rallying already does not turn for a call from much the same place. */
static bool heeds(const packs *self, const pack *one, const pack *calling)
{
    if (calling == one || calling->call_began < one->heeds_from ||
        (one->mode == THRONG_PACK_RALLYING &&
         distance_between(one->goal, calling->call_point) <= pack_settings_of(self, one)->cohesion_radius))
        return false;
    const uint32_t relationship =
        beliefs_kind_relationship(self->all->around->beliefs, one->kind, calling->kind);
    return calling->kind == one->kind || relationship == THRONG_RELATIONSHIP_FRIENDLY ||
           relationship == THRONG_RELATIONSHIP_TEAMMATE;
}

/* It takes the nearest call, and learns nothing of the target. */
throng_status pack_listen(packs *self, uint32_t number, throng_error *error)
{
    pack *one = pack_at(self, number);
    if (one->mode > THRONG_PACK_RALLYING || self->all->nearby.count == 0)
        return THRONG_OK;
    const pack *nearest = NULL;
    float least = INFINITY;
    vicinity_search search = vicinity_search_start(&self->all->nearby, one->centre, self->greatest_wave, 0);
    for (vicinity_limit(&search, MOST_PACK_VISITS); vicinity_search_next(&search);) {
        const pack *calling = pack_at(self, search.item);
        const float distance = sqrtf(search.distance_squared);
        if (distance < least && distance <= pack_wave_radius(self, calling) && heeds(self, one, calling)) {
            nearest = calling;
            least = distance;
        }
    }
    if (!nearest)
        return THRONG_OK;
    one->heeds_from = nearest->call_began + 1;
    pack_set_mode(self, number, THRONG_PACK_RALLYING);
    pack_set_out(self, number, nearest->call_point);
    const throng_id caller = nearest->caller ? ids_of_slot(self->roster.ids, nearest->caller - 1) : 0;
    return pack_emit(self, THRONG_EVENT_WAVE_REACHED, one->head.first, caller, one->goal, least, error);
}
