/* What --events writes. */
#include "output_checks.h"

/* The shark reaches the first fish at once. */
#define RUN_HUNT(...) RUN_THRONG("run", "school", "--start", "hunt.csv", "--steps", "2", __VA_ARGS__)

static void write_hunt(void)
{
    write_text("hunt.csv", "x,y,z,kind\n0,0,0,fish\n0.1,0,0,shark\n20,0,0,fish\n");
}

TEST(a_removal_is_a_line_whose_step_is_the_first_without_the_agent)
{
    write_hunt();
    output_of(RUN_HUNT("--events", "events.jsonl", "--trajectory", "ids.csv", "--columns", "id"));
    size_t rows = 0;
    const double *ids = csv_numbers(read_text("ids.csv"), 2, &rows);
    ck_assert_uint_eq(rows, 3 + 2 + 2);
    const char *line =
        format_text("{\"step\": 1, \"type\": \"removed\", \"agent\": %.0f, \"kind\": \"fish\"}\n", ids[1]);
    ck_assert_str_eq(read_text("events.jsonl"), line);
    ck_assert_str_eq(output_of(RUN_HUNT("--events", "-")), line);
}

TEST(events_never_share_a_file_or_replace_one_after_a_failure)
{
    write_hunt();
    assert_bad_input(RUN_HUNT("--events", "-", "--json"), "--events would share");
    assert_bad_input(RUN_HUNT("--events", "-", "--trajectory", "-"), "both name");
    assert_bad_input(RUN_HUNT("--events", "./out", "--trajectory", "out"), "both name");
    assert_bad_input(RUN_HUNT("--events", "hunt.csv"), "would replace");
    write_text("old", "kept");
    assert_bad_input(RUN_HUNT("--events", "old", "--trajectory", "out", "--columns", "nothing"), "no column");
    ck_assert_str_eq(read_text("old"), "kept");
    ck_assert(!file_exists("out"));
    const command_result full = RUN_HUNT("--events", "/dev/full");
    ASSERT_EXIT(full, 1);
}

/* Users' scripts look for these. */
TEST(the_names_of_the_encounters_events_are_kept)
{
    static const char *const kept[] = {
        "seen",          "lost",         "heard",          "damaged",          "died",         "healed",
        "state_changed", "pack_merged",  "call_started",   "call_interrupted", "wave_reached", "pack_fled",
        "intel_shared",  "role_claimed", "leader_elected", "band_broke"};
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        uint32_t type = 0;
        while (throng_event_name(type) && strcmp(throng_event_name(type), kept[i]) != 0)
            type++;
        ck_assert_msg(throng_event_name(type), "no event is named '%s'", kept[i]);
    }
}

TEST(the_guards_events_name_their_threats_and_roles)
{
    output_of(RUN_THRONG("run", "guards", "--set", "world.step_rate=10", "--steps", "800", "--events",
                         "story.jsonl"));
    const char *const parts[] = {"\"intel_shared\"", "\"threat\": \"low\"", "\"role_claimed\"",
                                 "\"role_released\"", "\"role\": \"flanker\""};
    const char *story = read_text("story.jsonl");
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        ASSERT_CONTAINS(story, parts[i]);
}
