/* Reads a layer in two passes: first what it declares, so that any line can name it, and then its values. */
#include "config/reader.h"

#include <stdlib.h>
#include <string.h>

#include "config/entries.h"
#include "config/knob_path.h"
#include "config/value.h"

enum { PATH_SIZE = 200 };

static const char *const file_keys[] = {"format",          "extends",     "rule.code",  "rule.file",
                                        "rule.parameters", "rule.fields", "parameters", NULL};
static const char *const entry_keys[] = {"extends", NULL};

throng_status visit_pairs(const reader *read, const char *section, const node *map, visitor *visit)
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

throng_status reader_blame(const reader *read, const node *place, const char *path, throng_status status)
{
    return document_blame(read->file, place, path, status, read->error);
}

bool holds_keys(const node *value)
{
    return value->type == NODE_MAP || value->type == NODE_EMPTY;
}

static throng_status refuse_duplicate(const reader *read, const node *key, const char *path,
                                      uint32_t first_line)
{
    return fail_at(read->file, key, path, read->error, "duplicate key; it is also set on line %u",
                   first_line);
}

static throng_status declare(const reader *read, const char *text, node_entry pair);

static throng_status declare_entry(const reader *read, const char *text, knob_path path, node_entry pair)
{
    if (entries_number(path.table, path.entry, path.entry_length) == NO_ENTRY)
        TRY(reader_blame(
            read, pair.key, text,
            entries_add(read->scene, path.table, path.entry, path.entry_length, read->layer, read->error)));
    if (path.name[0] == '\0')
        return visit_pairs(read, text, pair.value, declare);
    if (strcmp(path.name, "extends") != 0)
        return THRONG_OK;
    scene_entry *entry = &path.table->entries[entries_number(path.table, path.entry, path.entry_length)];
    if (entry->layer == read->layer && entry->extends_line)
        return refuse_duplicate(read, pair.key, text, entry->extends_line);
    entry->layer = read->layer;
    entry->extends_line = pair.key->line;
    entry->parent = NO_ENTRY; /* so that a replaced link makes no false cycle */
    return THRONG_OK;
}

/* The first pass. */
static throng_status declare(const reader *read, const char *text, node_entry pair)
{
    const knob_path path = knob_path_split(read->scene, text);
    const knob_collection *collection = path.table->collection;
    if (path.entry)
        return declare_entry(read, text, path, pair);
    if (is_rule_key(text))
        return read_rule_key(read, text, pair);
    if (!collection && strcmp(text, "rule") != 0)
        return THRONG_OK;
    if (holds_keys(pair.value))
        return visit_pairs(read, text, pair.value, declare);
    if (!collection)
        return fail_at(read->file, pair.value, text, read->error,
                       "must be a map, with keys such as code or file");
    return fail_at(read->file, pair.value, text, read->error,
                   "must be a map from each %s's name to its knobs, as in {NAME: {%s: %s}}", collection->noun,
                   path.table->rows[0].knob.name, path.table->rows[0].knob.default_text);
}

static throng_status link_entry(knob_path path, const node *name, throng_error *error)
{
    if (name->type == NODE_EMPTY)
        return THRONG_OK;
    if (name->type != NODE_TEXT)
        return fail(error, THRONG_BAD_INPUT, "takes the name of one %s", path.table->collection->noun);
    const uint32_t entry = entries_number(path.table, path.entry, path.entry_length);
    uint32_t parent = NO_ENTRY;
    TRY(entries_find(path.table, name->text, strlen(name->text), &parent, error));
    TRY(entries_check_parent(path.table, entry, parent, error));
    path.table->entries[entry].parent = parent;
    return THRONG_OK;
}

/* YAML reads {max: 2,5} as two keys, of which "5" has no value. */
static bool is_split_number(node_entry pair)
{
    const char *key = pair.key->text;
    return pair.value->type == NODE_EMPTY && key[0] != '\0' && key[strspn(key, "0123456789")] == '\0';
}

static throng_status find_place(const reader *read, knob_path path, node_entry pair, knob_place *place)
{
    if (is_split_number(pair))
        return fail(read->error, THRONG_BAD_INPUT,
                    "a comma has split a number; write it with a decimal point and no commas, as in 1500.25");
    TRY(knob_path_find(read->scene, path, path.entry ? entry_keys : file_keys, place, read->error));
    if (place->entry == NO_ENTRY)
        return fail(read->error, THRONG_BAD_INPUT,
                    "each kind has its own; put it under a kind's name, inside kinds");
    return THRONG_OK;
}

static throng_status state_knob(const reader *read, const char *text, knob_place place, node_entry pair)
{
    scene_entry *entry = &place.table->entries[place.entry];
    const statement *earlier = layers_stated(entry, place.row, read->layer);
    if (earlier && earlier->layer == read->layer)
        return refuse_duplicate(read, pair.key, text, earlier->line);
    const statement_context context = {read->scene, &place.table->rows[place.row].knob, read->origin->name,
                                       read->origin->folder_length, read->error};
    statement *value = NULL;
    TRY(reader_blame(read, pair.value, text, statement_from_node(&context, pair.value, &value)));
    value->layer = read->layer;
    value->line = read->layer == LAYER_OVERRIDE ? 0 : pair.key->line;
    const throng_status status = layers_state(entry, 1, place.row, value, read->error);
    free(value);
    return status;
}

/* The second pass. */
static throng_status state(const reader *read, const char *text, node_entry pair)
{
    const knob_path path = knob_path_split(read->scene, text);
    if (is_rule_key(text) || strcmp(text, "format") == 0 || strcmp(text, "extends") == 0)
        return THRONG_OK;
    if (path.entry && strcmp(path.name, "extends") == 0)
        return reader_blame(read, pair.value, text, link_entry(path, pair.value, read->error));
    const bool is_whole = (path.table->collection && path.name[0] == '\0') || strcmp(text, "rule") == 0;
    if (holds_keys(pair.value) && (is_whole || is_section(read->scene, path)))
        return visit_pairs(read, text, pair.value, state);
    knob_place place;
    TRY(reader_blame(read, pair.key, text, find_place(read, path, pair, &place)));
    return state_knob(read, text, place, pair);
}

/* A link that was checked when it was made may since have had others put above it. */
static throng_status check_chains(const reader *read, const scene_table *table, const node *root)
{
    for (uint32_t i = 0; i < table->entry_count; i++)
        TRY(reader_blame(read, root, table->entries[i].name,
                         entries_check_parent(table, i, table->entries[i].parent, read->error)));
    return THRONG_OK;
}

throng_status read_layer(const reader *read, const node *root)
{
    TRY(visit_pairs(read, "", root, declare));
    TRY(visit_pairs(read, "", root, state));
    for (uint32_t i = KIND_TABLE; i < read->scene->table_count; i++)
        TRY(check_chains(read, &read->scene->tables[i], root));
    return THRONG_OK;
}

throng_status check_layer(const document *file, const node *root, throng_error *error)
{
    static const knob format_row = {.type = THRONG_KNOB_INTEGER, .unit = "", .least = 1, .most = UINT32_MAX};
    if (root->type != NODE_MAP)
        return fail_at(file, root, "scene", error, "must be a YAML map, with lines such as 'kinds:'");
    const node *format = node_find(root, "format");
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
