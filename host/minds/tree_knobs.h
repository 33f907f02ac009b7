/* The trees of a scene, and the numbers of each kind's mind. */
#ifndef MINDS_TREE_KNOBS_H
#define MINDS_TREE_KNOBS_H

#include "config/statement.h"

enum { MOST_TREES = 64, MOST_SIGNALS = 32 };

enum { TREE_STATES, TREE_TRANSITIONS, TREE_MEANWHILE, TREE_FACTS, TREE_OUTLINES };

typedef struct tree_settings {
    const statement *outlines[TREE_OUTLINES];
    uint32_t select;
} tree_settings;

typedef struct mind_settings {
    uint32_t tree;
    double rate;
    knob_names targets;
    knob_points patrol;
} mind_settings;

typedef struct signal_settings {
    knob_names names;
} signal_settings;

extern const char *const selector_names[];
extern const knob_collection tree_collection;
extern const knob_group tree_knobs, mind_knobs, signal_knobs;

/* NULL past the last. */
const char *scene_signal(const throng_scene *scene, uint32_t number);

#endif
