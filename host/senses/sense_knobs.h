/* The numbers of one kind's senses, beliefs and relationships. */
#ifndef SENSES_SENSE_KNOBS_H
#define SENSES_SENSE_KNOBS_H

#include <throng/senses.h>

#include "config/knob.h"

typedef struct sense_settings {
    double sight_radius;
    double lose_radius;
    double field_of_view;
    double eye_height;
    double sure_radius;
    double interval;
    uint32_t candidates;
    knob_names sight_notices;
    double hearing_range;
    knob_names hearing_notices;

    double memory;
    double rise;
    double decay;
    double from_noise;
    double from_damage;
    double suspect;
    double detect;
    double track;
    double prediction;
    double medium_threat;
    double high_threat;
    double weights[THRONG_RELATIONSHIPS];

    const char *team;
    knob_names listed[THRONG_RELATIONSHIPS];
    uint32_t fallback; /* THRONG_RELATIONSHIP_... */

    bool flies; /* follows from its body */
} sense_settings;

typedef struct sense_limits {
    uint32_t beliefs;
    knob_names later_names;
} sense_limits;

/* Ends with NULL. */
extern const char *const relationship_names[];

extern const knob_group sense_knobs;
extern const knob_group sense_limit_knobs;

/* With nothing left as "auto". Its lists and texts live as those of scene_read do. */
sense_settings sense_settings_of(const throng_scene *scene, uint32_t kind);

#endif
