/* throng bench and its peers. No test here depends on a speed. */
#include <sys/stat.h>
#include <unistd.h>

#include "output_checks.h"

TEST(flock_and_its_peer_agree_and_do_the_work_of_throng_run)
{
    const char *json = OUTPUT_OF("bench", "--agents", "3000", "--steps", "12", "--rounds", "1", "--json");
    ck_assert_str_eq(json_string(json, "workload"), "flock");
    ck_assert_double_eq(json_number(json, "steps"), 12);
    ck_assert_str_eq(
        json_string(json, "state_hash"),
        json_string(OUTPUT_OF("run", "flock", "--agents", "3000", "--steps", "12", "--json"), "state_hash"));
    const char *peer = strstr(json, "\"peers\"");
    ck_assert_double_gt(json_number(peer, "agreement"), 0.99);
    ck_assert_double_eq(json_number(peer, "ratio"),
                        json_number(peer, "ms_per_step") / json_number(json, "ms_per_step"));
    ck_assert_double_eq(json_number(peer, "target"), 3);
}

TEST(the_table_gives_the_ratio_beside_the_target)
{
    const char *text =
        OUTPUT_OF("bench", "flock", "--agents", "1000", "--neighbours", "128", "--rounds", "2");
    const char *const parts[] = {"128 neighbours each, 2 rounds of 10 steps", "bytes an agent",
                                 "Against C with OpenMP", "3x, ", "goal 10x"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        ASSERT_CONTAINS(text, parts[i]);
}

TEST(the_flock_scene_starts_with_32_neighbours_each)
{
    size_t rows = 0;
    const double *read =
        csv_numbers(OUTPUT_OF("run", "flock", "--agents", "5000", "--set", "bounds.type=wrap", "--steps", "1",
                              "--trajectory", "-", "--columns", "neighbours"),
                    3, &rows);
    double total = 0;
    for (size_t row = 5000; row < rows; row++)
        total += read[row * 3 + 2];
    ck_assert_double_eq_tol(total / 5000, 32, 0.5);
}

/* A copy of the command in the working folder, where it finds no peers but those that a test makes. */
static void use_a_copy_of_the_command(void)
{
    size_t size = 0;
    const char *program = read_bytes(command_path(), &size);
    write_bytes("throng", program, size);
    ck_assert(chmod("throng", 0700) == 0 && mkdir("bench", 0700) == 0 && mkdir("bench/peers", 0700) == 0);
    /* The libraries are in the first folder in a build, and in the second in a bundle. */
    const char *others = getenv("LD_LIBRARY_PATH");
    const char *ours = format_text("%s:%s", beside_tests("../host"), beside_tests("../lib"));
    setenv("LD_LIBRARY_PATH", others ? format_text("%s:%s", ours, others) : ours, 1);
    setenv("THRONG_COMMAND", absolute_path("throng"), 1);
}

TEST(a_missing_peer_is_named_and_left_out)
{
    use_a_copy_of_the_command();
    const command_result result = RUN_THRONG("bench", "--agents", "100", "--rounds", "1", "--json");
    ASSERT_CONTAINS(output_of(result), "\"peers\": []");
    ASSERT_CONTAINS(result.err, "the peer flock-openmp is not built");
}

TEST(a_peer_that_does_no_work_fails_the_benchmark)
{
    use_a_copy_of_the_command();
    write_text("bench/peers/flock-openmp", "#!/bin/sh\ntail -c 2400\nhead -c 200 /dev/zero\n");
    ck_assert_int_eq(chmod("bench/peers/flock-openmp", 0700), 0);
    const command_result result = RUN_THRONG("bench", "--agents", "100");
    ASSERT_EXIT(result, 1);
    ASSERT_CONTAINS(result.err, "disagree");
    ASSERT_CONTAINS(OUTPUT_OF("bench", "--agents", "100", "--rounds", "1", "--no-peers", "--json"),
                    "\"peers\": []");
}

LOOP_TEST(the_ray_workloads_agree_with_embree, 2)
{
    const char *json = OUTPUT_OF("bench", _i ? "sight" : "rays", "--agents", "3000", "--rounds", "1",
                                 "--headings", _i ? "axes" : "random", "--json");
    ck_assert_double_eq_tol(json_number(json, "blocked_percent"), _i ? 40 : 10, _i ? 10 : 3);
    if (file_exists(beside_tests("../bench/peers/rays-embree")))
        ck_assert_double_gt(json_number(strstr(json, "\"peers\""), "agreement"), 0.998);
}

TEST(a_small_crowd_is_routed_and_arrives_about_when_detours_does)
{
    const char *json = OUTPUT_OF("bench", "crowd", "--agents", "200", "--steps", "10", "--rounds", "1",
                                 "--quality", "--json");
    ck_assert_double_eq(json_number(json, "pending"), 0);
    if (file_exists(beside_tests("../bench/peers/crowd-detour")))
        ck_assert_double_eq_tol(json_number(json, "mean_arrival_s"), json_number(json, "peer_mean_arrival_s"),
                                1);
    ASSERT_EXIT(RUN_THRONG("bench", "flock", "--quality"), 2);
}

TEST(circles_and_all_of_its_peers_agree)
{
    const char *json =
        OUTPUT_OF("bench", "circles", "--agents", "3000", "--steps", "12", "--rounds", "1", "--json");
    const char *const peers[] = {"C with OpenMP", "OpenMP, gathered", "Textbook OpenCL"};
    for (size_t i = 0; i < COUNT_OF(peers); i++) {
        ASSERT_CONTAINS(json, peers[i]);
        ck_assert_double_gt(json_number(strstr(json, peers[i]), "agreement"), 0.99);
        ck_assert_double_gt(json_number(strstr(json, peers[i]), "mean_ms"), 0);
    }
}
