/* One member of a band: its traits, its role, and its leaving. */
#include "base/random.h"
#include "groups/bands.h"

/* Spawn positions count to the centimetre, so that a seed does not depend on the world's origin. */
#define SEED_STEPS_A_METRE 100

void bands_draw_temper(bands *self, uint32_t slot)
{
    double place[3];
    surroundings_to_world(self->all->around, bands_position(self, slot), place);
    uint64_t key = 0;
    for (uint32_t axis = 0; axis < 3; axis++)
        key = random_keyed(0, RANDOM_TEMPER, key ^ (uint64_t)llround(place[axis] * SEED_STEPS_A_METRE)).state;
    band_member_at(self, slot)->temper = (uint32_t)key | 1;
    bands_derive_traits(self, slot);
}

void bands_derive_traits(bands *self, uint32_t slot)
{
    band_member *member = band_member_at(self, slot);
    const band_settings *own = band_member_settings(self, slot);
    random_stream dice = {member->temper};
    for (uint32_t trait = 0; member->temper && trait < TRAITS; trait++) {
        const double drawn = own->traits[trait] + own->spreads[trait] * (2 * random_fraction(&dice) - 1);
        const float value = (float)fmin(fmax(drawn, 0), 1);
        if (member->traits[trait] != value)
            groups_wake(self->all, slot);
        member->traits[trait] = value;
    }
}

float bands_courage(const bands *self, uint32_t slot)
{
    const float courage = bands_trait(self, slot, TRAIT_COURAGE);
    const band *own = band_of(self, slot);
    const band_settings *rules = band_member_settings(self, slot);
    if (!own || !own->leader || own->leader == slot + 1 ||
        distance_between(bands_position(self, slot), bands_position(self, own->leader - 1)) >
            rules->leader_radius)
        return courage;
    return fminf(courage + (float)rules->leader_courage, 1);
}

void bands_show_role(bands *self, uint32_t slot)
{
    band_member *member = band_member_at(self, slot);
    const band *own = band_of(self, slot);
    member->role = member->is_routed         ? THRONG_BAND_ROLE_ROUTED
                   : !own                    ? THRONG_BAND_ROLE_NONE
                   : own->runner == slot + 1 ? THRONG_BAND_ROLE_RUNNER
                   : own->leader == slot + 1 ? THRONG_BAND_ROLE_LEADER
                                             : THRONG_BAND_ROLE_MEMBER;
    groups_wake(self->all, slot);
}

void bands_leave(bands *self, uint32_t slot)
{
    band *own = band_of(self, slot);
    if (!own)
        return;
    if (own->runner == slot + 1)
        band_recall_runner(self, own);
    if (own->leader == slot + 1)
        own->leader = 0;
    roster_leave(&self->roster, slot);
    band_member_at(self, slot)->is_routed = false;
    bands_show_role(self, slot);
}

bool bands_can_meet(const bands *self, uint32_t slot, uint32_t other)
{
    return !navigation_mesh_of(self->all->around->navigation, ids_kind(self->roster.ids, other)) ||
           groups_may_reach(self->all, ids_kind(self->roster.ids, slot), bands_position(self, slot),
                            bands_position(self, other), FOOTING_SLACK);
}

throng_status bands_emit(const bands *self, uint32_t type, uint32_t slot, throng_id other, uint32_t amount,
                         throng_error *error)
{
    const group_news told = {type, roster_group_of(&self->roster, slot), other, (float)amount};
    return groups_emit(self->all, slot, bands_position(self, slot), told, error);
}
