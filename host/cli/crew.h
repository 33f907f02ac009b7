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

/* The functions do not fail: a fault in one ends the job. They are NULL in a crew of one. */
typedef struct crew_member {
    const char *program;
    uint32_t rank; /* rank 0 leads, and alone writes files and reports */
    uint32_t size;
    const char *device; /* for a command that names none; else NULL */
    int32_t max_cores;
    void (*send)(uint32_t rank, const void *bytes, size_t size);
    bool (*receive)(bool wait, letter *received);
    double (*fold)(double value, crew_folding how); /* every rank calls it */
} crew_member;

/* This process. Set it before a command runs. */
extern crew_member crew;

static inline bool crew_leads(void)
{
    return crew.rank == 0;
}

#endif
