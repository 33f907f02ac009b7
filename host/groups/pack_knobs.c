/* The packs' rows of the knob table. docs/packs.md has the rules. */
#include "groups/pack_knobs.h"

#include <throng/packs.h>

#include "base/status.h"
#include "level/spatial_knobs.h"
#include "senses/sense_knobs.h"

#define AT(field) offsetof(pack_settings, field)

#define QUERY_ROW(name, field, text)                                                                         \
    {                                                                                                        \
        name, THRONG_KNOB_REFERENCE, AT(field), "", 0, 0, "none", text, .refers_to = &query_collection       \
    }

static const char *const awareness_names[] = {"suspected", "detected", "tracked", NULL};

static const knob pack_rows[] = {
    {"pack.size_limit", THRONG_KNOB_INTEGER, AT(size_limit), "agents", 0, THRONG_MAX_PACK_SIZE, "0",
     .help = "The most members that a merge may leave in a pack; at 0 the kind forms no packs"},
    {"pack.with", THRONG_KNOB_REFERENCE, AT(with), "", 0, 0, "none",
     .help = "Another kind, whose packs it joins and whose knobs those follow",
     .refers_to = &kind_collection},
    {"pack.merge_distance", THRONG_KNOB_REAL, AT(merge_distance), "m", 0, 1e4, "6",
     .help = "Two packs merge when their centres are this near, with no wall between"},
    {"pack.cohesion.radius", THRONG_KNOB_REAL, AT(cohesion_radius), "m", 0.01, 1e4, "6",
     .help = "A wandering member has strayed when it is this far from the middle of its pack"},
    {"pack.cohesion.pull", THRONG_KNOB_REAL, AT(cohesion_pull), "", 0, 1, "0.6",
     .help = "How far a stray's aim is pulled from the goal back to the pack; at 0 nobody strays"},
    {"pack.cohesion.rejoin", THRONG_KNOB_REAL, AT(rejoined_share), "", 0, 1, "0.7",
     .help = "A stray has rejoined within this share of the radius"},
    {"pack.cohesion.slack", THRONG_KNOB_REAL, AT(muster_share), "", 0, 1, "0.5",
     .help = "The strays' aim moves by this share of the radius at least, and one that near to it goes on"},
    {"pack.cohesion.arrival", THRONG_KNOB_REAL, AT(aim_share), "", 0, 1, "0.25",
     .help =
         "A stray stops within this share of the radius from that aim, or within the slack if that is less"},
    QUERY_ROW("pack.wander.goal", goal_query, "The query for a pack's next goal; with none it stays put"),
    QUERY_ROW("pack.wander.slots", slot_query,
              "The query that spreads slots round a goal, which is its anchor"),
    {"pack.wander.arrival", THRONG_KNOB_REAL, AT(arrival_radius), "m", 0.01, 1e4, "0.6",
     .help = "A member has arrived when it is this near to its slot"},
    {"pack.wander.quorum", THRONG_KNOB_REAL, AT(quorum), "", 0, 1, "0.7",
     .help = "The share of its members who must arrive before a pack rests"},
    {"pack.wander.rest", THRONG_KNOB_REAL, AT(rest), "s", 0, 1e6, "3",
     .help = "How long it rests before it picks again"},
    {"pack.wander.patience", THRONG_KNOB_REAL, AT(patience), "s", 0, 1e6, "40",
     .help = "How long it waits for the quorum before it rests without"},
    {"pack.alert.hostile", THRONG_KNOB_NAMES, AT(hostile), "", 0, 0, "[unknown, enemy, high_value, feared]",
     .help = "The relationships of those whom a pack hunts", .choices = relationship_names},
    {"pack.alert.awareness", THRONG_KNOB_CHOICE, AT(awareness), "", 0, 2, "detected",
     .help = "How sure a member must be before it alerts its pack", .choices = awareness_names},
    {"pack.call.duration", THRONG_KNOB_REAL, AT(call_duration), "s", 0, 1e4, "2.5",
     .help = "How long a call lasts; at 0 a pack hunts with no call"},
    {"pack.call.stagger", THRONG_KNOB_REAL, AT(answer_stagger), "s", 0, 1e3, "0.15",
     .help = "The time from one member's answer to the next one's"},
    {"pack.call.cooldown", THRONG_KNOB_REAL, AT(cooldown), "s", 0, 1e6, "15",
     .help = "How long after a call a sighting leads to a chase with no call"},
    {"pack.wave.start_radius", THRONG_KNOB_REAL, AT(wave_start), "m", 0, 1e5, "5",
     .help = "How far a call carries at its start"},
    {"pack.wave.greatest_radius", THRONG_KNOB_REAL, AT(wave_end), "m", 0, 1e5, "40",
     .help = "How far it carries at its end, and at least the start radius"},
    QUERY_ROW("pack.chase.approach", approach_query,
              "The query for a point round the target, which the task close_in makes for"),
    {"pack.chase.give_up", THRONG_KNOB_REAL, AT(give_up), "s", 0, 1e6, "6",
     .help = "How long one member goes on chasing a target that it has no path to"},
    QUERY_ROW("pack.flee.anchor", anchor_query, "The query for where a pack retreats to; with none it stays"),
    QUERY_ROW("pack.flee.slots", flee_slot_query,
              "The query for slots there; none stands for the wanderer's"),
    {"pack.flee.delay", THRONG_KNOB_REAL, AT(flee_delay), "s", 0, 1e6, "3",
     .help = "How long there must be no path to its target before a pack retreats"},
    {"pack.flee.reach", THRONG_KNOB_REAL, AT(flee_reach), "m", 0, 200, "1.5",
     .help = "How near to the target a path must lead"},
    {"pack.flee.rest", THRONG_KNOB_REAL, AT(flee_rest), "s", 0, 1e6, "6",
     .help = "How long it stays at the anchor, after which it forgets the target"},
};

const knob_group pack_knobs = {pack_rows, COUNT_OF(pack_rows), .per_kind = true};

static const knob director_rows[] = {
    {"packs.turn_interval", THRONG_KNOB_REAL, offsetof(director_settings, turn_interval), "s", 0, 60, "0.4",
     .help = "The time between a pack's turns, in which it finds its centre, shares and listens for calls"},
    {"packs.merge_interval", THRONG_KNOB_REAL, offsetof(director_settings, merge_interval), "s", 0, 1e6, "1",
     .help = "The time between passes that merge packs"},
};

const knob_group director_knobs = {director_rows, COUNT_OF(director_rows), .per_kind = false};
