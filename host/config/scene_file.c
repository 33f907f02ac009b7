/* Reads a scene file as a layer, after the scenes that it extends. docs/scenes.md gives the format. */
#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "base/file.h"
#include "base/path.h"
#include "config/knob_path.h"
#include "config/value.h"

enum { NEWEST_FORMAT = 1, PATH_SIZE = 200 };

static const char *const file_keys[] = {"format", "extends", "kinds", NULL};
static const char *const kind_keys[] = {"extends", NULL};

/* A scene's YAML, and where it came from. */
typedef struct scene_text {
    scene_file origin;
    const char *bytes;
    size_t size;
    char *owned; /* `bytes`, if they were read from a file */
} scene_text;

typedef struct reader {
    throng_scene *scene;
    const document *file;
    int32_t layer;
    const node *parents[THRONG_MAX_KINDS]; /* each kind's `extends` in this file, or NULL */
    throng_error *error;
} reader;

/* Sees a pair, with the keys that lead to it joined by dots, so that nested and dotted keys read alike. */
typedef throng_status visitor(reader *read, const char *path, node_entry pair);

static throng_status visit_pairs(reader *read, const char *section, const node *map, visitor *visit)
{
    for (uint32_t i = 0; map->type == NODE_MAP && i < map->count; i++) {
        const node_entry pair = map->entries[i];
        char path[PATH_SIZE];
        if (!text_format(path, sizeof path, "%s%s%s", section, section[0] ? "." : "", pair.key->text))
            return fail_at(read->file, pair.key, path, read->error,
                           "the key's path is over the limit of %d bytes", PATH_SIZE - 1);
        TRY(visit(read, path, pair));
    }
    return THRONG_OK;
}

static throng_status blame(const reader *read, const node *place, const char *path, throng_status status)
{
    return document_blame(read->file, place, path, status, read->error);
}

static throng_status refuse_duplicate(const reader *read, const node *key, const char *path,
                                      uint32_t first_line)
{
    return fail_at(read->file, key, path, read->error, "duplicate key; it is also set on line %u",
                   first_line);
}

/* An empty one is a map whose lines are all commented out. */
static bool holds_keys(const node *value)
{
    return value->type == NODE_MAP || value->type == NODE_EMPTY;
}

static bool is_among(const char *name, const char *const *keys)
{
    while (*keys && strcmp(*keys, name) != 0)
        keys++;
    return *keys != NULL;
}

/* The first pass adds the kinds, so that `extends` and `reactions` can name one that comes later. */
static throng_status declare_kind(reader *read, const char *text, node_entry pair)
{
    if (strcmp(text, "kinds") == 0) {
        if (!holds_keys(pair.value))
            return fail_at(
                read->file, pair.value, text, read->error,
                "must be a map from each kind's name to its knobs, as in {boid: {spawn.count: 100}}");
        return visit_pairs(read, text, pair.value, declare_kind);
    }
    const knob_path path = knob_path_split(text);
    if (!path.kind)
        return THRONG_OK;
    int32_t kind = (int32_t)read->scene->kind_count;
    if (find_kind(read->scene, path.kind, path.kind_length, &kind, NULL) != THRONG_OK)
        TRY(blame(read, pair.key, text,
                  layers_add_kind(read->scene, path.kind, path.kind_length, read->error)));
    if (path.name[0] == '\0')
        return visit_pairs(read, text, pair.value, declare_kind);
    if (strcmp(path.name, "extends") != 0)
        return THRONG_OK;
    if (read->parents[kind])
        return refuse_duplicate(read, pair.key, text, read->parents[kind]->line);
    read->parents[kind] = pair.value;
    read->scene->kinds[kind].parent = NO_KIND; /* so that a replaced link makes no false cycle */
    return THRONG_OK;
}

static throng_status link_kind(throng_scene *scene, int32_t kind, const node *name, throng_error *error)
{
    if (!name || name->type == NODE_EMPTY)
        return THRONG_OK;
    if (name->type != NODE_TEXT)
        return fail(error, THRONG_BAD_INPUT, "takes the name of one kind");
    int32_t parent = NO_KIND;
    TRY(find_kind(scene, name->text, strlen(name->text), &parent, error));
    return layers_set_parent(scene, kind, parent, error);
}

static throng_status link_kinds(const reader *read)
{
    for (int32_t kind = 0; kind < (int32_t)read->scene->kind_count; kind++) {
        const node *name = read->parents[kind];
        char path[PATH_SIZE];
        text_format(path, sizeof path, "kinds.%s.extends", read->scene->kinds[kind].name);
        TRY(blame(read, name, path, link_kind(read->scene, kind, name, read->error)));
    }
    return THRONG_OK;
}

/* YAML reads {max: 2,5} as two keys, of which "5" has no value. */
static bool is_split_number(node_entry pair)
{
    const char *key = pair.key->text;
    return pair.value->type == NODE_EMPTY && key[0] != '\0' && key[strspn(key, "0123456789")] == '\0';
}

static throng_status find_place(const reader *read, knob_path path, node_entry pair, statement *place)
{
    if (is_split_number(pair))
        return fail(read->error, THRONG_BAD_INPUT,
                    "a comma has split a number; write it with a decimal point and no commas, as in 1500.25");
    TRY(knob_path_kind(read->scene, path, &place->kind, read->error));
    TRY(knob_path_row(read->scene, path, path.kind ? kind_keys : file_keys, &place->row, read->error));
    if (!path.kind && layers_row(read->scene, place->row).group->per_kind)
        return fail(read->error, THRONG_BAD_INPUT,
                    "each kind has its own; put it under a kind's name, inside kinds");
    return THRONG_OK;
}

/* The second pass states the knobs. */
static throng_status state_knob(reader *read, const char *text, node_entry pair)
{
    const knob_path path = knob_path_split(text);
    const bool is_kind = path.kind && path.name[0] == '\0';
    if (holds_keys(pair.value) &&
        (is_kind || strcmp(text, "kinds") == 0 || is_section(read->scene, path.name)))
        return visit_pairs(read, text, pair.value, state_knob);
    if (is_among(path.name, path.kind ? kind_keys : file_keys))
        return THRONG_OK;

    statement place = {.layer = read->layer, .line = pair.key->line};
    TRY(blame(read, pair.key, text, find_place(read, path, pair, &place)));
    const statement *earlier = layers_find(read->scene, &place);
    if (earlier)
        return refuse_duplicate(read, pair.key, text, earlier->line);
    const knob *row = layers_row(read->scene, place.row).knob;
    TRY(blame(read, pair.value, text, value_from_node(row, pair.value, place.value, read->error)));
    TRY(layers_reserve(read->scene, 1, read->error));
    layers_state(read->scene, &place);
    return THRONG_OK;
}

static throng_status check_format(const document *file, throng_error *error)
{
    static const knob format_row = {.type = THRONG_KNOB_INTEGER, .unit = "", .least = 1, .most = UINT32_MAX};
    const node *format = node_find(file->root, "format");
    double number[3] = {NEWEST_FORMAT};
    if (format)
        TRY(document_blame(file, format, "format", value_from_node(&format_row, format, number, error),
                           error));
    if (number[0] > NEWEST_FORMAT)
        return fail_at(file, format, "format", error,
                       "%.0f is newer than format %d, which this Throng reads; upgrade it", number[0],
                       NEWEST_FORMAT);
    return THRONG_OK;
}

const char *throng_builtin_scene(uint32_t index)
{
    for (const embedded_file *scene = embedded_scenes; scene->name; scene++)
        if (index-- == 0)
            return scene->name;
    return NULL;
}

static throng_status add_builtin_names(throng_error *error)
{
    char list[1024] = "";
    for (const embedded_file *scene = embedded_scenes; scene->name; scene++)
        text_add_to_list(list, sizeof list, scene->name);
    return fail(error, THRONG_BAD_INPUT, "%s; the built-in scenes are: %s", error ? error->message : "",
                list);
}

/* Finds a built-in scene, or else reads a file relative to `from`. The caller closes it either way. */
static throng_status open_text(scene_text *text, const scene_file *from, const char *source,
                               throng_error *error)
{
    const embedded_file *built_in = embedded_scenes;
    while (built_in->name && strcmp(built_in->name, source) != 0)
        built_in++;
    char *name = built_in->name ? strdup(source) : path_join(from->name, from->folder_length, source);
    if (!name)
        return fail_no_memory(error);
    text->origin = (scene_file){name, path_folder_length(name), .built_in = built_in->name != NULL};
    if (text->origin.built_in) {
        text->bytes = built_in->text;
        text->size = strlen(built_in->text);
        return THRONG_OK;
    }
    char *bytes = NULL;
    size_t size = 0;
    const throng_status status = file_read(name, DOCUMENT_MAX_BYTES, &bytes, &size, error);
    text->bytes = text->owned = bytes;
    text->size = size;
    return status == THRONG_BAD_INPUT && size == 0 ? add_builtin_names(error) : status;
}

static void close_text(scene_text *text)
{
    free(text->origin.name);
    free(text->owned);
}

/* `extenders` counts the files that wait for this one to be read. */
static throng_status read_text(throng_scene *scene, const scene_text *text, uint32_t extenders,
                               throng_error *error);

static throng_status read_extended(throng_scene *scene, const document *file, const scene_file *origin,
                                   uint32_t extenders, throng_error *error)
{
    const node *name = node_find(file->root, "extends");
    if (!name || name->type == NODE_EMPTY)
        return THRONG_OK;
    if (name->type != NODE_TEXT)
        return fail_at(file, name, "extends", error, "takes one built-in scene's name or file's path");
    if (extenders + 1 == MAX_SCENE_FILES)
        return fail_at(file, name, "extends", error,
                       "the scenes extend one another in a cycle, or the chain is over the limit of %d",
                       MAX_SCENE_FILES);
    scene_text text = {0};
    throng_status status =
        document_blame(file, name, "extends", open_text(&text, origin, name->text, error), error);
    if (status == THRONG_OK)
        status = read_text(scene, &text, extenders + 1, error);
    close_text(&text);
    return status;
}

static throng_status read_document(throng_scene *scene, const document *file, scene_file origin,
                                   uint32_t extenders, throng_error *error)
{
    if (!file->root || file->root->type == NODE_EMPTY)
        return fail(error, THRONG_BAD_INPUT, "%s:1:1: the scene is empty; it needs keys such as kinds",
                    file->name);
    if (file->root->type != NODE_MAP)
        return fail_at(file, file->root, "scene", error, "must be a YAML map, with lines such as 'kinds:'");
    TRY(check_format(file, error));
    TRY(read_extended(scene, file, &origin, extenders, error));

    reader read = {scene, file, .layer = (int32_t)scene->file_count, .error = error};
    origin.name = strdup(origin.name);
    if (!origin.name)
        return fail_no_memory(error);
    scene->files[scene->file_count++] = origin;
    TRY(visit_pairs(&read, "", file->root, declare_kind));
    TRY(link_kinds(&read));
    TRY(visit_pairs(&read, "", file->root, state_knob));
    layers_resolve(scene);
    return THRONG_OK;
}

static throng_status read_text(throng_scene *scene, const scene_text *text, uint32_t extenders,
                               throng_error *error)
{
    document file;
    throng_status status = document_parse(&file, text->origin.name, text->bytes, text->size, error);
    if (status == THRONG_OK)
        status = read_document(scene, &file, text->origin, extenders, error);
    document_destroy(&file);
    return status;
}

throng_status scene_load(throng_scene *scene, const char *source, throng_error *error)
{
    scene_text text = {0};
    throng_status status = open_text(&text, &(scene_file){.name = ""}, source, error);
    if (status == THRONG_OK)
        status = read_text(scene, &text, 0, error);
    close_text(&text);
    return status;
}

throng_status scene_parse(throng_scene *scene, const char *name, const char *yaml, throng_error *error)
{
    scene_text text = {
        .origin = {strdup(name), path_folder_length(name), false}, .bytes = yaml, .size = strlen(yaml)};
    const throng_status status = text.origin.name ? read_text(scene, &text, 0, error) : fail_no_memory(error);
    close_text(&text);
    return status;
}
