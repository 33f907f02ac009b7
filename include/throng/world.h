/* The world: a population on one device, and the step that moves it.
 *
 * Several worlds can live in one process. One caller at a time may use each. Units are metres,
 * seconds and degrees, and Y is up. */
#ifndef THRONG_WORLD_H
#define THRONG_WORLD_H

#include "device.h"
#include "scene.h"
#include "status.h"
#include "team.h"

typedef struct throng_world throng_world;
typedef struct throng_vocabulary throng_vocabulary;

enum { THRONG_LOG_DEBUG = 0, THRONG_LOG_INFO = 1, THRONG_LOG_WARNING = 2 };

/* Receives one message, on the thread that called into the world. It must not call the world. */
typedef void throng_log_fn(void *context, int32_t level, const char *message);

/* A job system's entry: runs task(task_context, first, end) over ranges that together cover
 * [0, count) once, on any threads, and returns when all have. It is called on the thread that
 * called into the world. */
typedef void throng_task_fn(void *task_context, uint32_t first, uint32_t end);
typedef void throng_parallel_for_fn(void *context, throng_task_fn *task, void *task_context, uint32_t count);

/* For a limit that is not wanted, or a choice that is left to the library. */
enum { THRONG_AUTO = -1 };

/* How a world is made. Start from throng_world_def_init. Only `scene` and `vocabulary` affect results. */
typedef struct throng_world_def {
    uint32_t size;
    uint32_t populate;         /* 1 (the default) spawns the agents that the scene asks for */
    const throng_scene *scene; /* copied; NULL gives one kind, "boid", and no agents */
    /* An index, "gpu", "cpu" or part of a name. NULL takes THRONG_DEVICE, or else the best that works. */
    const char *device;
    /* The folder for compiled kernels. NULL takes the user's cache folder; "" turns the cache off. */
    const char *cache_path;
    throng_log_fn *log; /* NULL is silent */
    void *log_context;
    throng_parallel_for_fn *parallel_for; /* NULL does the host's work on the calling thread */
    void *parallel_for_context;
    int32_t max_cores;      /* the most cores that a CPU device keeps busy */
    int32_t lanes;          /* 1, 8 or 16; THRONG_AUTO takes THRONG_LANES, or else the device's width */
    int32_t max_work_group; /* a limit on work-group size, below the device's own */
    int32_t max_grid_bins;  /* a limit on the neighbour table's size; at least 1,024 */
    /* 1 lets a scene or snapshot from a file bring its own rule. A rule is code, and on a CPU device it
     * runs in this process with all of its rights. The default is 0. */
    uint32_t allow_code;
    uint32_t reserved;                   /* fills what would be padding */
    throng_team team;                    /* see team.h; the default is one rank, with no exchange */
    const throng_vocabulary *vocabulary; /* copied; your own words for state trees, or NULL */
} throng_world_def;

/* Work and memory. Counts of work are of the last step. */
typedef struct throng_counters {
    uint32_t size;
    uint32_t agents;
    uint32_t capacity;       /* agents that fit without growing */
    uint32_t sampled_agents; /* agents in cells so full that their neighbours saw a sample */
    uint64_t steps;
    uint64_t pair_tests; /* distances worked out between agents, idle lanes included */
    uint64_t device_bytes;
    uint64_t host_bytes; /* in per-agent tables, groups, routes, events, the level and the navmeshes */
    uint32_t launches;
    uint32_t grid_bins;   /* of the table that orders the agents */
    uint64_t sense_tests; /* points and boxes that sight and hearing weighed, idle lanes included */
    uint64_t bytes_sent;  /* to the other ranks of a team */
    uint32_t held_agents; /* by this rank; `agents` counts the whole swarm, and the rest are the rank's own */
    uint32_t routes;      /* that walkers hold */
    uint32_t searches_begun; /* for new ones */
    uint32_t polygons_searched;
    uint64_t decisions;    /* that minds made */
    double think_ms;       /* the host's time in groups, trees and abilities; 0 in a scene with none */
    double total_think_ms; /* since the world was made, restarted or loaded */
    uint64_t group_visits; /* points and cells that groups looked at, to find who is near */
    uint64_t
        level_bytes; /* of `device_bytes` and `host_bytes`, those that the level and its navmeshes take */
} throng_counters;

/* The device's time in one stage of the step. */
typedef struct throng_stage_time {
    const char *name; /* static */
    double last_ms;
    double total_ms; /* since the world was made */
} throng_stage_time;

/* Fill in the defaults. Pass the struct's sizeof, so that later releases can append fields. */
THRONG_API void throng_world_def_init(throng_world_def *def, uint32_t size);

/* Opens a device, compiles the kernels or finds them in the cache, and spawns the scene's agents.
 * `def` may be NULL for the defaults. */
THRONG_API throng_status throng_world_create(const throng_world_def *def, throng_world **world,
                                             throng_error *error);

/* Waits for a step in flight. Accepts NULL. */
THRONG_API void throng_world_destroy(throng_world *world);

/* The cause of the last failed call on this world. The pointer lives as long as the world, and its text
 * changes at the next failure. */
THRONG_API const char *throng_world_error(const throng_world *world);

/* The device in use, with the lane width in use. It lives as long as the world. */
THRONG_API const throng_device_info *throng_world_device(const throng_world *world);

/* The world's knobs and kinds, to read or copy. The pointer lives until they next change: by a call below,
 * a load, or a call that adds a target or names a squad. */
THRONG_API const throng_scene *throng_world_scene(const throng_world *world);

/* As throng_scene_set and throng_scene_set_numbers. The change applies from the next step. */
THRONG_API throng_status throng_world_set(throng_world *world, const char *path, const char *value);
THRONG_API throng_status throng_world_set_numbers(throng_world *world, const char *path,
                                                  const double *numbers, uint32_t count);

/* Replaces all knobs with a copy of `scene`, whose kinds must begin with the world's own, in their
 * order. The agents stay. */
THRONG_API throng_status throng_world_apply(throng_world *world, const throng_scene *scene);

/* Makes the world what throng_world_create would with this `scene` and `populate`, but keeps the device and
 * the compiled kernels. A refused scene changes nothing; if only its agents do not fit, the world is left
 * with none. Pointers into the old scene, level and events end here. */
THRONG_API throng_status throng_world_restart(throng_world *world, const throng_scene *scene,
                                              uint32_t populate);

/* Advances the world by one step and waits for it. A step that runs out of memory may be partly taken. If it
 * got as far as the device, the world refuses further calls until it is loaded or restarted. */
THRONG_API throng_status throng_step(throng_world *world);

/* The same in two halves: begin returns while the device works. Between them, a call that reads or
 * changes agents or knobs first finishes the step. Finish does nothing if no step is in flight. */
THRONG_API throng_status throng_step_begin(throng_world *world);
THRONG_API throng_status throng_step_finish(throng_world *world);

/* A hash of every agent's id and state: equal for the same scene and calls on every IEEE device. */
THRONG_API throng_status throng_state_hash(throng_world *world, uint64_t *hash);

/* As of the last finished step. Pass the struct's sizeof. */
THRONG_API void throng_world_counters(const throng_world *world, throng_counters *counters, uint32_t size);

/* Fills at most `capacity` entries, for the stages that have run, and returns how many there are. */
THRONG_API uint32_t throng_stage_times(const throng_world *world, throng_stage_time *stages,
                                       uint32_t capacity);

#endif
