/* The facts about an agent's pack, and the tasks that act on its flags. */
#include "groups/packs.h"
#include "minds/moving.h"

static packs *packs_of(const thinker *self)
{
    return self->around->groups->packs;
}

static uint32_t flags_of(const thinker *self)
{
    return pack_flags_of(packs_of(self), self->slot);
}

#define FLAG(name, flags)                                                                                    \
    static float name(thinker *self, const term *use)                                                        \
    {                                                                                                        \
        (void)use;                                                                                           \
        return (flags_of(self) & (flags)) != 0;                                                              \
    }

FLAG(should_wander, THRONG_PACK_SHOULD_WANDER)
FLAG(should_rally, THRONG_PACK_SHOULD_RALLY)
FLAG(should_flee, THRONG_PACK_SHOULD_FLEE)
FLAG(should_call, PACK_CALLER_FLAGS)
FLAG(should_answer, THRONG_PACK_SHOULD_ANSWER)
FLAG(is_waiting, THRONG_PACK_WAITING)

/* By the member's own row, which saves a look at the pack's. */
static float is_hunting(thinker *self, const term *use)
{
    (void)use;
    const uint32_t role = pack_role_of(packs_of(self), self->slot);
    return (float)(role == 1 + THRONG_PACK_HUNTING || role >= THRONG_PACK_ROLE_WAITING);
}

static float is_fleeing(thinker *self, const term *use)
{
    (void)use;
    return (float)(pack_role_of(packs_of(self), self->slot) == 1 + THRONG_PACK_FLEEING);
}

#define OF_PACK(type, name, present, absent)                                                                 \
    static type name(thinker *self, const term *use)                                                         \
    {                                                                                                        \
        (void)use;                                                                                           \
        const pack *own = pack_of(packs_of(self), self->slot);                                               \
        return own ? (present) : (absent);                                                                   \
    }

#define POINT_OF_PACK(name, is_known, point)                                                                 \
    OF_PACK(spot, name, (is_known) ? spot_at(point) : NO_SPOT, NO_SPOT)

OF_PACK(float, size, (float)own->head.size, 0)
OF_PACK(throng_id, quarry, figure_is_alive(self->around->actors, own->target) ? own->target : 0, 0)
OF_PACK(spot, centre, spot_at(own->centre), NO_SPOT)
POINT_OF_PACK(goal, own->stage >= THRONG_PACK_SPREADING, own->goal)
POINT_OF_PACK(berth, own->stage >= THRONG_PACK_TRAVELLING, pack_member_at(packs_of(self), self->slot)->berth)
POINT_OF_PACK(call_point, own->caller || own->next_answer, own->call_point)

enum { SPEED, CATCH_UP, HOLD_BACK };

static task_status go_to_slot(thinker *self, const term *use, void *memory)
{
    (void)memory;
    packs *all = packs_of(self);
    const uint32_t flags = flags_of(self);
    if (!(flags & PACK_TRAVEL_FLAGS))
        return TASK_SUCCEEDED;
    const pack *own = pack_of(all, self->slot);
    const pack_settings *rules = pack_settings_of(all, own);
    const uint32_t pace = flags & THRONG_PACK_BEHIND  ? CATCH_UP
                          : flags & THRONG_PACK_AHEAD ? HOLD_BACK
                                                      : SPEED;
    orders_set_speed(self->around->orders, self->slot, input_name(self, use, pace));
    if (flags & THRONG_PACK_BEHIND) {
        head_for(self, spot_at(own->muster),
                 (float)fmin(rules->aim_share, rules->muster_share) * (float)rules->cohesion_radius);
        return TASK_RUNNING;
    }
    const task_status status = head_with(self, spot_at(pack_member_at(all, self->slot)->berth),
                                         (float)rules->arrival_radius, spot_at(own->goal));
    if (status != TASK_RUNNING)
        packs_take_flags_down(all, self->slot, PACK_TRAVEL_FLAGS | PACK_STRAY_FLAGS);
    return status;
}

/* The pack wakes the mind when the call ends. Its memory is the moment at which it should. */
static task_status call_pack(thinker *self, const term *use, void *memory)
{
    (void)use;
    moment *ends = memory;
    packs *all = packs_of(self);
    if (self->starting && flags_of(self) & THRONG_PACK_SHOULD_CALL &&
        went_well(self, packs_begin_call(all, self->slot, self->minds->error)))
        *ends = moment_of(pack_of(all, self->slot)->call_ends);
    self->halts = true;
    if (flags_of(self) & THRONG_PACK_CALLING)
        return TASK_RUNNING;
    return *ends && !is_ahead(self->now, *ends) ? TASK_SUCCEEDED : TASK_FAILED;
}

static void stop_calling(thinker *self, const term *use, void *memory)
{
    (void)use, (void)memory;
    went_well(self, packs_interrupt_call(packs_of(self), self->slot, 0, self->minds->error));
}

static task_status answer_call(thinker *self, const term *use, void *memory)
{
    (void)use, (void)memory;
    const bool is_asked = flags_of(self) & THRONG_PACK_SHOULD_ANSWER;
    packs_take_flags_down(packs_of(self), self->slot, THRONG_PACK_SHOULD_ANSWER);
    return is_asked ? TASK_SUCCEEDED : TASK_FAILED;
}

#define SPEED_INPUT(name, profile)                                                                           \
    {                                                                                                        \
        name, TYPE_NAME, profile, &speed_names                                                               \
    }

static const word words[] = {
    {"pack.should_wander", TYPE_SWITCH, "It has a slot at its pack's next goal to go to",
     .number = should_wander, .wakes = true},
    {"pack.should_rally", TYPE_SWITCH, "It has one where another pack's call came from",
     .number = should_rally, .wakes = true},
    {"pack.should_flee", TYPE_SWITCH, "It has one where its pack retreats to", .number = should_flee,
     .wakes = true},
    {"pack.should_call", TYPE_SWITCH, "It is its pack's caller, and has not finished", .number = should_call,
     .wakes = true},
    {"pack.waiting", TYPE_SWITCH, "Another is the caller, and its own turn to answer has yet to come",
     .number = is_waiting, .wakes = true},
    {"pack.should_answer", TYPE_SWITCH, "That turn has come", .number = should_answer, .wakes = true},
    {"pack.hunting", TYPE_SWITCH, "Its pack is after a target", .number = is_hunting, .wakes = true},
    {"pack.fleeing", TYPE_SWITCH, "Its pack is retreating, or resting after that", .number = is_fleeing,
     .wakes = true},
    {"pack.target", TYPE_AGENT, "Whom its pack hunts or flees from", .agent = quarry},
    {"pack.size", TYPE_NUMBER, "How many members its pack has; 0 if it is in none", .number = size},
    {"pack.centre", TYPE_POINT, "Their mean position, at the pack's last turn", .point = centre},
    {"pack.goal", TYPE_POINT, "Where the pack is going or resting", .point = goal},
    {"pack.slot", TYPE_POINT, "Its own place there", .point = berth},
    {"pack.call_point", TYPE_POINT, "Where the caller stands, during a call and the answers",
     .point = call_point},
    {"go_to_slot", TYPE_TASK,
     "Goes to its slot, or fails as near as it can get, and takes the flag down there. A stray changes speed",
     .run = go_to_slot, .stop = stop_moving,
     .inputs = {[SPEED] = SPEED_INPUT("speed", "walk"),
                [CATCH_UP] = SPEED_INPUT("catch_up", "run"),
                [HOLD_BACK] = SPEED_INPUT("hold_back", "creep")},
     .wakes = true},
    {"call_pack", TYPE_TASK, "Stands and calls. Fails if it is not the caller, or the call is cut short",
     .run = call_pack, .stop = stop_calling, .memory = sizeof(moment), .wakes = true},
    {"answer_call", TYPE_TASK, "Takes down `pack.should_answer`, and fails if that was not up",
     .run = answer_call, .wakes = true},
};

const word_list pack_words = {words, COUNT_OF(words)};
