/* Columns that come back with every step, against throng_read. */
#include "support/worlds.h"

static const char flock_far_out[] = "bounds: {centre: [10000, 0, -4096], size: [30, 30, 30]}\n"
                                    "kinds: {boid: {spawn.count: 1000}, hawk: {spawn.count: 9}}";

static const char *const everything[] = {"position", "velocity", "id", "tag", "kind", "neighbours"};

static throng_watched_column watched(throng_world *world, const char *name, uint32_t type)
{
    throng_watched_column column;
    ASSERT_WORLD_OK(world, throng_watched(world, name, &column));
    ck_assert_uint_eq(column.type, type);
    return column;
}

static double real_at(throng_world *world, const char *name, uint32_t row)
{
    const throng_watched_column column = watched(world, name, THRONG_F32);
    return column.origin + ((const float *)column.data)[row];
}

static void assert_watched_as_read(throng_world *world)
{
    const throng_watched_column ids = watched(world, "id", THRONG_U64);
    ck_assert_uint_eq(ids.count, throng_agent_count(world));
    agent *rows = new_agents(ids.count);
    for (uint32_t row = 0; row < ids.count; row++)
        rows[row].id = ((const throng_id *)ids.data)[row];
    /* A write refuses an id that is stale or comes twice. */
    ASSERT_WORLD_OK(world, throng_write(world, ids.data, ids.count, NULL, 0));
    const agent *read = reread_agents(world, rows, ids.count);
    const uint64_t *tags = watched(world, "tag", THRONG_U64).data;
    const uint32_t *kinds = watched(world, "kind", THRONG_U32).data;
    for (uint32_t row = 0; row < ids.count; row += 7) {
        for (uint32_t axis = 0; axis < 3; axis++) {
            ck_assert_double_eq(real_at(world, format_text("%c", 'x' + axis), row), read[row].position[axis]);
            ck_assert_double_eq(real_at(world, format_text("v%c", 'x' + axis), row),
                                read[row].velocity[axis]);
        }
        ck_assert(tags[row] == read[row].tag && kinds[row] == read[row].kind);
    }
}

TEST(watched_columns_equal_a_read_through_spawns_despawns_and_growth)
{
    throng_world *world = make_world(flock_far_out);
    ASSERT_WORLD_OK(world, throng_watch(world, everything, COUNT_OF(everything)));
    assert_watched_as_read(world);
    for (uint32_t round = 1; round <= 3; round++) {
        ASSERT_WORLD_OK(world, throng_despawn(world, watched(world, "id", THRONG_U64).data, 100));
        agent *added = new_agents(700);
        for (uint32_t i = 0; i < 700; i++)
            added[i] = (agent){.position = {10000 + i * 0.1, round, -4096}, .tag = ~(uint64_t)i * round};
        spawn_agents(world, added, 700);
        run_steps(world, 1);
        assert_watched_as_read(world);
    }
    reset_world(world, flock_far_out);
    run_steps(world, 1);
    ck_assert_uint_eq(watched(world, "x", THRONG_F32).count, 0);
    throng_world_destroy(world);
}

TEST(the_last_step_can_be_drawn_while_the_next_one_runs)
{
    throng_world *world = make_world(flock_far_out);
    ASSERT_WORLD_OK(world, throng_watch(world, everything, COUNT_OF(everything)));
    run_steps(world, 1);
    const throng_watched_column before = watched(world, "x", THRONG_F32);
    const size_t bytes = before.count * sizeof(float);
    const void *copy = memcpy(test_memory(bytes), before.data, bytes);
    ASSERT_WORLD_OK(world, throng_reserve(world, 50000));
    ASSERT_WORLD_OK(world, throng_step_begin(world));
    ck_assert_ptr_eq(watched(world, "x", THRONG_F32).data, before.data);
    ck_assert_uint_eq(counters_of(world).steps, 1);
    ASSERT_WORLD_OK(world, throng_step_finish(world));
    ck_assert_mem_eq(before.data, copy, bytes);
    ck_assert_mem_ne(watched(world, "x", THRONG_F32).data, copy, bytes);
    throng_world_destroy(world);
}

TEST(a_watch_costs_only_its_columns_and_nothing_once_ended)
{
    throng_world *world = make_world(flock_far_out);
    const throng_counters bare = counters_of(world);
    ASSERT_WORLD_OK(world, throng_watch(world, (const char *[]){"x", "x"}, 2));
    run_steps(world, 3);
    ck_assert_uint_le(counters_of(world).device_bytes - bare.device_bytes, 2 * (4 * bare.capacity + 64));
    ASSERT_WORLD_OK(world, throng_watch(world, NULL, 0));
    run_steps(world, 1);
    ck_assert_uint_eq(counters_of(world).device_bytes, bare.device_bytes);
    throng_world_destroy(world);
}

TEST(a_refused_watch_leaves_the_old_one)
{
    throng_world *world = make_world(flock_far_out);
    ASSERT_WORLD_OK(world, throng_watch(world, everything, COUNT_OF(everything)));
    ck_assert_int_eq(throng_watch(world, (const char *[]){"x", "postion"}, 2), THRONG_BAD_INPUT);
    ASSERT_CONTAINS(throng_world_error(world), "the nearest is 'position'");
    ck_assert_int_eq(throng_watch(world, (const char *[]){NULL}, 1), THRONG_BAD_INPUT);
    ck_assert_int_eq(throng_watch(world, NULL, 1), THRONG_BAD_INPUT);
    throng_watched_column column;
    ck_assert_int_eq(throng_watched(world, "position", &column), THRONG_BAD_INPUT);
    ck_assert_int_eq(throng_watched(world, "x", NULL), THRONG_BAD_INPUT);
    ck_assert_int_eq(throng_step_by_stage(world, NULL, NULL), THRONG_BAD_INPUT);
    assert_watched_as_read(world);
    throng_world_destroy(world);
}

typedef struct stage_log {
    throng_world *world;
    const char *stages;
    double first_x;
} stage_log;

static void log_stage(void *context, const char *stage)
{
    stage_log *log = context;
    const bool moved = real_at(log->world, "x", 0) != log->first_x;
    log->stages = format_text("%s%s %s; ", log->stages, stage, moved ? "moved" : "still");
}

TEST(a_step_by_stage_shows_each_stage_and_ends_as_a_plain_one)
{
    throng_world *world = make_world(flock_far_out);
    throng_world *plain = make_world(flock_far_out);
    ASSERT_WORLD_OK(world, throng_watch(world, everything, COUNT_OF(everything)));
    stage_log log = {world, "", real_at(world, "x", 0)};
    ASSERT_WORLD_OK(world, throng_step_by_stage(world, log_stage, &log));
    assert_watched_as_read(world);
    run_steps(world, 1);
    run_steps(plain, 2);
    ck_assert_str_eq(log.stages, "sort still; flock moved; ");
    ck_assert_uint_eq(hash_of(world), hash_of(plain));
    throng_world_destroy(world);
    throng_world_destroy(plain);
}
