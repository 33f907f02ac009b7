/* Finds the kind and the knob that a path names. Errors give only the cause; the caller adds the place. */
#ifndef CONFIG_KNOB_PATH_H
#define CONFIG_KNOB_PATH_H

#include "config/layers.h"

/* "kinds.KIND.NAME" or "NAME", taken apart. Its pointers lead into the path. */
typedef struct knob_path {
    const char *kind; /* NULL without "kinds." */
    size_t kind_length;
    const char *name; /* empty for "kinds.KIND" */
} knob_path;

knob_path knob_path_split(const char *path);

throng_status find_kind(const throng_scene *scene, const char *name, size_t length, int32_t *kind,
                        throng_error *error);

/* The path's kind, or NO_KIND if it names none. */
throng_status knob_path_kind(const throng_scene *scene, knob_path path, int32_t *kind, throng_error *error);

/* The path's row. `other_keys` are what else may stand there, for a misspelling; they end with NULL. */
throng_status knob_path_row(const throng_scene *scene, knob_path path, const char *const *other_keys,
                            uint32_t *row, throng_error *error);

/* Whether `name` and a dot begin some knob's name. */
bool is_section(const throng_scene *scene, const char *name);

#endif
