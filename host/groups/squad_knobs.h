/* The squads' knobs. */
#ifndef GROUPS_SQUAD_KNOBS_H
#define GROUPS_SQUAD_KNOBS_H

#include "config/knob.h"

enum { SHARES_WHEN_DETECTED, SHARES_WHEN_TRACKED, SHARES_WHEN_TOLD };

/* The most that `most_heard` can be. */
enum { MOST_HEARD = 256 };

typedef struct squad_settings {
    const char *name;
    uint32_t shares_when;
    double range;
    uint32_t least_threat;
    uint32_t most_heard;
    knob_names eligible; /* counted from the first role */
    uint32_t fixed_role;
    knob_names hostile;
    double review_interval;
    double debounce;
} squad_settings;

/* By THRONG_ROLE_... and THRONG_THREAT_..., and then NULL. */
extern const char *const squad_role_names[], *const squad_threat_names[];

/* The second fills one uint32_t. */
extern const knob_group squad_knobs, squad_switch_knobs;

#endif
