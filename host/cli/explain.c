/* throng explain: every value of a scene, and where it came from. */
#include <string.h>

#include "cli/json.h"
#include "cli/scene_options.h"

static struct {
    scene_options scene;
    int json;
} typed;

static struct poptOption options[] = {SCENE_OPTIONS(typed.scene), OPTION_JSON(&typed.json), POPT_TABLEEND};

static void print_value(const char *entry, const throng_knob_info *knob, const throng_knob_value *value)
{
    enum { AMOUNT_COLUMNS = 28 };
    printf("  %-26s ", knob->name);
    const int used = printf("%s %s", value->text[0] ? value->text : "\"\"", value->is_auto ? "" : knob->unit);
    printf("%*s %s", used < AMOUNT_COLUMNS ? AMOUNT_COLUMNS - used : 0, "", value->layer);
    if (value->line)
        printf(":%u", value->line);
    if (value->kind && entry)
        printf(strcmp(value->kind, entry) == 0 ? ", in %s" : ", inherited from %s", value->kind);
    putchar('\n');
}

static void write_vector(json *out, const char *key, const double *vector)
{
    json_open(out, key, '[');
    for (size_t axis = 0; axis < 3; axis++)
        json_real(out, NULL, vector[axis]);
    json_close(out, ']');
}

/* Names hold no comma or space, so those of "[a, b]" are found by skipping its punctuation. */
static void write_list(json *out, const throng_knob_value *value)
{
    json_open(out, "value", '[');
    const char *rest = value->text;
    for (size_t i = 0; i < value->count; i++) {
        if (value->points) {
            write_vector(out, NULL, value->points + 3 * i);
            continue;
        }
        char name[64];
        rest += strspn(rest, "[, ");
        rest += snprintf(name, sizeof name, "%.*s", (int)strcspn(rest, ",]"), rest);
        json_text(out, NULL, name);
    }
    json_close(out, ']');
}

static void write_value(json *out, const char *path, const throng_knob_info *knob,
                        const throng_knob_value *value)
{
    json_open(out, path, '{');
    const uint32_t type = value->is_auto ? THRONG_KNOB_TEXT : knob->type;
    if (type == THRONG_KNOB_REAL || type == THRONG_KNOB_INTEGER)
        json_real(out, "value", value->numbers[0]);
    else if (type == THRONG_KNOB_SWITCH)
        json_flag(out, "value", value->numbers[0] != 0);
    else if (type == THRONG_KNOB_VECTOR)
        write_vector(out, "value", value->numbers);
    else if (type == THRONG_KNOB_POINTS || type == THRONG_KNOB_NAMES)
        write_list(out, value);
    else
        json_text(out, "value", value->text);
    json_text(out, "unit", knob->unit);
    json_text(out, "layer", value->layer);
    json_text(out, "kind", value->kind);
    json_whole(out, "line", value->line);
    json_close(out, '}');
}

/* Explains one entry, or the world if `collection` and `entry` are NULL; as text if `out` is NULL. */
static throng_status explain_part(const throng_scene *scene, const char *collection, const char *entry,
                                  json *out, throng_error *error)
{
    if (!out && entry)
        printf("\n%s.%s\n", collection, entry);
    else if (!out)
        puts("world");
    for (uint32_t i = 0; i < throng_scene_knob_count(scene); i++) {
        throng_knob_info knob;
        TRY(throng_scene_knob(scene, i, &knob, error));
        if (strcmp(knob.collection ? knob.collection : "", entry ? collection : "") != 0)
            continue;
        char path[512];
        if (entry)
            snprintf(path, sizeof path, "%s.%s.%s", collection, entry, knob.name);
        else
            snprintf(path, sizeof path, "%s", knob.name);
        throng_knob_value value;
        TRY(throng_scene_get(scene, path, &value, error));
        if (out)
            write_value(out, path, &knob, &value);
        else
            print_value(entry, &knob, &value);
    }
    return THRONG_OK;
}

static throng_status explain_parts(const throng_scene *scene, json *out, throng_error *error)
{
    TRY(explain_part(scene, NULL, NULL, out, error));
    throng_collection_info part;
    for (uint32_t i = 0; throng_scene_collection(scene, i, &part, NULL) == THRONG_OK; i++)
        for (uint32_t entry = 0; entry < throng_scene_entry_count(scene, part.name); entry++)
            TRY(explain_part(scene, part.name, throng_scene_entry_name(scene, part.name, entry), out, error));
    return THRONG_OK;
}

static throng_status write_scene(const char *source, const throng_scene *scene, throng_error *error)
{
    json out = {0};
    json_open(&out, NULL, '{');
    json_text(&out, "scene", source);
    throng_collection_info part;
    for (uint32_t i = 0; throng_scene_collection(scene, i, &part, NULL) == THRONG_OK; i++) {
        json_open(&out, part.name, '[');
        for (uint32_t entry = 0; entry < throng_scene_entry_count(scene, part.name); entry++)
            json_text(&out, NULL, throng_scene_entry_name(scene, part.name, entry));
        json_close(&out, ']');
    }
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
        status = throng_vocabulary_check(NULL, setup.scene, error);
    if (status == THRONG_OK)
        status = typed.json ? write_scene(source ? source : typed.scene.load, setup.scene, error)
                            : explain_parts(setup.scene, NULL, error);
    if (status == THRONG_OK && typed.scene.level)
        fputs("No mesh is read here. In a run, the bounds, spawn areas and targets that are left open, or\n"
              "that a built-in scene states, follow it.\n",
              stderr);
    scene_setup_free(&setup);
    return status;
}

const command explain_command = {
    .name = "explain",
    .operand = "[SCENE]",
    .summary = "Show every value of a scene, and where it came from",
    .details = "A value comes from its default, from a line of the scene, or from an option ('override').\n"
               "It needs no device, so it is also a quick way to check a scene file.\n\n"
               "Example:\n"
               "  throng explain flock --agents 1000 --set kinds.boid.speed.max=15\n",
    .options = options,
    .run = explain,
};
