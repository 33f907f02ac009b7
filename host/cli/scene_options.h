/* The options that every program with a SCENE shares, and the scene and world that they describe. */
#ifndef CLI_SCENE_OPTIONS_H
#define CLI_SCENE_OPTIONS_H

#include <stdbool.h>

#include "cli/command.h"
#include "cli/population.h"

/* As typed; NULL where left out. */
typedef struct scene_options {
    char *agents, *seed, *start, *level, *load;
    int allow_code;
    char **sets; /* ends with NULL */
} scene_options;

#define OPTION_LEVEL(place)                                                                                  \
    OPTION_TEXT("level", place, "MESH", "Take the level from a mesh file, such as OBJ or glTF")

/* Rows for a popt table, which fill in `options`. */
#define SCENE_OPTIONS(options)                                                                               \
    OPTION_TEXT("agents", &(options).agents, "N", "Rescale the scene to this many agents"),                  \
        OPTION_TEXT("seed", &(options).seed, "N", "The seed of every random choice"),                        \
        {"set", '\0', POPT_ARG_ARGV, &(options).sets, 0, "Override a knob; may be repeated", "PATH=VALUE"},  \
        {"allow-code",                                                                                       \
         '\0',                                                                                               \
         POPT_ARG_NONE,                                                                                      \
         &(options).allow_code,                                                                              \
         0,                                                                                                  \
         "Let a file that you trust bring its own rule",                                                     \
         NULL},                                                                                              \
        OPTION_LEVEL(&(options).level),                                                                      \
        OPTION_TEXT("load", &(options).load, "FILE", "Resume a snapshot, which brings its own scene"),       \
        OPTION_TEXT("start", &(options).start, "FILE.csv",                                                   \
                    "Take the agents from rows of x,y,z[,vx,vy,vz,kind]")

/* Starts zeroed. */
typedef struct scene_setup {
    throng_scene *base; /* as it was loaded, before the options */
    throng_scene *scene;
    const char *start_path; /* if not NULL, `start` replaces the scene's own agents */
    population start;
    /* If not NULL, the world resumes it, and `scene` is its scene with the options. */
    throng_snapshot *snapshot;
    bool overrides;   /* some option changed a knob */
    bool stays_empty; /* of the scene's own agents */
    bool splits;      /* the world is one rank's part of the crew's; set it before loading */
    void *mapped;     /* the snapshot's file */
    size_t mapped_size;
    uint32_t allows_code;
} scene_setup;

/* Replaces the scene's level with a mesh file, as it is saved. */
throng_status scene_replace_level(throng_scene *scene, const char *path, throng_error *error);

/* Reads and checks all input, with no device. `source` may be NULL with --load. Free the setup even if this
 * fails. */
throng_status scene_setup_load(scene_setup *setup, const char *source, const scene_options *options,
                               throng_error *error);

/* Makes the scene again from what was loaded, with other options. They keep --load and --start as they were.
 */
throng_status scene_setup_choose(scene_setup *setup, const scene_options *options, throng_error *error);

/* Makes a world whose warnings go to standard error, or restarts `*world` unless that is NULL. `device` may
 * be NULL. Destroy the world even if this fails. */
throng_status scene_setup_open(const scene_setup *setup, const char *device, throng_world **world,
                               throng_error *error);

void scene_setup_free(scene_setup *setup);

/* Follows an output's name in that of the file which holds its scene. */
#define SCENE_RECORD_ENDING ".yaml"

/* Writes all of a scene's values, as YAML. */
throng_status scene_print(const throng_scene *scene, FILE *stream, throng_error *error);

/* How many steps the scene asks a run to take. */
uint32_t scene_usual_steps(const throng_world *world);

#endif
