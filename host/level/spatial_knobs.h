/* The knobs of a scene's spatial queries and of their tests. */
#ifndef LEVEL_SPATIAL_KNOBS_H
#define LEVEL_SPATIAL_KNOBS_H

#include <throng/queries.h>

#include "config/knob.h"

enum { GENERATE_RING, GENERATE_DONUT, GENERATE_GRID, GENERATE_CONE, GENERATE_SCATTER };
enum { PICK_BEST, PICK_RANDOM, PICK_SPREAD };

/* In place of a context to point towards. */
enum { ALONG_FACING = THRONG_CONTEXT_CURRENT };

typedef struct query_settings {
    uint32_t generator; /* GENERATE_... */
    uint32_t around;    /* THRONG_CONTEXT_... */
    uint32_t towards;
    double radius;
    double inner_radius;
    uint32_t points;
    uint32_t rings;
    double angle;
    double spacing;
    double snap_across;
    double snap_vertical;
    knob_names tests;
    uint32_t pick; /* PICK_... */
    double tolerance;
    uint32_t count;
    double apart;
    uint32_t keep;
    double keep_margin;
    double keep_distance;
} query_settings;

/* In order of cost, in which they are run. */
enum { TEST_NAVMESH, TEST_DISTANCE, TEST_REACHABLE, TEST_DIRECTION, TEST_PATH_COST, TEST_VISIBLE };
enum { USE_BOTH, USE_FILTER, USE_SCORE };
enum { PREFER_MORE, PREFER_LESS };
enum { CURVE_LINEAR, CURVE_SQUARE, CURVE_ROOT, CURVE_SMOOTH };

typedef struct test_settings {
    uint32_t measure; /* TEST_... */
    uint32_t from;
    uint32_t towards;
    uint32_t use;
    uint32_t expect;
    double least;
    double most;
    uint32_t prefer;
    double ideal;
    uint32_t curve;
    double weight;
    double eye_height;
    double point_height;
} test_settings;

extern const knob_collection query_collection;
extern const knob_group query_knobs;
extern const knob_group query_test_knobs;

/* Its settings are one uint32_t. */
extern const knob_group query_budget_knobs;

#endif
