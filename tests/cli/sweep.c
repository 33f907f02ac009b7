/* What throng sweep writes, and how it resumes. */
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "output_checks.h"

#define TWO_SPEEDS "sweep", "two.yaml", "--vary", "speed.max=10,12", "--every", "2"
#define SMALL_SWEEP TWO_SPEEDS, "--steps", "3", "--output", "out.csv"

static void write_two_kinds(void)
{
    write_text("two.yaml", "kinds: {gull: {spawn.count: 60}, hawk: {spawn.count: 1}}");
}

TEST(rows_cover_the_grid_and_match_single_runs)
{
    const char *table = OUTPUT_OF("sweep", "flock", "--vary", "agents=200, 300", "--vary",
                                  "speed.max=10..10.3:0.1", "--vary", "bounds.centre=[0, 1, 2]", "--seeds",
                                  "2", "--seed", "7", "--steps", "4", "--measure", "milling,y");
    ASSERT_CONTAINS(table, "run,seed,agents,speed.max,bounds.centre,step,kind,count,milling,y_mean,y_least,"
                           "y_greatest,ms_per_step,seconds,state_hash,device,status,error\n0,7,200,10,");
    ck_assert_uint_eq(count_lines(table), 1 + 2 * 4 * 2);
    const char *last = strstr(table, "\n15,8,300,10.3,\"[0, 1, 2]\",4,boid,300,0.");
    ck_assert_ptr_nonnull(last);
    const char *json = OUTPUT_OF("run", "flock", "--agents", "300", "--set", "speed.max=10.3", "--set",
                                 "bounds.centre=0,1,2", "--seed", "8", "--steps", "4", "--json");
    ASSERT_CONTAINS(last, json_string(json, "state_hash"));
}

TEST(measures_of_a_start_file_are_those_worked_by_hand)
{
    write_still_scene("still.yaml");
    write_text("in.csv", "x,y,z,vx,vz\n1,0,0,0,2\n-1,0,0,0,-4\n");
    const char *table = OUTPUT_OF("sweep", "still.yaml", "--start", "in.csv", "--steps", "0", "--seeds", "2");
    ASSERT_CONTAINS(table, "\n1,2,0,starling,2,0,1,2,2,2,3,2,4,,0.0000,");
    ASSERT_CONTAINS(table, "\n1,2,0,hawk,0,,,,,,,,,,0.0000,");
}

TEST(a_failed_run_is_recorded_and_the_others_go_on)
{
    command_result result =
        RUN_THRONG("sweep", "flock", "--vary", "agents=1e9,50", "--steps", "1", "--measure", "count");
    ASSERT_EXIT(result, 1);
    ASSERT_CONTAINS(result.err, "1 of 2 runs failed");
    ASSERT_CONTAINS(result.out, "\n0,1,1e9,0,,,,,,,failed,\"1000000000 agents need");
    ASSERT_CONTAINS(result.out, "\n1,1,50,1,boid,50,");
    result = RUN_THRONG("sweep", "flock", "--vary", "level.file=no\"such.obj");
    ASSERT_CONTAINS(result.out, "\n0,1,\"no\"\"such.obj\",0,");
}

TEST(a_run_that_crashes_is_recorded_and_the_others_go_on)
{
    write_crashing_scene("stray.yaml");
    const command_result result =
        RUN_THRONG("sweep", "stray.yaml", "--allow-code", "--device", "cpu", "--vary", "parameters.stray=0,8",
                   "--seeds", "2", "--steps", "3", "--measure", "count");
    ASSERT_EXIT(result, 1);
    ASSERT_CONTAINS(result.err, "2 of 4 runs failed");
    const char *table = result.out;
    ck_assert_uint_eq(count_lines(table), 1 + 4);
    ASSERT_CONTAINS(table, "\n0,1,0,3,cell,300,");
    ASSERT_CONTAINS(table, "\n1,1,8,2,,,,,,,failed,\"the run crashed");
    ASSERT_CONTAINS(table, "\n2,2,0,3,cell,300,");
}

/* Starts a sweep whose first run never ends, and gives the process that performs it. */
static pid_t start_endless_run(const char *program, command *running)
{
    write_two_kinds();
    *running = program_start(
        program, (const char *[]){"sweep", "two.yaml", "--steps", "4e9", "--output", "out.csv", NULL});
    while (!file_exists("out.csv") || count_lines(read_text("out.csv")) == 0)
        usleep(2000);
    FILE *children = fopen(format_text("/proc/%d/task/%d/children", running->process, running->process), "r");
    char first[32] = "";
    ck_assert(children && fgets(first, sizeof first, children) && fclose(children) == 0);
    return (pid_t)strtol(first, NULL, 10);
}

TEST(a_run_that_the_system_kills_counts_as_not_yet_done)
{
    command running;
    kill(start_endless_run(command_path(), &running), SIGKILL);
    const command_result result = command_finish(running);
    ASSERT_EXIT(result, 1);
    ASSERT_CONTAINS(result.err, "was killed");
    ck_assert_uint_eq(count_lines(read_text("out.csv")), 1);
}

TEST(a_sweep_goes_on_after_a_crash_though_its_program_has_been_rebuilt)
{
    /* The library lies beside the program, in one of these folders. */
    const char *original = command_path();
    const int folder = (int)(strrchr(original, '/') - original);
    ck_assert_int_eq(symlink(format_text("%.*s/host", folder, original), "host"), 0);
    ck_assert_int_eq(symlink(format_text("%.*s/lib", folder, original), "lib"), 0);
    ASSERT_EXIT(command_finish(program_start("cp", (const char *[]){original, "throng", NULL})), 0);
    command running;
    const pid_t runner = start_endless_run("./throng", &running);
    ck_assert_int_eq(unlink("throng"), 0);
    kill(runner, SIGABRT);
    ASSERT_CONTAINS(command_finish(running).err, "1 of 1 runs failed");
    ASSERT_CONTAINS(read_text("out.csv"), "failed,\"the run crashed");
}

TEST(an_input_that_has_gone_by_the_time_of_a_crash_is_named_with_that_cause)
{
    command running;
    const pid_t runner = start_endless_run(command_path(), &running);
    ck_assert_int_eq(unlink("two.yaml"), 0);
    kill(runner, SIGABRT);
    const command_result result = command_finish(running);
    ASSERT_EXIT(result, 1);
    ASSERT_CONTAINS(result.err, "a run crashed, and the sweep cannot read its inputs again");
    ASSERT_CONTAINS(result.err, "two.yaml");
}

LOOP_TEST(no_process_outlives_a_sweep_that_is_interrupted_or_killed, 2)
{
    ck_assert_int_eq(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
    command running;
    const pid_t runner = start_endless_run(command_path(), &running);
    kill(runner, SIGINT); /* as a terminal would */
    kill(running.process, _i ? SIGKILL : SIGINT);
    const command_result result = command_finish(running);
    ASSERT_EXIT(result, _i ? 128 + SIGKILL : 0);
    ASSERT_CONTAINS(result.err, _i ? "" : "Interrupted after 0 of 1 runs");
    ck_assert_int_eq(waitpid(runner, NULL, 0), _i ? runner : -1);
}

TEST(a_value_in_quotes_keeps_its_commas)
{
    const command_result result = RUN_THRONG("sweep", "flock", "--vary", "level.file=\"a, b.obj\" ,c.obj");
    ASSERT_CONTAINS(result.out, "\n0,1,\"a, b.obj\",0,");
    ASSERT_CONTAINS(result.out, "\n1,1,c.obj,0,");
}

TEST(the_scene_beside_a_table_replaces_no_other_file)
{
    write_two_kinds();
    const char *scene = read_text("two.yaml");
    assert_bad_input(RUN_THRONG(TWO_SPEEDS, "--output", "two"), "would replace two.yaml");
    assert_bad_input(RUN_THRONG("sweep", "flock", "--output", "two"), "would replace two.yaml");
    assert_bad_input(RUN_THRONG(TWO_SPEEDS, "--output", "two.yaml"), "would replace the input");
    ck_assert_str_eq(read_text("two.yaml"), scene);
    ck_assert(!file_exists("two"));
}

TEST(a_file_cut_anywhere_resumes_to_the_same_rows)
{
    write_two_kinds();
    OUTPUT_OF(SMALL_SWEEP, "--seeds", "2");
    const char *whole = read_text("out.csv");
    ck_assert_uint_eq(count_lines(whole), 1 + 4 * 3 * 2);
    const size_t run_1 = (size_t)(strstr(whole, "\n1,") - whole);
    const size_t cuts[] = {9, run_1, run_1 + 1, (size_t)(strstr(whole, "\n2,2,10,2,") - whole) + 1,
                           strlen(whole) - 1};
    for (size_t i = 0; i < COUNT_OF(cuts); i++) {
        write_bytes("out.csv", whole, cuts[i]);
        OUTPUT_OF(SMALL_SWEEP, "--seeds", "2");
        const char *resumed = read_text("out.csv");
        ck_assert_str_eq(without_timings(resumed), without_timings(whole));
        ck_assert(cuts[i] <= run_1 || memcmp(resumed, whole, run_1) == 0);
    }
}

TEST(a_killed_sweep_resumes_and_more_seeds_extend_it)
{
    write_two_kinds();
    const command running = START_THRONG(SMALL_SWEEP, "--seeds", "100000");
    while (!file_exists("out.csv") || count_lines(read_text("out.csv")) < 10)
        usleep(2000);
    kill(running.process, SIGSTOP);
    assert_bad_input(RUN_THRONG(SMALL_SWEEP), "another sweep is writing it");
    kill(running.process, SIGKILL);
    command_finish(running);
    const char *seeds = format_text("%zu", count_lines(read_text("out.csv")) / 12 + 2);
    const command_result result = RUN_THRONG(SMALL_SWEEP, "--seeds", seeds);
    ASSERT_CONTAINS(result.err, "Resuming out.csv");
    ck_assert_str_eq(without_timings(read_text("out.csv")),
                     without_timings(OUTPUT_OF(TWO_SPEEDS, "--steps", "3", "--seeds", seeds)));
}

TEST(a_file_from_elsewhere_is_left_alone)
{
    write_two_kinds();
    OUTPUT_OF(SMALL_SWEEP);
    const char *whole = read_text("out.csv");
    assert_bad_input(RUN_THRONG(SMALL_SWEEP, "--set", "speed.min=1"), "is from another sweep");
    assert_bad_input(RUN_THRONG(TWO_SPEEDS, "--steps", "4", "--output", "out.csv"), "# steps 4");
    assert_bad_input(RUN_THRONG(SMALL_SWEEP, "--measure", "x"), "this sweep's header");
    ck_assert_str_eq(read_text("out.csv"), whole);
    const char *doubled = format_text("%s%s", whole, strchr(whole, '\n') + 1);
    write_text("out.csv", doubled);
    assert_bad_input(RUN_THRONG(SMALL_SWEEP), "out.csv:14:");
    ck_assert_str_eq(read_text("out.csv"), doubled);
}

TEST(a_file_from_a_release_with_fewer_knobs_resumes_unless_one_of_those_is_set)
{
    write_two_kinds();
    OUTPUT_OF(SMALL_SWEEP);
    const char *record = read_text("out.csv.yaml");
    for (const char *knob = NULL; (knob = strstr(record, "\n    task."));)
        record = format_text("%.*s%s", (int)(knob - record), record, strchr(knob + 1, '\n'));
    ck_assert_str_ne(record, read_text("out.csv.yaml"));
    write_text("out.csv.yaml", record);
    assert_bad_input(RUN_THRONG(SMALL_SWEEP, "--set", "task.circle.leg=7"), "task.circle.leg: 7");
    assert_bad_input(RUN_THRONG(TWO_SPEEDS, "--steps", "4", "--output", "out.csv"), "# steps 4");
    OUTPUT_OF(SMALL_SWEEP, "--seeds", "2");
    ck_assert_str_eq(without_timings(read_text("out.csv")),
                     without_timings(OUTPUT_OF(TWO_SPEEDS, "--steps", "3", "--seeds", "2")));
}

TEST(mistakes_are_refused_before_any_run)
{
    static const char *const mistakes[][3] = {{"--vary", "sped.max=1,2", "speed.max"},
                                              {"--vary", "speed.max=1,-2", "speed.max=-2"},
                                              {"--vary", "speed.max", "PATH=VALUES"},
                                              {"--vary", "speed.max=1,,2", "empty"},
                                              {"--vary", "speed.max=5..1", "not a range"},
                                              {"--vary", "speed.max=1..2:0", "not a range"},
                                              {"--vary", "speed.max=1...5", "not a range"},
                                              {"--vary", "speed.max=1..2:1e-30", "limit of 10000"},
                                              {"--vary", "seed=1,2", "--seeds"},
                                              {"--vary", "run.steps=1,2", "--every"},
                                              {"--vary", "agents=2.5", "whole number"},
                                              {"--seeds", "4e9", "limit"},
                                              {"--measure", "neigbours", "'neighbours'"}};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        assert_bad_input(RUN_THRONG("sweep", "flock", mistakes[i][0], mistakes[i][1], "--output", "out.csv"),
                         mistakes[i][2]);
    ck_assert(!file_exists("out.csv"));
}
