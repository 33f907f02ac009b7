/* Actors' scripts: read from text, and run a step at a time. docs/actors.md lists the commands. */
#ifndef STORE_SCRIPT_H
#define STORE_SCRIPT_H

#include "store/actors.h"

struct command {
    uint32_t verb;
    uint32_t column; /* an attack's victim has `value` in this, unless it is NO_COLUMN */
    uint32_t value;
    double point[3];
    double amount;
};

/* Adds the text's commands to the cast's. A refusal gives the line within the text. */
throng_status script_read(cast *into, const char *text, const throng_scene *scene,
                          const column_table *columns, throng_error *error);

throng_status script_run(actor_list *actors, actor *one, double seconds, throng_error *error);

#endif
