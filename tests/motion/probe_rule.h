/* One rule for many tests, since each distinct rule takes seconds to compile. Its parameter `task` chooses
 * what it does. */
#ifndef TESTS_PROBE_RULE_H
#define TESTS_PROBE_RULE_H

#include "support/worlds.h"

enum {
    TASK_LIST,   /* sums the neighbours' `mark` in `result`, and their offsets' x in `second` */
    TASK_DIVIDE, /* adds `gain` / `mark` to `result`, and removes those whose `second` is 1 */
    TASK_RANDOM, /* a uniform number in `result`, a normal one in `second`, a unit vector as the velocity */
    TASK_PAIR,   /* sums random_for_pair in `result` */
    TASK_MATHS   /* and on: a function of `mark` and `second` in `result` */
};

/* A scene: the rule, and then `yaml`. A program has its rule's file and line in it, so those never vary. */
const char *with_probe(const char *yaml);

/* Agents under the rule that hardly ever meet. */
throng_world *scattered_world(uint32_t count);

void set_task(throng_world *world, int task);

/* Of every agent, in order of id. */
float *read_field(throng_world *world, const char *name);
void write_field(throng_world *world, const char *name, const float *values);

#endif
