/* Trees in scenes: errors with their lines, limits, layers and saving. None needs a device. */
#include <stdio.h>

#include "config/scene_checks.h"

/* These live until the test ends. */
static throng_scene *kept(throng_scene *scene)
{
    throng_scene **place = test_memory(sizeof(throng_scene *));
    return *place = scene;
}

#define parsed(yaml) kept(parse_scene(yaml))
#define loaded(source) kept(load_scene(source))

static const char *check_error(const throng_scene *scene)
{
    static throng_error error;
    ASSERT_STATUS(throng_vocabulary_check(NULL, scene, &error), THRONG_BAD_INPUT, "it compiled");
    return error.message;
}

static void assert_compiles(const throng_scene *scene)
{
    throng_error error;
    ASSERT_OK(throng_vocabulary_check(NULL, scene, &error), error.message);
}

/* The keys of a state "s", which begin on line 6, column 9. */
static const refusal wrong_states[] = {
    {"when: helth < 1",
     "6:15: t.s: when: there is no fact, knob or earlier task's output 'helth'; the nearest is 'health'"},
    {"when: health", "6:15: t.s: when: a condition is needed, not a number"},
    {"when: home > 3", "a number is needed, not a point"},
    {"when: health = 1", "a sign or the end is expected at '= 1'; compare with =="},
    {"when: alerted && true", "write and, or, not"},
    {"when: (alerted", ") is missing at the end"},
    {"when: health < 1m", "6:15: t.s: when: '1m'"},
    {"when: target.threat > hihg", "there is no threat level 'hihg'; the nearest is 'high'"},
    {"when: target.threat == kind", "the name of one threat level is needed, not the name of one kind"},
    {"when: wander", "'wander' is a task, not a fact"},
    {"when: min(1) > 0", "min needs its input 'b'"},
    {"when: abs(1, 2) > 0", "abs takes at most 1 input"},
    {"when: ready(bite)", "there is no ability 'bite'; the scene declares none"},
    {"when:", "takes an expression"},
    {"wehn: true", "6:9: t.s: wehn: is not one of when, while"},
    {"do: wandr", "6:13: t.s: do: there is no task 'wandr'; the nearest is 'wander'"},
    {"do: {wait: {secs: 1}}", "6:21: t.s: secs: is not one of seconds, as"},
    {"do: {wait: home}", "6:20: t.s: seconds: a number is needed, not a point"},
    {"do: {wait: 1, face: home}", "put several in a list"},
    {"do: move_to", "move_to needs its input 'point'"},
    {"do: {move_to: [1, 2]}", "6:23: t.s: point: "},
    {"do: [{move_to: later}, {note: {as: later}}]", "earlier task's output 'later'"},
    {"do: {wait: {as: pause}}", "wait has no output to name"},
    {"do: {note: {as: home}}", "'home' is a fact already"},
    {"do: {emit: helo}", "there is no signal 'helo'; the nearest is 'hello'"},
    {"do: {wander: {pause: random(1, 2)}}", "quote an expression that has a comma"},
    {"weight: 2", "counts only under 'select: random'"},
    {"select: best", "6:17: t.s: select: 'best' is not one of"},
    {"mode: angry", "'angry' is not one of idle"},
    {"states: [x, y]", "must be a map from each state's name"},
    {"states: {a b: {}}", "a name must be made of"},
    {"use: t", "may not use itself"},
    {"use: tt", "6:14: t.s: use: "},
    {"transitions: {to: ss}", "6:27: t.s: to: there is no state 'ss' here; the nearest is 's'"},
    {"transitions: {on: damagd, to: s}", "the nearest is 'damaged'"},
    {"transitions: {on: tick}", "each takes either"},
    {"transitions: {on: success, end: failure}", "the state has ended by then"},
    {"transitions: {to: s, priority: health}", "takes a number or a knob"},
    {"transitions: {to: x.y}\n        states: {x: {do: wait, states: {y: {}}}}",
     "would skip what 'x' does first"},
    {"when: loop", "a fact is defined by itself"},
    {"when: broken", "s.yaml:3:33: broken: there is no fact"},
};

TEST(a_wrong_name_or_type_fails_with_its_line)
{
    for (size_t i = 0; i < COUNT_OF(wrong_states); i++) {
        char yaml[512];
        snprintf(yaml, sizeof yaml,
                 "signals: [hello]\n"
                 "trees.t:\n"
                 "    facts: {loop: loop, broken: nope}\n"
                 "    states:\n"
                 "      s:\n"
                 "        %s\n",
                 wrong_states[i].yaml);
        const char *message = check_error(parsed(yaml));
        ASSERT_CONTAINS(message, wrong_states[i].message);
        ck_assert_msg(strncmp(message, "s.yaml:6:", 9) == 0 || strstr(message, "itself"), "%s", message);
    }
}

static char *repeated(const char *start, const char *format, int count, const char *end)
{
    static char text[1 << 20];
    char *at = text + sprintf(text, "%s", start);
    for (int i = 0; i < count; i++) {
        for (const char *letter = format; *letter; letter++)
            at += *letter == '#'   ? sprintf(at, "%d", i)
                  : *letter == '@' ? sprintf(at, "%d", i + 1)
                                   : sprintf(at, "%c", *letter);
    }
    sprintf(at, "%s", end);
    return text;
}

TEST(trees_past_their_limits_are_refused)
{
    assert_compiles(parsed(repeated("trees.t.states:\n", "  s#: {do: wander}\n", 255, "")));
    ASSERT_CONTAINS(check_error(parsed(repeated("trees.t.states:\n", "  s#:\n", 256, ""))), "255 states");
    const struct {
        const char *start, *each;
        int count;
        const char *end, *message;
    } cases[] = {
        {"trees.t:\n  states: {s: {when: f0}}\n  facts:\n", "    f#: f@ and f@\n", 20, "    f20: alerted",
         "16384 terms"},
        {"trees:\n", "  t#.states: {a: {use: t@}, b: {use: t@}}\n", 40, "  t40: {}", "255 states"},
        {"trees.t.states: {s: {when: '", "(", 100, "'}}", "nest past the limit"},
        {"trees.t.states: {s: {when: ", "not ", 300, "true}}", "1000 bytes"},
        {"trees.t.states: {s: {do: [", "search, ", 200, "]}}", "4096 bytes an agent"},
        {"signals: [", "s#, ", 33, "]", "limit of 32"},
        {"signals: [died]", "", 0, "", "is a built-in event"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *message =
            check_error(parsed(repeated(cases[i].start, cases[i].each, cases[i].count, cases[i].end)));
        ASSERT_CONTAINS(message, cases[i].message);
    }
    ASSERT_CONTAINS(parse_error(repeated("trees.t.states: [", "abcdefgh, ", 30000, "]")), "262144 bytes");
    ASSERT_CONTAINS(parse_error("trees.t.states:\n  s:\n    when: a \xE2\x89\xA4 1"),
                    "line 3 has a character");
}

TEST(a_layer_replaces_a_trees_parts_and_errors_name_the_file_that_has_them)
{
    write_text("base.yaml",
               "kinds: {k: {mind.tree: top}}\n"
               "trees:\n"
               "  top: {facts: {low: health < 0.3}, states: {run: {when: low}, rest: {use: calm}}}\n"
               "  calm: {states: {stroll: {do: wander}}}\n"
               "  timid: {extends: top, facts: {low: health < 0.9}}\n");
    write_text("over.yaml", "extends: base.yaml\n\ntrees.calm.states:\n  stroll: {do: wonder}\n");
    assert_compiles(loaded("base.yaml"));
    ASSERT_KNOB(loaded("base.yaml"), "trees.timid.states", "{run: {when: low}, rest: {use: calm}}");
    throng_scene *scene = loaded("over.yaml");
    ASSERT_CONTAINS(check_error(scene), "over.yaml:4:16: top.rest.stroll: do: there is no task 'wonder'");
    set_knob(scene, "trees.calm.states", "{sit: {do: {wait: 3}}}");
    assert_compiles(scene);
    set_knob(scene, "trees.timid.facts", "{}");
    ASSERT_CONTAINS(check_error(scene), "base.yaml:3:58: timid.run: when: there is no fact");

    command_result result = RUN_THRONG("explain", "over.yaml");
    ASSERT_EXIT(result, 2);
    ASSERT_CONTAINS(result.err, "over.yaml:4:16:");
}

TEST(a_saved_tree_loads_back_the_same)
{
    const throng_scene *scene = parsed("trees.t:\n"
                                       "  facts: {'null': '1', quoted: \"a \\\"b\\\" \\\\ #c: [d]\"}\n"
                                       "  states:\n"
                                       "    z: &shared\n"
                                       "      when: >\n"
                                       "        alerted and\n"
                                       "        distance(home, [1, -2, 3e1]) < 4\n"
                                       "      do: [{patrol: [[0, 0, 0], [1, 0, 1]]}, wait]\n"
                                       "    a: *shared\n"
                                       "    empty:\n");
    assert_compiles(scene);
    for (uint32_t part = THRONG_WRITE_WHOLE; part <= THRONG_WRITE_OVERRIDES; part++) {
        const throng_scene *again = parsed(scene_yaml(scene, part));
        assert_compiles(again);
        ASSERT_KNOB(again, "trees.t.states", get_knob(scene, "trees.t.states").text);
        ASSERT_KNOB(again, "trees.t.facts", "{\"null\": 1, quoted: \"a \\\"b\\\" \\\\ #c: [d]\"}");
    }
}

/* A default is an expression like any other, so this also proves each row of the tables. */
TEST(every_built_in_word_is_described_and_compiles_with_its_defaults)
{
    static const char *const samples[] = {[THRONG_TYPE_SWITCH] = "true", "1", "home", "self"};
    const command_result page = RUN_THRONG("vocabulary");
    ck_assert_msg(strcmp(page.out, read_text(beside_tests("minds/vocabulary.md"))) == 0,
                  "docs/vocabulary.md is out of date; run: build/throng vocabulary > docs/vocabulary.md");
    throng_word word;
    throng_word_init(&word, sizeof word);
    for (uint32_t i = 0; throng_vocabulary_word(NULL, i, &word); i++) {
        ck_assert_msg(word.help && word.help[0], "%s", word.name);
        ASSERT_CONTAINS(page.out, word.help);
        const bool is_task = word.type == THRONG_TYPE_TASK;
        char inputs[256] = "", yaml[512];
        bool needs_name = false;
        for (const throng_port *port = word.inputs; port < word.inputs + THRONG_MAX_INPUTS && port->name;
             port++) {
            needs_name |= !port->default_text && port->type > THRONG_TYPE_AGENT;
            if (!port->default_text && !needs_name)
                sprintf(inputs + strlen(inputs), "%s%s%s%s", inputs[0] ? ", " : "", is_task ? port->name : "",
                        is_task ? ": " : "", samples[port->type]);
        }
        if (is_task)
            snprintf(yaml, sizeof yaml, "trees.t.states: {s: {do: {%s: {%s}}}}", word.name, inputs);
        else
            snprintf(yaml, sizeof yaml, "trees.t: {facts: {f: '%s(%s)'}, states: {s: {when: %s}}}", word.name,
                     inputs, word.type == THRONG_TYPE_POINT ? "f" : "f == f");
        if (!needs_name)
            assert_compiles(parsed(yaml));
    }
}

static uint32_t do_nothing(void *context, throng_word_call *call)
{
    (void)context, (void)call;
    return 0;
}

TEST(a_callers_word_is_checked_when_it_is_added)
{
    throng_vocabulary *words = NULL;
    throng_error error;
    ASSERT_OK(throng_vocabulary_create(&words, &error), error.message);
    const throng_word good = {sizeof good, .name = "game.is_night", .run = do_nothing};
    throng_word wrong[] = {good, good, good, good, good, good, good, good, good};
    wrong[0].name = NULL;
    wrong[1].name = "two words";
    wrong[2].name = "and";
    wrong[3].run = NULL;
    wrong[4].type = THRONG_TYPE_NAME;
    wrong[5].memory = 4;
    wrong[6].inputs[0] = (throng_port){"x", .type = THRONG_TYPE_TASK};
    wrong[7].inputs[0] = wrong[7].inputs[1] = (throng_port){.name = "x"};
    wrong[8].size = 0;
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        ASSERT_STATUS(throng_vocabulary_add(words, &wrong[i], &error), THRONG_BAD_INPUT, "");
    const throng_scene *scene = parsed("trees.t.states: {sleep: {when: game.is_night}}");
    ASSERT_STATUS(throng_vocabulary_check(words, scene, &error), THRONG_BAD_INPUT, "");
    ASSERT_OK(throng_vocabulary_add(words, &good, &error), error.message);
    ASSERT_STATUS(throng_vocabulary_add(words, &good, &error), THRONG_BAD_INPUT, "");
    ASSERT_OK(throng_vocabulary_check(words, scene, &error), error.message);
    throng_vocabulary_destroy(words);
}
