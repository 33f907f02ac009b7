/* Writes a scene as YAML, through libyaml's emitter, so that no text of a user's can become syntax. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <yaml.h>

#include "base/file.h"
#include "base/path.h"
#include "config/outline.h"
#include "config/reader.h"
#include "config/rule.h"
#include "config/value.h"

/* After a failure it takes no more events, so that only the end needs checking. */
typedef struct writer {
    const throng_scene *scene;
    yaml_emitter_t emitter;
    char *text;
    size_t size;
    size_t room;
    throng_status status;
    throng_error *error;
} writer;

/* Which layers are written. With LAYER_DEFAULT as the first, defaults are too. */
typedef struct layer_range {
    int32_t first;
    int32_t last;
    bool declarations; /* entries, their parents and the rule, from `first` on */
} layer_range;

static int take_bytes(void *context, unsigned char *bytes, size_t size)
{
    writer *out = context;
    if (out->size + size >= out->room) {
        const size_t room = 2 * (out->size + size) + 1;
        char *grown = realloc(out->text, room);
        if (!grown)
            return 0;
        out->text = grown;
        out->room = room;
    }
    memcpy(out->text + out->size, bytes, size);
    out->size += size;
    out->text[out->size] = '\0';
    return 1;
}

/* `made` is what the event's initialiser returned. */
static void emit(writer *out, yaml_event_t *event, int made)
{
    if (made && out->status != THRONG_OK)
        yaml_event_delete(event);
    else if (out->status == THRONG_OK && !(made && yaml_emitter_emit(&out->emitter, event)))
        out->status = fail_no_memory(out->error);
}

static void put_styled(writer *out, const char *text, yaml_scalar_style_t style)
{
    if (out->status == THRONG_OK && text[text_utf8_length(text)] != '\0')
        out->status = fail(out->error, THRONG_BAD_INPUT, "%s: YAML can hold only UTF-8; rename it", text);
    yaml_event_t event;
    emit(out, &event,
         yaml_scalar_event_initialize(&event, NULL, NULL, (const yaml_char_t *)text, -1, 1, 1, style));
}

/* A key, a name or a number. */
static void put_word(writer *out, const char *text)
{
    put_styled(out, text, spells_null(text) ? YAML_DOUBLE_QUOTED_SCALAR_STYLE : YAML_ANY_SCALAR_STYLE);
}

static void put_text(writer *out, const char *key, const char *text)
{
    put_word(out, key);
    put_styled(out, text, YAML_DOUBLE_QUOTED_SCALAR_STYLE);
}

static void put_null(writer *out)
{
    put_styled(out, "null", YAML_PLAIN_SCALAR_STYLE);
}

/* Here and below, `key` is NULL outside a map. */
static void put_number(writer *out, const char *key, double number)
{
    char text[NUMBER_SIZE];
    print_number(number, text);
    if (key)
        put_word(out, key);
    put_word(out, text);
}

static void open_map(writer *out, const char *key)
{
    if (key)
        put_word(out, key);
    yaml_event_t event;
    emit(out, &event, yaml_mapping_start_event_initialize(&event, NULL, NULL, 1, YAML_BLOCK_MAPPING_STYLE));
}

static void close_map(writer *out)
{
    yaml_event_t event;
    emit(out, &event, yaml_mapping_end_event_initialize(&event));
}

static void open_list(writer *out)
{
    yaml_event_t event;
    emit(out, &event, yaml_sequence_start_event_initialize(&event, NULL, NULL, 1, YAML_FLOW_SEQUENCE_STYLE));
}

static void close_list(writer *out)
{
    yaml_event_t event;
    emit(out, &event, yaml_sequence_end_event_initialize(&event));
}

static void put_vector(writer *out, const double vector[3])
{
    open_list(out);
    for (size_t axis = 0; axis < 3; axis++)
        put_number(out, NULL, vector[axis]);
    close_list(out);
}

static void put_node(writer *out, const node *source)
{
    if (source->type == NODE_EMPTY) {
        put_null(out);
    } else if (source->type == NODE_TEXT) {
        put_word(out, source->text);
    } else if (source->type == NODE_LIST) {
        open_list(out);
        for (uint32_t i = 0; i < source->count; i++)
            put_node(out, source->entries[i].value);
        close_list(out);
    } else {
        open_map(out, NULL);
        for (uint32_t i = 0; i < source->count; i++) {
            put_node(out, source->entries[i].key);
            put_node(out, source->entries[i].value);
        }
        close_map(out);
    }
}

static void put_outline(writer *out, const statement *value)
{
    document file = {0};
    if (out->status == THRONG_OK)
        out->status = outline_open(out->scene, value, &file, out->error);
    if (out->status == THRONG_OK)
        put_node(out, file.root);
    document_destroy(&file);
}

static void put_knob(writer *out, const knob *row, const statement *value)
{
    if (row->type == THRONG_KNOB_TEXT || row->type == THRONG_KNOB_PATH) {
        put_text(out, row->name, statement_text(value));
        return;
    }
    put_word(out, row->name);
    if (row->type == THRONG_KNOB_POINTS || row->type == THRONG_KNOB_NAMES) {
        open_list(out);
        for (size_t i = 0; i < value->count; i++) {
            if (row->type == THRONG_KNOB_POINTS)
                put_vector(out, (const double *)value->data + 3 * i);
            else
                put_word(out, ((const knob_name *)value->data)[i].text);
        }
        close_list(out);
    } else if (row->type == THRONG_KNOB_OUTLINE) {
        put_outline(out, value);
    } else if (row->type == THRONG_KNOB_VECTOR && !isnan(value->numbers[0])) {
        put_vector(out, value->numbers);
    } else {
        put_word(out, statement_text(value));
    }
}

/* NULL if the entry's row is left out. A row that the scene adds has no default that a release can change. */
static const statement *value_to_write(const scene_table *table, const scene_entry *entry, uint32_t row,
                                       layer_range range)
{
    const statement *value = layers_stated(entry, row, range.last);
    if (!value && entry->parent == NO_ENTRY && table->rows[row].group)
        value = table->rows[row].fallback;
    return value && value->layer >= range.first ? value : NULL;
}

static void put_knobs(writer *out, const scene_table *table, const scene_entry *entry, layer_range range)
{
    for (uint32_t place = 0; place < table->row_count; place++) {
        const uint32_t row = layers_shown_row(out->scene, table, place);
        const statement *value = value_to_write(table, entry, row, range);
        if (value)
            put_knob(out, &table->rows[row].knob, value);
    }
}

static bool is_declared(int32_t layer, layer_range range)
{
    return range.declarations && layer != LAYER_DEFAULT && layer >= range.first;
}

static bool has_lines(const scene_table *table, const scene_entry *entry, layer_range range)
{
    bool found = is_declared(entry->layer, range);
    for (uint32_t row = 0; row < table->row_count && !found; row++)
        found = value_to_write(table, entry, row, range) != NULL;
    return found;
}

/* Opens a map before its first pair, so that an empty one is left out. */
static void open_once(writer *out, const char *key, bool *is_open)
{
    if (!*is_open)
        open_map(out, key);
    *is_open = true;
}

static void put_collection(writer *out, const scene_table *table, layer_range range)
{
    bool is_open = false;
    for (uint32_t i = 0; i < table->entry_count; i++) {
        const scene_entry *entry = &table->entries[i];
        if (!has_lines(table, entry, range))
            continue;
        open_once(out, table->collection->name, &is_open);
        open_map(out, entry->name);
        const bool cuts_link = entry->extends_line && range.first != LAYER_DEFAULT;
        if (is_declared(entry->layer, range) && (entry->parent != NO_ENTRY || cuts_link)) {
            put_word(out, "extends");
            if (entry->parent == NO_ENTRY)
                put_null(out);
            else
                put_word(out, table->entries[entry->parent].name);
        }
        put_knobs(out, table, entry, range);
        close_map(out);
    }
    if (is_open)
        close_map(out);
}

static void put_parameters(writer *out, layer_range range)
{
    const scene_rule *rule = &out->scene->rule;
    bool is_open = false;
    for (uint32_t i = 0; i < rule->parameter_count; i++) {
        if (!is_declared(rule->parameters[i].layer, range))
            continue;
        const parameter_form form = rule_parameter_form(out->scene, rule->parameters[i].name);
        open_once(out, "rule.parameters", &is_open);
        open_map(out, rule->parameters[i].name);
        put_number(out, "default", form.initial);
        put_number(out, "least", form.least);
        put_number(out, "most", form.most);
        put_text(out, "unit", form.unit);
        put_text(out, "help", form.help);
        close_map(out);
    }
    if (is_open)
        close_map(out);
}

static void put_rule(writer *out, layer_range range)
{
    const scene_rule *rule = &out->scene->rule;
    put_parameters(out, range);
    bool is_open = false;
    for (uint32_t i = 0; i < rule->field_count; i++) {
        if (!is_declared(rule->fields[i].layer, range))
            continue;
        open_once(out, "rule.fields", &is_open);
        put_number(out, rule->fields[i].name, rule->fields[i].initial);
    }
    if (is_open)
        close_map(out);
    if (!is_declared(rule->layer, range))
        return;
    put_word(out, "rule.code");
    if (rule->code)
        put_styled(out, rule->code, YAML_LITERAL_SCALAR_STYLE); /* quoted if a block cannot hold it */
    else
        put_null(out);
}

static void put_layer(writer *out, const char *key, const char *extends, layer_range range)
{
    const scene_table *tables = out->scene->tables;
    open_map(out, key);
    put_number(out, "format", NEWEST_FORMAT);
    if (extends)
        put_text(out, "extends", extends);
    put_knobs(out, &tables[WORLD_TABLE], tables[WORLD_TABLE].entries, range);
    for (uint32_t i = KIND_TABLE; i < out->scene->table_count; i++)
        put_collection(out, &tables[i], range);
    put_rule(out, range);
    close_map(out);
}

static void put_whole(writer *out)
{
    put_layer(out, NULL, NULL, (layer_range){LAYER_DEFAULT, LAYER_OVERRIDE, true});
}

/* A text in memory cannot be extended, so what it states is written with the overrides. */
static void put_overrides(writer *out)
{
    uint32_t first = out->scene->file_count;
    while (first > 0 && !out->scene->files[first - 1].source)
        first--;
    put_layer(out, NULL, first > 0 ? out->scene->files[first - 1].source : NULL,
              (layer_range){(int32_t)first, LAYER_OVERRIDE, true});
}

static void put_snapshot(writer *out)
{
    const scene_rule *rule = &out->scene->rule;
    open_map(out, NULL);
    put_layer(out, "scene", NULL, (layer_range){LAYER_DEFAULT, LAYER_OVERRIDE - 1, true});
    put_layer(out, "overrides", NULL, (layer_range){LAYER_OVERRIDE, LAYER_OVERRIDE, false});
    if (rule->code) {
        put_text(out, "rule_origin", rule->origin);
        put_number(out, "rule_line", rule->first_line);
    }
    close_map(out);
}

/* What is written must load again, so it is held to the reader's limits. */
static throng_status check_limits(const writer *out)
{
    document file;
    const throng_status status = document_parse(&file, "the scene as YAML", out->text, out->size, out->error);
    document_destroy(&file);
    return status;
}

static throng_status write_text(const throng_scene *scene, void (*put)(writer *), char **text, size_t *size,
                                throng_error *error)
{
    writer out = {scene, .error = error};
    if (!yaml_emitter_initialize(&out.emitter))
        return fail_no_memory(error);
    yaml_emitter_set_output(&out.emitter, take_bytes, &out);
    yaml_emitter_set_unicode(&out.emitter, 1);
    yaml_emitter_set_width(&out.emitter, -1);
    yaml_event_t event;
    emit(&out, &event, yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING));
    emit(&out, &event, yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1));
    put(&out);
    emit(&out, &event, yaml_document_end_event_initialize(&event, 1));
    emit(&out, &event, yaml_stream_end_event_initialize(&event));
    yaml_emitter_delete(&out.emitter);
    const throng_status status = out.status == THRONG_OK ? check_limits(&out) : out.status;
    if (status != THRONG_OK) {
        free(out.text);
        return status;
    }
    *text = out.text;
    *size = out.size;
    return THRONG_OK;
}

throng_status scene_to_text(const throng_scene *scene, char **text, size_t *size, throng_error *error)
{
    return write_text(scene, put_snapshot, text, size, error);
}

static throng_status write_part(const throng_scene *scene, uint32_t part, char **text, size_t *size,
                                throng_error *error)
{
    if (part != THRONG_WRITE_WHOLE && part != THRONG_WRITE_OVERRIDES)
        return fail(error, THRONG_BAD_INPUT, "%u is neither THRONG_WRITE_WHOLE nor THRONG_WRITE_OVERRIDES",
                    part);
    return write_text(scene, part == THRONG_WRITE_WHOLE ? put_whole : put_overrides, text, size, error);
}

throng_status throng_scene_write(const throng_scene *scene, uint32_t part, char *yaml, uint32_t capacity,
                                 uint32_t *size, throng_error *error)
{
    if (!scene || !size || (!yaml && capacity > 0))
        return fail(error, THRONG_BAD_INPUT, "throng_scene_write: an argument is NULL");
    char *text = NULL;
    size_t length = 0;
    TRY(write_part(scene, part, &text, &length, error));
    *size = (uint32_t)length + 1;
    if (capacity > length)
        memcpy(yaml, text, length + 1);
    free(text);
    return THRONG_OK;
}

throng_status throng_scene_save(const throng_scene *scene, uint32_t part, const char *path,
                                throng_error *error)
{
    if (!scene || !path)
        return fail(error, THRONG_BAD_INPUT, "throng_scene_save: the scene or the path is NULL");
    for (uint32_t i = 0; part == THRONG_WRITE_OVERRIDES && i < scene->file_count; i++)
        if (!scene->files[i].trusted && scene->files[i].source &&
            path_is_same_file(scene->files[i].source, path))
            return fail(error, THRONG_BAD_INPUT,
                        "%s: the overrides extend this file, so they cannot replace it; choose another",
                        path);
    char *text = NULL;
    size_t size = 0;
    TRY(write_part(scene, part, &text, &size, error));
    const throng_status status = file_replace(path, text, size, error);
    free(text);
    return status;
}
