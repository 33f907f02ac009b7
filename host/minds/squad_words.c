/* The facts and tasks of squads. Outside one, the facts are 0 or none and the tasks fail. */
#include "groups/squads.h"
#include "minds/thinker.h"

static const name_set role_names = {"role", .choices = squad_role_names};
static const name_set threat_names = {"threat level", .choices = squad_threat_names};

static squads *squads_round(const thinker *self)
{
    return self->around->groups->squads;
}

#define OF_MEMBER(name, value)                                                                               \
    static float name(thinker *self, const term *use)                                                        \
    {                                                                                                        \
        (void)use;                                                                                           \
        const squads *all = squads_round(self);                                                              \
        return squad_of(all, self->slot) ? (float)(value) : 0;                                               \
    }

OF_MEMBER(in_squad, 1)
OF_MEMBER(squadmates, squad_of(all, self->slot)->head.size - 1)
OF_MEMBER(own_role, squad_member_at(all, self->slot)->role)
OF_MEMBER(engaged_allies, squad_member_at(all, self->slot)->allies)
OF_MEMBER(can_claim, squads_may_claim(all, self->slot, input_name(self, use, 0)))

static task_status claim_role(thinker *self, const term *use, void *memory)
{
    (void)memory;
    return squads_claim(squads_round(self), self->slot, input_name(self, use, 0)) ? TASK_SUCCEEDED
                                                                                  : TASK_FAILED;
}

static task_status release_role(thinker *self, const term *use, void *memory)
{
    (void)use, (void)memory;
    squads_claim(squads_round(self), self->slot, THRONG_ROLE_NONE);
    return TASK_SUCCEEDED;
}

static task_status share(thinker *self, const term *use, void *memory)
{
    (void)memory;
    const throng_id target = input_agent(self, use, 0);
    belief held;
    const bool passes =
        squads_check_share(squads_round(self), self->slot, target, false, &held) == THRONG_SHARE_PASSES;
    if (passes && !(self->alongside && held.stimulus == THRONG_STIMULUS_SHARED))
        squads_post_share(squads_round(self), self->slot, target);
    return self->alongside ? TASK_RUNNING : passes ? TASK_SUCCEEDED : TASK_FAILED;
}

static task_status broadcast(thinker *self, const term *use, void *memory)
{
    (void)memory;
    const spot place = input_point(self, use, 0);
    const uint32_t threat = input_name(self, use, 1);
    if (!squad_of(squads_round(self), self->slot) || !is_somewhere(place) || threat > THRONG_THREAT_HIGH)
        return TASK_FAILED;
    const squad_alert alert = {input_agent(self, use, 2), {place.at[0], place.at[1], place.at[2]}, threat};
    squads_post_broadcast(squads_round(self), self->slot, &alert);
    return TASK_SUCCEEDED;
}

#define ROLE                                                                                                 \
    {                                                                                                        \
        "role", TYPE_NAME, .names = &role_names                                                              \
    }

static const word words[] = {
    {"in_squad", TYPE_SWITCH, "It is in a squad", .number = in_squad, .wakes = true},
    {"squadmates", TYPE_NUMBER, "How many others are in its squad", .number = squadmates},
    {"role", TYPE_NAME, "Its role in its squad, or `none`", .number = own_role, .names = &role_names,
     .wakes = true},
    {"can_claim", TYPE_SWITCH, "It has the role, or a claim would succeed", .number = can_claim,
     .inputs = {ROLE}},
    {"engaged_allies", TYPE_NUMBER, "How many squadmates are in the mode chase or attack, debounced",
     .number = engaged_allies, .wakes = true},
    {"claim_role", TYPE_TASK, "Takes the role in place of its own, and fails if it cannot", .run = claim_role,
     .inputs = {ROLE}, .wakes = true},
    {"release_role", TYPE_TASK, "Gives up any role that it has claimed", .run = release_role, .wakes = true},
    {"share", TYPE_TASK,
     "Shares its belief with its squadmates in range, and fails if it has none that it may. Under "
     "`meanwhile` it shares at every decision, but not what it was told",
     .run = share, .inputs = {{"target", TYPE_AGENT, .default_text = "target"}}},
    {"broadcast", TYPE_TASK, "Alerts its squadmates in range to a place", .run = broadcast,
     .inputs = {{"point", TYPE_POINT, .default_text = "target.position"},
                {"threat", TYPE_NAME, "low", &threat_names},
                {"target", TYPE_AGENT, .default_text = "nobody"}},
     .wakes = true},
};

const word_list squad_words = {words, COUNT_OF(words)};
