/* Reads a scene's files in order, from the most extended on. docs/scenes.md gives the format. */
#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "base/file.h"
#include "base/path.h"
#include "config/reader.h"
#include "config/value.h"

/* A scene's YAML, and where it came from. */
typedef struct scene_text {
    scene_file origin;
    const char *bytes;
    size_t size;
    char *owned; /* `bytes`, if they were read from a file */
} scene_text;

const char *throng_builtin_scene(uint32_t index)
{
    for (const embedded_file *scene = embedded_scenes; scene->name; scene++)
        if (index-- == 0)
            return scene->name;
    return NULL;
}

const char *throng_scene_file(const throng_scene *scene, uint32_t index)
{
    for (uint32_t i = 0; scene && i < scene->file_count; i++)
        if (!scene->files[i].trusted && scene->files[i].source && index-- == 0)
            return scene->files[i].source;
    return NULL;
}

static const embedded_file *find_built_in(const char *name)
{
    for (const embedded_file *scene = embedded_scenes; scene->name; scene++)
        if (strcmp(scene->name, name) == 0)
            return scene;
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
    const embedded_file *built_in = find_built_in(source);
    char *name = built_in ? strdup(source) : path_join(from->name, from->folder_length, source);
    if (!name)
        return fail_no_memory(error);
    text->origin = (scene_file){name, built_in ? strdup(name) : path_absolute(name), path_folder_length(name),
                                .trusted = built_in != NULL};
    if (!text->origin.source)
        return fail_no_memory(error);
    if (built_in) {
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
    free(text->origin.source);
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

static throng_status read_document(throng_scene *scene, const document *file, const scene_file *origin,
                                   uint32_t extenders, throng_error *error)
{
    if (!file->root || file->root->type == NODE_EMPTY)
        return fail(error, THRONG_BAD_INPUT, "%s:1:1: the scene is empty; it needs keys such as kinds",
                    file->name);
    TRY(check_layer(file, file->root, error));
    TRY(read_extended(scene, file, origin, extenders, error));
    TRY(layers_add_file(scene, origin, error));
    return read_layer(&(reader){scene, file, origin, (int32_t)scene->file_count - 1, error}, file->root);
}

static throng_status read_text(throng_scene *scene, const scene_text *text, uint32_t extenders,
                               throng_error *error)
{
    document file;
    throng_status status = document_parse(&file, text->origin.name, text->bytes, text->size, error);
    if (status == THRONG_OK)
        status = read_document(scene, &file, &text->origin, extenders, error);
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
    scene_text text = {.origin = {strdup(name), NULL, path_folder_length(name), .trusted = true},
                       .bytes = yaml,
                       .size = strlen(yaml)};
    const throng_status status = text.origin.name ? read_text(scene, &text, 0, error) : fail_no_memory(error);
    close_text(&text);
    return status;
}

/* Trusts the code if it is, letter for letter, that of the built-in scene which it names as its origin. */
static throng_status trust_if_built_in(scene_rule *rule, throng_scene *blank, throng_error *error)
{
    if (!find_built_in(rule->origin))
        return THRONG_OK;
    TRY(scene_load(blank, rule->origin, error));
    rule->trusted |= blank->rule.code && strcmp(blank->rule.code, rule->code) == 0;
    return THRONG_OK;
}

static throng_status restore_origin(scene_rule *rule, const document *file, throng_error *error)
{
    static const knob line_row = {.type = THRONG_KNOB_INTEGER, .unit = "", .least = 1, .most = INT32_MAX};
    const node *origin = node_find(file->root, "rule_origin");
    const node *line = node_find(file->root, "rule_line");
    if (!origin || !line)
        return fail_at(file, file->root, "rule_origin", error, "is missing, or rule_line is");
    double number[3];
    TRY(document_blame(file, line, "rule_line", value_from_node(&line_row, line, number, error), error));
    free(rule->origin);
    rule->origin = strdup(origin->text);
    rule->first_line = (uint32_t)number[0];
    return rule->origin ? THRONG_OK : fail_no_memory(error);
}

static throng_status restore(throng_scene *scene, throng_scene *blank, const document *file,
                             const scene_file *origin, throng_error *error)
{
    static const struct {
        const char *key;
        int32_t layer;
    } parts[] = {{"scene", 0}, {"overrides", LAYER_OVERRIDE}};
    TRY(layers_add_file(scene, origin, error));
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const node *part =
            file->root && file->root->type == NODE_MAP ? node_find(file->root, parts[i].key) : NULL;
        if (!part)
            return fail(error, THRONG_BAD_INPUT, "%s: the key '%s' is missing", file->name, parts[i].key);
        TRY(check_layer(file, part, error));
        TRY(read_layer(&(reader){scene, file, origin, parts[i].layer, error}, part));
    }
    if (!scene->rule.code)
        return THRONG_OK;
    TRY(restore_origin(&scene->rule, file, error));
    return trust_if_built_in(&scene->rule, blank, error);
}

throng_status scene_from_text(throng_scene *scene, const char *name, const char *bytes, size_t size,
                              bool trusted, throng_error *error)
{
    const scene_file origin = {strdup(name), .trusted = trusted, .sealed = true};
    throng_scene *blank = NULL;
    document file = {0};
    throng_status status = origin.name ? throng_scene_copy(scene, &blank, error) : fail_no_memory(error);
    if (status == THRONG_OK)
        status = document_parse(&file, name, bytes, size, error);
    if (status == THRONG_OK)
        status = restore(scene, blank, &file, &origin, error);
    document_destroy(&file);
    throng_scene_destroy(blank);
    free(origin.name);
    return status;
}
