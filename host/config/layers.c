/* Makes, copies and frees a scene's tables, and finds the statement that holds for each knob. */
#include "config/layers.h"

#include <stdlib.h>
#include <string.h>

#include "config/entries.h"

static const char *const reaction_names[] = {"flock", "ignore", "avoid", "chase", NULL};

enum { OWN_REACTION, OTHERS_REACTION, REACTION_ROWS };
static const knob reaction_rows[REACTION_ROWS] = {
    {"reactions.own", THRONG_KNOB_CHOICE, 0, "", 0, REACTION_CHASE, "flock",
     .help = "What it does about its own kind", .choices = reaction_names},
    {"reactions.others", THRONG_KNOB_CHOICE, 0, "", 0, REACTION_CHASE, "ignore",
     .help = "What it does about the kinds that it does not name", .choices = reaction_names},
};
static const knob_group reaction_knobs = {reaction_rows, REACTION_ROWS, .per_kind = true};

scene_table *layers_table(const throng_scene *scene, const knob_collection *collection)
{
    scene_table *table = scene->tables;
    while (table < scene->tables + scene->table_count && table->collection != collection)
        table++;
    return table;
}

uint32_t layers_shown_row(const throng_scene *scene, const scene_table *table, uint32_t place)
{
    if (table->rows[place].group)
        return place;
    const uint32_t added = place - (table->row_count - table->entry_count - scene->rule.parameter_count);
    return added < table->entry_count ? table->entries[added].reaction_row
                                      : scene->rule.parameters[added - table->entry_count].row;
}

const char *layers_name(const throng_scene *scene, int32_t layer)
{
    if (layer == LAYER_DEFAULT)
        return "default";
    return layer == LAYER_OVERRIDE ? "override" : scene->files[layer].name;
}

/* False if memory runs out. */
static bool copy_text(char **copy, const char *text)
{
    *copy = text ? strdup(text) : NULL;
    return *copy || !text;
}

throng_status layers_add_file(throng_scene *scene, const scene_file *file, throng_error *error)
{
    scene_file *kept = &scene->files[scene->file_count++];
    *kept = *file;
    kept->source = NULL;
    return copy_text(&kept->name, file->name) && copy_text(&kept->source, file->source)
               ? THRONG_OK
               : fail_no_memory(error);
}

/* Points the row's name, unit and help at copies of its own. False if memory runs out. */
static bool keep_texts(scene_row *row)
{
    const char **texts[] = {&row->knob.name, &row->knob.unit, &row->knob.help};
    char *end = row->texts =
        malloc(strlen(*texts[0]) + strlen(*texts[1]) + strlen(*texts[2]) + COUNT_OF(texts));
    for (size_t i = 0; end && i < COUNT_OF(texts); i++) {
        const char *original = *texts[i];
        *texts[i] = end;
        end = stpcpy(end, original) + 1;
    }
    return end != NULL;
}

static void free_row(scene_row *row)
{
    free(row->fallback);
    free(row->texts);
}

/* Takes over the row's fallback, which is NULL if memory ran out. */
static throng_status put_row(scene_table *table, uint32_t index, scene_row row, throng_error *error)
{
    row.texts = NULL;
    const bool whole = row.fallback && (row.group || keep_texts(&row));
    scene_row *grown = whole ? realloc(table->rows, (table->row_count + 1) * sizeof *grown) : NULL;
    if (!grown) {
        free_row(&row);
        return fail_no_memory(error);
    }
    table->rows = grown;
    if (index == table->row_count)
        table->row_count++;
    else
        free_row(&grown[index]);
    row.fallback->layer = LAYER_DEFAULT;
    row.knob.default_text = statement_text(row.fallback);
    grown[index] = row;
    return THRONG_OK;
}

static throng_status declare_row(const throng_scene *scene, scene_table *table, uint32_t index, scene_row row,
                                 throng_error *error)
{
    statement *fallback = NULL;
    TRY(statement_from_text(&(statement_context){scene, &row.knob, .error = error}, row.knob.default_text,
                            &fallback));
    row.fallback = fallback;
    return put_row(table, index, row, error);
}

throng_status layers_put_row(const throng_scene *scene, scene_table *table, uint32_t index, const knob *row,
                             throng_error *error)
{
    return declare_row(scene, table, index, (scene_row){.knob = *row}, error);
}

throng_status layers_add_reaction(const throng_scene *scene, scene_entry *kind, throng_error *error)
{
    char name[sizeof "reactions." + NAME_SIZE];
    text_format(name, sizeof name, "reactions.%s", kind->name);
    knob row = reaction_rows[OTHERS_REACTION];
    row.name = name;
    row.help = "What it does about this kind, and about other kinds that extend this one";
    scene_table *kinds = &scene->tables[KIND_TABLE];
    kind->reaction_row = kinds->row_count;
    return layers_put_row(scene, kinds, kinds->row_count, &row, error);
}

static bool make_slots(scene_entry *entry, uint32_t count)
{
    if (count <= entry->slot_count)
        return true;
    scene_slot *grown = realloc(entry->slots, count * sizeof *grown);
    if (!grown)
        return false;
    memset(grown + entry->slot_count, 0, (count - entry->slot_count) * sizeof *grown);
    entry->slots = grown;
    entry->slot_count = count;
    return true;
}

throng_status layers_state(scene_entry *entries, uint32_t count, uint32_t row, const statement *value,
                           throng_error *error)
{
    statement *copies[THRONG_MAX_KINDS] = {0};
    bool whole = true;
    for (uint32_t i = 0; i < count; i++) {
        copies[i] = statement_copy(value);
        whole = whole && copies[i] && make_slots(&entries[i], row + 1);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!whole) {
            free(copies[i]);
            continue;
        }
        scene_slot *slot = &entries[i].slots[row];
        statement **place = value->layer == LAYER_OVERRIDE ? &slot->override : &slot->loaded;
        free(*place);
        *place = copies[i];
    }
    return whole ? THRONG_OK : fail_no_memory(error);
}

void layers_remove_override(scene_entry *entry, uint32_t row)
{
    if (row >= entry->slot_count)
        return;
    free(entry->slots[row].override);
    entry->slots[row].override = NULL;
}

const statement *layers_stated(const scene_entry *entry, uint32_t row, int32_t top)
{
    if (row >= entry->slot_count)
        return NULL;
    const scene_slot slot = entry->slots[row];
    return slot.override && top == LAYER_OVERRIDE ? slot.override : slot.loaded;
}

static resolved inherit(const scene_table *table, uint32_t entry, uint32_t row)
{
    for (; entry != NO_ENTRY; entry = table->entries[entry].parent) {
        const statement *value = layers_stated(&table->entries[entry], row, LAYER_OVERRIDE);
        if (value)
            return (resolved){value, entry};
    }
    return (resolved){table->rows[row].fallback, NO_ENTRY};
}

static resolved inherit_reaction(const scene_table *kinds, uint32_t kind, uint32_t other)
{
    for (uint32_t cover = other; cover != NO_ENTRY;) {
        const resolved named = inherit(kinds, kind, kinds->entries[cover].reaction_row);
        if (named.entry != NO_ENTRY)
            return named;
        cover = other == kind ? NO_ENTRY : kinds->entries[cover].parent;
    }
    uint32_t general = 0;
    while (kinds->rows[general].group != &reaction_knobs)
        general++;
    return inherit(kinds, kind, general + (other == kind ? OWN_REACTION : OTHERS_REACTION));
}

resolved layers_resolve(const scene_table *table, uint32_t entry, uint32_t row)
{
    for (uint32_t other = 0; !table->rows[row].group && other < table->entry_count; other++)
        if (table->entries[other].reaction_row == row)
            return inherit_reaction(table, entry, other);
    return inherit(table, entry, row);
}

static throng_status add_table(throng_scene *scene, const knob_collection *collection, throng_error *error)
{
    scene_table *grown = realloc(scene->tables, (scene->table_count + 1) * sizeof *grown);
    if (!grown)
        return fail_no_memory(error);
    scene->tables = grown;
    grown[scene->table_count++] = (scene_table){.collection = collection};
    return THRONG_OK;
}

static throng_status declare_group(throng_scene *scene, const knob_group *group, throng_error *error)
{
    const knob_collection *collection = group->per_kind ? &kind_collection : group->collection;
    if (layers_table(scene, collection) == scene->tables + scene->table_count)
        TRY(add_table(scene, collection, error));
    scene_table *table = layers_table(scene, collection);
    for (size_t i = 0; i < group->count; i++)
        TRY(declare_row(scene, table, table->row_count, (scene_row){group->knobs[i], .group = group}, error));
    return THRONG_OK;
}

static throng_status fill_with_defaults(throng_scene *scene, const knob_group *const *groups,
                                        throng_error *error)
{
    TRY(add_table(scene, NULL, error));
    TRY(add_table(scene, &kind_collection, error));
    for (; *groups; groups++)
        TRY(declare_group(scene, *groups, error));
    TRY(declare_group(scene, &reaction_knobs, error));
    return entries_append(&scene->tables[WORLD_TABLE],
                          (scene_entry){.parent = NO_ENTRY, .layer = LAYER_DEFAULT}, error);
}

throng_status scene_create(const knob_group *const *groups, throng_scene **scene, throng_error *error)
{
    *scene = calloc(1, sizeof **scene);
    if (!*scene)
        return fail_no_memory(error);
    (*scene)->rule.layer = LAYER_DEFAULT;
    return scene_keep_if(fill_with_defaults(*scene, groups, error), scene);
}

throng_status scene_keep_if(throng_status status, throng_scene **scene)
{
    if (status != THRONG_OK) {
        throng_scene_destroy(*scene);
        *scene = NULL;
    }
    return status;
}

static throng_status copy_entry(scene_table *table, const scene_entry *original, throng_error *error)
{
    TRY(entries_append(table, *original, error));
    scene_entry *copy = &table->entries[table->entry_count - 1];
    for (uint32_t row = original->slot_count; row-- > 0;) { /* from the last, so that the slots grow once */
        const scene_slot slot = original->slots[row];
        if (slot.loaded)
            TRY(layers_state(copy, 1, row, slot.loaded, error));
        if (slot.override)
            TRY(layers_state(copy, 1, row, slot.override, error));
    }
    return THRONG_OK;
}

static throng_status copy_table(throng_scene *scene, const scene_table *original, throng_error *error)
{
    TRY(add_table(scene, original->collection, error));
    scene_table *table = &scene->tables[scene->table_count - 1];
    for (uint32_t i = 0; i < original->row_count; i++) {
        scene_row row = original->rows[i];
        row.fallback = statement_copy(row.fallback);
        TRY(put_row(table, i, row, error));
    }
    for (uint32_t i = 0; i < original->entry_count; i++)
        TRY(copy_entry(table, &original->entries[i], error));
    return THRONG_OK;
}

static throng_status copy_parts(throng_scene *copy, const throng_scene *original, throng_error *error)
{
    copy->rule = original->rule;
    copy->rule.origin = NULL;
    if (!copy_text(&copy->rule.code, original->rule.code) ||
        !copy_text(&copy->rule.origin, original->rule.origin))
        return fail_no_memory(error);
    for (uint32_t i = 0; i < original->file_count; i++)
        TRY(layers_add_file(copy, &original->files[i], error));
    for (uint32_t i = 0; i < original->table_count; i++)
        TRY(copy_table(copy, &original->tables[i], error));
    return THRONG_OK;
}

throng_status throng_scene_copy(const throng_scene *original, throng_scene **scene, throng_error *error)
{
    if (scene)
        *scene = NULL;
    if (!original || !scene)
        return fail(error, THRONG_BAD_INPUT, "throng_scene_copy: an argument is NULL");
    *scene = calloc(1, sizeof **scene);
    return scene_keep_if(*scene ? copy_parts(*scene, original, error) : fail_no_memory(error), scene);
}

void scene_swap(throng_scene *one, throng_scene *other)
{
    const throng_scene held = *one;
    *one = *other;
    *other = held;
}

static void free_table(scene_table *table)
{
    for (uint32_t i = 0; i < table->entry_count; i++) {
        const scene_entry *entry = &table->entries[i];
        for (uint32_t row = 0; row < entry->slot_count; row++) {
            free(entry->slots[row].loaded);
            free(entry->slots[row].override);
        }
        free(entry->slots);
    }
    for (uint32_t row = 0; row < table->row_count; row++)
        free_row(&table->rows[row]);
    free(table->rows);
    free(table->entries);
    free(table->by_name);
}

void throng_scene_destroy(throng_scene *scene)
{
    if (!scene)
        return;
    for (uint32_t i = 0; i < scene->file_count; i++) {
        free(scene->files[i].name);
        free(scene->files[i].source);
    }
    for (uint32_t i = 0; i < scene->table_count; i++)
        free_table(&scene->tables[i]);
    free(scene->tables);
    free(scene->rule.code);
    free(scene->rule.origin);
    free(scene);
}
