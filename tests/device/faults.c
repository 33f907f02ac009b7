/* Devices that fail, or run out of memory. */
#include "small_flock.h"

static const mock_fault early_faults[] = {FAULT_CONTEXT, FAULT_COMPILER, FAULT_LAUNCH, FAULT_EXECUTION,
                                          FAULT_FINISH};

LOOP_TEST(a_good_device_runs_when_a_better_one_fails, COUNT_OF(early_faults))
{
    mock_device machine[] = {{.name = "Good", .compute_units = 2},
                             {.name = "Failing", .compute_units = 4, .fault = early_faults[_i]}};
    mock_devices(machine, COUNT_OF(machine));
    const throng_world_def def = small_flock();
    throng_world *world = create_world(&def);
    ck_assert_str_eq(throng_world_device(world)->name, "Good");
    finish_run(world);
    ck_assert_int_eq(mock_count.objects, 0);
}

TEST(a_named_device_that_cannot_compile_gives_its_build_log)
{
    mock_device machine[] = {{.name = "Good"}, {.name = "Failing", .fault = FAULT_COMPILER}};
    mock_devices(machine, COUNT_OF(machine));
    throng_world_def def = small_flock();
    def.device = "Failing";
    throng_world *world = NULL;
    throng_error error;
    ck_assert_int_ne(throng_world_create(&def, &world, &error), THRONG_OK);
    ASSERT_CONTAINS(error.message, "Failing");
    ASSERT_CONTAINS(error.message, "the mock compiler objects");
}

static const mock_fault late_faults[] = {FAULT_LAUNCH, FAULT_EXECUTION, FAULT_FINISH};

LOOP_TEST(a_fault_in_mid_run_lasts_and_the_world_can_be_destroyed, COUNT_OF(late_faults))
{
    mock_device card = {.name = "Tired card"};
    mock_devices(&card, 1);
    const throng_world_def def = small_flock();
    throng_world *world = create_world(&def);
    ASSERT_WORLD_OK(world, throng_step(world));

    card.fault = late_faults[_i];
    ASSERT_STATUS(throng_step(world), THRONG_DEVICE_FAILED, throng_world_error(world));
    ASSERT_CONTAINS(throng_world_error(world), "Tired card");

    card.fault = FAULT_NONE;
    uint64_t hash = 0;
    ASSERT_STATUS(throng_step(world), THRONG_DEVICE_FAILED, throng_world_error(world));
    ASSERT_STATUS(throng_state_hash(world, &hash), THRONG_DEVICE_FAILED, throng_world_error(world));
    throng_world_destroy(world);
    ck_assert_int_eq(mock_count.objects, 0);
}

TEST(steady_steps_hold_no_more_of_the_drivers_objects)
{
    const throng_world_def def = small_flock();
    throng_world *world = create_world(&def);
    run_steps(world, 1);
    const int objects = mock_count.objects;
    run_steps(world, 20);
    ck_assert_int_eq(mock_count.objects, objects);
    throng_world_destroy(world);
}

TEST(a_world_destroyed_in_mid_step_releases_everything)
{
    const throng_world_def def = small_flock();
    throng_world *world = create_world(&def);
    ASSERT_WORLD_OK(world, throng_step_begin(world));
    ck_assert_int_gt(mock_count.objects, 0);
    throng_world_destroy(world);
    ck_assert_int_eq(mock_count.objects, 0);
}

static const struct {
    mock_device device;
    const char *allowed;
} shortages[] = {
    {{.memory_bytes = 20000000, .buffer_bytes = 20000000}, "20000000"},
    {{.buffer_bytes = 3000000}, "3000000"},
    {{.memory_bytes = 4000000000, .fault = FAULT_MEMORY}, "4000000000"},
};

LOOP_TEST(more_agents_than_fit_are_refused_with_the_bytes_and_nothing_changes, COUNT_OF(shortages))
{
    mock_device card = shortages[_i].device;
    card.fault = FAULT_NONE;
    mock_devices(&card, 1);
    const throng_world_def def = small_flock();
    const uint64_t usual = hash_of_run(&def);
    throng_world *world = create_world(&def);
    const uint32_t agents = throng_agent_count(world);

    card.fault = shortages[_i].device.fault;
    ASSERT_STATUS(throng_spawn(world, 1000000, NULL, 0, NULL), THRONG_NO_MEMORY, throng_world_error(world));
    ASSERT_CONTAINS(throng_world_error(world), "need");
    ASSERT_CONTAINS(throng_world_error(world), shortages[_i].allowed);

    card.fault = FAULT_NONE;
    ck_assert_uint_eq(throng_agent_count(world), agents);
    ck_assert_uint_eq(finish_run(world), usual);
    ck_assert_int_eq(mock_count.objects, 0);
}
