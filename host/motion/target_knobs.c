/* The targets' rows of the knob table. */
#include "motion/target_knobs.h"

#include "base/status.h"

#define AT(field) offsetof(target_settings, field)

const knob_collection target_collection = {"targets", "target", THRONG_MAX_TARGETS,
                                           "Places that agents gather round"};

static const char *const order_names[] = {"listed", "random", NULL};

static const knob target_rows[] = {
    {"position", THRONG_KNOB_VECTOR, AT(position), "m", -1e8, 1e8, "auto",
     .help = "Where it starts; auto is its first place, or else the middle of its area", .allows_auto = true},
    {"places", THRONG_KNOB_POINTS, AT(places), "m", -1e8, 1e8, "[]",
     .help = "Where it moves to; with none, it moves to random places in its area"},
    {"order", THRONG_KNOB_CHOICE, AT(order), "", 0, 1, "listed",
     .help = "The order in which it takes its places", .choices = order_names},
    {"interval", THRONG_KNOB_REAL, AT(interval), "s", 0, 1e6, "0",
     .help = "The time between moves; at 0 it stays"},
    {"area.centre", THRONG_KNOB_VECTOR, AT(area_centre), "m", -1e8, 1e8, "auto",
     .help = "The middle of its area; auto is that of the bounds", .allows_auto = true},
    {"area.size", THRONG_KNOB_VECTOR, AT(area_size), "m", 0, 1e8, "auto",
     .help = "The area's sides; auto is those of the bounds", .allows_auto = true},
};

const knob_group target_knobs = {target_rows, COUNT_OF(target_rows), .collection = &target_collection};

static const knob follower_rows[] = {
    {"target", THRONG_KNOB_REFERENCE, offsetof(follower_settings, target), "", 0, 0, "none",
     .help = "The target that it follows", .refers_to = &target_collection},
};

const knob_group follower_knobs = {follower_rows, COUNT_OF(follower_rows), .per_kind = true};
