/* The pass that merges packs. Two that are each more than half full never fit, so only small ones search. */
#include "groups/packs.h"

static bool is_in_a_call(const packs *self, const pack *one)
{
    return one->caller || pack_has_wave(self, one);
}

/* A pack can keep only one call. */
static bool may_merge(const packs *self, const pack *one, const pack *other)
{
    return one->head.size + other->head.size <= pack_settings_of(self, one)->size_limit &&
           !(is_in_a_call(self, one) && is_in_a_call(self, other));
}

static bool has_open_way(const packs *self, const pack *one, const pack *other)
{
    const navmesh *ground = navigation_mesh_of(self->all->around->navigation, one->kind);
    if (!ground)
        return true;
    nav_place walked = pack_footing(ground, one);
    return place_is_found(&walked) && navmesh_walk(ground, &walked, other->middle[0], other->middle[2]) &&
           fabsf(walked.point[1] - other->middle[1]) <= 1 + navmesh_climb(ground);
}

/* Gives the search as it stood at the nearest partner. Its item is NO_GROUP if there is none. */
static vicinity_search find_partner(packs *self, const pack *one)
{
    vicinity_search search = vicinity_search_start(
        &self->all->nearby, one->centre, (float)pack_settings_of(self, one)->merge_distance, one->kind);
    vicinity_search nearest = {.item = NO_GROUP, .distance_squared = INFINITY};
    vicinity_limit(&search, MOST_PACK_VISITS);
    while (nearest.distance_squared > 0 && vicinity_search_next(&search)) {
        const pack *other = pack_at(self, search.item);
        if (search.distance_squared < nearest.distance_squared && may_merge(self, one, other) &&
            has_open_way(self, one, other))
            nearest = search;
    }
    return nearest;
}

/* The pack that is more taken up with something carries on, and else the larger. */
static uint64_t weight_of(const packs *self, const pack *one)
{
    const bool has_goal = one->stage >= THRONG_PACK_SPREADING;
    return (uint64_t)((uint32_t)is_in_a_call(self, one) << 3 | one->mode << 1 | has_goal) << 32 |
           one->head.size;
}

static throng_status absorb(packs *self, uint32_t into, uint32_t from, throng_error *error)
{
    pack *kept = pack_at(self, into);
    const pack gone = *pack_at(self, from);
    const float share = (float)gone.head.size / (float)(gone.head.size + kept->head.size);
    for (uint32_t axis = 0; axis < 3; axis++)
        kept->centre[axis] += share * (gone.centre[axis] - kept->centre[axis]);
    kept->cooldown_ends = gone.cooldown_ends > kept->cooldown_ends ? gone.cooldown_ends : kept->cooldown_ends;
    roster_merge(&self->roster, from, into);
    for (uint32_t slot = gone.head.first; slot != NO_SLOT; slot = roster_seat(&self->roster, slot)->next)
        pack_set_flags(self, slot, 0);
    if (kept->stage >= THRONG_PACK_SPREADING)
        pack_set_out(self, into, kept->goal);
    if (kept->mode == THRONG_PACK_HUNTING)
        set_add(&self->alerted, into);
    return pack_emit(self, THRONG_EVENT_PACK_MERGED, gone.head.first,
                     ids_of_slot(self->roster.ids, kept->head.first), kept->centre, kept->head.size, error);
}

static void offer(packs *self, uint32_t number)
{
    const pack *one = pack_at(self, number);
    if (one->head.size < pack_settings_of(self, one)->size_limit)
        vicinity_add(&self->all->nearby, one->centre, number, one->kind);
}

/* Centres are as old as a pack's last turn, so a pair is measured again before it merges. */
throng_status pack_merge(packs *self, uint32_t number, throng_error *error)
{
    const pack *one = pack_at(self, number);
    vicinity_search partner = find_partner(self, one);
    if (partner.item != NO_GROUP) {
        const pack *other = pack_at(self, partner.item);
        pack_survey(self, number);
        pack_survey(self, partner.item);
        if (distance_between(one->centre, other->centre) <= pack_settings_of(self, one)->merge_distance) {
            const bool carries_on = weight_of(self, one) > weight_of(self, other);
            const uint32_t from = carries_on ? partner.item : number;
            number = carries_on ? number : partner.item;
            vicinity_take(&partner);
            TRY(absorb(self, number, from, error));
        }
    }
    offer(self, number);
    return THRONG_OK;
}

static bool is_small(const packs *self, uint32_t number)
{
    const pack *one = pack_at(self, number);
    return 2 * one->head.size <= pack_settings_of(self, one)->size_limit;
}

throng_status packs_merge(packs *self, throng_error *error)
{
    vicinity_start_families(&self->all->nearby, self->roster.count + self->newcomers.count,
                            self->merge_distances);
    FOR_EACH_GROUP(number, &self->roster)
        if (!is_small(self, number))
            offer(self, number);
    FOR_EACH_GROUP(number, &self->roster)
        if (is_small(self, number))
            TRY(pack_merge(self, number, error));
    return THRONG_OK;
}
