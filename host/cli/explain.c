/* throng explain: every value of a scene, and where it came from. */
#include <string.h>

#include "cli/json.h"
#include "cli/scene_options.h"

static struct {
    scene_options scene;
    int json;
} typed;

static struct poptOption options[] = {SCENE_OPTIONS(typed.scene), OPTION_JSON(&typed.json), POPT_TABLEEND};

static void print_value(const char *kind, const throng_knob_info *knob, const throng_knob_value *value)
{
    char amount[sizeof value->text + 32];
    snprintf(amount, sizeof amount, "%s %s", value->text, value->is_auto ? "" : knob->unit);
    printf("  %-26s %-28s %s", knob->name, amount, value->layer);
    if (value->line)
        printf(":%u", value->line);
    if (value->kind && kind)
        printf(strcmp(value->kind, kind) == 0 ? ", in %s" : ", inherited from %s", value->kind);
    putchar('\n');
}

static void write_value(json *out, const char *path, const throng_knob_info *knob,
                        const throng_knob_value *value)
{
    json_open(out, path, '{');
    if (value->is_auto || knob->type == THRONG_KNOB_CHOICE) {
        json_text(out, "value", value->text);
    } else if (knob->type == THRONG_KNOB_SWITCH) {
        json_flag(out, "value", value->numbers[0] != 0);
    } else if (knob->type == THRONG_KNOB_VECTOR) {
        json_open(out, "value", '[');
        for (size_t axis = 0; axis < 3; axis++)
            json_real(out, NULL, value->numbers[axis]);
        json_close(out, ']');
    } else {
        json_real(out, "value", value->numbers[0]);
    }
    json_text(out, "unit", knob->unit);
    json_text(out, "layer", value->layer);
    json_text(out, "kind", value->kind);
    json_whole(out, "line", value->line);
    json_close(out, '}');
}

/* Explains one kind, or the world if `kind` is NULL; as text if `out` is NULL. */
static throng_status explain_part(const throng_scene *scene, const char *kind, json *out, throng_error *error)
{
    if (!out)
        printf("%s%s\n", kind ? "\nkinds." : "world", kind ? kind : "");
    for (uint32_t i = 0; i < throng_scene_knob_count(scene); i++) {
        throng_knob_info knob;
        TRY(throng_scene_knob(scene, i, &knob, error));
        if (knob.per_kind != (kind != NULL))
            continue;
        char path[512];
        if (kind)
            snprintf(path, sizeof path, "kinds.%s.%s", kind, knob.name);
        else
            snprintf(path, sizeof path, "%s", knob.name);
        throng_knob_value value;
        TRY(throng_scene_get(scene, path, &value, error));
        if (out)
            write_value(out, path, &knob, &value);
        else
            print_value(kind, &knob, &value);
    }
    return THRONG_OK;
}

static throng_status explain_parts(const throng_scene *scene, json *out, throng_error *error)
{
    TRY(explain_part(scene, NULL, out, error));
    for (uint32_t kind = 0; kind < throng_scene_kind_count(scene); kind++)
        TRY(explain_part(scene, throng_scene_kind_name(scene, kind), out, error));
    return THRONG_OK;
}

static throng_status write_scene(const char *source, const throng_scene *scene, throng_error *error)
{
    json out = {0};
    json_open(&out, NULL, '{');
    json_text(&out, "scene", source);
    json_open(&out, "kinds", '[');
    for (uint32_t kind = 0; kind < throng_scene_kind_count(scene); kind++)
        json_text(&out, NULL, throng_scene_kind_name(scene, kind));
    json_close(&out, ']');
    json_open(&out, "knobs", '{');
    TRY(explain_parts(scene, &out, error));
    json_close(&out, '}');
    json_close(&out, '}');
    return THRONG_OK;
}

static throng_status explain(const char *source, throng_error *error)
{
    scene_setup setup = {0};
    throng_status status = scene_setup_load(&setup, source, &typed.scene, error);
    if (status == THRONG_OK)
        status =
            typed.json ? write_scene(source, setup.scene, error) : explain_parts(setup.scene, NULL, error);
    scene_setup_free(&setup);
    return status;
}

const command explain_command = {
    .name = "explain",
    .operand = "SCENE",
    .summary = "Show every value of a scene, and where it came from",
    .details = "A value comes from its default, from a line of the scene, or from an option ('override').\n"
               "It needs no device, so it is also a quick way to check a scene file.\n\n"
               "Example:\n"
               "  throng explain flock --agents 1000 --set kinds.boid.speed.max=15\n",
    .options = options,
    .run = explain,
};
