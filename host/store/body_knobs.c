/* The bodies' rows of the knob table. */
#include "store/body_knobs.h"

#include "base/status.h"

#define AT(field) offsetof(body_settings, field)

static const char *const type_names[] = {"flier", "walker", NULL};

static const knob body_rows[] = {
    {"body.type", THRONG_KNOB_CHOICE, AT(type), "", 0, 1, "flier",
     .help = "Whether it moves through the air or over the navmesh", .choices = type_names},
    {"body.radius", THRONG_KNOB_REAL, AT(radius), "m", 0, 100, "0.4",
     .help = "How far its centre keeps from walls"},
    {"body.height", THRONG_KNOB_REAL, AT(height), "m", 0.01, 100, "1.8",
     .help = "The headroom that a walker needs"},
    {"body.step_height", THRONG_KNOB_REAL, AT(step_height), "m", 0, 100, "0.4",
     .help = "The highest step that a walker takes"},
    {"body.max_slope", THRONG_KNOB_REAL, AT(max_slope), "degrees", 0, 85, "45",
     .help = "The steepest ground that a walker stands on"},
};

const knob_group body_knobs = {body_rows, COUNT_OF(body_rows), .per_kind = true};
