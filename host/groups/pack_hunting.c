/* What one member senses, its pack knows: how a hunt starts, goes on and ends, and when it turns to flight.
 */
#include <string.h>

#include "groups/packs.h"

/* The best that a pack's members know. */
typedef struct lookout {
    uint32_t slot; /* who sees a hostile or has just been struck by one; else NO_SLOT */
    belief sensed;
    bool remembers; /* someone still suspects the pack's target */
} lookout;

/* Sight comes before a blow, and the pack's target before another. Then the nearer wins. */
static bool is_better(const pack *one, const belief *found, const belief *best)
{
    if (found->in_sight != best->in_sight)
        return found->in_sight;
    if ((found->target == one->target) != (best->target == one->target))
        return found->target == one->target;
    return found->distance < best->distance;
}

static lookout look_out(const packs *self, uint32_t number)
{
    const pack *one = pack_at(self, number);
    const uint32_t awareness = THRONG_AWARENESS_SUSPECTED + pack_settings_of(self, one)->awareness;
    const float turn = (float)(self->turn_steps / self->all->around->space->step_rate);
    lookout best = {.slot = NO_SLOT};
    FOR_EACH_MEMBER(slot, &self->roster, number) {
        belief held[THRONG_MAX_BELIEFS];
        for (uint32_t i = beliefs_read(self->all->around->beliefs, slot, held); i-- > 0;) {
            const belief *found = &held[i];
            if (!found->target || found->clue || !(self->hostile[one->kind] >> found->relationship & 1))
                continue;
            best.remembers |= found->target == one->target && found->awareness >= THRONG_AWARENESS_SUSPECTED;
            const bool is_fresh =
                found->in_sight || (found->stimulus == THRONG_STIMULUS_DAMAGE && found->age < turn);
            if (is_fresh && found->awareness >= awareness &&
                (best.slot == NO_SLOT || is_better(one, found, &best.sensed))) {
                best.slot = slot;
                best.sensed = *found;
            }
        }
    }
    return best;
}

static bool has_path(packs *self, uint32_t number, const float point[3])
{
    const pack *one = pack_at(self, number);
    pack_survey(self, number);
    return groups_may_reach(self->all, one->kind, one->middle, point,
                            (float)pack_settings_of(self, one)->flee_reach);
}

/* One turn with a path starts the wait afresh, and a call is finished first. */
static void weigh_flight(packs *self, uint32_t number)
{
    pack *one = pack_at(self, number);
    const pack_settings *rules = pack_settings_of(self, one);
    if (rules->anchor_query == NO_ENTRY || has_path(self, number, one->target_point)) {
        one->flees_at = 0;
        one->stage = THRONG_PACK_IDLE;
        return;
    }
    if (!one->flees_at)
        one->flees_at = packs_after(self, rules->flee_delay) + 1;
    if (packs_now(self) + 1 >= one->flees_at && one->stage == THRONG_PACK_IDLE && !pack_is_calling(self, one))
        pack_set_out(self, number, NULL);
}

static void hunt(packs *self, uint32_t number, const lookout *best)
{
    pack *one = pack_at(self, number);
    if (one->mode != THRONG_PACK_HUNTING) {
        pack_set_mode(self, number, THRONG_PACK_HUNTING);
        one->may_call = true;
    }
    one->target = best->sensed.target;
    memcpy(one->target_point, best->sensed.position, sizeof one->target_point);
    FOR_EACH_MEMBER(slot, &self->roster, number)
        if (slot != best->slot)
            beliefs_tell(self->all->around->beliefs, slot, &best->sensed);
    if (!one->may_call || !best->sensed.in_sight)
        return;
    one->may_call = false;
    if (packs_now(self) >= one->cooldown_ends && pack_settings_of(self, one)->call_duration > 0)
        pack_raise_alarm(self, number, best->slot);
}

throng_status pack_watch(packs *self, uint32_t number, throng_error *error)
{
    pack *one = pack_at(self, number);
    const lookout best = look_out(self, number);
    if (best.slot != NO_SLOT &&
        (one->mode != THRONG_PACK_FLEEING || has_path(self, number, best.sensed.position))) {
        hunt(self, number, &best);
    } else if (one->mode == THRONG_PACK_HUNTING && !best.remembers) {
        TRY(pack_fall_silent(self, number, error));
        pack_set_mode(self, number, THRONG_PACK_WANDERING);
        one->heeds_from = packs_now(self);
    }
    if (one->mode == THRONG_PACK_HUNTING)
        weigh_flight(self, number);
    return THRONG_OK;
}
