/* throng-mpi run gives what throng run does, and ends cleanly when a rank fails. */
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "launch.h"

static void assert_same_files(const char *one, const char *other)
{
    size_t sizes[2];
    const char *bytes[] = {read_bytes(one, &sizes[0]), read_bytes(other, &sizes[1])};
    ck_assert_msg(sizes[0] == sizes[1] && memcmp(bytes[0], bytes[1], sizes[0]) == 0, "%s and %s differ", one,
                  other);
}

static const char *hash_in(command_result result)
{
    return json_string(output_of(result), "state_hash");
}

#define WRAPPED "run", "flock", "--agents", "6000", "--set", "bounds.type=wrap", "--json", "--steps"

TEST(a_snapshot_from_4_ranks_resumes_on_2_or_on_one_device)
{
    const char *whole = hash_in(RUN_THRONG(WRAPPED, "20"));
    OUTPUT_OF(WRAPPED, "12", "--save", "one.snapshot");
    const char *json =
        output_of(RUN_RANKS("4", WRAPPED, "12", "--save", "four.snapshot", "--save-every", "5"));
    ck_assert(json_number(json, "ranks") == 4 && json_number(json, "agents") == 6000);
    ck_assert_double_lt(json_number(json, "most_held"), 3000);
    ck_assert_uint_eq(count_lines(json), 1);
    assert_same_files("one.snapshot", "four.snapshot");
    ck_assert_str_eq(hash_in(RUN_RANKS("2", "run", "--load", "four.snapshot", "--steps", "8", "--json")),
                     whole);
    ck_assert_str_eq(hash_in(RUN_RANKS("1", "run", "--load", "four.snapshot", "--steps", "8", "--json")),
                     whole);
}

/* The rows lie outside the scene's box, fill a block on two ranks of three, and leave the third with none. */
TEST(a_start_file_a_trajectory_and_events_are_those_of_one_device)
{
    enum { ROWS = 5000 };
    generator random = {2};
    char *start = test_memory(ROWS * 40);
    char *end = stpcpy(start, "kind,x,y,z\n");
    for (int row = 0; row < ROWS; row++) {
        end += sprintf(end, "%d", row % 40 == 0);
        for (int axis = 0; axis < 3; axis++)
            end += sprintf(end, ",%.3f", random_between(&random, 5000, axis ? 5012 : 5020 + row / 50));
        *end++ = '\n';
    }
    write_text("in.csv", start);
#define SCHOOL "run", "school", "--start", "in.csv", "--steps", "4", "--every", "2", "--json"
    const char *hash = hash_in(RUN_THRONG(SCHOOL, "--trajectory", "one.csv", "--events", "one.jsonl"));
    ck_assert_str_eq(hash_in(RUN_RANKS("3", SCHOOL, "--trajectory", "all.csv", "--events", "all.jsonl")),
                     hash);
    assert_same_files("one.csv", "all.csv");
    assert_same_files("one.jsonl", "all.jsonl");
    ASSERT_CONTAINS(read_text("all.jsonl"), "removed");
}

TEST(a_scene_with_walkers_is_refused_once_with_a_pointer_to_sweeps)
{
    const command_result result = RUN_RANKS("2", "run", "flock", "--set", "body.type=walker");
    assert_bad_input(result, "'throng-mpi sweep'");
    ck_assert_ptr_null(strstr(strstr(result.err, "has walkers") + 1, "has walkers"));
}

#define ENDLESS                                                                                              \
    "run", "flock", "--agents", "2000", "--steps", "1e9", "--save", "last.snapshot", "--save-every", "3"

TEST(a_rank_that_fails_ends_the_job_with_its_message)
{
    write_text("last.snapshot", "earlier");
    const command_result result = command_finish(
        START_RANKS("1", ENDLESS, ":", "-n", "1", mpi_command_path(), ENDLESS, "--device", "no such device"));
    ck_assert_int_ne(result.status, 0);
    ASSERT_CONTAINS(result.err, "throng-mpi: rank 1 on ");
    ASSERT_CONTAINS(result.err, "no such device");
    ck_assert_str_eq(read_text("last.snapshot"), "earlier");
    ck_assert_int_eq(glob("throng-part-*", 0, NULL, &(glob_t){0}), GLOB_NOMATCH);
}

static command_result signal_rank_1(int number)
{
    const command running = START_RANKS("1", ENDLESS, ":", "-n", "1", "sh", "-c",
                                        "echo $$ > rank; exec \"$@\"", "sh", mpi_command_path(), ENDLESS);
    while (!file_exists("last.snapshot"))
        usleep(2000);
    kill((pid_t)strtol(read_text("rank"), NULL, 10), number);
    return command_finish(running);
}

TEST(a_rank_that_is_killed_leaves_the_last_snapshot_intact)
{
    ck_assert_int_ne(signal_rank_1(SIGKILL).status, 0);
    const char *json = OUTPUT_OF("run", "--load", "last.snapshot", "--steps", "0", "--json");
    ck_assert_str_eq(json_string(json, "state_hash"),
                     hash_in(RUN_THRONG("run", "flock", "--agents", "2000", "--json", "--steps",
                                        format_text("%.0f", json_number(json, "first_step")))));
}

TEST(a_request_to_stop_one_rank_stops_all_with_whole_files)
{
    const command_result result = signal_rank_1(SIGTERM);
    ASSERT_EXIT(result, 0);
    ASSERT_CONTAINS(result.err, "Interrupted after");
    ASSERT_CONTAINS(result.out,
                    hash_in(RUN_THRONG("run", "--load", "last.snapshot", "--steps", "0", "--json")));
}
