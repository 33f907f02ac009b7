/* A trajectory: every agent's columns at chosen steps, in the format that the file's name asks for. */
#ifndef CLI_TRAJECTORY_H
#define CLI_TRAJECTORY_H

#include "cli/output_file.h"

typedef struct trajectory trajectory;

/* Refuses a name whose ending promises a format that is not written. */
throng_status trajectory_check_name(const char *name, throng_error *error);

/* `columns` is a list of names with commas between, or NULL for the usual ones. `file` is NULL on a rank that
 * only hands its agents over. `inputs` are as output_open takes them. The caller destroys the result even if
 * this fails. */
throng_status trajectory_create(throng_world *world, const char *name, const char *columns, output_file *file,
                                const char *const *inputs, size_t input_count, trajectory **made,
                                throng_error *error);

/* Writes a row for each agent as it is now. */
throng_status trajectory_write(trajectory *writer, uint64_t step, throng_error *error);

/* Puts the file, and those that go with it, in their places. */
throng_status trajectory_commit(trajectory *writer, throng_error *error);

/* Accepts NULL. */
void trajectory_destroy(trajectory *writer);

#endif
