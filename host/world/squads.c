/* The entry points of include/throng/squads.h. */
#include "groups/squads.h"

#include <string.h>

#include "base/memory.h"
#include "config/scene.h"
#include "world/world.h"

const char *throng_role_name(uint32_t role)
{
    return role < THRONG_ROLES ? squad_role_names[role] : NULL;
}

const char *throng_share_check_text(uint32_t check)
{
    static const char *const texts[THRONG_SHARE_CHECKS] = {
        [THRONG_SHARE_PASSES] = "it passes",
        [THRONG_SHARE_NO_SQUAD] = "the sender is in no squad",
        [THRONG_SHARE_NO_BELIEF] = "the sender does not suspect the target",
        [THRONG_SHARE_CLUE] = "the target is a clue",
        [THRONG_SHARE_LOW_THREAT] = "the threat is below squad.share.least_threat",
        [THRONG_SHARE_NO_SQUADMATE] = "the sender has no squadmate",
        [THRONG_SHARE_OUT_OF_RANGE] = "no squadmate is within squad.share.range",
    };
    return check < THRONG_SHARE_CHECKS ? texts[check] : NULL;
}

static throng_status enter_agent(throng_world *world, throng_id agent)
{
    TRY(world_enter(world));
    TRY(ids_check(&world->agents.ids, &agent, 1, false, &world->error));
    return world_view_bodies(world);
}

static throng_status check_given(throng_world *world, bool is_given, const char *what)
{
    return is_given ? THRONG_OK : fail(&world->error, THRONG_BAD_INPUT, "%s is NULL", what);
}

/* The knob outlasts any kind's name, and so do the squads that the caller makes. */
static throng_status enable_squads(throng_world *world)
{
    uint32_t is_enabled = 0;
    scene_read(world->scene, &squad_switch_knobs, 0, &is_enabled);
    return is_enabled ? THRONG_OK : throng_world_set(world, "squads.enabled", "true");
}

throng_status throng_squad_assign(throng_world *world, const throng_id *agents, uint32_t count,
                                  const char *name)
{
    TRY(world_enter(world));
    TRY(ids_check(&world->agents.ids, agents, count, false, &world->error));
    TRY(squad_name_check("name", name ? name : "", &world->error));
    TRY(enable_squads(world));
    id_cursor cursor = ids_cursor(agents);
    for (uint32_t slot = 0; count > 0; count--) {
        ids_next_slots(&world->agents.ids, &cursor, &slot, 1);
        squads_assign(world->groups.squads, slot, name);
    }
    return THRONG_OK;
}

static throng_squad show_squad(const squads *self, uint32_t number)
{
    const squad *one = squad_at(self, number);
    throng_squad shown = {.number = number, .size = one->head.size, .engaged = one->engaged};
    memcpy(shown.name, one->name, sizeof shown.name);
    memcpy(shown.holders, one->holders, sizeof shown.holders);
    return shown;
}

throng_status throng_squads(throng_world *world, throng_squad *shown, uint32_t capacity, uint32_t *count)
{
    TRY(world_enter_to_list(world, shown, capacity, count));
    uint32_t found = 0;
    FOR_EACH_GROUP(number, &world->groups.squads->roster)
        if (found++ < capacity)
            shown[found - 1] = show_squad(world->groups.squads, number);
    *count = found;
    return THRONG_OK;
}

throng_status throng_squad_of(throng_world *world, throng_id agent, throng_squad *shown)
{
    TRY(world_enter(world));
    TRY(ids_check(&world->agents.ids, &agent, 1, false, &world->error));
    TRY(check_given(world, shown, "the place for the squad"));
    const uint32_t number = roster_group_of(&world->groups.squads->roster, slot_of_id(agent));
    *shown = number == NO_GROUP ? (throng_squad){0} : show_squad(world->groups.squads, number);
    return THRONG_OK;
}

static throng_squad_member show_member(const throng_world *world, uint32_t asker, uint32_t slot,
                                       throng_id target)
{
    const squads *self = world->groups.squads;
    const squad_member *member = squad_member_at(self, slot);
    throng_squad_member shown = {.agent = ids_of_slot(&world->agents.ids, slot),
                                 .distance = squads_distance(self, asker, slot),
                                 .range = squad_rules_of(self, slot)->range,
                                 .in_range = squads_in_range(self, asker, slot),
                                 .role = member->role,
                                 .engaged = (member->flags & SQUAD_ENGAGED) != 0,
                                 .engaged_allies = member->allies};
    belief held;
    if (beliefs_about(&world->beliefs, slot, target, &held))
        shown.belief = world_show_belief(world, &held);
    return shown;
}

throng_status throng_squad_members(throng_world *world, throng_id agent, throng_id target,
                                   throng_squad_member *members, uint32_t capacity, uint32_t *count)
{
    TRY(world_enter_to_list(world, members, capacity, count));
    TRY(enter_agent(world, agent));
    const roster *seats = &world->groups.squads->roster;
    const uint32_t number = roster_group_of(seats, slot_of_id(agent));
    *count = roster_size(seats, number);
    uint32_t filled = 0;
    if (number != NO_GROUP)
        FOR_EACH_MEMBER(slot, seats, number)
            if (filled < capacity)
                members[filled++] = show_member(world, slot_of_id(agent), slot, target);
    return THRONG_OK;
}

/* Makes the checks that concern the receivers, for a sender who has passed its own. */
static throng_status tell_squadmates(throng_world *world, uint32_t sender, const belief *told, uint32_t flags,
                                     throng_share_report *report)
{
    squads *self = world->groups.squads;
    const uint32_t number = roster_group_of(&self->roster, sender);
    /* First, so that all are told or none. */
    TRY(GROW_ARRAY(self->alerts, self->alert_room,
                   (uint64_t)self->alert_count + roster_size(&self->roster, number), &world->error));
    FOR_EACH_MEMBER(slot, &self->roster, number) {
        report->squadmates += slot != sender;
        if (slot == sender || !(flags & THRONG_SHARE_FORCED || squads_in_range(self, sender, slot)))
            continue;
        report->reached++;
        if (!(flags & THRONG_SHARE_DRY_RUN))
            TRY(squads_tell(self, slot, told, &report->alerted, &world->error));
    }
    if (report->reached == 0)
        report->check = report->squadmates > 0 ? THRONG_SHARE_OUT_OF_RANGE : THRONG_SHARE_NO_SQUADMATE;
    return THRONG_OK;
}

static throng_share_report check_sender(const throng_world *world, throng_id sender, throng_id target,
                                        bool forced, belief *held)
{
    const squads *self = world->groups.squads;
    throng_share_report report = {.check =
                                      squads_check_share(self, slot_of_id(sender), target, forced, held)};
    report.automatic =
        report.check == THRONG_SHARE_PASSES && squads_would_share(self, slot_of_id(sender), held);
    return report;
}

static throng_status hand_over(const throng_share_report *made, throng_share_report *report)
{
    if (report)
        *report = *made;
    return THRONG_OK;
}

throng_status throng_squad_share(throng_world *world, throng_id sender, throng_id target, uint32_t flags,
                                 throng_share_report *report)
{
    TRY(enter_agent(world, sender));
    if (flags & ~(uint32_t)(THRONG_SHARE_DRY_RUN | THRONG_SHARE_FORCED))
        return fail(&world->error, THRONG_BAD_INPUT,
                    "flags: %u is not made of THRONG_SHARE_DRY_RUN and THRONG_SHARE_FORCED", flags);
    belief held;
    throng_share_report made = check_sender(world, sender, target, flags & THRONG_SHARE_FORCED, &held);
    if (made.check == THRONG_SHARE_PASSES)
        TRY(tell_squadmates(world, slot_of_id(sender), &held, flags, &made));
    return hand_over(&made, report);
}

throng_status throng_squad_share_with(throng_world *world, throng_id sender, throng_id target,
                                      throng_id receiver, throng_share_report *report)
{
    TRY(enter_agent(world, sender));
    TRY(ids_check(&world->agents.ids, &receiver, 1, false, &world->error));
    if (receiver == sender)
        return fail(&world->error, THRONG_BAD_INPUT, "the receiver is the sender; name another agent");
    belief held;
    throng_share_report made = check_sender(world, sender, target, true, &held);
    made.reached = made.check == THRONG_SHARE_PASSES;
    if (made.reached)
        TRY(squads_tell(world->groups.squads, slot_of_id(receiver), &held, &made.alerted, &world->error));
    return hand_over(&made, report);
}

/* What the alert tells, when it comes from that agent. */
static throng_status take_alert(throng_world *world, throng_id agent, const throng_alert *alert, belief *told)
{
    TRY(enter_agent(world, agent));
    TRY(check_given(world, alert, "the alert"));
    TRY(place_check("position", alert->position, &world->error));
    if (alert->target)
        TRY(world_check_figure(world, alert->target));
    if (alert->threat > THRONG_THREAT_HIGH)
        return fail(&world->error, THRONG_BAD_INPUT, "the alert's threat, %u, is not a THRONG_THREAT_...",
                    alert->threat);
    squad_alert taken = {.target = alert->target, .threat = alert->threat};
    for (uint32_t axis = 0; axis < 3; axis++)
        taken.point[axis] = (float)(alert->position[axis] - world->agents.origin[axis]);
    *told = squads_belief_in(world->groups.squads, slot_of_id(agent), &taken);
    return THRONG_OK;
}

throng_status throng_squad_broadcast(throng_world *world, throng_id sender, const throng_alert *alert,
                                     throng_share_report *report)
{
    belief told;
    TRY(take_alert(world, sender, alert, &told));
    throng_share_report made = {0};
    if (squad_of(world->groups.squads, slot_of_id(sender)))
        TRY(tell_squadmates(world, slot_of_id(sender), &told, 0, &made));
    else
        made.check = THRONG_SHARE_NO_SQUAD;
    return hand_over(&made, report);
}

throng_status throng_squad_alert(throng_world *world, throng_id receiver, const throng_alert *alert)
{
    belief told;
    TRY(take_alert(world, receiver, alert, &told));
    if (!roster_is_open(&world->groups.squads->roster))
        return fail(&world->error, THRONG_BAD_INPUT,
                    "the world has no squads; give a kind a squad.name, or set squads.enabled");
    uint32_t alerted = 0;
    return squads_tell(world->groups.squads, slot_of_id(receiver), &told, &alerted, &world->error);
}

throng_status throng_squad_claim(throng_world *world, throng_id agent, uint32_t role, uint32_t *granted)
{
    TRY(enter_agent(world, agent));
    if (role >= THRONG_ROLES)
        return fail(&world->error, THRONG_BAD_INPUT, "role: %u is not a THRONG_ROLE_...", role);
    const bool has_it = squads_claim(world->groups.squads, slot_of_id(agent), role);
    if (granted)
        *granted = has_it;
    return THRONG_OK;
}
