/* Ctrl-C and SIGTERM. */
#ifndef CLI_INTERRUPT_H
#define CLI_INTERRUPT_H

#include <stdbool.h>

#include "cli/failure.h"

/* Call before any thread starts. From then on a signal removes the drafts and ends the process. */
throng_status interrupt_watch(throng_error *error);

/* From now on the first signal only sets interrupt_requested. */
void interrupt_defer(void);
bool interrupt_requested(void);

/* A half-written file, or folder of files, to remove if the process must end at once. It lasts until it is
 * forgotten. */
typedef struct interrupt_draft {
    const char *path;
    struct interrupt_draft *next;
} interrupt_draft;

void interrupt_note_draft(interrupt_draft *draft);
void interrupt_remove_draft(const interrupt_draft *draft);
void interrupt_forget_draft(const interrupt_draft *draft);

/* For a process that is about to end: no draft can be noted afterwards. */
void interrupt_remove_all_drafts(void);

#endif
