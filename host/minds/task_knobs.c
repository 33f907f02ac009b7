/* The built-in tasks' rows of the knob table. */
#include "minds/task_knobs.h"

#include "base/status.h"

#define ROW(field, unit, least, most, usual, text)                                                           \
    {                                                                                                        \
        "task." #field, THRONG_KNOB_REAL, offsetof(task_settings, field), unit, least, most, usual,          \
            .help = (text)                                                                                   \
    }

static const knob rows[] = {
    ROW(bounds_share, "", 0, 1, "0.8", "A flier picks its own places within this share of the bounds"),
    ROW(face_angle, "degrees", 1, 180, "10", "The task face succeeds this near to the point's bearing"),
    ROW(query_interval, "s", 0, 1e4, "1", "From a query's answer to its next run, under meanwhile"),

    ROW(chase.replan, "", 0, 1, "0.1", "Its route stands until the point has moved by this share of the way"),
    ROW(chase.aim, "", 0, 1, "0.8", "It makes for this share of the distance at which it succeeds"),
    ROW(chase.queue, "s", 0, 1e4, "1", "How long it waits at the edge of a crowd before it pushes on"),

    ROW(flee.least_stride, "m", 0.1, 1e3, "3", "The shortest leg of flee and of keep_distance's backing off"),
    ROW(flee.greatest_stride, "m", 1, 1e3, "25", "The longest"),
    ROW(flee.least_gain, "", 0, 1, "0.25", "It is cornered if no way gains this share of a leg"),
    ROW(flee.good_gain, "", 0, 1, "0.8", "It takes the straightest way that gains this share"),

    ROW(roam.arrival, "m", 0.01, 1e3, "0.7", "How near wander, patrol, investigate and search go to a place"),
    ROW(roam.slowest, "m/s", 0.01, 1e3, "0.5", "They give a place up once this speed would have got there"),
    ROW(roam.grace, "s", 0, 1e4, "5", "The time that they allow on top of that"),
    ROW(roam.glance, "s", 0, 1e4, "0.8", "How long it looks one way, when it looks round"),
    ROW(roam.glance_angle, "degrees", 0, 180, "137", "How far it then turns"),

    ROW(circle.leg, "degrees", 1, 180, "40", "The most that one leg of circle_to turns round the target"),
    ROW(circle.ahead, "degrees", 0, 180, "12",
        "This near to the target's facing, it may leave to either side"),
    ROW(circle.passing, "m", 0.5, 1e3, "2", "It turns for the next waypoint this far from one"),

    ROW(close_in.ask_standing, "s", 0, 1e4, "1",
        "The time between its queries while it stands or has no path"),
    ROW(close_in.ask_moving, "s", 0, 1e4, "4", "The same while it is on its way"),
    ROW(close_in.replan, "", 0, 1, "0.15",
        "Its route stands until its place has moved by this share of the way"),
    ROW(close_in.arrival, "", 0, 1, "0.2", "How near it goes to its place, as a share of the input within"),
    ROW(close_in.held_pace, "", 0, 1, "0.55", "It is held up only below this share of its speed"),
    ROW(close_in.held_closing, "", 0, 1, "0.33",
        "And only if it closes on the point at less than this share"),
    ROW(close_in.setting_off, "s", 0, 1e4, "0.4", "And no sooner than this after a query"),
    ROW(close_in.crowd, "", 0, 1e3, "8", "And no further from the point than so many times within"),
    ROW(close_in.pause, "s", 0, 1e4, "0.5",
        "Held up again, it stands for this times the square of its earlier hold-ups, or up to twice that"),
    ROW(close_in.longest_pause, "s", 0, 1e4, "3", "The most that this product can be"),
    ROW(close_in.still, "", 0, 1e3, "0.5", "It sets off early if the point moves by this share of within"),
};

const knob_group task_knobs = {rows, COUNT_OF(rows), .per_kind = true};
