/* --save and --load. */
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>

#include "output_checks.h"

#define HASH_OF(...) json_string(OUTPUT_OF("run", __VA_ARGS__, "--json"), "state_hash")

TEST(saving_on_the_way_needs_a_file_to_replace)
{
    assert_bad_input(RUN_THRONG("run", "flock", "--save-every", "5"), "needs --save");
    assert_bad_input(RUN_THRONG("run", "flock", "--save-every", "5", "--save", "-"), "regular file");
}

TEST(a_run_in_three_parts_ends_as_an_unbroken_one)
{
    OUTPUT_OF("run", "flock", "--agents", "50", "--steps", "3", "--save", "state");
    OUTPUT_OF("run", "flock", "--load", "state", "--steps", "4", "--save", "state");
    const char *json = OUTPUT_OF("run", "--load", "state", "--steps", "8", "--trajectory", "out.csv",
                                 "--every", "5", "--json");
    ck_assert_str_eq(json_string(json, "state_hash"), HASH_OF("flock", "--agents", "50", "--steps", "15"));
    ck_assert(json_number(json, "first_step") == 7 && json_number(json, "steps") == 8);
    size_t rows = 0;
    const double *numbers = csv_numbers(read_text("out.csv"), 8, &rows);
    ck_assert_uint_eq(rows, 150);
    ck_assert(numbers[0] == 7 && numbers[400] == 10 && numbers[800] == 15);
}

TEST(set_changes_a_knob_of_a_loaded_snapshot)
{
    OUTPUT_OF("run", "flock", "--agents", "50", "--steps", "0", "--save", "state");
    ck_assert_str_eq(HASH_OF("--load", "state", "--steps", "5", "--set", "speed.max=2"),
                     HASH_OF("flock", "--agents", "50", "--steps", "5", "--set", "speed.max=2"));
    ASSERT_CONTAINS(OUTPUT_OF("explain", "--load", "state", "--set", "level.file=a.spawn.obj"), "kinds.boid");
}

TEST(what_makes_no_sense_with_a_snapshot_is_refused)
{
    OUTPUT_OF("run", "flock", "--agents", "5", "--steps", "0", "--save", "state");
    write_still_scene("other.yaml");
    assert_bad_input(RUN_THRONG("run", "--load", "state", "--agents", "9"), "--agents and --load");
    assert_bad_input(RUN_THRONG("run", "--load", "state", "--start", "a.csv"), "--start and --load");
    assert_bad_input(RUN_THRONG("run", "--load", "state", "--set", "spawn.count=9"), "would do nothing");
    assert_bad_input(RUN_THRONG("run", "other.yaml", "--load", "state"), "kinds differ");
    assert_bad_input(RUN_THRONG("run", "--load", "other.yaml"), "other.yaml: is not a Throng snapshot");
    assert_bad_input(RUN_THRONG("run", "--load", "state", "--trajectory", "state"), "would replace");
    assert_bad_input(RUN_THRONG("run", "other.yaml", "--save", "other.yaml"), "would replace");
    assert_bad_input(RUN_THRONG("run", "flock", "--save", "out", "--trajectory", "./out"), "both name");
    assert_bad_input(RUN_THRONG("run", "flock", "--save", "-", "--json"), "standard output");
    assert_bad_input(RUN_THRONG("run", "flock", "--save", "no/folder"), "no/folder: cannot write");
}

TEST(an_interrupted_run_saves_the_step_that_it_reached)
{
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    const command running = START_THRONG("run", "flock", "--agents", "50", "--steps", "1e9", "--save",
                                         "state", "--trajectory", "pipe", "--every", "1e9", "--json");
    FILE *trajectory = fopen("pipe", "r");
    ck_assert_int_eq(fgetc(trajectory), 's');
    kill(running.process, SIGINT);
    const char *stopped = output_of(command_finish(running));
    fclose(trajectory);
    const char *resumed = OUTPUT_OF("run", "--load", "state", "--steps", "0", "--json");
    ck_assert_double_eq(json_number(resumed, "first_step"), json_number(stopped, "steps"));
    ck_assert_str_eq(json_string(resumed, "state_hash"), json_string(stopped, "state_hash"));
}
