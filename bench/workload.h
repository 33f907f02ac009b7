/* What a benchmark is. Each has a file of its own, and bench.c has the table of them. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include <stdbool.h>

#include "cli/failure.h"

enum { MOST_PEERS = 3, MOST_SHARED_COLUMNS = 8, MOST_FIGURES = 16 };

enum { HEADINGS_RANDOM, HEADINGS_LEVEL, HEADINGS_AXES };

typedef struct workload_size {
    uint32_t agents;
    uint32_t neighbours; /* of each agent at the start; 0 if the workload has a density of its own */
    uint32_t goals;      /* 0 if it has none */
    uint32_t steps;
    uint32_t headings; /* HEADINGS_... */
    const char *level; /* a mesh file in place of the workload's own level, or NULL */
} workload_size;

/* How many times faster than a peer Throng must be, and aims to be; 0 where nothing is promised. */
typedef struct speed_target {
    double least, goal;
} speed_target;

typedef struct peer {
    const char *program; /* in bench/peers beside the command */
    const char *name;
    speed_target (*target)(const workload_size *size); /* may be NULL */
    uint32_t most_agents;                              /* 0 for no limit */
} peer;

/* Something else that a workload measures, once. */
typedef struct figure {
    const char *key;  /* in JSON; NULL ends a list */
    const char *text; /* that follows the number */
    double number;
} figure;

typedef struct workload workload;

/* For a workload that times one stage in place of the whole step. */
typedef struct lone_stage {
    throng_status (*run)(const workload *work, throng_world *world);
    /* These stand for the workload's own settings, and for its columns at the end. */
    void (*write_settings)(const workload *work, const throng_world *world, FILE *input);
    throng_status (*read)(const workload *work, throng_world *world, float *values, throng_error *error);
    uint32_t result_count; /* at most the workload's columns */
    /* Fills in fewer than MOST_FIGURES. It may change the world. */
    throng_status (*survey)(const workload *work, throng_world *world, figure *figures, throng_error *error);
} lone_stage;

struct workload {
    const char *name;
    workload_size usual;
    bool takes_level;
    bool takes_mean; /* of the steps, and not their median */
    /* The caller destroys the scene even if this fails. */
    throng_status (*make_scene)(const workload_size *size, throng_scene **scene, throng_error *error);
    /* Spawns agents beyond the scene's own, or brings those to their start; may be NULL. */
    throng_status (*populate)(const workload_size *size, throng_world *world, throng_error *error);
    const lone_stage *stage; /* may be NULL */
    bool times_thinking;     /* a step's time is its `think_ms` */
    /* Looks at the world after each timed step, off the clock, to keep its figures up to date; may be NULL.
     */
    throng_status (*observe)(throng_world *world, uint32_t step, figure *figures, throng_error *error);

    /* A separate run that adds figures, also of the peer unless that is NULL; may be NULL. */
    throng_status (*measure_quality)(const workload_size *size, const char *device, const peer *rival,
                                     figure *figures, throng_error *error);

    peer peers[MOST_PEERS];
    /* Another workload, which the peers do in place of this one, and whose rows below apply; or NULL. */
    const workload *yardstick;
    bool is_budget; /* they do that at its usual size, so their time only gauges the machine */
    /* Writes the settings of peers/exchange.h. The caller checks the stream for errors. */
    throng_status (*write_settings)(const throng_scene *scene, FILE *input, throng_error *error);
    /* In place of that, for settings that the scene alone does not give. */
    throng_status (*write_world)(const workload_size *size, throng_world *world, FILE *input,
                                 throng_error *error);
    /* What the peers start from and must end with. */
    const char *columns[MOST_SHARED_COLUMNS];
    uint32_t column_count;
    /* Rounding grows from step to step, so a longer run is compared after this many. */
    uint32_t most_checked_steps;
    /* How far a peer's value may lie from Throng's, in the column's unit. */
    double tolerance;
};

static inline const workload *work_of_peers(const workload *work)
{
    return work->yardstick ? work->yardstick : work;
}

/* A built-in scene at that size. As it stands, its agents start with `own_neighbours` each. */
throng_status workload_load_scene(const char *name, const workload_size *size, uint32_t own_neighbours,
                                  throng_scene **scene, throng_error *error);

/* Untimed. */
throng_status workload_take_steps(throng_world *world, uint32_t steps, throng_error *error);

/* Counts the agents whose value in a column of whole numbers passes the test. */
throng_status workload_count_agents(throng_world *world, const char *column, bool (*passes)(uint32_t value),
                                    uint32_t *count, throng_error *error);

extern const workload flock_workload;
extern const workload bees_workload;
extern const workload horde_workload;
extern const workload rays_workload;
extern const workload sight_workload;
extern const workload circles_workload;
extern const workload goblins_workload;
extern const workload crowd_workload;

#endif
