/* Calls on a world, drawn at random. Most are sound; the rest have a stale id, an absurd number or a
 * wrong name somewhere. */
#ifndef TESTS_CALLS_H
#define TESTS_CALLS_H

#include "lottery.h"
#include "menagerie.h"

/* What a caller remembers between calls, which may be out of date. */
typedef struct caller {
    throng_world *world;
    throng_id ids[64];
    throng_snapshot *snapshot;
    uint32_t options; /* how many calls there are to draw from; it starts at 0 */
} caller;

/* Learns the ids of a few living agents, in place of as many others. */
void caller_look_round(caller *self, generator *random);

/* The same seed makes the same call for as long as the world is unchanged. */
outcome caller_call(caller *self, uint64_t seed);

#endif
