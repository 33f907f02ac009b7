/* The fliers' rows of the knob table. docs/swarms.md has the equations that use them. */
#include "motion/flight_knobs.h"

#include <throng/level.h>

#include "base/status.h"

#define AT(field) offsetof(flight_settings, field)

static const knob knobs[] = {
    {"travel.strength", THRONG_KNOB_REAL, AT(travel_strength), "1/s", 0, 1e3, "2",
     .help = "How quickly it turns to full speed towards its target"},
    {"travel.flocking", THRONG_KNOB_REAL, AT(travel_flocking), "", 0, 1, "0.2",
     .help = "The share of its acceleration that flocking may use on the way"},
    {"travel.arrive", THRONG_KNOB_REAL, AT(arrival_radius), "m", 0.001, 1e5, "auto",
     .help = "It arrives this near its target; auto is 1.5 times the cluster's radius", .allows_auto = true},
    {"travel.leave", THRONG_KNOB_REAL, AT(leaving_radius), "m", 0.001, 1e5, "auto",
     .help = "It travels again this far from it; auto is just past the longest overshoot",
     .allows_auto = true},
    {"cluster.points", THRONG_KNOB_INTEGER, AT(points), "", 0, 65535, "300",
     .help = "How many points of a sphere round the target it picks from; with 0 it stops on arrival"},
    {"cluster.radius", THRONG_KNOB_REAL, AT(sphere_radius), "m", 0.001, 1e5, "2.5",
     .help = "That sphere's radius"},
    {"cluster.strength", THRONG_KNOB_REAL, AT(cluster_strength), "1/s", 0, 1e3, "6",
     .help = "How quickly it turns to full speed towards its point"},
    {"cluster.flocking", THRONG_KNOB_REAL, AT(cluster_flocking), "", 0, 1, "0.15",
     .help = "The share of its acceleration that flocking may use in the cluster"},
    {"cluster.reach", THRONG_KNOB_REAL, AT(reach), "m", 0, 1e5, "auto",
     .help = "It picks again on passing this near its point; auto is 0.6 times the radius",
     .allows_auto = true},
    {"cluster.restlessness", THRONG_KNOB_REAL, AT(restlessness), "1/s", 0, 1e3, "0.25",
     .help = "How often it picks again before it gets there"},
    {"look_ahead.time", THRONG_KNOB_REAL, AT(look_seconds), "s", 0, 1e3, "0.5",
     .help = "It looks for walls as far as it flies in this time; at 0 it only slides along them"},
    {"look_ahead.directions", THRONG_KNOB_INTEGER, AT(directions), "", 0, THRONG_MAX_DIRECTIONS, "300",
     .help = "How many directions it may try when its way is blocked"},
    {"look_ahead.strength", THRONG_KNOB_REAL, AT(swerve_strength), "1/s", 0, 1e3, "20",
     .help = "How quickly it turns to a clear direction, and away from a wall"},
};

const knob_group flight_knobs = {knobs, COUNT_OF(knobs), .per_kind = true};
