/* Reads and overrides a scene's knobs, for the public API and for the library's modules. */
#include "config/scene.h"

#include <math.h>
#include <stdlib.h>

#include "config/knob_path.h"

void scene_read(const throng_scene *scene, const knob_group *group, uint32_t entry, void *settings)
{
    const scene_table *table = layers_table(scene, group->per_kind ? &kind_collection : group->collection);
    for (uint32_t i = 0; i < table->row_count; i++) {
        const scene_row *row = &table->rows[i];
        if (row->group == group)
            statement_read(layers_resolve(table, table->collection ? entry : 0, i).value, &row->knob,
                           (char *)settings + row->knob.offset);
    }
}

reaction scene_reaction(const throng_scene *scene, uint32_t kind, uint32_t other)
{
    const scene_table *kinds = &scene->tables[KIND_TABLE];
    return (reaction)layers_resolve(kinds, kind, kinds->entries[other].reaction_row).value->numbers[0];
}

/* The knob that a path names, in a run of `entries` from the place's. */
typedef struct selection {
    knob_place place;
    uint32_t entries;
    statement_context context;
} selection;

static throng_status select_knob(const throng_scene *scene, const char *path, selection *found,
                                 throng_error *error)
{
    if (!scene || !path)
        return fail(error, THRONG_BAD_INPUT, "the scene or the knob's path is NULL");
    knob_place place;
    TRY(blame_field(path, knob_path_find(scene, knob_path_split(scene, path), NULL, &place, error), error));
    *found = (selection){place, 1, {scene, &place.table->rows[place.row].knob, .error = error}};
    if (place.entry != NO_ENTRY)
        return THRONG_OK;
    if (place.table->entry_count == 0)
        return fail(error, THRONG_BAD_INPUT,
                    "%s: is a kind's knob, and the scene has no kinds; add one first", path);
    found->place.entry = 0;
    found->entries = place.table->entry_count;
    return THRONG_OK;
}

/* Frees the value. */
static throng_status override(const selection *found, statement *value, throng_error *error)
{
    const knob_place place = found->place;
    value->layer = LAYER_OVERRIDE;
    const throng_status status =
        layers_state(&place.table->entries[place.entry], found->entries, place.row, value, error);
    free(value);
    return status;
}

throng_status throng_scene_set(throng_scene *scene, const char *path, const char *value, throng_error *error)
{
    selection found;
    TRY(select_knob(scene, path, &found, error));
    if (!value) {
        for (uint32_t i = 0; i < found.entries; i++)
            layers_remove_override(&found.place.table->entries[found.place.entry + i], found.place.row);
        return THRONG_OK;
    }
    statement *made = NULL;
    TRY(blame_field(path, statement_from_text(&found.context, value, &made), error));
    return override(&found, made, error);
}

throng_status throng_scene_set_numbers(throng_scene *scene, const char *path, const double *numbers,
                                       uint32_t count, throng_error *error)
{
    selection found;
    TRY(select_knob(scene, path, &found, error));
    if (!numbers)
        return fail(error, THRONG_BAD_INPUT, "%s: the numbers are NULL", path);
    statement *made = NULL;
    TRY(blame_field(path, statement_from_numbers(&found.context, numbers, count, &made), error));
    return override(&found, made, error);
}

throng_status throng_scene_get(const throng_scene *scene, const char *path, throng_knob_value *value,
                               throng_error *error)
{
    selection found;
    TRY(select_knob(scene, path, &found, error));
    const scene_table *table = found.place.table;
    if (!value)
        return fail(error, THRONG_BAD_INPUT, "%s: the place for its value is NULL", path);
    if (found.entries > 1)
        return fail(error, THRONG_BAD_INPUT, "%s: each kind has its own; name one, as in kinds.%s.%s", path,
                    table->entries[0].name, path);
    const resolved holding = layers_resolve(table, found.place.entry, found.place.row);
    const statement *source = holding.value;
    *value = (throng_knob_value){
        .numbers = {source->numbers[0], source->numbers[1], source->numbers[2]},
        .text = statement_text(source),
        .points = found.context.row->type == THRONG_KNOB_POINTS ? (const double *)source->data : NULL,
        .layer = layers_name(scene, source->layer),
        .kind = table->collection && holding.entry != NO_ENTRY ? table->entries[holding.entry].name : NULL,
        .line = source->line,
        .is_auto = isnan(source->numbers[0]) ? 1U : 0U,
        .count = source->count,
    };
    return THRONG_OK;
}

bool scene_is_built_in(const throng_scene *scene, const char *path)
{
    selection found;
    if (select_knob(scene, path, &found, NULL) != THRONG_OK)
        return false;
    const int32_t layer = layers_resolve(found.place.table, found.place.entry, found.place.row).value->layer;
    return layer != LAYER_DEFAULT && layer != LAYER_OVERRIDE && scene->files[layer].trusted &&
           scene->files[layer].source;
}

throng_status scene_blame(const throng_scene *scene, const char *path, throng_error *error)
{
    throng_knob_value value = {0};
    if (throng_scene_get(scene, path, &value, NULL) != THRONG_OK || value.line == 0)
        return blame_field(path, THRONG_BAD_INPUT, error);
    return fail(error, THRONG_BAD_INPUT, "%s:%u: %s: %s", value.layer, value.line, path, error->message);
}

uint32_t throng_scene_knob_count(const throng_scene *scene)
{
    uint32_t count = 0;
    for (uint32_t i = 0; scene && i < scene->table_count; i++)
        count += scene->tables[i].row_count;
    return count;
}

throng_status throng_scene_knob(const throng_scene *scene, uint32_t index, throng_knob_info *info,
                                throng_error *error)
{
    if (!scene || !info)
        return fail(error, THRONG_BAD_INPUT, "throng_scene_knob: an argument is NULL");
    if (index >= throng_scene_knob_count(scene))
        return fail(error, THRONG_BAD_INPUT, "there is no knob %u; the scene has %u", index,
                    throng_scene_knob_count(scene));
    const scene_table *table = scene->tables;
    while (index >= table->row_count)
        index -= table++->row_count;
    const knob *row = &table->rows[layers_shown_row(scene, table, index)].knob;
    *info = (throng_knob_info){
        .name = row->name,
        .unit = row->unit,
        .help = row->help,
        .default_text = row->default_text,
        .choices = row->choices,
        .collection = table->collection ? table->collection->name : NULL,
        .refers_to = row->refers_to ? row->refers_to->name : NULL,
        .least = row->least,
        .most = row->most,
        .type = row->type,
        .per_kind = table->collection == &kind_collection,
        .allows_auto = row->allows_auto,
    };
    return THRONG_OK;
}
