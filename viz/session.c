/* Opening, restarting, tuning and reloading the world on show. */
#include "session.h"

#include <string.h>
#include <sys/stat.h>

throng_knob_value world_knob(const throng_world *world, int32_t kind, const char *name)
{
    const throng_scene *scene = throng_world_scene(world);
    const char *entry = kind == OF_WORLD ? NULL : throng_scene_kind_name(scene, (uint32_t)kind);
    char path[KNOB_PATH_SIZE];
    knob_path(path, &(throng_knob_info){.name = name, .collection = "kinds"}, entry);
    throng_knob_value value;
    return throng_scene_get(scene, path, &value, NULL) == THRONG_OK
               ? value
               : (throng_knob_value){.text = "", .layer = ""};
}

/* Editors write in place or rename a new file over the old, and a file system's clock may be coarse. */
static uint64_t add_to_stamp(uint64_t stamp, const char *path)
{
    struct stat found = {0};
    if (path)
        stat(path, &found);
    const uint64_t facts[] = {found.st_ino, (uint64_t)found.st_size, (uint64_t)found.st_ctim.tv_sec,
                              (uint64_t)found.st_ctim.tv_nsec};
    for (size_t i = 0; i < COUNT_OF(facts); i++)
        stamp = stamp * 0x100000001b3U + facts[i];
    return stamp;
}

static uint64_t stamp_files(const throng_scene *scene)
{
    uint64_t stamp = throng_scene_file(scene, 0) ? add_to_stamp(0, throng_scene_untrusted_code(scene)) : 0;
    for (uint32_t i = 0; throng_scene_file(scene, i); i++)
        stamp = add_to_stamp(stamp, throng_scene_file(scene, i));
    return stamp;
}

bool session_files_changed(session *self)
{
    const uint64_t before = self->files_stamp;
    self->files_stamp = stamp_files(self->setup.scene);
    return self->files_stamp != before;
}

static throng_status read_setup(const session *self, scene_setup *setup, throng_error *error)
{
    return scene_setup_load(setup, *self->source ? self->source : NULL, &self->options, error);
}

throng_status session_prepare(session *self, const char *source, const scene_options *options,
                              const char *device, throng_error *error)
{
    if (source && (!*source || strlen(source) >= sizeof self->source))
        return refuse(error, "the scene's name is empty or too long for a path");
    snprintf(self->source, sizeof self->source, "%s", source ? source : "");
    self->options = *options;
    self->device = device;
    TRY(read_setup(self, &self->setup, error));
    self->files_stamp = stamp_files(self->setup.scene);

    const char *path = !source && options->load ? options->load : self->source;
    const char *slash = strrchr(path, '/');
    snprintf(self->name, sizeof self->name, "%.*s", SESSION_NAME_SIZE - 1, slash ? slash + 1 : path);
    char *ending = strrchr(self->name, '.');
    if (ending && ending != self->name)
        *ending = '\0';
    return THRONG_OK;
}

/* Makes a world of `scene`, which stands in for the setup's own, and puts it in the old one's place. */
static throng_status replace_world(session *self, scene_setup setup, throng_scene *scene, throng_error *error)
{
    setup.overrides |= scene != setup.scene;
    setup.scene = scene;
    throng_world *made = NULL;
    const throng_status status = scene_setup_open(&setup, self->device, &made, error);
    throng_world_destroy(status == THRONG_OK ? self->world : made);
    TRY(status);
    self->world = made;
    self->beginnings++;
    self->changes++;
    return THRONG_OK;
}

throng_status session_begin(session *self, throng_error *error)
{
    return replace_world(self, self->setup, self->setup.scene, error);
}

void session_destroy(session *self)
{
    throng_world_destroy(self->world);
    scene_setup_free(&self->setup);
    edits_clear(&self->edits);
}

throng_status session_switch(session *self, const char *source, throng_error *error)
{
    session next = {.beginnings = self->beginnings, .changes = self->changes};
    const scene_options options = {.allow_code = self->options.allow_code};
    throng_status status = session_prepare(&next, source, &options, self->device, error);
    if (status == THRONG_OK)
        status = session_begin(&next, error);
    session_destroy(status == THRONG_OK ? self : &next);
    if (status == THRONG_OK)
        *self = next;
    return status;
}

/* The files as they are now. It starts zeroed. */
typedef struct draft {
    scene_setup setup;
    throng_scene *edited;
} draft;

static throng_status copy_with_edits(const session *self, const throng_scene *scene, throng_scene **copy,
                                     throng_error *error)
{
    TRY(throng_scene_copy(scene, copy, error));
    edits_apply(&self->edits, *copy);
    return THRONG_OK;
}

static throng_status draft_read(draft *fresh, const session *self, throng_error *error)
{
    TRY(read_setup(self, &fresh->setup, error));
    return copy_with_edits(self, fresh->setup.scene, &fresh->edited, error);
}

/* Keeps the draft's setup if all went well. */
static throng_status draft_close(draft *fresh, session *self, throng_status status)
{
    throng_scene_destroy(fresh->edited);
    scene_setup_free(status == THRONG_OK ? &self->setup : &fresh->setup);
    if (status == THRONG_OK) {
        self->setup = fresh->setup;
        self->files_stamp = stamp_files(self->setup.scene);
    }
    return status;
}

/* A new count or seed is an edit like any other, once the world has accepted it. */
static throng_status start_from(session *self, const draft *fresh, throng_scene *scene,
                                const uint32_t *agents, const uint32_t *seed, throng_error *error)
{
    if (agents)
        TRY(throng_scene_rescale(scene, *agents, error));
    if (seed)
        TRY(throng_scene_set_numbers(scene, "world.seed", &(double){*seed}, 1, error));
    TRY(replace_world(self, fresh->setup, scene, error));
    return edits_note_changes(&self->edits, fresh->edited, scene, error);
}

throng_status session_restart(session *self, const uint32_t *agents, const uint32_t *seed,
                              throng_error *error)
{
    draft fresh = {0};
    throng_scene *scene = NULL;
    throng_status status = draft_read(&fresh, self, error);
    if (status == THRONG_OK)
        status = throng_scene_copy(fresh.edited, &scene, error);
    if (status == THRONG_OK)
        status = start_from(self, &fresh, scene, agents, seed, error);
    throng_scene_destroy(scene);
    return draft_close(&fresh, self, status);
}

bool session_can_rescale(const session *self)
{
    return !self->options.start && !self->options.load;
}

static bool keeps_kinds(const throng_scene *before, const throng_scene *after)
{
    for (uint32_t kind = 0; kind < throng_scene_kind_count(before); kind++) {
        const char *name = throng_scene_kind_name(after, kind);
        if (!name || strcmp(name, throng_scene_kind_name(before, kind)) != 0)
            return false;
    }
    return true;
}

throng_status session_reload(session *self, throng_error *error)
{
    draft fresh = {0};
    throng_status status = draft_read(&fresh, self, error);
    if (status == THRONG_OK)
        status = keeps_kinds(throng_world_scene(self->world), fresh.edited)
                     ? from_world(self->world, throng_world_apply(self->world, fresh.edited), error)
                     : replace_world(self, fresh.setup, fresh.edited, error);
    self->changes++;
    return draft_close(&fresh, self, status);
}

throng_status session_set(session *self, const char *path, const char *value, throng_error *error)
{
    /* `value` may be one of the scene's own texts, which the edit frees. */
    const bool removes = !value;
    TRY(from_world(self->world, throng_world_set(self->world, path, value), error));
    self->changes++;
    return edits_note(&self->edits, path, removes ? NULL : world_knob(self->world, OF_WORLD, path).text,
                      error);
}

throng_status session_set_numbers(session *self, const char *path, const double *numbers, uint32_t count,
                                  throng_error *error)
{
    TRY(from_world(self->world, throng_world_set_numbers(self->world, path, numbers, count), error));
    self->changes++;
    return edits_note(&self->edits, path, world_knob(self->world, OF_WORLD, path).text, error);
}

throng_status session_save_overrides(const session *self, const char *path, throng_error *error)
{
    throng_scene *scene = NULL;
    TRY(copy_with_edits(self, self->setup.scene, &scene, error));
    const throng_status status = throng_scene_save(scene, THRONG_WRITE_OVERRIDES, path, error);
    throng_scene_destroy(scene);
    return status;
}

throng_status session_load_snapshot(session *self, const char *path, throng_error *error)
{
    throng_snapshot *snapshot = NULL;
    TRY(throng_snapshot_open(path, &snapshot, error));
    throng_scene *before = NULL;
    throng_status status = throng_scene_copy(throng_world_scene(self->world), &before, error);
    if (status == THRONG_OK)
        status = from_world(self->world, throng_world_load(self->world, snapshot), error);
    if (status == THRONG_OK) {
        self->beginnings++;
        self->changes++;
        status = edits_note_changes(&self->edits, before, throng_world_scene(self->world), error);
    }
    throng_scene_destroy(before);
    throng_snapshot_close(snapshot);
    return status;
}
