/* A trace: what a brief run of a scene did, as text that is the same on every bit-identical device. */
#ifndef CLI_CHECK_TRACE_H
#define CLI_CHECK_TRACE_H

#include <stdbool.h>

#include "cli/failure.h"

/* Runs a small copy of the scene stage by stage, and then a larger one. `quick` stops after a few steps of
 * the first. The caller frees `text` even if this fails. */
throng_status trace_scene(const throng_scene *scene, const char *device, bool quick, char **text,
                          throng_device_info *used, throng_error *error);

enum { MOST_TRACED_COLUMNS = 80, TRACE_NAME_SIZE = 64 };

typedef struct column_difference {
    char name[TRACE_NAME_SIZE];
    double size; /* an estimate of the root mean square over the agents; NAN where there is none */
} column_difference;

/* Where a trace first leaves its record. */
typedef struct trace_difference {
    uint32_t agents, step;
    char stage[TRACE_NAME_SIZE];
    uint32_t column_count;
    column_difference columns[MOST_TRACED_COLUMNS];
} trace_difference;

/* With `quick`, the record may go on past the trace's end. */
bool trace_differs(const char *trace, const char *record, bool quick, trace_difference *found);

#endif
