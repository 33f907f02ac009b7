/* The overrides that the user has made in the window. */
#include "edits.h"

#include <stdlib.h>
#include <string.h>

typedef struct edit {
    struct edit *next;
    char path[KNOB_PATH_SIZE];
    bool removes; /* it takes an override away, such as one from --set */
    char value[];
} edit;

void knob_path(char path[KNOB_PATH_SIZE], const throng_knob_info *knob, const char *entry)
{
    if (entry)
        snprintf(path, KNOB_PATH_SIZE, "%s.%s.%s", knob->collection, entry, knob->name);
    else
        snprintf(path, KNOB_PATH_SIZE, "%s", knob->name);
}

bool knob_is_overridden(const throng_knob_value *value, const char *entry)
{
    return strcmp(value->layer, "override") == 0 &&
           (!entry || !value->kind || strcmp(value->kind, entry) == 0);
}

throng_status edits_note(edit_list *self, const char *path, const char *value, throng_error *error)
{
    const size_t length = value ? strlen(value) : 0;
    edit *made = calloc(1, sizeof *made + length + 1);
    if (!made)
        return fail_no_memory(error);
    snprintf(made->path, sizeof made->path, "%s", path);
    made->removes = !value;
    if (value)
        memcpy(made->value, value, length + 1);

    edit **link = &self->first;
    while (*link) {
        edit *older = *link;
        if (strcmp(older->path, made->path) == 0) {
            *link = older->next;
            free(older);
        } else {
            link = &older->next;
        }
    }
    *link = made;
    return THRONG_OK;
}

/* NULL if the knob has no override. */
static const char *override_text(const throng_scene *scene, const char *path, const char *entry)
{
    throng_knob_value value;
    const bool found = throng_scene_get(scene, path, &value, NULL) == THRONG_OK;
    return found && knob_is_overridden(&value, entry) ? value.text : NULL;
}

throng_status edits_note_changes(edit_list *self, const throng_scene *before, const throng_scene *after,
                                 throng_error *error)
{
    for (uint32_t row = 0; row < throng_scene_knob_count(after); row++) {
        throng_knob_info knob;
        TRY(throng_scene_knob(after, row, &knob, error));
        const uint32_t entries = knob.collection ? throng_scene_entry_count(after, knob.collection) : 1;
        for (uint32_t number = 0; number < entries; number++) {
            const char *entry =
                knob.collection ? throng_scene_entry_name(after, knob.collection, number) : NULL;
            char path[KNOB_PATH_SIZE];
            knob_path(path, &knob, entry);
            const char *was = override_text(before, path, entry);
            const char *is = override_text(after, path, entry);
            if (was && is ? strcmp(was, is) != 0 : was != is)
                TRY(edits_note(self, path, is, error));
        }
    }
    return THRONG_OK;
}

void edits_apply(const edit_list *self, throng_scene *scene)
{
    for (const edit *one = self->first; one; one = one->next)
        throng_scene_set(scene, one->path, one->removes ? NULL : one->value, NULL);
}

void edits_clear(edit_list *self)
{
    while (self->first) {
        edit *next = self->first->next;
        free(self->first);
        self->first = next;
    }
}
