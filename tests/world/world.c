/* Making a world, its first population, and what every call does with NULL. */
#include "support/worlds.h"

TEST(a_world_of_defaults_has_one_kind_and_no_agents)
{
    throng_world *world = create_world(NULL);
    ck_assert_uint_eq(throng_agent_count(world), 0);
    ck_assert_uint_eq(throng_scene_kind_count(throng_world_scene(world)), 1);
    ck_assert_str_eq(throng_scene_kind_name(throng_world_scene(world), 0), "boid");
    run_steps(world, 2);
    throng_world_destroy(world);
}

TEST(an_older_shorter_definition_takes_the_defaults_for_the_rest)
{
    const uint32_t size = offsetof(throng_world_def, max_cores);
    throng_world_def def;
    memset(&def, 0x7f, sizeof def);
    throng_world_def_init(&def, size);
    ck_assert_int_eq(def.max_cores, 0x7f7f7f7f);
    def.scene = make_scene("kinds.boid.spawn.count: 5");
    throng_world *world = create_world(&def);
    ck_assert_uint_eq(throng_agent_count(world), 5);
    throng_world_destroy(world);
}

TEST(a_definition_that_is_blank_newer_or_out_of_range_is_refused)
{
    ASSERT_CONTAINS(creation_refusal(&(throng_world_def){0}, THRONG_BAD_INPUT), "throng_world_def_init");
    throng_world_def newer[2];
    throng_world_def_init(newer, sizeof newer);
    ASSERT_CONTAINS(creation_refusal(newer, THRONG_BAD_INPUT), "as new as the headers");
    throng_world_def def = define_world("kinds.boid: {}");
    def.max_grid_bins = 1023;
    ASSERT_CONTAINS(creation_refusal(&def, THRONG_BAD_INPUT), "max_grid_bins");
}

static void keep_message(void *context, int32_t level, const char *message)
{
    const char **kept = context;
    *kept = format_text("%s%d %s\n", *kept, level, message);
}

TEST(the_log_names_the_device_and_an_unpopulated_world_is_empty)
{
    const char *log = "";
    throng_world_def def = define_world("kinds.boid.spawn.count: 5");
    def.populate = 0;
    def.log = keep_message;
    def.log_context = (void *)&log;
    throng_world *world = create_world(&def);
    ASSERT_CONTAINS(log, format_text("%d running on %s", THRONG_LOG_INFO, throng_world_device(world)->name));
    ck_assert_uint_eq(throng_agent_count(world), 0);
    throng_world_destroy(world);
}

TEST(the_first_population_fills_its_areas_evenly_at_its_speeds)
{
    enum { EACH = 20000 };
    throng_world *world = make_world("bounds: {centre: [5000, 0, 0], size: [20, 20, 20]}\n"
                                     "kinds:\n"
                                     "  boxed: {spawn: {count: 20000, speed: 3}}\n"
                                     "  balled: {extends: boxed, spawn: {shape: ball, centre: [5100, 0, 0],\n"
                                     "                                   velocity: [0, 7, 0]}}");
    ck_assert_uint_eq(throng_agent_count(world), 2 * EACH);
    const agent *agents = read_agents(world);
    uint32_t central[2] = {0};
    for (uint32_t i = 0; i < 2 * EACH; i++) {
        const uint32_t kind = agents[i].kind;
        const double distance = distance_between(agents[i].position, (double[]){5000 + 100 * kind, 0, 0});
        const double speed = distance_between(agents[i].velocity, (double[]){0, 7 * kind, 0});
        if (kind != i / EACH || distance > (kind ? 10.001 : 17.321) || speed < 2.9999 || speed > 3.0001)
            ck_abort_msg("agent %u of kind %u is %g m out at %g m/s", i, kind, distance, speed);
        central[kind] += distance < 5;
    }
    ck_assert_double_eq_tol(central[0], EACH * 0.0654, 120);
    ck_assert_double_eq_tol(central[1], EACH * 0.125, 160);
    throng_world_destroy(world);
}

TEST(worlds_in_one_process_follow_their_own_seeds)
{
    throng_world *worlds[3];
    for (int i = 0; i < 3; i++)
        worlds[i] = make_world(format_text("world.seed: %d\nkinds.boid.spawn.count: 2000", i / 2));
    for (int turn = 0; turn < 9; turn++)
        ASSERT_WORLD_OK(worlds[turn % 3], throng_step_begin(worlds[turn % 3]));
    ck_assert_uint_eq(hash_of(worlds[0]), hash_of(worlds[1]));
    ck_assert_uint_ne(hash_of(worlds[0]), hash_of(worlds[2]));
    for (int i = 0; i < 3; i++)
        throng_world_destroy(worlds[i]);
}

TEST(a_null_world_is_refused_by_every_call)
{
    uint64_t word = 0;
    const throng_status statuses[] = {
        throng_world_create(NULL, NULL, NULL),
        throng_world_set(NULL, "speed.max", "1"),
        throng_world_set_numbers(NULL, "speed.max", &(double){1}, 1),
        throng_world_apply(NULL, make_scene("kinds.boid: {}")),
        throng_step(NULL),
        throng_step_begin(NULL),
        throng_step_finish(NULL),
        throng_state_hash(NULL, &word),
        throng_reserve(NULL, 1),
        throng_spawn(NULL, 1, NULL, 0, NULL),
        throng_despawn(NULL, &word, 1),
        throng_write(NULL, NULL, 0, NULL, 0),
        throng_read(NULL, NULL, 0, NULL, 0),
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        ck_assert_msg(statuses[i] == THRONG_BAD_INPUT, "call %zu gave status %d", i, statuses[i]);
    ck_assert(!throng_world_device(NULL) && !throng_world_scene(NULL));
    ck_assert(!throng_agent_count(NULL) && !throng_columns(NULL, NULL, 0) &&
              !throng_stage_times(NULL, NULL, 0));
    ASSERT_CONTAINS(throng_world_error(NULL), "NULL");
    throng_world_counters(NULL, &(throng_counters){0}, sizeof(throng_counters));
    throng_world_def_init(NULL, sizeof(throng_world_def));
    throng_world_destroy(NULL);
}

#define ASSERT_NULL_REFUSED(call)                                                                            \
    do {                                                                                                     \
        ASSERT_STATUS(call, THRONG_BAD_INPUT, throng_world_error(world));                                    \
        ASSERT_CONTAINS(throng_world_error(world), "NULL");                                                  \
    } while (0)

TEST(a_null_argument_is_refused_unless_its_count_is_zero)
{
    throng_world *world = make_world("kinds.boid.spawn.count: 1");
    run_steps(world, 1);
    const uint64_t hash = hash_of(world);
    ASSERT_NULL_REFUSED(throng_world_set(world, NULL, "1"));
    ASSERT_NULL_REFUSED(throng_world_set_numbers(world, "speed.max", NULL, 1));
    ASSERT_NULL_REFUSED(throng_world_apply(world, NULL));
    ASSERT_NULL_REFUSED(throng_state_hash(world, NULL));
    ASSERT_NULL_REFUSED(throng_spawn(world, 1, NULL, 1, NULL));
    ASSERT_NULL_REFUSED(throng_despawn(world, NULL, 1));
    ASSERT_NULL_REFUSED(throng_write(world, NULL, 1, NULL, 1));
    ASSERT_NULL_REFUSED(throng_read(world, NULL, 1, NULL, 1));
    ASSERT_WORLD_OK(world, throng_spawn(world, 0, &(throng_input){"x", NULL, 4, THRONG_F32}, 1, NULL));
    ASSERT_WORLD_OK(world, throng_despawn(world, NULL, 0));
    ASSERT_WORLD_OK(world, throng_write(world, NULL, 0, NULL, 0));
    ASSERT_WORLD_OK(world, throng_read(world, NULL, 0, NULL, 0));
    throng_world_counters(world, NULL, sizeof(throng_counters));
    ck_assert_uint_gt(throng_stage_times(world, NULL, 4), 0);
    ck_assert_uint_gt(throng_columns(world, NULL, 4), 0);
    ck_assert_uint_eq(hash_of(world), hash);
    throng_world_destroy(world);
}
