/* What every peer needs. A peer is a short-lived process: a failure ends it, and it frees nothing. */
#ifndef PEERS_PROGRAM_H
#define PEERS_PROGRAM_H

#include <stddef.h>
#include <stdint.h>

__attribute__((noreturn)) void give_up(const char *cause);

/* Zeroed and already paged in, so that no timed step pays for that. */
void *allocate(size_t count, size_t size);

/* Standard input and output. */
void receive(void *bytes, size_t size);
void reply(const void *bytes, size_t size);

/* Ends the answer with a peer_result. Sorts `step_ms`. */
void reply_times(double *step_ms, uint32_t steps, uint32_t threads, const char *method);

#endif
