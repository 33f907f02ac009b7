/* What every peer needs. A peer is a short-lived process: a failure ends it, and it frees nothing. */
#ifndef PEERS_PROGRAM_H
#define PEERS_PROGRAM_H

#include <stddef.h>

/* Zeroed and already paged in, so that no timed step pays for that. */
void *allocate(size_t count, size_t size);

/* Standard input and output. */
void receive(void *bytes, size_t size);
void reply(const void *bytes, size_t size);

#endif
