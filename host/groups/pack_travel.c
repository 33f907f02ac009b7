/* How a pack gets somewhere: a goal, a berth for each member, holding together, the quorum and the rest.
 * Wandering, rallying and fleeing differ only in where the goal comes from. */
#include <string.h>

#include "groups/packs.h"

/* No agent's id has it, so it sets the packs apart among those who ask queries. */
#define PACK_ASKER THRONG_ACTOR_BIT

void pack_set_out(packs *self, uint32_t number, const float goal[3])
{
    pack *one = pack_at(self, number);
    if (goal)
        memmove(one->goal, goal, sizeof one->goal);
    one->stage = goal ? THRONG_PACK_SPREADING : THRONG_PACK_CHOOSING;
    one->errand_began = packs_now(self);
    set_add(&self->restless, number);
}

static void give(spatial_request *request, uint32_t context, const float point[3], const float from[3])
{
    request->given |= 1U << context;
    request->contexts[context] =
        (spatial_context){{point[0], point[1], point[2]}, {point[0] - from[0], point[2] - from[2]}};
}

/* The pack faces the way that its first member does, and a goal faces away from the pack. */
static spatial_answer ask(packs *self, uint32_t number, uint32_t query, uint32_t count)
{
    const pack *one = pack_at(self, number);
    const uint64_t key = one->errand_began << 32 | number;
    spatial_request request = {key | PACK_ASKER, key, query, one->kind, .count = count};
    const throng_id first = ids_of_slot(self->roster.ids, one->head.first);
    give(&request, THRONG_CONTEXT_SELF, one->middle, one->middle);
    give(&request, THRONG_CONTEXT_GROUP, one->centre, one->centre);
    figure_heading(self->all->around, first, request.contexts[THRONG_CONTEXT_SELF].facing);
    figure_heading(self->all->around, first, request.contexts[THRONG_CONTEXT_GROUP].facing);
    if (one->target)
        give(&request, THRONG_CONTEXT_TARGET, one->target_point, one->centre);
    if (one->stage == THRONG_PACK_SPREADING)
        give(&request, THRONG_CONTEXT_ANCHOR, one->goal, one->centre);
    return spatial_ask(self->all->around->spatial, &request);
}

/* A hunt goes on until there is somewhere to flee to. */
static throng_status choose_goal(packs *self, uint32_t number, throng_error *error)
{
    pack *one = pack_at(self, number);
    const pack_settings *rules = pack_settings_of(self, one);
    const bool flees = one->mode == THRONG_PACK_HUNTING;
    const spatial_answer answer = ask(self, number, flees ? rules->anchor_query : rules->goal_query, 1);
    if (answer.status == THRONG_QUERY_WAITING)
        return THRONG_OK;
    if (answer.count == 0) {
        one->stage = THRONG_PACK_IDLE;
        *(flees ? &one->flees_at : &one->stage_ends) =
            packs_after(self, flees ? rules->flee_delay : rules->rest);
        return THRONG_OK;
    }
    if (flees) {
        TRY(pack_fall_silent(self, number, error));
        pack_set_mode(self, number, THRONG_PACK_FLEEING);
        TRY(pack_emit(self, THRONG_EVENT_PACK_FLED, one->head.first, one->target, answer.picks[0].point,
                      one->head.size, error));
    }
    pack_set_out(self, number, answer.picks[0].point);
    return THRONG_OK;
}

static float along(const float way[2], const float point[3], const float from[3])
{
    return way[0] * (point[0] - from[0]) + way[1] * (point[2] - from[2]);
}

/* Ranks members and picks alike, from front to back and then each row from side to side. So the pack keeps
 * its shape, and nobody has to push through those who have arrived. With too few picks, some are shared. */
static void match_berths(packs *self, uint32_t number, const spatial_pick *picks, uint32_t pick_count)
{
    const pack *one = pack_at(self, number);
    const uint32_t size = one->head.size, row = (uint32_t)ceilf(sqrtf((float)size));
    const float ahead[2] = {one->goal[0] - one->centre[0], one->goal[2] - one->centre[2]};
    const float across[2] = {ahead[1], -ahead[0]};
    ranked *members = self->order[0], *berths = self->order[1];
    uint32_t count = 0;
    FOR_EACH_MEMBER(slot, &self->roster, number) {
        const uint32_t pick = count % pick_count;
        members[count] = (ranked){along(ahead, packs_position(self, slot), one->centre), slot};
        berths[count++] = (ranked){along(ahead, picks[pick].point, one->goal), pick};
    }
    put_in_order(members, size);
    put_in_order(berths, size);
    for (uint32_t i = 0; i < size; i++) {
        members[i].key = along(across, packs_position(self, members[i].item), one->centre);
        berths[i].key = along(across, picks[berths[i].item].point, one->goal);
    }
    for (uint32_t first = 0; first < size; first += row) {
        put_in_order(members + first, size - first < row ? size - first : row);
        put_in_order(berths + first, size - first < row ? size - first : row);
    }
    for (uint32_t i = 0; i < size; i++)
        memcpy(pack_member_at(self, members[i].item)->berth, picks[berths[i].item].point,
               sizeof picks->point);
}

static void spread(packs *self, uint32_t number)
{
    static const uint32_t flags[THRONG_PACK_MODES] = {THRONG_PACK_SHOULD_WANDER, THRONG_PACK_SHOULD_RALLY, 0,
                                                      THRONG_PACK_SHOULD_FLEE};
    pack *one = pack_at(self, number);
    const pack_settings *rules = pack_settings_of(self, one);
    const uint32_t query = one->mode == THRONG_PACK_FLEEING ? rules->flee_slot_query : rules->slot_query;
    const spatial_answer answer = ask(self, number, query, one->head.size);
    if (answer.status == THRONG_QUERY_WAITING)
        return;
    const spatial_pick goal = {{one->goal[0], one->goal[1], one->goal[2]}, 1};
    match_berths(self, number, answer.count ? answer.picks : &goal, answer.count ? answer.count : 1);
    FOR_EACH_MEMBER(slot, &self->roster, number) {
        pack_set_flags(self, slot, flags[one->mode] | (pack_flags_of(self, slot) & PACK_CALLER_FLAGS));
        groups_wake(self->all, slot);
    }
    one->stage = THRONG_PACK_TRAVELLING;
    one->arrived = 0;
    one->stage_ends = packs_after(self, rules->patience);
}

throng_status pack_ask(packs *self, uint32_t number, throng_error *error)
{
    const pack *one = pack_at(self, number);
    if (one->stage == THRONG_PACK_CHOOSING)
        TRY(choose_goal(self, number, error));
    if (one->stage == THRONG_PACK_SPREADING)
        spread(self, number);
    return THRONG_OK;
}

/* It keeps still for as long as it can, since each move costs the strays a route. Returns whether it moved.
 */
static bool move_muster_point(const packs *self, pack *one)
{
    const pack_settings *rules = pack_settings_of(self, one);
    const float slack = (float)rules->muster_share * (float)rules->cohesion_radius;
    nav_place place = {.polygon = 0};
    for (uint32_t axis = 0; axis < 3; axis++)
        place.point[axis] =
            one->goal[axis] + (float)rules->cohesion_pull * (one->middle[axis] - one->goal[axis]);
    const navmesh *ground = navigation_mesh_of(self->all->around->navigation, one->kind);
    if (ground) {
        const float x = place.point[0], z = place.point[2];
        place = pack_footing(ground, one);
        if (place_is_found(&place))
            navmesh_walk(ground, &place, x, z);
    }
    const float *point = place_is_found(&place) ? place.point : one->middle;
    if (distance_between(point, one->muster) <= slack)
        return false;
    memcpy(one->muster, point, sizeof one->muster);
    return true;
}

static uint32_t stray_flag(const packs *self, const pack *one, uint32_t slot)
{
    const pack_settings *rules = pack_settings_of(self, one);
    const pack_member *member = pack_member_at(self, slot);
    const float *at = packs_position(self, slot);
    const float radius =
        (float)rules->cohesion_radius * (member->flags & PACK_STRAY_FLAGS ? (float)rules->rejoined_share : 1);
    if (!(member->flags & THRONG_PACK_SHOULD_WANDER) || rules->cohesion_pull == 0 ||
        distance_between(at, one->middle) <= radius || distance_between(at, member->berth) <= radius)
        return 0;
    return distance_between(at, one->goal) < distance_between(one->middle, one->goal) ? THRONG_PACK_AHEAD
                                                                                      : THRONG_PACK_BEHIND;
}

static void flag_stray(packs *self, uint32_t slot, uint32_t stray)
{
    const uint32_t flags = pack_flags_of(self, slot);
    if (stray != (flags & PACK_STRAY_FLAGS))
        pack_set_flags(self, slot, (flags & ~(uint32_t)PACK_STRAY_FLAGS) | stray);
}

/* One that has come to the muster point goes on from there. */
static void pull_back(packs *self, pack *one, const ranked *behind, uint32_t count)
{
    const bool has_moved = move_muster_point(self, one);
    const pack_settings *rules = pack_settings_of(self, one);
    const float near = (float)rules->muster_share * (float)rules->cohesion_radius;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t slot = behind[i].item;
        flag_stray(self, slot,
                   distance_between(packs_position(self, slot), one->muster) > near ? THRONG_PACK_BEHIND : 0);
        if (has_moved)
            groups_wake(self->all, slot);
    }
}

/* Flags the strays, and counts those who have arrived, or whose trees have done with their berths. */
static uint32_t muster(packs *self, uint32_t number)
{
    pack *one = pack_at(self, number);
    const double arrival_radius = pack_settings_of(self, one)->arrival_radius;
    uint32_t arrived = 0, behind = 0;
    FOR_EACH_MEMBER(slot, &self->roster, number) {
        const pack_member *member = pack_member_at(self, slot);
        const uint32_t stray = stray_flag(self, one, slot);
        arrived += !(member->flags & PACK_TRAVEL_FLAGS) ||
                   distance_between(packs_position(self, slot), member->berth) <= arrival_radius;
        if (stray == THRONG_PACK_BEHIND)
            self->order[0][behind++].item = slot;
        else
            flag_stray(self, slot, stray);
    }
    if (behind > 0)
        pull_back(self, one, self->order[0], behind);
    return arrived;
}

static void wander_on(packs *self, uint32_t number)
{
    pack *one = pack_at(self, number);
    if (one->mode == THRONG_PACK_FLEEING)
        FOR_EACH_MEMBER(slot, &self->roster, number)
            beliefs_forget(self->all->around->beliefs, slot, one->target);
    if (one->mode != THRONG_PACK_WANDERING)
        pack_set_mode(self, number, THRONG_PACK_WANDERING);
    if (pack_settings_of(self, one)->goal_query != NO_ENTRY)
        pack_set_out(self, number, NULL);
}

void pack_travel(packs *self, uint32_t number)
{
    pack *one = pack_at(self, number);
    if (one->mode == THRONG_PACK_HUNTING || one->stage == THRONG_PACK_CHOOSING ||
        one->stage == THRONG_PACK_SPREADING)
        return;
    const pack_settings *rules = pack_settings_of(self, one);
    one->arrived = one->stage == THRONG_PACK_IDLE ? 0 : muster(self, number);
    const bool is_over = packs_now(self) >= one->stage_ends;
    if (one->stage != THRONG_PACK_TRAVELLING) {
        if (is_over)
            wander_on(self, number);
    } else if (is_over || one->arrived + 1e-6 >= rules->quorum * one->head.size) {
        one->stage = THRONG_PACK_RESTING;
        one->stage_ends =
            packs_after(self, one->mode == THRONG_PACK_FLEEING ? rules->flee_rest : rules->rest);
    }
}
