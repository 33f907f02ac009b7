/* The squads' rows of the knob table. docs/squads.md has the rules. */
#include "groups/squad_knobs.h"

#include <throng/squads.h>

#include "base/status.h"
#include "senses/sense_knobs.h"

#define AT(field) offsetof(squad_settings, field)

const char *const squad_role_names[] = {"none",         "approacher", "flanker", "suppressor",
                                        "investigator", "support",    NULL};
static const char *const moment_names[] = {"detected", "tracked", "told", NULL};
const char *const squad_threat_names[] = {"none", "low", "medium", "high", NULL};

static const knob squad_rows[] = {
    {"squad.name", THRONG_KNOB_TEXT, AT(name), "", 0, 0, "",
     .help = "Its squad, unless a program names another; with none, no other knob of squads applies"},
    {"squad.share.when", THRONG_KNOB_CHOICE, AT(shares_when), "", 0, SHARES_WHEN_TOLD, "detected",
     .help = "It shares a target on detecting it, on tracking it, or only when a task or a call says so",
     .choices = moment_names},
    {"squad.share.range", THRONG_KNOB_REAL, AT(range), "m", 0, 1e6, "30",
     .help = "How far its shares and broadcasts reach, through walls too"},
    {"squad.share.least_threat", THRONG_KNOB_CHOICE, AT(least_threat), "", 0, THRONG_THREAT_HIGH, "low",
     .help = "It shares no target whose threat is lower", .choices = squad_threat_names},
    {"squad.share.most_heard", THRONG_KNOB_INTEGER, AT(most_heard), "messages", 0, MOST_HEARD, "16",
     .help = "How many shares and broadcasts that differ in target or threat it takes in during one step"},
    {"squad.eligible", THRONG_KNOB_NAMES, AT(eligible), "", 0, 0, "[]",
     .help = "The roles that it may claim; an empty list allows all", .choices = squad_role_names + 1},
    {"squad.role", THRONG_KNOB_CHOICE, AT(fixed_role), "", 0, THRONG_ROLES - 1, "none",
     .help = "A role that it always has in a squad, in place of claiming one", .choices = squad_role_names},
    {"squad.hostile", THRONG_KNOB_NAMES, AT(hostile), "", 0, 0, "[unknown, enemy, high_value, feared]",
     .help = "It gives up a claimed role once it suspects nobody whom it regards so",
     .choices = relationship_names},
    {"squad.review_interval", THRONG_KNOB_REAL, AT(review_interval), "s", 0, 1e4, "0.25",
     .help = "How long it may keep that role after the last of them has died out of its sight"},
    {"squad.debounce", THRONG_KNOB_REAL, AT(debounce), "s", 0, 1e4, "0.75",
     .help = "How long a change in the number of engaged allies must last before it counts"},
};

const knob_group squad_knobs = {squad_rows, COUNT_OF(squad_rows), .per_kind = true};

static const knob switch_rows[] = {
    {"squads.enabled", THRONG_KNOB_SWITCH, 0, "", 0, 1, "false",
     .help = "Keeps squads even where no kind names one; throng_squad_assign sets it"},
};

const knob_group squad_switch_knobs = {switch_rows, COUNT_OF(switch_rows), .per_kind = false};
