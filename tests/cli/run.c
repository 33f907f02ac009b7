/* What throng run and throng devices report. */
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../support/worlds.h"
#include "output_checks.h"

static const char *hash_from_the_library(uint32_t agents, uint32_t steps)
{
    throng_world_def def = define_world("extends: flock");
    throng_scene *scene = make_scene("extends: flock\nworld.seed: 9\nkinds: {boid: {speed.max: 4}}");
    throng_error error;
    ASSERT_OK(throng_scene_rescale(scene, agents, &error), error.message);
    def.scene = scene;
    throng_world *world = create_world(&def);
    run_steps(world, steps);
    const uint64_t hash = hash_of(world);
    throng_world_destroy(world);
    return format_text("%016" PRIx64, hash);
}

TEST(json_is_one_object_with_the_hash_that_a_program_gets)
{
    const command_result result = RUN_THRONG("run", "flock", "--agents", "300", "--steps", "7", "--seed", "9",
                                             "--set", "speed.max=4", "--json");
    const char *json = output_of(result);
    ck_assert(json[0] == '{' && count_lines(json) == 1);
    ck_assert_double_eq(json_number(json, "agents"), 300);
    ck_assert_double_eq(json_number(json, "steps"), 7);
    ck_assert_double_gt(json_number(json, "min_ms"), 0);
    ck_assert_double_ge(json_number(json, "ms_per_step"), json_number(json, "min_ms"));
    ck_assert_double_le(json_number(json, "ms_per_step"), json_number(json, "max_ms"));
    ASSERT_CONTAINS(result.err, json_string(json, "device"));
    ck_assert_str_eq(json_string(json, "state_hash"), hash_from_the_library(300, 7));
}

TEST(run_closes_with_stage_times_and_draws_no_bar_in_a_file)
{
    const command_result result = RUN_THRONG("run", "flock", "--agents", "100");
    const char *const parts[] = {"100 agents, 100 steps", "host and waiting", "whole step", "state hash"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        ASSERT_CONTAINS(output_of(result), parts[i]);
    ck_assert_ptr_null(strchr(result.err, '\r'));
}

TEST(a_world_without_agents_runs)
{
    const char *json = OUTPUT_OF("run", "flock", "--agents", "0", "--json", "--trajectory", "out.csv");
    ck_assert_double_eq(json_number(json, "bytes_per_agent"), 0);
    ck_assert_str_eq(read_text("out.csv"), "step,id,x,y,z,vx,vy,vz\n");
}

TEST(a_terminal_gets_a_progress_bar)
{
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    const int screen = open(ptsname(terminal), O_WRONLY | O_NOCTTY);
    const char *program = command_path();
    const pid_t process = fork();
    if (process == 0) {
        dup2(screen, STDOUT_FILENO);
        dup2(screen, STDERR_FILENO);
        execl(program, program, "run", "flock", "--agents", "100", "--steps", "1000000000", NULL);
        _exit(EXIT_FAILURE);
    }
    close(screen);
    char shown[4096] = "";
    size_t length = 0;
    for (ssize_t got = 1; got > 0 && !strstr(shown, " s left"); length += (size_t)got)
        got = read(terminal, shown + length, sizeof shown - 1 - length);
    kill(process, SIGKILL);
    waitpid(process, NULL, 0);
    ASSERT_CONTAINS(shown, "\r[");
    ASSERT_CONTAINS(shown, "/1000000000 steps");
}

TEST(devices_marks_the_one_that_a_run_would_use)
{
    const char *listing = OUTPUT_OF("devices", "--device", "0");
    throng_device_info first;
    uint32_t count = 0;
    throng_error error;
    ASSERT_OK(throng_list_devices(&first, 1, &count, &error), error.message);
    ASSERT_CONTAINS(listing, format_text("* 0  %s\n", first.name));
}

TEST(no_platform_fails_with_what_to_install)
{
    setenv("OCL_ICD_VENDORS", absolute_path("."), 1);
    unsetenv("OCL_ICD_FILENAMES");
    const command_result results[] = {RUN_THRONG("devices"), RUN_THRONG("run", "flock", "--json")};
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        ASSERT_EXIT(results[i], 1);
        ASSERT_CONTAINS(results[i].err, "apt install pocl-opencl-icd");
        ck_assert_str_eq(results[i].out, "");
    }
    ASSERT_CONTAINS(OUTPUT_OF("explain", "flock"), "bounds.size");
}

TEST(scene_says_how_long_a_run_is_unless_the_option_does)
{
    ASSERT_CONTAINS(output_of(RUN_THRONG("run", "flock", "--agents", "9", "--set", "run.steps=3")),
                    "3 steps in");
    ASSERT_CONTAINS(
        output_of(RUN_THRONG("run", "flock", "--agents", "9", "--set", "run.steps=3", "--steps", "2")),
        "2 steps in");
}
