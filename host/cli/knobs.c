/* throng knobs: the knob table as a Markdown page, which is docs/knobs.md. */
#include "cli/command.h"

static struct poptOption options[] = {POPT_TABLEEND};

static void print_range(const throng_knob_info *knob)
{
    if (knob->type == THRONG_KNOB_CHOICE) {
        for (const char *const *choice = knob->choices; *choice; choice++)
            printf("%s`%s`", choice == knob->choices ? "" : ", ", *choice);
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

static throng_status print_table(const throng_scene *scene, uint32_t per_kind, throng_error *error)
{
    puts("| Knob | Default | Unit | Values | Meaning |\n|---|---|---|---|---|");
    for (uint32_t i = 0; i < throng_scene_knob_count(scene); i++) {
        throng_knob_info knob;
        TRY(throng_scene_knob(scene, i, &knob, error));
        if (knob.per_kind != per_kind)
            continue;
        printf("| `%s` | `%s` | %s | ", knob.name, knob.default_text, knob.unit);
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
    TRY(print_table(scene, 0, error));
    puts("\n## Each kind\n\n"
         "The path of a kind's knob is `kinds.KIND.` and then its name, as in `kinds.boid.speed.max`. An\n"
         "override that gives the name alone applies to every kind.\n");
    return print_table(scene, 1, error);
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
