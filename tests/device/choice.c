/* Which device a world gets, and how much of it. */
#include "small_flock.h"

static const char *name_of_choice(const throng_world_def *def)
{
    throng_world *world = create_world(def);
    const char *name = format_text("%s", throng_world_device(world)->name);
    finish_run(world);
    return name;
}

static throng_world_def on_three_devices(void)
{
    static mock_device machine[] = {
        {.name = "Acme Processor", .type = CL_DEVICE_TYPE_CPU},
        {.name = "Acme Card 580", .type = CL_DEVICE_TYPE_GPU, .compute_units = 8},
        {.name = "Acme Card 4090", .type = CL_DEVICE_TYPE_GPU, .compute_units = 80},
    };
    mock_devices(machine, COUNT_OF(machine));
    return small_flock();
}

static const struct {
    const char *request;
    const char *name;
} requests[] = {
    {NULL, "Acme Card 4090"}, {"gpu", "Acme Card 4090"},  {"CPU", "Acme Processor"},
    {"1", "Acme Card 580"},   {"proc", "Acme Processor"}, {"580", "Acme Card 580"},
};

LOOP_TEST(a_device_is_chosen_by_index_type_or_name, COUNT_OF(requests))
{
    throng_world_def def = on_three_devices();
    def.device = requests[_i].request;
    ck_assert_str_eq(name_of_choice(&def), requests[_i].name);
}

TEST(the_environment_chooses_only_where_the_caller_does_not)
{
    throng_world_def def = on_three_devices();
    setenv("THRONG_DEVICE", "cpu", 1);
    ck_assert_str_eq(name_of_choice(&def), "Acme Processor");
    def.device = "580";
    ck_assert_str_eq(name_of_choice(&def), "Acme Card 580");
}

TEST(a_request_that_matches_nothing_gets_the_list)
{
    throng_world_def def = on_three_devices();
    setenv("THRONG_DEVICE", "3", 1);
    const char *message = creation_refusal(&def, THRONG_BAD_INPUT);
    ASSERT_CONTAINS(message, "THRONG_DEVICE \"3\"");
    ASSERT_CONTAINS(message, "2  Acme Processor");
}

TEST(impossible_lanes_and_limits_are_refused_by_name)
{
    throng_world_def def = small_flock();
    setenv("THRONG_LANES", "4", 1);
    ASSERT_CONTAINS(creation_refusal(&def, THRONG_BAD_INPUT), "THRONG_LANES");
    def = small_flock();
    def.lanes = 0;
    ASSERT_CONTAINS(creation_refusal(&def, THRONG_BAD_INPUT), "lanes");
    def = small_flock();
    def.max_cores = 0;
    ASSERT_CONTAINS(creation_refusal(&def, THRONG_BAD_INPUT), "max_cores");
    def = small_flock();
    def.max_work_group = -2;
    ASSERT_CONTAINS(creation_refusal(&def, THRONG_BAD_INPUT), "max_work_group");
}

TEST(the_environment_can_force_one_lane)
{
    const throng_world_def def = small_flock();
    setenv("THRONG_LANES", "1", 1);
    throng_world *world = create_world(&def);
    ck_assert_uint_eq(throng_world_device(world)->lanes, 1);
    finish_run(world);
}

TEST(one_core_gives_the_same_results)
{
    throng_world_def def = small_flock();
    const uint64_t usual = hash_of_run(&def);
    def.max_cores = 1;
    throng_world *world = create_world(&def);
    const throng_device_info *device = throng_world_device(world);
    ck_assert(device->type != THRONG_DEVICE_CPU || device->compute_units == 1);
    ck_assert_uint_eq(finish_run(world), usual);
}

static const size_t group_limits[] = {1, 100, 1024};

/* The mock refuses a launch over its limit. Under 100, the groups are of 64. */
LOOP_TEST(a_devices_work_group_limit_is_kept_and_changes_no_result, COUNT_OF(group_limits))
{
    throng_world_def def = small_flock();
    mock_device card = {0};
    mock_devices(&card, 1);
    const uint64_t usual = hash_of_run(&def);
    card = (mock_device){.type = CL_DEVICE_TYPE_GPU, .group_limit = group_limits[_i]};
    ck_assert_uint_eq(hash_of_run(&def), usual);
}
