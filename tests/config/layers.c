/* Random stacks of files and overrides, against a search that follows the manual word for word. */
#include "scene_checks.h"

enum { KINDS = 6, FILES = 3, OVERRIDES = FILES, LAYERS, NONE = -1 };

/* Knobs of four choices each. Those from NAMED on are "reactions.k0" and so on. */
enum { SPEED, OWN, OTHERS, NAMED, KNOBS = NAMED + KINDS, CHOICES = 4 };

typedef struct model {
    int parents[KINDS];
    int stated[LAYERS][KINDS][KNOBS]; /* a choice, or NONE */
    uint32_t lines[LAYERS][KINDS][KNOBS];
} model;

static const char *knob_name(int knob)
{
    static const char *const names[] = {"speed.max", "reactions.own", "reactions.others"};
    return knob < NAMED ? names[knob] : format_text("reactions.k%d", knob - NAMED);
}

static const char *choice_text(int knob, int choice)
{
    static const char *const speeds[] = {"1", "2", "3", "4"};
    static const char *const reactions[] = {"flock", "ignore", "avoid", "chase"};
    return (knob == SPEED ? speeds : reactions)[choice];
}

static const char *layer_name(int layer)
{
    return layer == OVERRIDES ? "override" : format_text("%d.yaml", layer);
}

static int pick(generator *random, int count)
{
    return (int)random_below(random, (uint32_t)count);
}

/* The nearest kind that states the knob, in its latest layer; else NULL. */
static const char *search(const model *truth, int kind, int knob)
{
    for (; kind != NONE; kind = truth->parents[kind])
        for (int layer = LAYERS - 1; layer >= 0; layer--)
            if (truth->stated[layer][kind][knob] != NONE)
                return format_text("%s from %s:%u k%d", choice_text(knob, truth->stated[layer][kind][knob]),
                                   layer_name(layer), truth->lines[layer][kind][knob], kind);
    return NULL;
}

static const char *expected_origin(const model *truth, int kind, int knob, const char *default_speed)
{
    const char *found = search(truth, kind, knob);
    if (found)
        return found;
    if (knob == SPEED)
        return default_speed;
    const bool own = knob == OWN || knob == NAMED + kind;
    if (knob >= NAMED && !own)
        for (int cover = knob - NAMED; cover != NONE && !found; cover = truth->parents[cover])
            found = search(truth, kind, NAMED + cover);
    found = found ? found : search(truth, kind, own ? OWN : OTHERS);
    return found ? found : format_text("%s from default:0 -", own ? "flock" : "ignore");
}

static bool descends_from(const model *truth, int kind, int ancestor)
{
    while (kind != NONE && kind != ancestor)
        kind = truth->parents[kind];
    return kind == ancestor;
}

static void write_layer(model *truth, int layer, generator *random)
{
    const char *yaml = format_text("extends: %s\nkinds:\n", layer ? layer_name(layer - 1) : "");
    uint32_t line = 2;
    for (int kind = 0; kind < KINDS; kind++) {
        yaml = format_text("%s  k%d:\n", yaml, kind);
        line++;
        const int parent = pick(random, KINDS);
        if (pick(random, 2) && !descends_from(truth, parent, kind)) {
            truth->parents[kind] = parent;
            yaml = format_text("%s    extends: k%d\n", yaml, parent);
            line++;
        }
        for (int knob = 0; knob < KNOBS; knob++) {
            if (pick(random, 16))
                continue;
            const int choice = truth->stated[layer][kind][knob] = pick(random, CHOICES);
            truth->lines[layer][kind][knob] = ++line;
            yaml = format_text("%s    %s: %s\n", yaml, knob_name(knob), choice_text(knob, choice));
        }
    }
    write_text(layer_name(layer), yaml);
}

/* Sets or removes an override, in one kind or in all. */
static void edit(model *truth, throng_scene *scene, generator *random)
{
    const int knob = pick(random, KNOBS);
    const int choice = pick(random, 3) ? pick(random, CHOICES) : NONE;
    const int chosen = pick(random, KINDS + 1);
    for (int kind = 0; kind < KINDS; kind++)
        if (chosen == kind || chosen == KINDS)
            truth->stated[OVERRIDES][kind][knob] = choice;
    set_knob(scene, chosen == KINDS ? knob_name(knob) : format_text("kinds.k%d.%s", chosen, knob_name(knob)),
             choice == NONE ? NULL : choice_text(knob, choice));
}

static void compare(const model *truth, const throng_scene *scene, const char *default_speed)
{
    for (int kind = 0; kind < KINDS; kind++) {
        for (int knob = 0; knob < KNOBS; knob++) {
            const char *path = format_text("kinds.k%d.%s", kind, knob_name(knob));
            const char *found = knob_origin(scene, path);
            const char *expected = expected_origin(truth, kind, knob, default_speed);
            if (strcmp(found, expected) != 0)
                ck_abort_msg("%s is %s, not %s", path, found, expected);
        }
    }
}

TEST(every_value_comes_from_the_nearest_kind_and_its_latest_layer)
{
    throng_scene *bare = parse_scene("kinds.a:");
    const char *default_speed = knob_origin(bare, "speed.max");
    throng_scene_destroy(bare);
    generator random = {2};
    for (int round = 0; round < 100; round++) {
        model truth = {0};
        memset(truth.parents, NONE, sizeof truth.parents);
        memset(truth.stated, NONE, sizeof truth.stated);
        for (int layer = 0; layer < FILES; layer++)
            write_layer(&truth, layer, &random);
        throng_scene *scene = load_scene(layer_name(FILES - 1));
        for (int check = 0; check < 4; check++) {
            compare(&truth, scene, default_speed);
            for (int i = 0; i < 10; i++)
                edit(&truth, scene, &random);
        }
        throng_scene_destroy(scene);
    }
}
