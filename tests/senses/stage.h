/* Small scenes for the senses' tests. A failure fails the test.
 *
 * Guards are fliers that are too slow to leave their post, and so face along their velocity. */
#ifndef TESTS_SENSES_STAGE_H
#define TESTS_SENSES_STAGE_H

#include "support/levels.h"

/* At 10 steps a second, with a look in each. The rest of the kind's knobs follow, and then "}}". */
#define GUARDS                                                                                               \
    "world.step_rate: 10\nbounds.type: open\nkinds: {guard: {speed: {min: 0, max: 1e-6}, reactions.own: "    \
    "ignore, "                                                                                               \
    "sight: {radius: 20, interval: 0, eye_height: 1.62}, hearing.range: 20, health.max: 100, "               \
    "relationships.default: enemy, "

/* It faces along +z. */
throng_id post_guard(throng_world *world, double x, double z);

throng_actor_def define_actor(double x, double z);
throng_id add_actor(throng_world *world, const throng_actor_def *def);
throng_id place_actor(throng_world *world, double x, double z);
throng_actor_info read_actor(throng_world *world, throng_id id);

/* The first takes it there on foot, in the next step, and the second puts it there. */
void move_actor(throng_world *world, throng_id id, double x, double z, uint32_t stance);
void jump_actor(throng_world *world, throng_id id, double x, double z);

/* An upright wall, 0.2 m thick, across the z axis. */
void add_wall(throng_world *world, double x, double z, double width, double height);

void make_noise(throng_world *world, double x, double z, throng_id instigator, double loudness);
void strike(throng_world *world, throng_id victim, throng_id instigator, double amount);
double health_of(throng_world *world, throng_id id);

uint32_t read_beliefs(throng_world *world, throng_id holder, throng_belief ranked[THRONG_MAX_BELIEFS]);

/* All zeros if it has none. */
throng_belief belief_about(throng_world *world, throng_id holder, throng_id target);

/* The last step's one event of that type. */
throng_event the_event(const throng_world *world, uint32_t type);

/* How many steps it takes until one has such an event, or 0 if none of the next `most` has. */
uint32_t steps_until(throng_world *world, uint32_t type, uint32_t most);

#endif
