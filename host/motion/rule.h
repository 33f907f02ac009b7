/* A user's rule, which takes the flock's place in a scene that has one. */
#ifndef MOTION_RULE_H
#define MOTION_RULE_H

#include "device/table.h"
#include "motion/ranges.h"

typedef struct user_rule {
    grid *grid;
    bool allows_code;
    bool marks_fates; /* for a team to act on, in place of rule_finish */
    bool active;
    char *source; /* of `program` */
    program *program;
    kernel *within_radius;
    kernel *over_nearest;
    search_plan plan;
    uint32_t ranking_kinds; /* a bit for each kind that takes only its nearest */
    device_table kinds;
    char first_field[32]; /* the name of its column */
} user_rule;

void rule_destroy(user_rule *self);

/* Adds the scene's fields to the columns, and compiles its code if that has changed. */
throng_status rule_configure(user_rule *self, const throng_scene *scene, column_table *columns,
                             throng_error *error);

/* Queues the sorts and searches, the last of which moves the agents. */
void rule_step(user_rule *self, const Space *space, uint64_t step);

/* After the step's wait: despawns the agents that the rule removed, with an event for each. If it gave a
 * value that is not finite, puts every agent back as it was, and fails. */
throng_status rule_finish(user_rule *self, throng_error *error);

/* Fails, and names the first of the agent's kept columns that is not finite. `values` has its reals. */
throng_status rule_blame(const column_table *columns, throng_id id, const float *values,
                         const char *consequence, throng_error *error);

#endif
