/* Fliers' goals and their way round the level: the stages before and after the neighbour rule's move. */
#ifndef MOTION_FLIGHT_H
#define MOTION_FLIGHT_H

#include "device/table.h"
#include "kernels/flight_layout.h"
#include "level/level.h"
#include "motion/targets.h"
#include "store/store.h"

/* Starts with its first three fields set, and the rest zeroed. */
typedef struct flight {
    store *agents;
    level *level;
    target_list *targets;
    bool has_own_goals;
    bool rule_faces; /* a field of the rule has a facing column's name, and orders leave it alone */
    bool walled;     /* the level had a part at the last configuring */
    bool steers;     /* some kind flies, and has a goal or a level to mind */
    uint32_t fliers; /* a bit for each kind */
    program *open_program, *walled_program;
    kernel *steer_in_open, *steer_round_walls, *contain;
    device_table kinds;         /* a FlierKind for each */
    device_table places;        /* three floats for each target */
    uint64_t measured_revision; /* of the level, when its longest edge was found */
    float longest_edge;
} flight;

extern const char *const phase_names[PHASES];

void flight_destroy(flight *self);

/* Whether the next flight_configure gives each agent a goal of its own, in the columns ".goal_x", ".goal_y",
 * ".goal_z" (from the store's origin), ".goal_pace" and ".goal_radius". While its pace, a factor on its top
 * speed, is above 0, a flier leaves its target, flies there and stops within the radius. It also gets
 * "facing_x" and "facing_z". */
void flight_use_own_goals(flight *self, bool wanted);

/* Comes after the targets'. With no target, own goal or level, it adds no column and compiles nothing. */
throng_status flight_configure(flight *self, const throng_scene *scene, const space_settings *space,
                               column_table *columns, throng_error *error);

/* The level has gained its first part or lost its last, and the world must be configured before a step. */
bool flight_is_outdated(const flight *self);

Flight flight_layout(flight *self);

/* Queues the steering, and notes in `space` what the move is to make of it. */
void flight_steer(flight *self, Space *space, uint64_t step);

/* Queues the containment, straight after the move. */
void flight_contain(flight *self, const Space *space);

#endif
