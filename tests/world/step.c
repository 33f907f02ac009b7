/* Stepping in two halves, and what a step reports. */
#include "stress/shortage.h"
#include "support/snapshots.h"

static const char flock[] = "bounds: {type: wrap, size: [40, 40, 40]}\nkinds.boid.spawn.count: 3000";

TEST(begin_and_finish_make_one_step_and_other_calls_finish_it_first)
{
    throng_world *whole = make_world(flock);
    throng_world *halved = make_world(flock);
    run_steps(whole, 3);
    set_world_knob(whole, "speed.max", "3");
    run_steps(whole, 1);
    spawn_agent(whole, (agent){0});

    ASSERT_WORLD_OK(halved, throng_step_finish(halved));
    ASSERT_WORLD_OK(halved, throng_step_begin(halved));
    ck_assert_uint_eq(counters_of(halved).steps, 0);
    ASSERT_WORLD_OK(halved, throng_step_finish(halved));
    ASSERT_WORLD_OK(halved, throng_step_finish(halved));
    ck_assert_uint_eq(counters_of(halved).steps, 1);
    ASSERT_WORLD_OK(halved, throng_step_begin(halved));
    ASSERT_WORLD_OK(halved, throng_step_begin(halved));
    set_world_knob(halved, "speed.max", "3");
    ASSERT_WORLD_OK(halved, throng_step_begin(halved));
    spawn_agent(halved, (agent){0});
    ck_assert_uint_eq(counters_of(halved).steps, 4);
    ck_assert_uint_eq(hash_of(halved), hash_of(whole));
    throng_world_destroy(whole);
    throng_world_destroy(halved);
}

TEST(a_refused_spawn_leaves_a_moved_obstacle_to_the_next_step)
{
    throng_world *world = make_world("level: {shape: box, size: [20, 1, 20]}\n"
                                     "obstacles.crate: {size: [2, 2, 2], position: [5, 4, 0]}\n"
                                     "kinds: {bee: {}, walker: {body.type: walker}}");
    const throng_id bee = spawn_agent(world, (agent){.position = {0, 4, 0}});
    set_world_knob(world, "obstacles.crate.position", "[0.2, 4, 0]");
    const uint64_t hash = hash_of(world);
    const throng_input off_the_mesh[] = {{"position", (const double[]){500, 0, 0}, 0, THRONG_F64},
                                         {"kind", &(uint32_t){1}, 0, THRONG_U32}};
    ck_assert_int_eq(throng_spawn(world, 1, off_the_mesh, 2, NULL), THRONG_BAD_INPUT);
    ck_assert_uint_eq(hash_of(world), hash);
    run_steps(world, 1);
    ck_assert_double_lt(read_agent(world, bee).position[0], -0.8);
    throng_world_destroy(world);
}

static void assert_only_the_sheep_is_struck(throng_world *world)
{
    float health[2];
    run_steps(world, 3);
    ASSERT_WORLD_OK(world, throng_read(world, NULL, 2, &(throng_output){"health", health, 4, THRONG_F32}, 1));
    ck_assert_msg(health[0] == 100 && health[1] == 75, "the dog has %g, and the sheep %g", health[0],
                  health[1]);
}

TEST(a_script_strikes_whom_it_names_after_a_step_that_could_not_begin_and_in_a_snapshot_of_that)
{
    throng_world *world =
        make_world("actors.wolf: {script: noise; attack kind sheep}\n"
                   "kinds: {dog: {health.max: 100, hearing.range: 9}, sheep: {extends: dog}}");
    spawn_agents(world, (agent[]){{{2, 0, 0}, .kind = 0}, {{9, 0, 0}, .kind = 1}}, 2);
    const saved start = save_world(world);
    uint32_t granted = 0;
    for (;; granted++) {
        load_world(world, start);
        shortage_begin(granted, false);
        const throng_status status = throng_step_begin(world);
        shortage_end();
        if (status == THRONG_OK)
            break;
        const saved left = save_world(world);
        assert_only_the_sheep_is_struck(world);
        const uint64_t hash = hash_of(world);
        load_world(world, left);
        assert_only_the_sheep_is_struck(world);
        ck_assert_uint_eq(hash_of(world), hash);
    }
    ck_assert_uint_gt(granted, 1); /* the first is the noise's, before the attack */
    throng_world_destroy(world);
}

TEST(counters_tell_of_the_last_step_alone)
{
    throng_world *world = make_world(flock);
    ck_assert_uint_eq(counters_of(world).pair_tests, 0);
    run_steps(world, 1);
    const throng_counters first = counters_of(world);
    run_steps(world, 4);
    const throng_counters last = counters_of(world);
    const agent *agents = read_agents(world);
    uint64_t pairs = 0;
    for (uint32_t i = 0; i < last.agents; i++)
        pairs += agents[i].neighbours;
    ck_assert(last.size == sizeof last && last.steps == 5 && last.agents == 3000 && last.capacity >= 3000);
    ck_assert_uint_ge(last.pair_tests, pairs);
    ck_assert_uint_lt(last.pair_tests, first.pair_tests * 3 / 2);
    ck_assert_uint_gt(last.launches, 0);
    ck_assert_uint_le(last.launches, first.launches);
    ck_assert(last.grid_bins > 0 && last.host_bytes > 0 && last.device_bytes > (uint64_t)24 * last.agents);

    throng_counters older = {.steps = 99};
    throng_world_counters(world, &older, offsetof(throng_counters, steps));
    ck_assert(older.size == offsetof(throng_counters, steps) && older.agents == 3000 && older.steps == 99);
    throng_world_destroy(world);
}

TEST(steps_and_reserved_spawns_take_no_more_memory)
{
    throng_world *world = make_world(flock);
    ASSERT_WORLD_OK(world, throng_reserve(world, 5000));
    run_steps(world, 1);
    const throng_counters before = counters_of(world);
    ASSERT_WORLD_OK(world, throng_reserve(world, 10));
    ASSERT_WORLD_OK(world, throng_spawn(world, 2000, NULL, 0, NULL));
    run_steps(world, 20);
    const throng_counters after = counters_of(world);
    ck_assert_uint_eq(after.capacity, before.capacity);
    ck_assert_uint_eq(after.device_bytes, before.device_bytes);
    ck_assert_uint_eq(after.host_bytes, before.host_bytes);
    throng_world_destroy(world);
}

TEST(stage_times_start_empty_and_add_up)
{
    throng_world *world = make_world(flock);
    ck_assert_uint_eq(throng_stage_times(world, NULL, 0), 0);
    throng_stage_time first[16] = {{0}};
    throng_stage_time second[16] = {{0}};
    run_steps(world, 1);
    const uint32_t count = throng_stage_times(world, first, 1);
    ck_assert_ptr_null(first[1].name);
    throng_stage_times(world, first, COUNT_OF(first));
    run_steps(world, 1);
    ck_assert_uint_eq(throng_stage_times(world, second, COUNT_OF(second)), count);
    const char *names = "";
    for (uint32_t i = 0; i < count; i++) {
        names = format_text("%s %s", names, second[i].name);
        ck_assert_double_gt(second[i].last_ms, 0);
        ck_assert_double_eq_tol(second[i].total_ms, first[i].last_ms + second[i].last_ms, 1e-6);
    }
    ASSERT_CONTAINS(names, " sort flock");
    throng_world_destroy(world);
}
