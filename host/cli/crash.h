/* Leaves word of a crash, such as a rule's on a CPU device, and starts the command again. */
#ifndef CLI_CRASH_H
#define CLI_CRASH_H

#include <stddef.h>

typedef struct crash_note {
    const char *message; /* for the user */
    const char *path;    /* of a file that `line` is appended to; NULL for none */
    const char *line;
    size_t size;
} crash_note;

/* From now on, a crash that has left its line runs this program anew with `arguments`, which are main's. */
void crash_allow_restart(char **arguments);

/* Call once the device is open, since its driver may set handlers too. */
void crash_watch(void);

/* The note must last until the next call. With NULL, a crash takes its usual course. */
void crash_expect(const crash_note *note);

#endif
