/* The packs' knobs. */
#ifndef GROUPS_PACK_KNOBS_H
#define GROUPS_PACK_KNOBS_H

#include "config/knob.h"

typedef struct pack_settings {
    uint32_t size_limit;
    uint32_t with;
    double merge_distance;
    double cohesion_radius;
    double cohesion_pull;
    double rejoined_share; /* this and the next two are of the cohesion radius */
    double muster_share;
    double aim_share;

    uint32_t goal_query;
    uint32_t slot_query;
    double arrival_radius;
    double quorum;
    double rest;
    double patience;

    knob_names hostile;
    uint32_t awareness; /* counted from THRONG_AWARENESS_SUSPECTED */
    double call_duration;
    double answer_stagger;
    double cooldown;
    double wave_start;
    double wave_end;

    uint32_t approach_query;
    double give_up;

    uint32_t anchor_query;
    uint32_t flee_slot_query;
    double flee_delay;
    double flee_reach;
    double flee_rest;
} pack_settings;

typedef struct director_settings {
    double turn_interval;
    double merge_interval;
} director_settings;

extern const knob_group pack_knobs, director_knobs;

#endif
