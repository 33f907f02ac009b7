/* The horde scene's field and ghouls, with nobody in it, at 20 Hz. Ghouls see all round, and stay where they
 * are unless a test gives them back their wandering. The ground is open for x < -8 and -35 < z < 20, and no
 * path leads to the roof at (24, 3, 12). */
#ifndef TESTS_DEN_H
#define TESTS_DEN_H

#include "minds/field.h"
#include "senses/stage.h"

enum { DEN_RATE = 20, DEN_TURN = 8 }; /* steps in a second, and between a pack's turns */

/* Both start over in `*world`, or make it, and empty the diary. `knobs` is as "a=1; b=2", and `more` is
 * further lines of the scene. The second has the scene as it is. */
void den_start(throng_world **world, const char *knobs, const char *more);
void story_start(throng_world **world, uint32_t seed);

/* In rows of four, a metre apart, from (x, 0, z) towards +X and +Z. Gives their ids. */
const throng_id *add_ghouls(throng_world *world, uint32_t count, double x, double z);

/* Zeros for an agent that is in none. */
throng_pack pack_holding(throng_world *world, throng_id id);
throng_pack_member membership_of(throng_world *world, throng_id id);
uint32_t count_packs(throng_world *world);

/* With a target of 0 if it has none. */
throng_belief first_belief(throng_world *world, throng_id id);

typedef struct diary_entry {
    throng_event event;
    uint64_t step;
} diary_entry;

/* These two step the world, and keep the packs' events in the diary. The second fails after `most` steps. */
void live_for(throng_world *world, uint32_t steps);
diary_entry live_until(throng_world *world, uint32_t type, uint32_t most);

uint32_t diary_count(uint32_t type);

/* Fails if there are too few. */
diary_entry diary_at(uint32_t type, uint32_t index);

#endif
