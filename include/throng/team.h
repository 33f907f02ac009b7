/* One swarm over several devices, to the same bits as on one.
 *
 * Each rank of a team makes its own world, from a definition that has the team and the same scene or
 * snapshot. Each then holds one slab of space, and the library trades agents through the team's `exchange`.
 * throng-mpi gives it MPI; threads will do as well. docs/cluster.md has the method.
 *
 * Every rank makes the same calls in the same order. Of the calls that read or change a world, these work:
 *
 *     stepping, knobs, throng_state_hash, throng_world_load and throng_world_restart, as ever
 *     throng_spawn       takes each rank's own batch, in order of rank; not once an agent has been removed
 *     throng_read_page   gives the agents to rank 0, and a count of 0 to the rest
 *     saving, events     give the bytes and the events to rank 0 alone
 *
 * The others are refused, as are scenes with walkers, health, senses, minds or groups. A call that fails on
 * one rank leaves the rest waiting, so the caller must then make their exchanges fail, and destroy the
 * worlds. A step that a rule breaks fails on all, and is not undone. */
#ifndef THRONG_TEAM_H
#define THRONG_TEAM_H

#include "status.h"

typedef struct throng_message {
    void *bytes;
    uint64_t size;
} throng_message;

/* Sends sends[r] to each rank r, and fills receives[r] from it, before it returns. The two ends of a message
 * agree on its size, which is 0 for none and for the rank itself. It runs on the thread that called into the
 * world, often while the device works. Any status but THRONG_OK fails that call. */
typedef throng_status throng_exchange_fn(void *context, const throng_message *sends,
                                         const throng_message *receives);

/* The ranks must share a byte order. */
typedef struct throng_team {
    throng_exchange_fn *exchange;
    void *context;
    uint32_t rank; /* from 0 */
    uint32_t ranks;
} throng_team;

enum { THRONG_MAX_RANKS = 65536 };

#endif
