/* The flock's rows of the knob table. docs/flocking.md has the equations that use them. */
#include "motion/flock_knobs.h"

#include "base/status.h"
#include "kernels/layout.h"

#define AT(field) offsetof(flock_settings, field)

static const knob knobs[] = {
    {"neighbours.radius", THRONG_KNOB_REAL, AT(radius), "m", 0.01, 1e5, "5",
     .help = "How far an agent sees those that it flocks with, or meets in a rule"},
    {"neighbours.nearest", THRONG_KNOB_INTEGER, AT(nearest), "agents", 0, MOST_NEAREST, "0",
     .help = "A rule meets only this many of them, the nearest; 0 meets all. The built-in flock meets all"},
    {"neighbours.field_of_view", THRONG_KNOB_REAL, AT(field_of_view), "degrees", 0, 360, "360",
     .help = "The whole angle of the cone round its heading in which it sees others"},
    {"separation.radius", THRONG_KNOB_REAL, AT(separation_radius), "m", 0.001, 1e5, "2.5",
     .help = "Neighbours nearer than this push it away"},
    {"separation.strength", THRONG_KNOB_REAL, AT(separation), "m/s^2", 0, 1e5, "6",
     .help = "The push from a neighbour at 62% of the separation radius"},
    {"alignment.strength", THRONG_KNOB_REAL, AT(alignment), "1/s", 0, 1e3, "1.5",
     .help = "How quickly it takes on its neighbours' mean velocity"},
    {"cohesion.strength", THRONG_KNOB_REAL, AT(cohesion), "1/s^2", 0, 1e3, "1",
     .help = "The pull for each metre to its neighbours' centre"},
    {"seek.target", THRONG_KNOB_VECTOR, AT(target), "m", -1e8, 1e8, "[0, 0, 0]",
     .help = "The place that it flies to"},
    {"seek.strength", THRONG_KNOB_REAL, AT(seek), "1/s", 0, 1e3, "0",
     .help = "How quickly it turns to full speed towards the target"},
    {"avoid.radius", THRONG_KNOB_REAL, AT(avoid_radius), "m", 0.01, 1e5, "auto",
     .help = "How far it sees the kinds that it avoids; auto is the neighbour radius", .allows_auto = true},
    {"avoid.strength", THRONG_KNOB_REAL, AT(avoid), "m/s^2", 0, 1e5, "30",
     .help = "The push from an avoided agent at 62% of that radius"},
    {"chase.radius", THRONG_KNOB_REAL, AT(chase_radius), "m", 0.01, 1e5, "auto",
     .help = "How far it sees the kinds that it chases; auto is the neighbour radius", .allows_auto = true},
    {"chase.strength", THRONG_KNOB_REAL, AT(chase), "1/s", 0, 1e3, "2",
     .help = "How quickly it turns to full speed towards the nearest of them"},
    {"speed.min", THRONG_KNOB_REAL, AT(min_speed), "m/s", 0, 1e5, "2",
     .help = "The least speed, unless the greatest is lower"},
    {"speed.max", THRONG_KNOB_REAL, AT(max_speed), "m/s", 0, 1e5, "10", .help = "The greatest speed"},
    {"acceleration.max", THRONG_KNOB_REAL, AT(max_acceleration), "m/s^2", 0, 1e6, "40",
     .help = "The limit on all pushes together"},
};

const knob_group flock_knobs = {knobs, COUNT_OF(knobs), .per_kind = true};
