/* Snapshots that earlier releases saved in the middle of a story open whole, and the story goes on.
 *
 * The files are never rewritten: a change that fails this needs an upgrade step. Beside each snapshot is the
 * trajectory of its first step, with every column, as the release that saved it wrote it. */
#include "../support/test.h"

static const struct {
    const char *name;
    const char *events[3]; /* that follow within 45 steps from what was under way */
} stories[] = {
    {"version-1-bees", {NULL}},
    {"version-1-crowd", {"arrived"}},
    {"version-1-goblins", {"allies_fetched", "shot_landed", "healed"}},
    {"version-1-guards", {"shot_landed", "damaged", "ability_started"}},
    {"version-1-horde", {"wave_reached", "call_answered", "call_finished"}},
    {"version-1-squad", {"shot_landed", "ability_fired", "ability_interrupted"}},
};

LOOP_TEST(a_stored_story_opens_with_its_recorded_columns_and_goes_on, COUNT_OF(stories))
{
    const char *recorded = read_text(beside_tests(format_text("world/%s.csv", stories[_i].name)));
    const char *columns = format_text("%.*s", (int)strcspn(recorded, "\n"), recorded);
    const command_result result = RUN_THRONG(
        "run", "--load", beside_tests(format_text("world/%s.snapshot", stories[_i].name)), "--steps", "45",
        "--trajectory", "first.csv", "--every", "1e6", "--columns", columns, "--events", "events.jsonl");
    ASSERT_EXIT(result, 0);
    ck_assert_msg(strcmp(read_text("first.csv"), recorded) == 0, "%s opens as: %.1500s", stories[_i].name,
                  read_text("first.csv"));
    for (size_t i = 0; i < COUNT_OF(stories[_i].events) && stories[_i].events[i]; i++)
        ASSERT_CONTAINS(read_text("events.jsonl"), format_text("\"type\": \"%s\"", stories[_i].events[i]));
}
