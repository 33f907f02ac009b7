/* The overrides that the user has made in the window, kept apart so that they outlive a reload. */
#ifndef VIZ_EDITS_H
#define VIZ_EDITS_H

#include <stdbool.h>

#include "cli/failure.h"

enum { KNOB_PATH_SIZE = 256 };

/* Starts zeroed. Each path appears once, and the oldest edit is first. */
typedef struct edit_list {
    struct edit *first;
} edit_list;

/* `entry` is NULL for a knob of the world's. */
void knob_path(char path[KNOB_PATH_SIZE], const throng_knob_info *knob, const char *entry);

/* Whether the entry has an override of its own, and does not merely inherit one. */
bool knob_is_overridden(const throng_knob_value *value, const char *entry);

/* NULL for `value` removes the override. */
throng_status edits_note(edit_list *self, const char *path, const char *value, throng_error *error);

/* Notes each override that was made, changed or removed between the two scenes. */
throng_status edits_note_changes(edit_list *self, const throng_scene *before, const throng_scene *after,
                                 throng_error *error);

/* Passes over edits that the scene refuses, such as those of a kind that it no longer has. */
void edits_apply(const edit_list *self, throng_scene *scene);

void edits_clear(edit_list *self);

#endif
