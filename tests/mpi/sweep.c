/* throng-mpi sweep writes the rows of throng sweep, in the order that runs end. */
#include "launch.h"

#define SWEEP "sweep", "flock", "--vary", "agents=300,1e9,40", "--steps", "6", "--every", "3", "--output"

TEST(ranks_share_out_the_runs_that_a_file_lacks)
{
    ASSERT_EXIT(RUN_THRONG(SWEEP, "one.csv", "--seeds", "8"), 1);
    ASSERT_EXIT(RUN_THRONG(SWEEP, "all.csv", "--seeds", "2"), 1);
    const command_result result = RUN_RANKS("3", SWEEP, "all.csv", "--seeds", "8");
    ASSERT_EXIT(result, 1);
    ASSERT_CONTAINS(result.err, "has 6 of the 24 runs");
    ASSERT_CONTAINS(result.err, "8 of 24 runs failed");
    const char *all = without_timings(read_text("all.csv"));
    const char *one = without_timings(read_text("one.csv"));
    ck_assert_uint_eq(count_lines(all), count_lines(one));
    for (const char *line = strchr(one, '\n'); line[1]; line = strchr(line + 1, '\n'))
        ASSERT_CONTAINS(all, format_text("%.*s", (int)strcspn(line + 1, "\"\n") + 2, line));
}

TEST(runs_that_crash_are_recorded_and_the_job_goes_on)
{
    write_crashing_scene("stray.yaml");
    const command_result result =
        RUN_RANKS("2", "sweep", "stray.yaml", "--allow-code", "--device", "cpu", "--vary",
                  "parameters.stray=8,8,0,0", "--steps", "3", "--measure", "count", "--output", "out.csv");
    ASSERT_EXIT(result, 1);
    ASSERT_CONTAINS(result.err, "2 of 4 runs failed");
    const char *const rows[] = {"\n0,1,8,2,,,,,,,failed,\"the run crashed",
                                "\n1,1,8,2,,,,,,,failed,\"the run crashed", "\n2,1,0,3,cell,300,",
                                "\n3,1,0,3,cell,300,"};
    ck_assert_uint_eq(count_lines(read_text("out.csv")), 1 + COUNT_OF(rows));
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        ASSERT_CONTAINS(read_text("out.csv"), rows[i]);
}
