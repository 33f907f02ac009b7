/* The world's rows of the knob table. */
#include "motion/space.h"

#include "base/status.h"

#define AT(field) offsetof(space_settings, field)

static const char *const bounds_names[] = {"open", "steer", "wrap", NULL};

static const knob knobs[] = {
    {"world.seed", THRONG_KNOB_INTEGER, AT(seed), "", 0, UINT32_MAX, "1", .help = "Keys every random choice"},
    {"world.step_rate", THRONG_KNOB_REAL, AT(step_rate), "Hz", 0.001, 1e5, "60",
     .help = "Steps in a simulated second"},
    {"world.planar", THRONG_KNOB_SWITCH, AT(planar), "", 0, 1, "false",
     .help = "Agents see and move in X and Z alone, and keep their height"},
    {"bounds.type", THRONG_KNOB_CHOICE, AT(bounds), "", 0, 2, "open",
     .help = "Whether agents leave the box freely, are steered back, or come in at the far side",
     .choices = bounds_names},
    {"bounds.centre", THRONG_KNOB_VECTOR, AT(centre), "m", -1e8, 1e8, "[0, 0, 0]",
     .help = "The middle of the box"},
    {"bounds.size", THRONG_KNOB_VECTOR, AT(size), "m", 0.01, 1e8, "[100, 100, 100]",
     .help = "The box's sides"},
    {"bounds.margin", THRONG_KNOB_REAL, AT(margin), "m", 0.01, 1e5, "10",
     .help = "How far inside a face the steering back begins"},
    {"bounds.turn", THRONG_KNOB_REAL, AT(turn), "m/s^2", 0, 1e5, "20",
     .help = "The push back at a face, which grows with depth into the margin"},
    {"bounds.keep_density", THRONG_KNOB_SWITCH, AT(keep_density), "", 0, 1, "false",
     .help = "Changing the number of agents scales the box and the spawn areas with it"},
    {"crowding.limit", THRONG_KNOB_INTEGER, AT(crowding_limit), "agents", 8, 1e9, "32",
     .help = "With more of one kind in a quarter-cell, flocks see a weighted sample of half this many"},
};

const knob_group space_knobs = {knobs, COUNT_OF(knobs), .per_kind = false};
