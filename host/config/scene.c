/* Reads and edits a scene, for the public API and for the library's modules. */
#include "config/scene.h"

#include <math.h>
#include <string.h>

#include "config/knob_path.h"
#include "config/value.h"

void scene_read(const throng_scene *scene, const knob_group *group, uint32_t kind, void *settings)
{
    for (uint32_t row = 0; row < scene->declared_rows; row++) {
        if (scene->rows[row].group != group)
            continue;
        const knob *declared = scene->rows[row].knob;
        const double *value = layers_resolved(scene, group->per_kind ? (int32_t)kind : NO_KIND, row)->value;
        char *field = (char *)settings + declared->offset;
        if (declared->type == THRONG_KNOB_VECTOR)
            memcpy(field, value, 3 * sizeof *value);
        else if (declared->type == THRONG_KNOB_REAL)
            memcpy(field, value, sizeof *value);
        else
            memcpy(field, &(uint32_t){(uint32_t)value[0]}, sizeof(uint32_t));
    }
}

reaction scene_reaction(const throng_scene *scene, uint32_t kind, uint32_t other)
{
    return (reaction)layers_resolved(scene, (int32_t)kind, scene->declared_rows + other)->value[0];
}

/* Passes `status` on. If that is bad input, first names the field before its cause. */
static throng_status blame(const char *field, throng_status status, throng_error *error)
{
    if (status != THRONG_BAD_INPUT || !error)
        return status;
    return fail(error, status, "%.200s: %s", field, error->message);
}

throng_status throng_scene_add_kind(throng_scene *scene, const char *name, const char *extends,
                                    throng_error *error)
{
    if (!scene || !name)
        return fail(error, THRONG_BAD_INPUT, "throng_scene_add_kind: the scene or the name is NULL");
    int32_t parent = NO_KIND;
    if (extends)
        TRY(blame("extends", find_kind(scene, extends, strlen(extends), &parent, error), error));
    TRY(blame(name, layers_add_kind(scene, name, strlen(name), error), error));
    scene->kinds[scene->kind_count - 1].parent = parent;
    layers_resolve(scene);
    return THRONG_OK;
}

uint32_t throng_scene_kind_count(const throng_scene *scene)
{
    return scene ? scene->kind_count : 0;
}

const char *throng_scene_kind_name(const throng_scene *scene, uint32_t kind)
{
    return kind < throng_scene_kind_count(scene) ? scene->kinds[kind].name : NULL;
}

/* The row that a path names, and the run of kinds that it names it in, which may be just NO_KIND. */
typedef struct target {
    uint32_t row;
    int32_t first_kind;
    uint32_t kinds;
} target;

static throng_status find_target(const throng_scene *scene, const char *text, target *found,
                                 throng_error *error)
{
    if (!scene || !text)
        return fail(error, THRONG_BAD_INPUT, "the scene or the knob's path is NULL");
    const knob_path path = knob_path_split(text);
    *found = (target){.kinds = 1};
    TRY(blame(text, knob_path_kind(scene, path, &found->first_kind, error), error));
    TRY(blame(text, knob_path_row(scene, path, NULL, &found->row, error), error));
    if (path.kind || !layers_row(scene, found->row).group->per_kind)
        return THRONG_OK;
    if (scene->kind_count == 0)
        return fail(error, THRONG_BAD_INPUT,
                    "%s: is a kind's knob, and the scene has no kinds; add one first", text);
    *found = (target){found->row, 0, scene->kind_count};
    return THRONG_OK;
}

/* A NULL value removes the override. */
static throng_status override(throng_scene *scene, target found, const double *value, throng_error *error)
{
    TRY(layers_reserve(scene, found.kinds, error));
    for (uint32_t i = 0; i < found.kinds; i++) {
        statement place = {.layer = LAYER_OVERRIDE, .kind = found.first_kind + (int32_t)i, .row = found.row};
        if (value) {
            memcpy(place.value, value, sizeof place.value);
            layers_state(scene, &place);
        } else {
            layers_unstate(scene, &place);
        }
    }
    layers_resolve(scene);
    return THRONG_OK;
}

throng_status throng_scene_set(throng_scene *scene, const char *path, const char *value, throng_error *error)
{
    target found;
    TRY(find_target(scene, path, &found, error));
    double parsed[3] = {0};
    if (value)
        TRY(blame(path, value_from_text(layers_row(scene, found.row).knob, value, parsed, error), error));
    return override(scene, found, value ? parsed : NULL, error);
}

throng_status throng_scene_set_numbers(throng_scene *scene, const char *path, const double *numbers,
                                       uint32_t count, throng_error *error)
{
    target found;
    TRY(find_target(scene, path, &found, error));
    if (!numbers)
        return fail(error, THRONG_BAD_INPUT, "%s: the numbers are NULL", path);
    double checked[3] = {0};
    TRY(blame(path, value_from_numbers(layers_row(scene, found.row).knob, numbers, count, checked, error),
              error));
    return override(scene, found, checked, error);
}

static const char *layer_name(const throng_scene *scene, int32_t layer)
{
    if (layer == LAYER_DEFAULT)
        return "default";
    return layer == LAYER_OVERRIDE ? "override" : scene->files[layer].name;
}

throng_status throng_scene_get(const throng_scene *scene, const char *path, throng_knob_value *value,
                               throng_error *error)
{
    target found;
    TRY(find_target(scene, path, &found, error));
    if (!value)
        return fail(error, THRONG_BAD_INPUT, "%s: the place for its value is NULL", path);
    if (found.kinds > 1)
        return fail(error, THRONG_BAD_INPUT, "%s: each kind has its own; name one, as in kinds.%s.%s", path,
                    scene->kinds[0].name, path);
    const statement *source = layers_resolved(scene, found.first_kind, found.row);
    *value = (throng_knob_value){
        .numbers = {source->value[0], source->value[1], source->value[2]},
        .layer = layer_name(scene, source->layer),
        .kind = source->kind == NO_KIND ? NULL : scene->kinds[source->kind].name,
        .line = source->line,
        .is_auto = isnan(source->value[0]) ? 1U : 0U,
    };
    value_to_text(layers_row(scene, found.row).knob, source->value, value->text, sizeof value->text);
    return THRONG_OK;
}

uint32_t throng_scene_knob_count(const throng_scene *scene)
{
    return scene ? layers_row_count(scene) : 0;
}

throng_status throng_scene_knob(const throng_scene *scene, uint32_t index, throng_knob_info *info,
                                throng_error *error)
{
    if (!scene || !info)
        return fail(error, THRONG_BAD_INPUT, "throng_scene_knob: an argument is NULL");
    if (index >= layers_row_count(scene))
        return fail(error, THRONG_BAD_INPUT, "there is no knob %u; the scene has %u", index,
                    layers_row_count(scene));
    const scene_row row = layers_row(scene, index);
    *info = (throng_knob_info){
        .name = layers_row_name(scene, index),
        .unit = row.knob->unit,
        .help = row.knob->help,
        .default_text = row.knob->default_text,
        .choices = row.knob->choices,
        .least = row.knob->least,
        .most = row.knob->most,
        .type = row.knob->type,
        .per_kind = row.group->per_kind,
        .allows_auto = row.knob->allows_auto,
    };
    return THRONG_OK;
}
