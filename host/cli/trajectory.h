/* A trajectory: every agent's columns at chosen steps, streamed out as CSV. */
#ifndef CLI_TRAJECTORY_H
#define CLI_TRAJECTORY_H

#include "cli/output_file.h"

typedef struct trajectory trajectory;

/* `columns` is a list of names with commas between, or NULL for the usual ones. Writes the header.
 * The caller destroys the result even if this fails. */
throng_status trajectory_create(throng_world *world, const char *columns, output_file *file,
                                trajectory **made, throng_error *error);

/* Writes a row for each agent as it is now. */
throng_status trajectory_write(trajectory *writer, uint64_t step, throng_error *error);

/* Accepts NULL. */
void trajectory_destroy(trajectory *writer);

#endif
