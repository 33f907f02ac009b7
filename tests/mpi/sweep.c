/* throng-mpi sweep writes the rows of throng sweep, in the order that runs end. */
#include "launch.h"

#define SWEEP "sweep", "flock", "--vary", "agents=300,1e9,40", "--steps", "6", "--every", "3", "--output"
#define STRAY_SWEEP                                                                                          \
    "sweep", "stray.yaml", "--allow-code", "--device", "cpu", "--vary", "parameters.stray=0,8,0", "--steps", \
        "3", "--output", "out.csv"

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

TEST(a_run_that_crashed_its_rank_is_not_tried_again)
{
    write_crashing_scene("stray.yaml");
    ck_assert_int_ne(RUN_RANKS("2", STRAY_SWEEP).status, 0);
    const command_result result = RUN_THRONG(STRAY_SWEEP);
    ASSERT_CONTAINS(result.err, "1 of 3 runs failed");
    ck_assert_ptr_null(strstr(result.err, "crashed"));
    ck_assert_uint_eq(count_lines(read_text("out.csv")), 1 + 3);
}
