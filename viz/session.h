/* The world on show and the scene that it came from. A call that fails leaves the old world running. */
#ifndef VIZ_SESSION_H
#define VIZ_SESSION_H

#include <limits.h>

#include "cli/scene_options.h"
#include "edits.h"

enum { SESSION_NAME_SIZE = 128 };

/* Starts zeroed. */
typedef struct session {
    char source[PATH_MAX];        /* empty with --load alone */
    char name[SESSION_NAME_SIZE]; /* with no folder or ending */
    scene_options options;
    const char *device;
    scene_setup setup; /* what the files and options said when they last made sense */
    edit_list edits;
    uint64_t files_stamp;
    throng_world *world;
    uint32_t beginnings; /* grows when the agents and the level are replaced */
    uint32_t changes;    /* grows then, and with every change of a knob */
} session;

/* The first reads and checks all input, with no device. `source` may be NULL with --load. The options' texts
 * must outlive the session. */
throng_status session_prepare(session *self, const char *source, const scene_options *options,
                              const char *device, throng_error *error);
throng_status session_begin(session *self, throng_error *error);

void session_destroy(session *self);

/* Opens another scene, without the options and edits that were meant for this one. */
throng_status session_switch(session *self, const char *source, throng_error *error);

/* Reads the files again and starts afresh, with the edits. NULL keeps the scene's own count or seed. */
throng_status session_restart(session *self, const uint32_t *agents, const uint32_t *seed,
                              throng_error *error);

/* False where a CSV file or a snapshot brings the agents. */
bool session_can_rescale(const session *self);

/* Overrides a knob, or with NULL removes the override. */
throng_status session_set(session *self, const char *path, const char *value, throng_error *error);
throng_status session_set_numbers(session *self, const char *path, const double *numbers, uint32_t count,
                                  throng_error *error);

/* Writes the edits and the options' overrides as a layer over the scene. */
throng_status session_save_overrides(const session *self, const char *path, throng_error *error);

/* True once for each change to the scene's files. */
bool session_files_changed(session *self);

/* Gives the living agents the files' knobs, or restarts if kinds were dropped or reordered. */
throng_status session_reload(session *self, throng_error *error);

throng_status session_load_snapshot(session *self, const char *path, throng_error *error);

/* A knob of the world's, or with `kind` at 0 or more, of that kind. All is 0 if there is no such knob. */
enum { OF_WORLD = -1 };
throng_knob_value world_knob(const throng_world *world, int32_t kind, const char *name);

#endif
