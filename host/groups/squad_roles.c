/* Who has which role in a squad, and each member's debounced count of engaged allies. */
#include <throng/minds.h>

#include "groups/squads.h"

static void give_role(squads *self, uint32_t slot, uint32_t role)
{
    squad_member *member = squad_member_at(self, slot);
    member->flags &= ~(uint32_t)(SQUAD_CLAIMED | SQUAD_HAD_TARGET);
    squad_of(self, slot)->holders[member->role]--;
    squad_of(self, slot)->holders[role]++;
    member->role = role;
    set_add(&self->recast, slot);
}

void squads_release(squads *self, uint32_t slot)
{
    give_role(self, slot, squad_rules_of(self, slot)->fixed_role);
}

/* A claim lapses when the last hostile belief does. One that was made with none waits for the first. */
static void review_claim(squads *self, uint32_t slot)
{
    squad_member *member = squad_member_at(self, slot);
    belief first;
    if (!(member->flags & SQUAD_CLAIMED))
        set_remove(&self->claimers, slot);
    else if (beliefs_first(self->all->around->beliefs, slot, squad_rules_of(self, slot)->hostile, &first))
        member->flags |= SQUAD_HAD_TARGET;
    else if (member->flags & SQUAD_HAD_TARGET)
        squads_release(self, slot);
}

bool squads_may_claim(const squads *self, uint32_t slot, uint32_t role)
{
    const squad *own = squad_of(self, slot);
    if (!own || role >= THRONG_ROLES)
        return false;
    if (squad_member_at(self, slot)->role == role)
        return true;
    const squad_rules *rules = squad_rules_of(self, slot);
    return role == THRONG_ROLE_NONE ? !rules->fixed_role : rules->eligible >> role & 1 && !own->holders[role];
}

bool squads_claim(squads *self, uint32_t slot, uint32_t role)
{
    if (!squads_may_claim(self, slot, role))
        return false;
    if (squad_member_at(self, slot)->role == role)
        return true;
    give_role(self, slot, role);
    squad_member_at(self, slot)->flags |= role == THRONG_ROLE_NONE ? 0U : SQUAD_CLAIMED;
    set_add(&self->claimers, slot);
    review_claim(self, slot);
    return true;
}

static void set_engaged(squads *self, uint32_t slot, bool engaged)
{
    squad_member *member = squad_member_at(self, slot);
    if (engaged == ((member->flags & SQUAD_ENGAGED) != 0))
        return;
    member->flags ^= SQUAD_ENGAGED;
    squad_of(self, slot)->engaged += engaged ? 1 : UINT32_MAX;
    set_add(&self->unsettled, member->seat.group);
}

void squads_enrol(squads *self, uint32_t slot)
{
    squad_of(self, slot)->holders[THRONG_ROLE_NONE]++;
    squads_release(self, slot);
    set_add(&self->unsettled, roster_group_of(&self->roster, slot));
}

void squads_discharge(squads *self, uint32_t slot)
{
    set_engaged(self, slot, false);
    give_role(self, slot, THRONG_ROLE_NONE);
    squad_of(self, slot)->holders[THRONG_ROLE_NONE]--;
}

void squads_note_mode(squads *self, uint32_t slot, uint32_t mode)
{
    if (!squad_of(self, slot))
        return;
    set_engaged(self, slot, mode == THRONG_MODE_CHASE || mode == THRONG_MODE_ATTACK);
    if ((mode == THRONG_MODE_FLEE || mode == THRONG_MODE_RETURN) &&
        squad_member_at(self, slot)->flags & SQUAD_CLAIMED)
        squads_release(self, slot);
}

/* The count moves only as far as the truth has been for the whole time, so a blip on top of a lasting change
 * does not show either. Gives whether it is now the truth. */
static bool count_allies(squads *self, uint32_t slot)
{
    squad_member *member = squad_member_at(self, slot);
    const uint32_t truth = squad_of(self, slot)->engaged - ((member->flags & SQUAD_ENGAGED) != 0);
    const bool rises = truth > member->allies;
    if (truth == member->allies || rises != (member->coming_allies > member->allies))
        member->differed = 0;
    if (member->differed == 0 || rises == (truth < member->coming_allies))
        member->coming_allies = truth;
    if (truth != member->allies && member->differed++ >= squad_rules_of(self, slot)->debounce) {
        member->allies = member->coming_allies;
        member->differed = 0;
        groups_wake(self->all, slot);
    }
    return truth == member->allies;
}

static void settle(squads *self, uint32_t number)
{
    bool is_settled = true;
    if (roster_size(&self->roster, number) > 0)
        FOR_EACH_MEMBER(slot, &self->roster, number)
            is_settled &= count_allies(self, slot);
    if (is_settled)
        set_remove(&self->unsettled, number);
}

static throng_status announce_role(squads *self, uint32_t slot, throng_error *error)
{
    squad_member *member = squad_member_at(self, slot);
    set_remove(&self->recast, slot);
    if (!(self->roster.ids->records[slot] & RECORD_ALIVE) || member->role == member->announced_role)
        return THRONG_OK;
    const uint32_t before = member->announced_role;
    const group_news told =
        member->role == THRONG_ROLE_NONE
            ? (group_news){THRONG_EVENT_ROLE_RELEASED, .detail = before}
            : (group_news){THRONG_EVENT_ROLE_CLAIMED, member->role, .amount = (float)before};
    member->announced_role = member->role;
    groups_wake(self->all, slot);
    return groups_emit(self->all, slot, groups_position(self->all, slot), told, error);
}

/* A target that dies out of sight makes no news, so claims are also reviewed in turns. */
throng_status squads_keep_roles(squads *self, throng_error *error)
{
    uint32_t count = 0;
    for (const news *item = beliefs_news(self->all->around->beliefs, &count); count > 0; count--, item++)
        review_claim(self, item->slot);
    FOR_EACH_NUMBER(slot, &self->claimers)
        if ((slot + *self->all->around->step) % squad_rules_of(self, slot)->review_steps == 0)
            review_claim(self, slot);
    FOR_EACH_NUMBER(number, &self->unsettled)
        settle(self, number);
    FOR_EACH_NUMBER(slot, &self->recast)
        TRY(announce_role(self, slot, error));
    return THRONG_OK;
}
