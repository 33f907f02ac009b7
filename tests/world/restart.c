/* Restarting a world, and reading one by pages. */
#include "support/worlds.h"

static const char *const gulls = "world.seed: 5\nkinds: {gull: {spawn.count: 700}, tern: {spawn.count: 30}}";

TEST(a_restarted_world_equals_a_new_one)
{
    throng_world *fresh = make_world(gulls);
    throng_world *used = make_world("bounds.type: wrap\nkinds: {boid: {spawn.count: 2000}}");
    run_steps(used, 2);
    ASSERT_WORLD_OK(used, throng_world_restart(used, make_scene(gulls), 1));
    run_steps(fresh, 3);
    run_steps(used, 3);
    ck_assert_uint_eq(hash_of(used), hash_of(fresh));

    ASSERT_STATUS(throng_world_restart(used, make_scene("level.file: absent.obj"), 1), THRONG_BAD_INPUT, "");
    ck_assert_uint_eq(hash_of(used), hash_of(fresh));
    ASSERT_WORLD_OK(used, throng_world_restart(used, throng_world_scene(used), 0));
    ck_assert_uint_eq(throng_agent_count(used), 0);
    throng_world_destroy(fresh);
    throng_world_destroy(used);
}

static void count_builds(void *builds, int32_t level, const char *message)
{
    (void)level;
    *(int *)builds += strstr(message, "building kernels") != NULL;
}

TEST(a_restart_keeps_the_kernels_that_a_first_step_asks_for)
{
    int builds = 0;
    throng_world_def def = define_world(
        "level: {shape: box, size: [20, 1, 20]}\nkinds.walker: {body.type: walker, spawn.count: 5}");
    def.cache_path = "";
    def.log = count_builds;
    def.log_context = &builds;
    throng_world *world = create_world(&def);
    run_steps(world, 1);
    const int first_builds = builds;
    ck_assert_int_gt(first_builds, 1);
    for (int run = 0; run < 3; run++) {
        ASSERT_WORLD_OK(world, throng_world_restart(world, def.scene, 1));
        run_steps(world, 1);
    }
    ck_assert_int_eq(builds, first_builds);
    throng_world_destroy(world);
}

TEST(pages_hold_every_living_agent_once_in_order)
{
    enum { PAGE = 64 };
    throng_world *world = make_world(gulls);
    const agent *before = read_agents(world);
    for (uint32_t i = 100; i < 300; i++)
        ASSERT_WORLD_OK(world, throng_despawn(world, &before[i].id, 1));
    const agent *expected = read_agents(world);
    agent page[PAGE];
    const throng_output outputs[] = {{"id", &page->id, sizeof *page, THRONG_U64},
                                     {"position", page->position, sizeof *page, THRONG_F64}};
    uint32_t seen = 0;
    for (uint32_t cursor = 0, count = 0; cursor != THRONG_NO_PAGE; seen += count) {
        ASSERT_WORLD_OK(world, throng_read_page(world, &cursor, PAGE, outputs, COUNT_OF(outputs), &count));
        for (uint32_t i = 0; i < count; i++) {
            ck_assert_uint_eq(page[i].id, expected[seen + i].id);
            ck_assert_double_eq(distance_between(page[i].position, expected[seen + i].position), 0);
        }
    }
    ck_assert_uint_eq(seen, throng_agent_count(world));
    throng_world_destroy(world);
}
