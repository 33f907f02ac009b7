/* Bands: agents of one faction who follow a leader, send for help and break. docs/bands.md has the rules.
 *
 * A world with bands gives every agent the read-only columns "band", which is its band's number or 0,
 * "band_role", and its traits: "courage", "aggression", "patience" and "loyalty". Those are from 0 to 1, and
 * are drawn in its first step. A number is used again once its band has joined another or died out. */
#ifndef THRONG_BANDS_H
#define THRONG_BANDS_H

#include "agents.h"

enum { THRONG_MAX_BAND_SIZE = 256 };

/* Values of "band_role". An agent shows the last that applies. */
enum {
    THRONG_BAND_ROLE_NONE = 0,
    THRONG_BAND_ROLE_MEMBER = 1,
    THRONG_BAND_ROLE_LEADER = 2,
    THRONG_BAND_ROLE_RUNNER = 3, /* it has been sent for allies */
    THRONG_BAND_ROLE_ROUTED = 4
};

typedef struct throng_band {
    uint32_t number;
    uint32_t size;
    uint32_t kind;     /* the first of its faction, whose knobs it follows */
    uint32_t fallen;   /* members who have died in this fight, and since it last broke */
    uint32_t fighting; /* as of its last turn */
    uint32_t broken;
    throng_id leader; /* 0 while it has none, as with the next three */
    throng_id target;
    throng_id runner;
    throng_id ally; /* whom the runner makes for */
} throng_band;

/* The bands, in order of number. Fills at most `capacity`, and sets `count` to how many there are. */
THRONG_API throng_status throng_bands(throng_world *world, throng_band *bands, uint32_t capacity,
                                      uint32_t *count);

/* The same for one band's members, in the order that they joined. */
THRONG_API throng_status throng_band_members(throng_world *world, uint32_t band, throng_id *members,
                                             uint32_t capacity, uint32_t *count);

#endif
