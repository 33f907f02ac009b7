/* The Markdown that the bundle's report makes of its JSON. */
#include "output_checks.h"

static const char *markdown_of(const char *benchmark, double load)
{
    write_text("report.json",
               format_text("{\"machine\": {\"cpu_threads\": 8, \"load\": %g}, \"benchmarks\": [%s]}", load,
                           benchmark));
    const command_result result = command_finish(
        program_start("awk", (const char *[]){"-f", beside_tests("cli/report.awk"), "report.json", NULL}));
    ASSERT_EXIT(result, 0);
    return result.out;
}

TEST(a_report_gives_only_the_times_that_were_taken_and_warns_of_a_busy_machine)
{
    const char *stepped =
        markdown_of(OUTPUT_OF("bench", "flock", "--agents=200", "--rounds=1", "--no-peers", "--json"), 0.5);
    ASSERT_CONTAINS(stepped, "on the device (sort ");
    ck_assert_ptr_null(strstr(stepped, "busy"));
    const char *looked =
        markdown_of(OUTPUT_OF("bench", "sight", "--agents=200", "--rounds=1", "--no-peers", "--json"), 6);
    ASSERT_CONTAINS(looked, "A step is one kernel: ");
    ck_assert_ptr_null(strstr(looked, "The mean step"));
    ASSERT_CONTAINS(looked, "with a load of 6");
    ASSERT_CONTAINS(markdown_of(OUTPUT_OF("bench", "goblins", "--agents=40", "--steps=2", "--rounds=1",
                                          "--no-peers", "--json"),
                                0),
                    "| Throng, its thinking alone | ");
}
