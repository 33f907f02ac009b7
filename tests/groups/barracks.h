/* Squads of the senses' guards, who stand still and face along +z. A failure fails the test. */
#ifndef TESTS_GROUPS_BARRACKS_H
#define TESTS_GROUPS_BARRACKS_H

#include "senses/stage.h"

/* Guards of the squad "red", with further knobs of their kind, and then further lines of the scene. */
#define RED_SQUAD(knobs, more) GUARDS "squad.name: red, " knobs "}}\n" more

/* Those whose `fear` is 0.5 attack, and those whose `fear` is 1 flee. */
#define MOODS                                                                                                \
    "trees.moods.states: {flee: {when: fear > 0.9, mode: flee}, fight: {when: fear > 0.4, mode: attack}, "   \
    "rest: {}}\n"

void assign_squad(throng_world *world, throng_id who, const char *name);
throng_squad squad_of(throng_world *world, throng_id who);

/* The agent's own row among its squad's members, or all 0. */
throng_squad_member squad_row_of(throng_world *world, throng_id who);

bool claim(throng_world *world, throng_id who, uint32_t role);
throng_share_report share(throng_world *world, throng_id sender, throng_id target, uint32_t flags);

/* Gives the agent a belief about an enemy at (0, 0, 100), which it holds as hearsay. */
void tip_off(throng_world *world, throng_id who, throng_id target, float confidence, uint32_t threat);

void write_fear(throng_world *world, throng_id who, float fear);

/* How many events of that type those steps have. */
uint32_t events_within(throng_world *world, uint32_t type, uint32_t steps);

#endif
