/* The walkers' rows of the knob table. docs/crowds.md has the equations that use them. */
#include "motion/walk_knobs.h"

#include "base/status.h"

#define AT(field) offsetof(walk_settings, field)

const char *const speed_profile_names[] = {"creep", "walk", "jog", "run", "sprint", NULL};

_Static_assert(COUNT_OF(speed_profile_names) == SPEED_PROFILES + 1, "every profile has a name");

static const knob walk_rows[] = {
    {"speed.creep", THRONG_KNOB_REAL, AT(speeds[PROFILE_CREEP]), "m/s", 0.001, 1e3, "auto",
     .help = "Its speed under orders in this profile; with auto it lacks the profile", .allows_auto = true},
    {"speed.walk", THRONG_KNOB_REAL, AT(speeds[PROFILE_WALK]), "m/s", 0.001, 1e3, "auto",
     .help = "Its speed under orders in this profile; auto is 1.4 for a walker, and a flier lacks it",
     .allows_auto = true},
    {"speed.jog", THRONG_KNOB_REAL, AT(speeds[PROFILE_JOG]), "m/s", 0.001, 1e3, "auto",
     .help = "Its speed under orders in this profile; with auto it lacks the profile", .allows_auto = true},
    {"speed.run", THRONG_KNOB_REAL, AT(speeds[PROFILE_RUN]), "m/s", 0.001, 1e3, "auto",
     .help = "Its speed under orders in this profile; auto is 3.5 for a walker, and a flier lacks it",
     .allows_auto = true},
    {"speed.sprint", THRONG_KNOB_REAL, AT(speeds[PROFILE_SPRINT]), "m/s", 0.001, 1e3, "auto",
     .help = "Its speed under orders in this profile; with auto it lacks the profile", .allows_auto = true},
    {"speed.profile", THRONG_KNOB_CHOICE, AT(profile), "", 0, SPEED_PROFILES - 1, "walk",
     .help = "The profile that it has until another is set", .choices = speed_profile_names},
    {"walk.acceleration", THRONG_KNOB_REAL, AT(acceleration), "m/s^2", 0.01, 1e5, "12",
     .help = "How quickly a walker changes its velocity"},
    {"walk.turn_rate", THRONG_KNOB_REAL, AT(turn_rate), "degrees/s", 1, 1e5, "540",
     .help = "How quickly it turns to face another way"},
    {"walk.personal_space", THRONG_KNOB_REAL, AT(personal_space), "m", 0, 100, "0.2",
     .help = "The gap that it likes to keep from others"},
    {"walk.squeeze", THRONG_KNOB_REAL, AT(squeeze), "", 0, 0.9, "0.6",
     .help =
         "The share of its radius that it gives up to get past oncoming walkers in a jam; 0 holds a line"},
    {"walk.priority", THRONG_KNOB_INTEGER, AT(priority), "", 0, 1000, "0",
     .help = "It gives way to those whose priority is higher"},
    {"walk.range", THRONG_KNOB_REAL, AT(range), "m", 0.01, 1e3, "auto",
     .help = "How far off it minds others; auto is a touch and 0.6 s at its greatest speed, up to 5 m more",
     .allows_auto = true},
    {"walk.corner_margin", THRONG_KNOB_REAL, AT(corner_margin), "m", 0.01, 100, "0.3",
     .help = "How wide it takes corners, beyond its radius, on average"},
    {"walk.climbing_speed", THRONG_KNOB_REAL, AT(climbing_speed), "m/s", 0.01, 1e3, "1.5",
     .help = "Its speed on a ladder, and its least in a jump"},
    {"knock_back.fade", THRONG_KNOB_REAL, AT(fade), "1/s", 0.01, 1e3, "4",
     .help = "How quickly a knock-back dies away; it carries a walker its speed over this"},
    {"roam.places", THRONG_KNOB_INTEGER, AT(roam_places), "", 0, 2e9, "0",
     .help = "Until it is given an order, a walker goes between this many random places, which all share"},
    {"roam.rest", THRONG_KNOB_REAL, AT(roam_rest), "s", 0, 1e9, "1", .help = "How long it stays at each"},
};

const knob_group walk_knobs = {walk_rows, COUNT_OF(walk_rows), .per_kind = true};

static const knob route_rows[] = {
    {"routes.budget", THRONG_KNOB_INTEGER, offsetof(route_settings, budget), "polygons", 1, 1e9, "12000",
     .help = "How much searching a step does, for each 100,000 walkers or fewer"},
    {"routes.slack", THRONG_KNOB_REAL, offsetof(route_settings, slack), "m", 0.01, 1e3, "4",
     .help = "How far a goal may shift before it needs a new search; more for a walker that is far off"},
};

const knob_group route_knobs = {route_rows, COUNT_OF(route_rows), .per_kind = false};
