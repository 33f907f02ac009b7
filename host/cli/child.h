/* A second process of the same command, for work that may crash, and the messages between the two. */
#ifndef CLI_CHILD_H
#define CLI_CHILD_H

#include <stdbool.h>
#include <sys/types.h>

#include "cli/failure.h"

/* Starts zeroed. */
typedef struct child {
    pid_t process; /* 0 if none is running */
    int link;
} child;

/* Its receiver frees `bytes`, which have a NUL after them. */
typedef struct message {
    throng_status status;
    char *bytes;
    size_t size;
} message;

/* Notes the arguments that a child will get, which end with NULL. True if this process is itself a child. */
bool child_prepare(const char **arguments);

/* In a child, its end of the link; else -1. */
int child_link_to_parent(void);

/* The child hears no Ctrl-C, and ends when this process does. */
throng_status child_start(child *self, throng_error *error);

/* Waits that long at most for a message, or for the child's end. */
bool child_has_news(const child *self, int milliseconds);

/* Closes the link, waits for the child to end or kills it, and gives its status as waitpid does. */
int child_end(child *self, bool at_once);

/* Each is false if the other process has gone. A signal handler may call the first. */
bool message_send(int link, throng_status status, const void *bytes, size_t size);
bool message_receive(int link, message *received);

#endif
