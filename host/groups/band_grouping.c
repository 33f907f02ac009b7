/* The pass that sorts a faction's agents into bands, and the election of leaders. Only bands that have room
 * are indexed, and only those who need a band search, so a settled world pays one distance an agent. */
#include "groups/bands.h"

/* A pass takes a step for each so many agents, so that it makes no spike. Each step indexes all the bands, so
 * the steps are limited, or the pass would be quadratic. */
enum { AGENTS_A_SLICE = 8192, MOST_SLICES = 16 };

/* Agents are seated in this many rounds. Kinds spawn one after another, and in order of slot a crowd's first
 * bands would be all of its first kind. */
enum { SEATING_ROUNDS = 16 };

/* One who is not running comes first, then rank, then courage. */
static double merit_of(const bands *self, uint32_t slot)
{
    const band_member *member = band_member_at(self, slot);
    return (member->is_routed ? -1e6 : 0) + 2.0 * band_member_settings(self, slot)->rank +
           member->traits[TRAIT_COURAGE];
}

throng_status band_elect(bands *self, uint32_t number, throng_error *error)
{
    band *one = band_at(self, number);
    if (one->leader || band_is_broken(self, one))
        return THRONG_OK;
    uint32_t best = one->head.first;
    FOR_EACH_MEMBER(slot, &self->roster, number)
        best = merit_of(self, slot) > merit_of(self, best) ? slot : best;
    if (one->runner == best + 1)
        band_recall_runner(self, one);
    one->leader = best + 1;
    FOR_EACH_MEMBER(slot, &self->roster, number)
        bands_show_role(self, slot);
    return bands_emit(self, THRONG_EVENT_LEADER_ELECTED, best, 0, one->head.size, error);
}

static void shed_strays(bands *self, const band *one)
{
    const float *centre = bands_position(self, one->leader - 1);
    const double furthest = self->settings[one->kind].leave_distance;
    for (uint32_t slot = one->head.first, next = 0; slot != NO_SLOT; slot = next) {
        next = roster_seat(&self->roster, slot)->next;
        if (distance_between(bands_position(self, slot), centre) > furthest)
            bands_leave(self, slot);
    }
}

/* The founder stands for a band until it has a leader. */
static uint32_t centre_of(const band *one)
{
    return one->leader ? one->leader - 1 : one->head.first;
}

static void offer(bands *self, uint32_t number)
{
    const band *one = band_at(self, number);
    if (one->head.size < self->settings[one->kind].size_limit && !band_is_broken(self, one))
        vicinity_add(&self->all->nearby, bands_position(self, centre_of(one)), number, one->kind);
}

/* The nearest band that can take the agent, with its band if it has one; else NO_GROUP. */
static uint32_t find_host(bands *self, uint32_t slot, uint32_t faction)
{
    const band *guests = band_of(self, slot);
    const band_settings *rules = &self->settings[faction];
    vicinity_search search =
        vicinity_search_start(&self->all->nearby, bands_position(self, slot), (float)rules->radius, faction);
    uint32_t nearest = NO_GROUP;
    vicinity_limit(&search, MOST_BAND_VISITS);
    for (float least = INFINITY; vicinity_search_next(&search);) {
        const band *host = band_at(self, search.item);
        const bool suits =
            !guests || (band_is_calm(self, host) && host->head.size + guests->head.size <= rules->size_limit);
        if (host->head.size >= rules->size_limit) {
            vicinity_take(&search);
        } else if (suits && search.distance_squared < least && bands_can_meet(self, slot, centre_of(host))) {
            nearest = search.item;
            least = search.distance_squared;
        }
    }
    return nearest;
}

/* The band that results elects afresh. Until then it is not calm, and so takes in no third. */
static void merge_or_offer(bands *self, uint32_t number)
{
    const band *one = band_at(self, number);
    const bool may_merge = band_is_calm(self, one) && one->head.size < self->settings[one->kind].size_limit;
    const uint32_t host = may_merge ? find_host(self, one->leader - 1, one->kind) : NO_GROUP;
    if (host == NO_GROUP) {
        offer(self, number);
        return;
    }
    roster_merge(&self->roster, number, host);
    band_at(self, host)->leader = 0;
}

static void join_or_found(bands *self, uint32_t slot, uint32_t faction)
{
    const uint32_t host = find_host(self, slot, faction);
    if (host != NO_GROUP) {
        roster_join(&self->roster, slot, host);
    } else {
        const uint32_t number = roster_found(&self->roster, slot);
        band_at(self, number)->kind = faction;
        offer(self, number);
    }
    bands_show_role(self, slot);
}

static void seat_the_loose(bands *self)
{
    const id_table *ids = self->roster.ids;
    FOR_EACH_LIVING(slot, ids)
        if (!band_of(self, slot) && self->factions[ids_kind(ids, slot)] != NO_ENTRY &&
            !ids_is_corpse(ids, slot))
            set_add(&self->loose, slot);
    for (uint32_t round = 0; round < SEATING_ROUNDS && self->loose.count > 0; round++)
        for (uint32_t slot = round; slot < ids->slots; slot += SEATING_ROUNDS)
            if (set_has(&self->loose, slot))
                join_or_found(self, slot, self->factions[ids_kind(ids, slot)]);
    set_clear(&self->loose);
}

static throng_status review_band(void *module, uint32_t number, throng_error *error)
{
    (void)error;
    bands *self = module;
    if (band_is_calm(self, band_at(self, number)))
        shed_strays(self, band_at(self, number));
    merge_or_offer(self, number);
    return THRONG_OK;
}

/* A slice is of the bands. The loose are seated all at once, so that a new band elects from all its members.
 */
throng_status bands_regroup(bands *self, throng_error *error)
{
    const uint32_t living = self->roster.ids->living, wanted = living / AGENTS_A_SLICE + 1;
    const uint32_t most = self->grouping_steps < MOST_SLICES ? self->grouping_steps : MOST_SLICES;
    const uint32_t slices = wanted < most ? wanted : most;
    const uint32_t slice = (uint32_t)(bands_now(self) % self->grouping_steps);
    if (slice >= slices)
        return THRONG_OK;
    vicinity_start_families(&self->all->nearby, living, self->radii);
    FOR_EACH_GROUP(number, &self->roster)
        if ((number - 1) % slices != slice)
            offer(self, number);
    TRY(groups_take_turns(self->all, &self->roster, slice, slices, review_band, error));
    seat_the_loose(self);
    FOR_EACH_GROUP(number, &self->roster)
        TRY(band_elect(self, number, error));
    return THRONG_OK;
}
