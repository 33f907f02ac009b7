/* The bands' rows of the knob table. docs/bands.md has the rules. */
#include "groups/band_knobs.h"

#include <throng/bands.h>

#include "base/status.h"
#include "senses/sense_knobs.h"

#define AT(field) offsetof(band_settings, field)

#define SHARE_ROW(name, field, usual, text)                                                                  \
    {                                                                                                        \
        name, THRONG_KNOB_REAL, AT(field), "", 0, 1, usual, .help = (text)                                   \
    }

static const knob band_rows[] = {
    SHARE_ROW("traits.courage", traits[TRAIT_COURAGE], "0.5",
              "The kind's courage, which keeps it from running"),
    SHARE_ROW("traits.aggression", traits[TRAIT_AGGRESSION], "0.5",
              "Its aggression, which makes it press on"),
    SHARE_ROW("traits.patience", traits[TRAIT_PATIENCE], "0.5",
              "Its patience, which makes it wait for a blow"),
    SHARE_ROW("traits.loyalty", traits[TRAIT_LOYALTY], "0.5", "Its loyalty, which ties it to its band"),
    SHARE_ROW("traits.spread.courage", spreads[TRAIT_COURAGE], "0.2",
              "The most that one agent's courage differs from its kind's"),
    SHARE_ROW("traits.spread.aggression", spreads[TRAIT_AGGRESSION], "0.2", "The same for aggression"),
    SHARE_ROW("traits.spread.patience", spreads[TRAIT_PATIENCE], "0.2", "The same for patience"),
    SHARE_ROW("traits.spread.loyalty", spreads[TRAIT_LOYALTY], "0.2", "The same for loyalty"),
    {"band.faction", THRONG_KNOB_TEXT, AT(faction), "", 0, 0, "",
     .help = "Kinds that name one faction form bands together; with none, it joins no band"},
    {"band.radius", THRONG_KNOB_REAL, AT(radius), "m", 0, 1e4, "15",
     .help = "An agent joins a band, and one band another, when it is this near to the leader"},
    {"band.leave_distance", THRONG_KNOB_REAL, AT(leave_distance), "m", 0, 1e5, "45",
     .help = "A member leaves a calm band when it is this far from the leader, and at least the radius"},
    {"band.size_limit", THRONG_KNOB_INTEGER, AT(size_limit), "agents", 1, THRONG_MAX_BAND_SIZE, "16",
     .help = "A band of this size takes no more members"},
    {"band.hostile", THRONG_KNOB_NAMES, AT(hostile), "", 0, 0, "[unknown, enemy, high_value, feared]",
     .help = "The relationships of those whom a band fights", .choices = relationship_names},
    {"band.shares", THRONG_KNOB_SWITCH, AT(shares), "", 0, 1, "true",
     .help = "Whether a target that one member detects is told to the rest"},
    {"band.stale_age", THRONG_KNOB_REAL, AT(stale_age), "s", 0, 1e6, "1",
     .help = "A member is told of the target again once its own news is this old"},
    {"band.calm_time", THRONG_KNOB_REAL, AT(calm_time), "s", 0, 1e6, "10",
     .help = "A fight ends, and its losses are forgotten, with no target and no blow for this long"},
    {"band.leader.rank", THRONG_KNOB_INTEGER, AT(rank), "", 0, 1000, "0",
     .help = "The highest rank is elected, and among equals the most courage"},
    {"band.leader.radius", THRONG_KNOB_REAL, AT(leader_radius), "m", 0, 1e4, "10",
     .help = "It is braver when this near to its leader"},
    SHARE_ROW("band.leader.courage", leader_courage, "0.2", "The courage that this adds"),
    SHARE_ROW("band.rout.losses", rout_losses, "0.5",
              "A band breaks when this share of it has died in a fight"),
    SHARE_ROW("band.rout.courage", rout_courage, "0.6", "It joins a rout if its courage is less than this"),
    {"band.rout.time", THRONG_KNOB_REAL, AT(rout_time), "s", 0, 1e6, "8",
     .help = "How long a band stays broken, and elects nobody"},
    {"band.help.range", THRONG_KNOB_REAL, AT(help_range), "m", 0, 1e4, "50",
     .help = "How far off a band may be that another sends for; at 0 it sends for none"},
    SHARE_ROW("band.help.loyalty", runner_loyalty, "0.6",
              "It can be sent for allies if it has this much loyalty"),
};

const knob_group band_knobs = {band_rows, COUNT_OF(band_rows), .per_kind = true};

static const knob timing_rows[] = {
    {"bands.grouping_interval", THRONG_KNOB_REAL, offsetof(band_timing, grouping_interval), "s", 0, 1e6, "3",
     .help = "How long the grouping into bands is kept"},
    {"bands.turn_interval", THRONG_KNOB_REAL, offsetof(band_timing, turn_interval), "s", 0, 60, "0.5",
     .help = "The time between a band's turns, in which it shares its target and sends for help"},
};

const knob_group band_timing_knobs = {timing_rows, COUNT_OF(timing_rows), .per_kind = false};
