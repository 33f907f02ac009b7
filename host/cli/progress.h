/* A progress bar on standard error, if that is a terminal. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct progress {
    const char *unit; /* what is counted, such as "steps" */
    double start_ms, drawn_ms;
    bool visible;
} progress;

progress progress_begin(const char *unit);
void progress_show(progress *bar, uint32_t done, uint32_t total);

/* Wipes the bar's line. */
void progress_end(const progress *bar);

#endif
