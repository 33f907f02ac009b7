/* The processes that run one command together: one for throng, and the job's ranks for throng-mpi. */
#ifndef CLI_CREW_H
#define CLI_CREW_H

#include <stdbool.h>

#include "cli/failure.h"

/* Its receiver frees `bytes`. */
typedef struct letter {
    uint32_t from;
    char *bytes;
    size_t size;
} letter;

typedef enum crew_folding { CREW_LEAST, CREW_SUM } crew_folding;

/* The functions do not fail: a fault in one ends the job. They are NULL in throng. */
typedef struct crew_member {
    const char *program;
    throng_team team; /* rank 0 leads, and alone writes files and reports */
    const char *gpu;  /* this rank's own, for a command that names no device but "gpu"; else NULL */
    int32_t max_cores;
    void (*send)(uint32_t rank, const void *bytes, size_t size);
    bool (*receive)(bool wait, letter *received);
    double (*fold)(double value, crew_folding how); /* every rank calls it */
} crew_member;

/* This process. Set it before a command runs. */
extern crew_member crew;

static inline bool crew_leads(void)
{
    return crew.team.rank == 0;
}

static inline double crew_fold(double value, crew_folding how)
{
    return crew.fold ? crew.fold(value, how) : value;
}

static inline bool crew_any(bool holds)
{
    return crew_fold(holds, CREW_SUM) > 0;
}

#endif
