/* The abilities' rows of the knob table. docs/abilities.md has the rules. */
#include "minds/ability_knobs.h"

#include "store/noises.h"

const knob_collection ability_collection = {"abilities", "ability", MOST_ABILITIES,
                                            "Blows, shots and other acts that take time"};

static const char *const type_names[] = {"melee", "ranged", "heal", "call", "death", NULL};
static const char *const noise_names[] = {"user", "at_target", "about_target", NULL};

#define AT(field) offsetof(ability_settings, field)

static const knob ability_rows[] = {
    {"type", THRONG_KNOB_CHOICE, AT(type), "", 0, 4, "melee", .help = "What it does when it fires",
     .choices = type_names},
    {"range", THRONG_KNOB_REAL, AT(range), "m", 0, 1e4, "1.5",
     .help = "The furthest that a target may be at the start; a call ignores it"},
    {"wind_up", THRONG_KNOB_REAL, AT(wind_up), "s", 0, 1e4, "0.3", .help = "From its start until it fires"},
    {"recovery", THRONG_KNOB_REAL, AT(recovery), "s", 0, 1e4, "0.2",
     .help = "From then until the user can do anything else"},
    {"cooldown", THRONG_KNOB_REAL, AT(cooldown), "s", 0, 1e6, "1",
     .help = "From when it fires or is interrupted until it can start again"},
    {"amount", THRONG_KNOB_REAL, AT(amount), "", 0, 1e9, "10", .help = "The health that it takes or gives"},
    {"interrupted_by_damage", THRONG_KNOB_SWITCH, AT(interrupted), "", 0, 1, "true",
     .help = "Whether damage to the user cancels the wind-up"},
    {"needs_sight", THRONG_KNOB_SWITCH, AT(needs_sight), "", 0, 1, "true",
     .help = "Whether a blow or a shot starts only at a target in the user's sight"},
    {"follow_through", THRONG_KNOB_REAL, AT(follow_through), "m", 0, 1e4, "0.5",
     .help = "How far past its range a blow or a heal still lands"},
    {"shot.speed", THRONG_KNOB_REAL, AT(shot_speed), "m/s", 0.1, 1e5, "30", .help = "How fast a shot flies"},
    {"shot.radius", THRONG_KNOB_REAL, AT(shot_radius), "m", 0, 100, "0.1",
     .help = "How far from a body it may pass and still hit"},
    {"shot.lead", THRONG_KNOB_REAL, AT(lead), "", 0, 1, "1",
     .help = "At 0 it is aimed where the target is, and at 1 where they would meet"},
    {"shot.spread", THRONG_KNOB_REAL, AT(spread), "degrees", 0, 90, "0",
     .help = "The furthest that it strays from its aim"},
    {"shot.overshoot", THRONG_KNOB_REAL, AT(overshoot), "m", 0, 1e4, "3",
     .help = "How far it flies on past the point that it is aimed at"},
    {"noise.loudness", THRONG_KNOB_REAL, AT(loudness), "", 0, MOST_LOUDNESS, "auto",
     .help = "Of the noise when it fires; auto is 1 for a call, and else 0", .allows_auto = true},
    {"noise.source", THRONG_KNOB_CHOICE, AT(noise), "", 0, 2, "user",
     .help =
         "Hearers take the user to be where it is, the target to be where it is, or the target to be at the "
         "user",
     .choices = noise_names},
};

const knob_group ability_knobs = {ability_rows, COUNT_OF(ability_rows), .collection = &ability_collection};

#undef AT
#define AT(field) offsetof(kind_abilities, field)

static const knob kind_rows[] = {
    {"ability.attack", THRONG_KNOB_REFERENCE, AT(attack), "", 0, 0, "none",
     .help = "The ability that its tree uses where it names none", .refers_to = &ability_collection},
    {"ability.heal", THRONG_KNOB_REFERENCE, AT(heal), "", 0, 0, "none",
     .help = "Another, for a tree that several kinds share", .refers_to = &ability_collection},
    {"ability.call", THRONG_KNOB_REFERENCE, AT(call), "", 0, 0, "none", .help = "And a third",
     .refers_to = &ability_collection},
    {"ability.death", THRONG_KNOB_REFERENCE, AT(death), "", 0, 0, "none",
     .help = "One of the type death, which starts when it dies", .refers_to = &ability_collection},
};

const knob_group kind_ability_knobs = {kind_rows, COUNT_OF(kind_rows), .per_kind = true};
