/* The spatial queries' rows of the knob table. */
#include "level/spatial_knobs.h"

#include "base/status.h"

const knob_collection query_collection = {"queries", "query", 256, "Ways of choosing a place"};
static const knob_collection query_test_collection = {"query_tests", "query test", 1024,
                                                      "What queries filter and score their points by"};

static const char *const context_names[] = {"self", "target", "group", "anchor", NULL};
static const char *const towards_names[] = {"self", "target", "group", "anchor", "facing", NULL};
static const char *const generator_names[] = {"ring", "donut", "grid", "cone", "scatter", NULL};
static const char *const pick_names[] = {"best", "random", "spread", NULL};

#define AT(field) offsetof(query_settings, field)

static const knob query_rows[] = {
    {"generator", THRONG_KNOB_CHOICE, AT(generator), "", 0, 4, "donut", .help = "How its points are laid out",
     .choices = generator_names},
    {"around", THRONG_KNOB_CHOICE, AT(around), "", 0, 3, "self", .help = "The context at their centre",
     .choices = context_names},
    {"radius", THRONG_KNOB_REAL, AT(radius), "m", 0, 1000, "10",
     .help = "How far out they go; half a grid's side"},
    {"inner_radius", THRONG_KNOB_REAL, AT(inner_radius), "m", 0, 1000, "0",
     .help = "How far out they start; a ring ignores it"},
    {"points", THRONG_KNOB_INTEGER, AT(points), "", 1, THRONG_MAX_QUERY_POINTS, "16",
     .help = "How many are on each ring or arc, or are scattered"},
    {"rings", THRONG_KNOB_INTEGER, AT(rings), "", 1, THRONG_MAX_QUERY_POINTS, "3",
     .help = "The rings of a donut, or the arcs of a cone"},
    {"spacing", THRONG_KNOB_REAL, AT(spacing), "m", 0.01, 1000, "2", .help = "Between a grid's points"},
    {"angle", THRONG_KNOB_REAL, AT(angle), "degrees", 0, 360, "auto",
     .help = "The whole width of the arc that they cover; auto is 90 for a cone, and else 360",
     .allows_auto = true},
    {"towards", THRONG_KNOB_CHOICE, AT(towards), "", 0, 4, "facing",
     .help = "Where the middle of an arc lies, as seen from the centre", .choices = towards_names},
    {"snap.across", THRONG_KNOB_REAL, AT(snap_across), "m", 0, 100, "1",
     .help = "How far a walker's point may move sideways to get onto the navmesh"},
    {"snap.vertical", THRONG_KNOB_REAL, AT(snap_vertical), "m", 0, 1000, "4",
     .help = "How far it may move up or down"},
    {"tests", THRONG_KNOB_NAMES, AT(tests), "", 0, 0, "[]", .help = "Its filters and scores; at most 8",
     .refers_to = &query_test_collection},
    {"pick", THRONG_KNOB_CHOICE, AT(pick), "", 0, 2, "best",
     .help = "The best point, a random one of the best, or several that are spread out",
     .choices = pick_names},
    {"random.tolerance", THRONG_KNOB_REAL, AT(tolerance), "", 0, 1, "0.2",
     .help = "How far below the best score a random pick may be"},
    {"spread.count", THRONG_KNOB_INTEGER, AT(count), "", 1, THRONG_MAX_QUERY_POINTS, "8",
     .help = "The most picks that are spread; a group asks for one a member"},
    {"spread.apart", THRONG_KNOB_REAL, AT(apart), "m", 0, 1000, "1.5",
     .help = "The least distance between them"},
    {"keep.enabled", THRONG_KNOB_SWITCH, AT(keep), "", 0, 1, "false",
     .help = "Whether the current pick stays while it passes the filters, unless both of the next are met"},
    {"keep.margin", THRONG_KNOB_REAL, AT(keep_margin), "", 0, 1, "0.1",
     .help = "A new pick must score more than this above the current one"},
    {"keep.distance", THRONG_KNOB_REAL, AT(keep_distance), "m", 0, 1000, "2",
     .help = "A new pick must be this far from the current one"},
};

const knob_group query_knobs = {query_rows, COUNT_OF(query_rows), .collection = &query_collection};

static const char *const measure_names[] = {"navmesh",   "distance", "reachable", "direction",
                                            "path_cost", "visible",  NULL};
static const char *const use_names[] = {"both", "filter", "score", NULL};
static const char *const prefer_names[] = {"more", "less", NULL};
static const char *const curve_names[] = {"linear", "square", "root", "smooth", NULL};

#undef AT
#define AT(field) offsetof(test_settings, field)

static const knob test_rows[] = {
    {"measure", THRONG_KNOB_CHOICE, AT(measure), "", 0, 5, "distance",
     .help = "What it finds out of each point", .choices = measure_names},
    {"from", THRONG_KNOB_CHOICE, AT(from), "", 0, 3, "self", .help = "The context that it measures from",
     .choices = context_names},
    {"towards", THRONG_KNOB_CHOICE, AT(towards), "", 0, 4, "facing",
     .help = "Where a direction of 0 degrees points, as seen from there", .choices = towards_names},
    {"use", THRONG_KNOB_CHOICE, AT(use), "", 0, 2, "both",
     .help = "Whether it drops points, scores them or both", .choices = use_names},
    {"expect", THRONG_KNOB_SWITCH, AT(expect), "", 0, 1, "true",
     .help = "The answer that passes and scores, for navmesh, reachable and visible"},
    {"least", THRONG_KNOB_REAL, AT(least), "m or degrees", 0, 1e6, "auto",
     .help = "The least value that passes, and one end of the score; auto is the least of any point",
     .allows_auto = true},
    {"most", THRONG_KNOB_REAL, AT(most), "m or degrees", 0, 1e6, "auto",
     .help = "The greatest value that passes, and the other end; auto is the greatest of any point",
     .allows_auto = true},
    {"prefer", THRONG_KNOB_CHOICE, AT(prefer), "", 0, 1, "more", .help = "Which end scores 1",
     .choices = prefer_names},
    {"ideal", THRONG_KNOB_REAL, AT(ideal), "m or degrees", 0, 1e6, "auto",
     .help = "A value that scores 1 in place of an end; auto is none", .allows_auto = true},
    {"curve", THRONG_KNOB_CHOICE, AT(curve), "", 0, 3, "linear", .help = "How the score rises from 0 to 1",
     .choices = curve_names},
    {"weight", THRONG_KNOB_REAL, AT(weight), "", 0, 1e6, "1", .help = "Its share in the mean of the scores"},
    {"eye_height", THRONG_KNOB_REAL, AT(eye_height), "m", 0, 1000, "auto",
     .help = "A line of sight starts this far above the context; auto is 0.9 of a walker's height",
     .allows_auto = true},
    {"point_height", THRONG_KNOB_REAL, AT(point_height), "m", 0, 1000, "auto",
     .help = "A line of sight ends this far above the point; auto is 0.9 of a walker's height",
     .allows_auto = true},
};

const knob_group query_test_knobs = {test_rows, COUNT_OF(test_rows), .collection = &query_test_collection};

static const knob budget_rows[] = {
    {"query.points_per_step", THRONG_KNOB_INTEGER, 0, "", 1, 1e6, "8192",
     .help = "How many points the agents' and groups' queries look at in a step; the rest take turns"},
};

const knob_group query_budget_knobs = {budget_rows, COUNT_OF(budget_rows), .per_kind = false};
