/* The rows of the knob table for the first population, and for a run's length. */
#include "world/spawn_knobs.h"

#include "base/status.h"

#define AT(field) offsetof(spawn_settings, field)

static const char *const shape_names[] = {"box", "ball", NULL};

static const knob knobs[] = {
    {"spawn.count", THRONG_KNOB_INTEGER, AT(count), "agents", 0, 2e9, "0",
     .help = "How many a new world starts with"},
    {"spawn.shape", THRONG_KNOB_CHOICE, AT(shape), "", 0, 1, "box",
     .help = "They fill the spawn area evenly, or the ellipsoid inside it", .choices = shape_names},
    {"spawn.centre", THRONG_KNOB_VECTOR, AT(centre), "m", -1e8, 1e8, "auto",
     .help = "The middle of the spawn area; auto is that of the bounds", .allows_auto = true},
    {"spawn.size", THRONG_KNOB_VECTOR, AT(size), "m", 0, 1e8, "auto",
     .help = "The spawn area's sides; auto is those of the bounds", .allows_auto = true},
    {"spawn.velocity", THRONG_KNOB_VECTOR, AT(velocity), "m/s", -1e5, 1e5, "[0, 0, 0]",
     .help = "The velocity that they share at the start"},
    {"spawn.speed", THRONG_KNOB_REAL, AT(speed), "m/s", 0, 1e5, "5",
     .help = "Added to it in a random direction for each"},
};

const knob_group spawn_knobs = {knobs, COUNT_OF(knobs), .per_kind = true};

static const knob run_rows[] = {
    {"run.steps", THRONG_KNOB_INTEGER, 0, "steps", 0, 2e9, "100",
     .help = "How many steps the commands run and sweep take, unless --steps says"},
};

const knob_group run_knobs = {run_rows, COUNT_OF(run_rows), .per_kind = false};
