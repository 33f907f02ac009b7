/* throng knobs: the knob table as a Markdown page, which is docs/knobs.md. */
#include <string.h>

#include "cli/command.h"

static struct poptOption options[] = {POPT_TABLEEND};

static void print_range(const throng_knob_info *knob)
{
    if (knob->type == THRONG_KNOB_NAMES || knob->type == THRONG_KNOB_POINTS)
        fputs("a list of ", stdout);
    if (knob->choices) {
        for (const char *const *choice = knob->choices; *choice; choice++)
            printf("%s`%s`", choice == knob->choices ? "" : ", ", *choice);
    } else if (knob->type == THRONG_KNOB_REFERENCE) {
        printf("a name in `%s`, or `none`", knob->refers_to);
    } else if (knob->type == THRONG_KNOB_NAMES) {
        printf(knob->refers_to ? "names in `%s`" : "names", knob->refers_to);
    } else if (knob->type == THRONG_KNOB_POINTS) {
        printf("points, each three of %g to %g", knob->least, knob->most);
    } else if (knob->type == THRONG_KNOB_TEXT || knob->type == THRONG_KNOB_PATH) {
        fputs(knob->type == THRONG_KNOB_PATH ? "a file's path" : "text", stdout);
    } else if (knob->type == THRONG_KNOB_OUTLINE) {
        fputs("YAML", stdout);
    } else if (knob->type == THRONG_KNOB_SWITCH) {
        fputs("`false`, `true`", stdout);
    } else if (knob->type == THRONG_KNOB_INTEGER) {
        printf("whole, %.0f to %.0f", knob->least, knob->most);
    } else {
        printf("%s%g to %g", knob->type == THRONG_KNOB_VECTOR ? "three of " : "", knob->least, knob->most);
    }
    if (knob->allows_auto)
        fputs(", or `auto`", stdout);
}

/* `collection` is empty for the world. */
static throng_status print_table(const throng_scene *scene, const char *collection, throng_error *error)
{
    puts("| Knob | Default | Unit | Values | Meaning |\n|---|---|---|---|---|");
    for (uint32_t i = 0; i < throng_scene_knob_count(scene); i++) {
        throng_knob_info knob;
        TRY(throng_scene_knob(scene, i, &knob, error));
        if (strcmp(knob.collection ? knob.collection : "", collection) != 0)
            continue;
        printf("| `%s` | `%s` | %s | ", knob.name, knob.default_text[0] ? knob.default_text : "\"\"",
               knob.unit);
        print_range(&knob);
        printf(" | %s |\n", knob.help);
    }
    return THRONG_OK;
}

static throng_status print_page(throng_scene *scene, throng_error *error)
{
    /* So that the row which each kind adds to the table appears once, under a name that stands for any. */
    TRY(throng_scene_add_kind(scene, "KIND", NULL, error));
    puts("# Knobs\n\n"
         "Every number that shapes a world. Set one in a scene file, with `--set PATH=VALUE`, or between\n"
         "steps with `throng_world_set`. This page is the output of `throng knobs`: after a change to the\n"
         "table, run `build/throng knobs > docs/knobs.md`.\n\n"
         "## The world\n");
    TRY(print_table(scene, "", error));
    throng_collection_info part;
    for (uint32_t i = 0; throng_scene_collection(scene, i, &part, NULL) == THRONG_OK; i++) {
        printf("\n## Each %s\n\n%s, at most %u. A knob's path is `%s.NAME.` and then its name.\n", part.noun,
               part.help, part.limit, part.name);
        puts(i == 0 ? "An override that gives the name alone applies to every kind.\n" : "");
        TRY(print_table(scene, part.name, error));
    }
    return THRONG_OK;
}

static throng_status list_knobs(const char *operand, throng_error *error)
{
    (void)operand;
    throng_scene *scene = NULL;
    TRY(throng_scene_create(&scene, error));
    const throng_status status = print_page(scene, error);
    throng_scene_destroy(scene);
    return status;
}

const command knobs_command = {
    .name = "knobs",
    .operand = "",
    .summary = "List every knob with its default, unit, range and meaning, as Markdown",
    .details = "'throng explain SCENE' shows the values that a scene gives them.\n",
    .options = options,
    .run = list_knobs,
};
