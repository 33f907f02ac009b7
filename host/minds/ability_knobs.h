/* The abilities of a scene, and those that each kind has for its tree to name. */
#ifndef MINDS_ABILITY_KNOBS_H
#define MINDS_ABILITY_KNOBS_H

#include "config/knob.h"

enum { MOST_ABILITIES = 64 };

enum { ABILITY_MELEE, ABILITY_RANGED, ABILITY_HEAL, ABILITY_CALL, ABILITY_DEATH };
enum { NOISE_OF_USER, NOISE_AT_TARGET, NOISE_ABOUT_TARGET };

typedef struct ability_settings {
    uint32_t type;
    double range;
    double wind_up;
    double recovery;
    double cooldown;
    double amount;
    uint32_t interrupted;
    uint32_t needs_sight;
    double follow_through;
    double shot_speed;
    double shot_radius;
    double lead;
    double spread;
    double overshoot;
    double loudness;
    uint32_t noise;
} ability_settings;

typedef struct kind_abilities {
    uint32_t attack;
    uint32_t heal;
    uint32_t call;
    uint32_t death;
} kind_abilities;

extern const knob_collection ability_collection;
extern const knob_group ability_knobs, kind_ability_knobs;

#endif
