/* The events of a run, streamed out as one JSON object a line. */
#ifndef CLI_EVENT_FILE_H
#define CLI_EVENT_FILE_H

#include "cli/output_file.h"

/* Writes the events of the world's last step. */
throng_status event_file_write(output_file *file, const throng_world *world, throng_error *error);

#endif
