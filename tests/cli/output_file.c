/* Output files appear whole or not at all: on bad input, a signal or a full disk. */
#include <glob.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "output_checks.h"

static const char earlier[] = "an earlier result\n";

/* -1 if there is no half-written file. */
static off_t draft_bytes(void)
{
    glob_t found;
    struct stat draft = {.st_size = -1};
    if (glob("throng-part-*", 0, NULL, &found) == 0)
        stat(found.gl_pathv[0], &draft);
    globfree(&found);
    return draft.st_size;
}

static void assert_nothing_changed(void)
{
    ck_assert_str_eq(read_text("out.csv"), earlier);
    ck_assert_int_eq(draft_bytes(), -1);
}

static command start_endless_run(void)
{
    write_text("out.csv", earlier);
    return START_THRONG("run", "flock", "--agents", "100", "--steps", "1e9", "--trajectory", "out.csv",
                        "--json");
}

static command_result signal_while_writing(int number)
{
    const command running = start_endless_run();
    siginfo_t ended = {0};
    while (draft_bytes() < 50000 && ended.si_pid == 0) {
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
        waitid(P_PID, (id_t)running.process, &ended, WEXITED | WNOHANG | WNOWAIT);
    }
    kill(running.process, number);
    return command_finish(running);
}

LOOP_TEST(an_interrupt_ends_the_run_with_whole_steps, 2)
{
    const char *json = output_of(signal_while_writing(_i ? SIGTERM : SIGINT));
    ASSERT_CONTAINS(json, "\"interrupted\": true");
    size_t rows = 0;
    csv_numbers(read_text("out.csv"), 8, &rows);
    ck_assert_uint_eq(rows, 100 * ((size_t)json_number(json, "steps") + 1));
    ck_assert_int_eq(draft_bytes(), -1);
}

/* Nobody reads the pipe, so the run is stuck in a step's trajectory and never sees the first. */
TEST(a_second_interrupt_ends_the_run_at_once_and_discards_its_output)
{
    write_text("out.csv", earlier);
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    const command running =
        START_THRONG("run", "flock", "--agents", "50000", "--trajectory", "pipe", "--save", "out.csv");
    FILE *trajectory = fopen("pipe", "r");
    ck_assert_int_eq(fgetc(trajectory), 's');
    ck_assert_int_eq(draft_bytes(), 0);
    /* Two that come close together count as one. */
    for (siginfo_t ended = {0}; ended.si_pid == 0; usleep(40000)) {
        kill(running.process, SIGINT);
        waitid(P_PID, (id_t)running.process, &ended, WEXITED | WNOHANG | WNOWAIT);
    }
    const command_result result = command_finish(running);
    ASSERT_EXIT(result, 128 + SIGINT);
    fclose(trajectory);
    assert_nothing_changed();
}

TEST(a_kill_while_writing_leaves_the_earlier_file)
{
    ASSERT_EXIT(signal_while_writing(SIGKILL), 128 + SIGKILL);
    ck_assert_str_eq(read_text("out.csv"), earlier);
}

TEST(a_full_disk_is_an_error_and_leaves_the_earlier_file)
{
    /* Well above what the driver writes to its cache. */
    const struct rlimit limit = {16 << 20, 16 << 20};
    ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &limit), 0);
    const command_result result = command_finish(start_endless_run());
    ASSERT_EXIT(result, 1);
    ASSERT_CONTAINS(result.err, "out.csv: cannot write");
    assert_nothing_changed();
}

TEST(bad_input_leaves_the_earlier_file)
{
    write_text("out.csv", earlier);
    write_text("bad.yaml", "kinds:\n  boid:\n    sped.max: 3\n");
    assert_bad_input(RUN_THRONG("run", "bad.yaml", "--trajectory", "out.csv"), "bad.yaml:3:");
    assert_bad_input(RUN_THRONG("run", "flock", "--start", "bad.yaml", "--trajectory", "out.csv"),
                     "bad.yaml");
    assert_bad_input(
        RUN_THRONG("run", "flock", "--agents", "1", "--trajectory", "out.csv", "--columns", "x,tga"),
        "did you mean 'tag'?");
    assert_nothing_changed();
}

TEST(an_output_never_replaces_an_input)
{
    write_text("in.csv", "x,y,z\n1,2,3\n");
    ck_assert_int_eq(symlink("in.csv", "link.csv"), 0);
    assert_bad_input(RUN_THRONG("run", "flock", "--start", "in.csv", "--trajectory", "link.csv"),
                     "would replace the input in.csv");
}

TEST(a_replaced_file_keeps_its_link_and_its_mode)
{
    write_text("private.csv", earlier);
    ck_assert(chmod("private.csv", 0640) == 0 && symlink("private.csv", "out.csv") == 0);
    OUTPUT_OF("run", "flock", "--agents", "3", "--steps", "1", "--trajectory", "out.csv");
    ck_assert_uint_eq(count_lines(read_text("private.csv")), 7);
    struct stat found;
    ck_assert_int_eq(stat("private.csv", &found), 0);
    ck_assert_uint_eq(found.st_mode & 0777, 0640);
}
