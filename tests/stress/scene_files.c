/* Scene files damaged at random. */
#include <stdio.h>

#include "../config/scene_checks.h"
#include "menagerie.h"

enum { ROOM = 1024, LONGEST_PIECE = 24 };

static const char sample[] = "format: 1\n"
                             "extends: flock\n"
                             "world: {seed: 7, planar: yes}\n"
                             "bounds.size: &box [40, 20.5, 1e2]\n"
                             "kinds:\n"
                             "  boid: &boid\n"
                             "    spawn:\n"
                             "      count: 1_000\n"
                             "      size: *box\n"
                             "    reactions: {hawk: avoid}\n"
                             "  hawk:\n"
                             "    extends: boid # a comment\n"
                             "    speed.max: \"14\"\n"
                             "    chase.radius: auto\n"
                             "  swift: {<<: [*boid], extends: hawk, target: nest}\n"
                             "targets: {nest: {places: [*box, [1, 2, 3]]}}\n"
                             "rule: {code: 'int x;', parameters: {p: {most: 2}}, fields.f: 1}\n";

static const char *const tokens[] = {
    ":", ": ", "\n", "\n  ", "- ",  "? ",   "[",      "]",     "{",      "}",         ",",
    ".", "#",  "\"", "'",    "\t",  "|\n",  "&boid ", "*box ", "<<: ",   "---\n",     "!!str ",
    "~", "-",  "0",  "9",    "e99", ".nan", "%s%n",   "\xff",  "kinds.", "extends: ", "swift"};

/* Cuts a few bytes, puts a token or another piece of the sample in their place, or both. */
static void mutate(char text[ROOM], generator *random)
{
    const uint32_t at = random_below(random, (uint32_t)strlen(text) + 1);
    const size_t cut = strnlen(text + at, random_below(random, 2) ? 0 : random_below(random, 8));
    const char *piece = random_below(random, 4) ? tokens[random_below(random, COUNT_OF(tokens))]
                                                : sample + random_below(random, sizeof sample);
    char mutated[ROOM];
    snprintf(mutated, ROOM, "%.*s%.*s%s", (int)at, text, random_below(random, 4) ? LONGEST_PIECE : 0, piece,
             text + at + cut);
    memcpy(text, mutated, ROOM);
}

/* What was accepted must be a scene whose own values, written out, read back as themselves. */
static void assert_whole(const throng_scene *scene)
{
    const char *values = scene_values(scene);
    throng_scene *rewritten = parse_scene(scene_yaml(scene, THRONG_WRITE_WHOLE));
    ck_assert(strcmp(scene_values(rewritten), values) == 0);
    throng_scene_destroy(rewritten);
}

static bool starts_with_a_place(const char *message)
{
    static const char name[] = "s.yaml:";
    if (strncmp(message, name, strlen(name)) != 0)
        return false;
    char *end = NULL;
    const bool has_line = strtoul(message + strlen(name), &end, 10) >= 1 && *end == ':';
    return has_line && strtoul(end + 1, &end, 10) >= 1 && *end == ':';
}

TEST(a_damaged_scene_is_read_whole_or_refused_with_its_place)
{
    const uint32_t rounds = lengthened(4000);
    generator random = seeded(0);
    uint32_t accepted = 0;
    for (uint32_t round = 0; round < rounds; round++) {
        char text[ROOM];
        memcpy(text, sample, sizeof sample);
        for (uint32_t i = 0; i <= round % 3; i++)
            mutate(text, &random);
        throng_scene *scene = NULL;
        throng_error error = {""};
        const throng_status status = throng_scene_parse("s.yaml", text, &scene, &error);
        if (status == THRONG_OK)
            assert_whole(scene);
        else
            ck_assert_msg(status == THRONG_BAD_INPUT && !scene && starts_with_a_place(error.message),
                          "%.500s\n%s", error.message, text);
        accepted += status == THRONG_OK;
        throng_scene_destroy(scene);
    }
    ck_assert(accepted > rounds / 100 && accepted < rounds / 2);
}
