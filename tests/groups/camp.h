/* The goblins scene with nobody in it, at 20 Hz. Goblins see all round, and their traits are their kinds'.
 * The ground is open for z < -16, and no path leads to the roof at (-22, 3, -12). */
#ifndef TESTS_CAMP_H
#define TESTS_CAMP_H

#include "minds/field.h"

enum { CUTTER = 1, ARCHER, SHAMAN, MAGE, BRUTE };

/* Steps in a second, between a band's turns, and between groupings. */
enum { CAMP_RATE = 20, CAMP_TURN = 10, CAMP_GROUPING = 60 };

/* For `more`: goblins that have no tree stay where they are put. */
#define STILL "kinds.goblin.mind.tree: none\n"

extern throng_world *camp;
extern throng_id hero; /* who starts out of everyone's sight */

/* Both start over in `camp`, or make it. `more` is further lines of the scene. The second has the scene as it
 * is, with its goblins. */
void camp_start(const char *more);
void camp_start_story(uint32_t seed);

/* At (x, 0, -25). */
throng_id add_goblin(uint32_t kind, double x);
void put_hero(double x);

double column_of(throng_id id, const char *name);

/* Zeros for an agent that is in none. */
throng_band band_holding(throng_id id);

/* Steps until the agent is in that state of the goblins' tree or one below it. Fails after `seconds`. */
void await_state(throng_id id, const char *state, double seconds);

/* In how many of the next steps it is in that state. */
uint32_t steps_in_state(throng_id id, const char *state, uint32_t steps);

#endif
