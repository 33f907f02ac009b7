/* Finds the entry and the knob that a path names. Errors give only the cause; the caller adds the place. */
#ifndef CONFIG_KNOB_PATH_H
#define CONFIG_KNOB_PATH_H

#include "config/layers.h"

/* "COLLECTION.ENTRY.NAME" or "NAME", taken apart. Its texts lead into the path. */
typedef struct knob_path {
    scene_table *table; /* the world's, without a collection */
    const char *entry;  /* NULL without a collection, and for "COLLECTION" */
    size_t entry_length;
    const char *name; /* empty for "COLLECTION.ENTRY" and "COLLECTION" */
} knob_path;

typedef struct knob_place {
    scene_table *table;
    uint32_t entry; /* NO_ENTRY for a kind's knob named alone */
    uint32_t row;
} knob_place;

knob_path knob_path_split(const throng_scene *scene, const char *path);

/* `other_keys` are what else may stand there, for a misspelling; they end with NULL. */
throng_status knob_path_find(const throng_scene *scene, knob_path path, const char *const *other_keys,
                             knob_place *place, throng_error *error);

/* Whether the path's name and a dot begin some knob's name. */
bool is_section(const throng_scene *scene, knob_path path);

/* What follows `section` and a dot in `name`, or NULL if it does not start so. */
const char *inside_section(const char *name, const char *section);

/* Passes `status` on. If that is bad input, first names the field before its cause. */
throng_status blame_field(const char *field, throng_status status, throng_error *error);

#endif
