/* The facts about an agent's traits and its band, and the tasks that take a band's flags down. */
#include "groups/bands.h"
#include "minds/thinker.h"

static bands *bands_of(const thinker *self)
{
    return self->around->groups->bands;
}

#define FACT(type, name, value)                                                                              \
    static type name(thinker *self, const term *use)                                                         \
    {                                                                                                        \
        (void)use;                                                                                           \
        const bands *all = bands_of(self);                                                                   \
        return (value);                                                                                      \
    }

FACT(float, courage, bands_trait(all, self->slot, TRAIT_COURAGE))
FACT(float, aggression, bands_trait(all, self->slot, TRAIT_AGGRESSION))
FACT(float, patience, bands_trait(all, self->slot, TRAIT_PATIENCE))
FACT(float, loyalty, bands_trait(all, self->slot, TRAIT_LOYALTY))
FACT(float, led_courage, bands_courage(all, self->slot))

#define BAND_FACT(type, name, present, absent)                                                               \
    static type name(thinker *self, const term *use)                                                         \
    {                                                                                                        \
        (void)use;                                                                                           \
        const bands *all = bands_of(self);                                                                   \
        const band *own = band_of(all, self->slot);                                                          \
        return own ? (present) : (absent);                                                                   \
    }

BAND_FACT(float, size, (float)own->head.size, 0)
BAND_FACT(throng_id, leader, bands_officer(all, own->leader), 0)
BAND_FACT(float, leads, own->leader == self->slot + 1, 0)
BAND_FACT(float, is_broken, band_is_broken(all, own), 0)
BAND_FACT(float, should_rout, band_member_at(all, self->slot)->is_routed != 0, 0)
BAND_FACT(float, should_fetch, own->runner == self->slot + 1, 0)
BAND_FACT(throng_id, ally, figure_is_alive(self->around->actors, own->ally) ? own->ally : 0, 0)
BAND_FACT(float, is_summoned, own->is_summoned != 0, 0)
BAND_FACT(float, since_strike,
          own->struck_before ? (float)(bands_now(all) + 1 - own->struck_before) / self->step_rate : INFINITY,
          INFINITY)
BAND_FACT(spot, danger,
          target_of(self)     ? spot_at(self->target.position)
          : own->broken_until ? spot_at(own->danger)
                              : NO_SPOT,
          NO_SPOT)

static throng_id wounded(thinker *self, const term *use)
{
    const bands *all = bands_of(self);
    const uint32_t number = roster_group_of(&all->roster, self->slot);
    if (number == NO_GROUP)
        return 0;
    float least = input_number(self, use, 0);
    const float within = input_number(self, use, 1);
    throng_id worst = 0;
    FOR_EACH_MEMBER(slot, &all->roster, number) {
        const throng_id member = ids_of_slot(all->roster.ids, slot);
        const float share = health_share(self->around->health, member);
        if (share < least && distance_between(self->body->position, bands_position(all, slot)) <= within) {
            least = share;
            worst = member;
        }
    }
    return worst;
}

static task_status rally(thinker *self, const term *use, void *memory)
{
    (void)use, (void)memory;
    bands_rally(bands_of(self), self->slot);
    return TASK_SUCCEEDED;
}

static task_status alert_allies(thinker *self, const term *use, void *memory)
{
    (void)use, (void)memory;
    uint32_t told = 0;
    went_well(self, bands_alert_allies(bands_of(self), self->slot, &told, self->minds->error));
    return told > 0 ? TASK_SUCCEEDED : TASK_FAILED;
}

static const word words[] = {
    {"trait.courage", TYPE_NUMBER, "Its own, from 0 to 1; in a world with no bands, its kind's",
     .number = courage, .wakes = true},
    {"trait.aggression", TYPE_NUMBER, "Likewise", .number = aggression, .wakes = true},
    {"trait.patience", TYPE_NUMBER, "Likewise", .number = patience, .wakes = true},
    {"trait.loyalty", TYPE_NUMBER, "Likewise", .number = loyalty, .wakes = true},
    {"band.courage", TYPE_NUMBER, "Its courage with what a near leader adds, and at most 1",
     .number = led_courage},
    {"band.size", TYPE_NUMBER, "How many members its band has; 0 if it is in none", .number = size},
    {"band.leader", TYPE_AGENT, "Who leads them", .agent = leader},
    {"band.leads", TYPE_SWITCH, "It is the leader", .number = leads, .wakes = true},
    {"band.broken", TYPE_SWITCH, "Its band has broken within `band.rout.time`", .number = is_broken},
    {"band.should_rout", TYPE_SWITCH, "It lacked the courage to stand then, and has not rallied",
     .number = should_rout, .wakes = true},
    {"band.danger", TYPE_POINT, "Its target's position, or else where the band's last rout began from",
     .point = danger},
    {"band.should_fetch", TYPE_SWITCH, "It has been sent for allies", .number = should_fetch, .wakes = true},
    {"band.ally", TYPE_AGENT, "The leader that its band's runner makes for", .agent = ally},
    {"band.summoned", TYPE_SWITCH, "A runner has fetched its band, which has yet to find the target",
     .number = is_summoned},
    {"band.since_strike", TYPE_NUMBER,
     "Seconds since a member was struck, or an actor that the band fights attacked; infinite if never",
     .number = since_strike},
    {"band.wounded", TYPE_AGENT,
     "The member, perhaps itself, with the least share of health, if that is below the first input",
     .agent = wounded,
     .inputs = {{"below", TYPE_NUMBER, .default_text = "0.8"},
                {"within", TYPE_NUMBER, .default_text = "25"}}},
    {"rally", TYPE_TASK, "Takes down `band.should_rout`", .run = rally, .wakes = true},
    {"alert_allies", TYPE_TASK,
     "Tells the band of `band.ally` of the target, and takes down `band.should_fetch`. Fails if that alerts "
     "nobody",
     .run = alert_allies, .wakes = true},
};

const word_list band_words = {words, COUNT_OF(words)};
