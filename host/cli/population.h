/* A population held by the host, to start a world with. */
#ifndef CLI_POPULATION_H
#define CLI_POPULATION_H

#include "cli/crew.h"

typedef struct starter {
    double position[3];
    double velocity[3];
    uint32_t kind;
} starter;

enum { SHARED_BLOCK = 4096 };

/* Starts zeroed. The owner frees `agents`. */
typedef struct population {
    starter *agents;
    uint32_t count;
    /* With `shared`, the crew's ranks take turns to hold a block of the rows. */
    bool shared;
    uint32_t others; /* rows that the other ranks hold */
} population;

/* Reads a --start file, whose kinds are those of `scene`. */
throng_status population_read_csv(population *start, const char *path, const throng_scene *scene,
                                  throng_error *error);

/* Grows the scene's box to hold the agents, after moving it to them if it holds none. */
throng_status population_fit_box(const population *start, throng_scene *scene, throng_error *error);

throng_status population_spawn(const population *start, throng_world *world, throng_error *error);

#endif
