/* Files damaged at random are refused with a cause, or give a world that works. */
#include <ctype.h>

#include "menagerie.h"
#include "support/levels.h"

enum { ROOM = 8192, LONGEST_PIECE = 40 };

static const char *const tokens[] = {
    "0",   "-1",   "1e-40", "1e9",  "1e39", "4294967296", "99999999999999999999",
    "nan", ".inf", "",      "(",    ")",    "not",        "/ 0",
    "[]",  "{}",   "~",     "none", "self", "\n",         "\r",
    "\"",  ",",    ";",     "/",    "\\\n", "%s%n",       "\xff"};

static bool is_in_word(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_' || letter == '.';
}

/* Moves `at` to the start of the word that it is in or before, and returns that word's length. */
static size_t find_word(const char *text, size_t *at)
{
    while (text[*at] && !is_in_word(text[*at]))
        ++*at;
    while (*at > 0 && is_in_word(text[*at - 1]))
        --*at;
    size_t length = 0;
    while (is_in_word(text[*at + length]))
        length++;
    return length;
}

/* Mostly swaps whole words, which gets past the syntax to what reads the meaning. */
static void mutate(char text[ROOM], generator *random)
{
    const uint32_t length = (uint32_t)strlen(text);
    const bool by_words = random_below(random, 4) > 0;
    size_t at = random_below(random, length + 1);
    size_t from = random_below(random, length + 1);
    const size_t cut = by_words ? find_word(text, &at) : strnlen(text + at, random_below(random, 8));
    const size_t taken = by_words ? find_word(text, &from) : random_below(random, LONGEST_PIECE);
    const char *token = random_below(random, 2) ? tokens[random_below(random, COUNT_OF(tokens))] : NULL;
    char mutated[ROOM];
    snprintf(mutated, ROOM, "%.*s%.*s%s", (int)at, text, token ? ROOM : (int)taken,
             token ? token : text + from, text + at + cut);
    memcpy(text, mutated, ROOM);
}

static const char *damaged(const char *sample, uint32_t edits, generator *random)
{
    static char text[ROOM];
    snprintf(text, ROOM, "%s", sample);
    while (edits-- > 0)
        mutate(text, random);
    return text;
}

static void assert_read_or_refused(throng_status status, const char *cause, const char *input)
{
    ck_assert_msg(status == THRONG_OK || (status == THRONG_BAD_INPUT && cause[0]),
                  "status %d: %.300s\n%.3500s", status, cause, input);
}

/* A rule may overflow on values that are finite but vast, which undoes the step. */
static void step_unless_the_rule_objects(throng_world *world)
{
    if (throng_step(world) != THRONG_OK)
        ASSERT_CONTAINS(throng_world_error(world), "the step was undone");
}

/* Overlays follow every list that the world keeps. */
static void draw_everything(throng_world *world)
{
    static throng_draw_line lines[2000];
    uint32_t count = 0;
    for (uint32_t i = 0; throng_overlay(i); i++)
        ASSERT_WORLD_OK(world,
                        throng_draw(world, &throng_overlay(i)->name, 1, 0, lines, COUNT_OF(lines), &count));
}

/* Every other agent goes, so that the rest must let go of them. */
static void assert_works(throng_world *world, uint32_t steps)
{
    draw_everything(world);
    while (steps-- > 0)
        step_unless_the_rule_objects(world);
    const uint32_t count = throng_agent_count(world);
    if (count == 0)
        return;
    const agent *agents = read_agents(world);
    throng_id *leaving = test_memory(count * sizeof *leaving);
    for (uint32_t i = 0; i < count; i += 2)
        leaving[i / 2] = agents[i].id;
    char description[2048];
    ASSERT_WORLD_OK(world, throng_describe_agent(world, leaving[0], description, sizeof description));
    ASSERT_WORLD_OK(world, throng_despawn(world, leaving, (count + 1) / 2));
    step_unless_the_rule_objects(world);
}

TEST(damaged_trees_queries_and_scripts_are_refused_or_run)
{
    throng_world *world = make_menagerie();
    run_steps(world, 10);
    const saved start = save_world(world);
    generator random = seeded(0);
    const uint32_t rounds = lengthened(400);
    uint32_t accepted = 0;
    for (uint32_t round = 0; round < rounds; round++) {
        char text[2 * ROOM];
        snprintf(text, sizeof text, "%s%s", menagerie_yard, damaged(menagerie_cast, 1, &random));
        throng_scene *scene = NULL;
        throng_error error = {""};
        assert_read_or_refused(throng_scene_parse("s.yaml", text, &scene, &error), error.message, text);
        if (!scene)
            continue;
        const uint64_t before = hash_of(world);
        const throng_status status = throng_world_apply(world, scene);
        throng_scene_destroy(scene);
        assert_read_or_refused(status, throng_world_error(world), text);
        if (status != THRONG_OK) {
            ck_assert_msg(hash_of(world) == before, "changed the world: %s", throng_world_error(world));
            continue;
        }
        accepted++;
        assert_works(world, 6);
        load_world(world, start);
    }
    ck_assert(accepted > rounds / 50 && accepted < rounds / 2);
    throng_world_destroy(world);
}

/* These have the words that the menagerie lacks. */
static void try_damaged_trees(throng_world *world, uint32_t rounds, generator random)
{
    const uint32_t trees = throng_scene_entry_count(throng_world_scene(world), "trees");
    for (uint32_t round = 0; round < rounds; round++) {
        const throng_scene *scene = throng_world_scene(world);
        char path[128];
        snprintf(path, sizeof path, "trees.%s.states",
                 throng_scene_entry_name(scene, "trees", random_below(&random, trees)));
        throng_knob_value sound;
        ASSERT_OK(throng_scene_get(scene, path, &sound, NULL), path);
        const char *text = damaged(sound.text, 1, &random);
        const throng_status status = throng_world_set(world, path, text);
        assert_read_or_refused(status, throng_world_error(world), text);
        if (status == THRONG_OK) {
            run_steps(world, 6);
            set_world_knob(world, path, NULL);
        }
    }
    throng_world_destroy(world);
}

TEST(a_damaged_tree_of_the_goblins_or_the_guards_is_refused_or_runs)
{
    try_damaged_trees(make_small_builtin("goblins"), lengthened(100), seeded(0));
    try_damaged_trees(make_small_builtin("guards"), lengthened(100), seeded(1));
}

/* Picks a section first, so that the small ones get as many edits as the navmesh. */
static void damage_snapshot(saved bad, generator *random)
{
    static const uint32_t edges[] = {0,          1,          2,          30,       0x7F7FFFFF,
                                     0xDF000000, 0x7FC00000, 0x80000001, 0xFFFFFF, UINT32_MAX};
    size_t start = 0;
    size_t size = 0;
    uint32_t sections = 0;
    for (size_t at = AT_SECTIONS; at < bad.size - CHECKSUM_BYTES;) {
        const size_t content = at + 4 + little_endian(bad.bytes + at, 4) + 8;
        at = content + little_endian(bad.bytes + content - 8, 8);
        /* Sections of a few counts come up a fraction as often as those that hold tables. */
        const uint32_t weight = at - content < 4 ? 0 : at - content < 64 ? 1 : 4;
        sections += weight;
        if (weight > 0 && random_below(random, sections) < weight) {
            start = content;
            size = at - content;
        }
    }
    for (uint32_t edits = 1 + random_below(random, 3); edits > 0; edits--) {
        /* Most sections are whole words, counted from their start or, after a name, back from their end. */
        const size_t offset = 4 * (size_t)random_below(random, (uint32_t)size / 4);
        unsigned char *place = bad.bytes + start + offset + (random_below(random, 2) ? size % 4 : 0);
        const uint32_t way = random_below(random, 3);
        if (way == 0)
            put_little_endian(place, edges[random_below(random, COUNT_OF(edges))], 4);
        else if (way == 1) /* passes for a slot, a state or a polygon, but is the wrong one */
            put_little_endian(place, random_below(random, 1U << random_below(random, 7)), 4);
        else
            place[random_below(random, 4)] ^= (unsigned char)(1U << random_below(random, 8));
    }
    reseal(bad);
}

static void try_damaged_snapshots(throng_world *world, const char *name, uint32_t rounds, generator random)
{
    enum { ROUNDS_A_MOMENT = 50, STEPS_BETWEEN = 11 };
    saved good = save_world(world);
    saved bad = copy_saved(good);
    for (uint32_t round = 0; round < rounds; round++) {
        if (round > 0 && round % ROUNDS_A_MOMENT == 0) {
            load_world(world, good);
            run_steps(world, STEPS_BETWEEN);
            good = save_world(world);
            bad = copy_saved(good);
        }
        memcpy(bad.bytes, good.bytes, good.size);
        damage_snapshot(bad, &random);
        const uint64_t before = hash_of(world);
        throng_error error;
        const throng_status status = try_load(world, bad, &error);
        assert_read_or_refused(status, error.message, name);
        if (status == THRONG_OK)
            assert_works(world, 3);
        else
            ck_assert_msg(hash_of(world) == before, "changed the world: %s", error.message);
    }
    throng_world_destroy(world);
}

TEST(a_damaged_snapshot_with_every_feature_is_refused_or_runs)
{
    throng_world *world = make_menagerie();
    run_steps(world, 20);
    uint32_t packs = 0, squads = 0, bands = 0;
    ASSERT_WORLD_OK(world, throng_packs(world, NULL, 0, &packs));
    ASSERT_WORLD_OK(world, throng_squads(world, NULL, 0, &squads));
    ASSERT_WORLD_OK(world, throng_bands(world, NULL, 0, &bands));
    ck_assert(packs > 1 && squads > 0 && bands > 1 && counters_of(world).routes > 0);
    try_damaged_snapshots(world, "the menagerie", lengthened(100), seeded(0));
}

TEST(a_damaged_snapshot_of_any_built_in_scene_is_refused_or_runs)
{
    for (uint32_t i = 0; throng_builtin_scene(i); i++) {
        const char *name = throng_builtin_scene(i);
        throng_world *world = make_small_builtin(name);
        run_steps(world, 20);
        try_damaged_snapshots(world, name, lengthened(10), seeded(1 + i));
    }
}

TEST(a_damaged_obj_file_is_refused_or_can_be_looked_at)
{
    static const char sample[] = "mtllib a.mtl\no floor\nv 0 0 0\nv 0 0 3\nv 1 0 3\nv 1 0 1\nv 3 0 1 1\r\n"
                                 "v 3.5 0 3e0\nv 4 0 \\\n0\nvt 0 0\nvn 0 1 0\nf 1 2 3 4 5 6 7 # a comb\n"
                                 "v 2 2,5 2\nf 1/1/1 2/1/1 -1/1/1\nf -2//1 -1//1 1//1 3//1\nl 1 2\n";
    throng_world *world = make_world("{}");
    generator random = seeded(0);
    const uint32_t rounds = lengthened(600);
    uint32_t accepted = 0;
    for (uint32_t round = 0; round < rounds; round++) {
        const char *text = damaged(sample, 1 + round % 4, &random);
        const throng_status status = replace_with_file(world, "level.obj", text);
        assert_read_or_refused(status, throng_world_error(world), text);
        accepted += status == THRONG_OK;
        throng_hit hit;
        ASSERT_WORLD_OK(world, throng_cast_rays(world, &(throng_ray){{0.5, 5, 2}, {0, -1, 0}, 9}, 1, &hit));
        ck_assert(hit.distance >= 0 && hit.distance <= 9);
    }
    ck_assert(accepted > rounds / 20 && accepted < rounds - rounds / 20);
    throng_world_destroy(world);
}

TEST(a_damaged_start_file_is_refused_by_name_or_runs)
{
    static const char *const samples[] = {
        "\xef\xbb\xbfX,Y,\"z\",vx,note,kind\r\n1.5,2,-3,.25,\"a, "
        "\"\"b\"\"\nc\",hawk\r\n4,5,6e0,0,,0\r\n,,,,,\r\n",
        "sep=;\nBirds, May;;;;\n\nstep;x;y;z;kind;tag\n0;1,5;2;-3;hawk;7\n0;4;5;6,25;swift;8"};
    write_text("birds.yaml", "bounds.type: wrap\nkinds: {swift: {}, hawk: {}}");
    generator random = seeded(0);
    for (uint32_t round = 0; round < lengthened(12); round++) {
        const char *text = damaged(samples[round % 2], 1 + round % 3, &random);
        write_text("in.csv", text);
        const command_result result = RUN_THRONG("run", "birds.yaml", "--start", "in.csv", "--steps", "1");
        ck_assert_msg(result.status == 0 || (result.status == 2 && strstr(result.err, "in.csv")),
                      "exit status %d: %.2000s\n%s", result.status, result.err, text);
    }
}
