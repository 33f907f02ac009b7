/* Nothing but the scene and the calls decides a result. */
#include <pthread.h>

#include "samples.h"

/* Over the count up to which host/motion/grid.c sorts in one launch. */
enum { SMALL = 700, LARGE = 20000 };

typedef struct share {
    throng_task_fn *task;
    void *context;
    uint32_t first;
    uint32_t end;
} share;

static void *run_share(void *argument)
{
    const share *own = argument;
    own->task(own->context, own->first, own->end);
    return NULL;
}

static void run_on_three_threads(void *calls, throng_task_fn *task, void *context, uint32_t count)
{
    ++*(uint32_t *)calls;
    share shares[] = {{task, context, count / 2, count},
                      {task, context, count / 7, count / 2},
                      {task, context, 0, count / 7}};
    pthread_t threads[COUNT_OF(shares)];
    for (size_t i = 0; i < COUNT_OF(shares); i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, run_share, &shares[i]), 0);
    for (size_t i = 0; i < COUNT_OF(shares); i++)
        pthread_join(threads[i], NULL);
}

static const struct {
    int32_t lanes, max_cores, max_work_group, max_grid_bins;
} machines[] = {
    {16, THRONG_AUTO, THRONG_AUTO, THRONG_AUTO},
    {16, 1, THRONG_AUTO, 1024},
    {8, THRONG_AUTO, THRONG_AUTO, 9000},
    {1, THRONG_AUTO, 1024, THRONG_AUTO},
    {1, THRONG_AUTO, 64, 5000},
    {1, 1, 1, THRONG_AUTO},
};

static void compare_machines(throng_world **worlds, layout shape, uint32_t seed, uint32_t count)
{
    uint64_t first = 0;
    for (size_t i = 0; i < COUNT_OF(machines); i++) {
        load_sample(worlds[i], shape, seed, count);
        run_steps(worlds[i], count == LARGE ? 2 : 3);
        const uint64_t hash = hash_of(worlds[i]);
        first = i == 0 ? hash : first;
        ck_assert_msg(hash == first, "machine %zu differs in layout %d with seed %u and %u agents", i, shape,
                      seed, count);
        ck_assert_uint_eq(counters_of(worlds[i]).sampled_agents, counters_of(worlds[0]).sampled_agents);
        ck_assert_uint_le(counters_of(worlds[i]).grid_bins, (uint32_t)machines[i].max_grid_bins);
    }
    ck_assert(shape != LAYOUT_PILED || count == SMALL || counters_of(worlds[0]).sampled_agents > 0);
}

TEST(lanes_cores_work_groups_and_tables_change_no_bit)
{
    throng_world *worlds[COUNT_OF(machines)];
    for (size_t i = 0; i < COUNT_OF(machines); i++) {
        throng_world_def def = define_sample_world();
        def.lanes = machines[i].lanes;
        def.max_cores = machines[i].max_cores;
        def.max_work_group = machines[i].max_work_group;
        def.max_grid_bins = machines[i].max_grid_bins;
        worlds[i] = create_world(&def);
        ck_assert_uint_eq(throng_world_device(worlds[i])->lanes, (uint32_t)def.lanes);
    }
    for (layout shape = 0; shape < LAYOUT_COUNT; shape++)
        for (uint32_t seed = shape % 2; seed < SAMPLE_VARIANTS; seed += 2)
            compare_machines(worlds, shape, seed, SMALL);
    compare_machines(worlds, LAYOUT_EVEN, 2, LARGE);
    compare_machines(worlds, LAYOUT_FAR, 10, LARGE);
    compare_machines(worlds, LAYOUT_SPARSE, 0, LARGE);
    compare_machines(worlds, LAYOUT_PILED, 8, LARGE);
    for (size_t i = 0; i < COUNT_OF(machines); i++)
        throng_world_destroy(worlds[i]);
}

/* Mixed kinds in open bounds. */
static throng_world *piled_world(void)
{
    const throng_world_def def = define_sample_world();
    throng_world *world = create_world(&def);
    load_sample(world, LAYOUT_PILED, 6, 3000);
    return world;
}

TEST(a_distant_crowd_that_changes_the_way_of_sorting_changes_no_bit)
{
    throng_world *alone = piled_world();
    throng_world *joined = piled_world();
    agent *crowd = new_agents(LARGE);
    for (uint32_t i = 0; i < LARGE; i++)
        crowd[i] = (agent){.position = {1000 + 3.0 * i, i % 50, i % 31}, .kind = i % 4};
    spawn_agents(joined, crowd, LARGE);
    run_steps(alone, 4);
    run_steps(joined, 4);
    ck_assert_uint_gt(counters_of(alone).sampled_agents, 0);
    assert_agents_are(joined, read_agents(alone), 3000);
    throng_world_destroy(alone);
    throng_world_destroy(joined);
}

static void assert_same_futures(throng_world *one, throng_world *other)
{
    for (int step = 0; step < 3; step++) {
        ck_assert_uint_eq(hash_of(one), hash_of(other));
        run_steps(one, 1);
        run_steps(other, 1);
    }
    throng_world_destroy(one);
    throng_world_destroy(other);
}

TEST(the_order_of_storage_changes_no_bit)
{
    throng_world *worlds[] = {piled_world(), piled_world()};
    const agent *start = read_agents(worlds[0]);
    /* A step stores the agents by place, and here the places are mixed up. */
    const throng_input swapped = {"x", &start->velocity[2], sizeof *start, THRONG_F64};
    ASSERT_WORLD_OK(worlds[1], throng_write(worlds[1], NULL, 3000, &swapped, 1));
    const throng_input columns[] = {{"position", start->position, sizeof *start, THRONG_F64},
                                    {"velocity", start->velocity, sizeof *start, THRONG_F64}};
    for (int i = 0; i < 2; i++) {
        run_steps(worlds[i], 1);
        ASSERT_WORLD_OK(worlds[i], throng_write(worlds[i], NULL, 3000, columns, COUNT_OF(columns)));
    }
    assert_same_futures(worlds[0], worlds[1]);
}

TEST(the_batching_of_spawns_and_despawns_changes_no_bit)
{
    throng_world *worlds[] = {piled_world(), piled_world()};
    agent *copies = read_agents(worlds[0]);
    throng_id doomed[1000];
    for (size_t i = 0; i < COUNT_OF(doomed); i++)
        doomed[i] = copies[i * 7 % 3000].id;
    ASSERT_WORLD_OK(worlds[0], throng_reserve(worlds[0], 50000));
    ASSERT_WORLD_OK(worlds[0], throng_despawn(worlds[0], doomed, 1000));
    spawn_agents(worlds[0], copies, 3000);
    for (uint32_t done = 0, batch = 1; done < 1000; done += batch, batch = batch % 4 + 1)
        ASSERT_WORLD_OK(worlds[1], throng_despawn(worlds[1], doomed + done, batch));
    for (uint32_t done = 0, batch = 1; done < 3000; done += batch, batch += 2)
        spawn_agents(worlds[1], copies + done, batch < 3000 - done ? batch : 3000 - done);
    assert_same_futures(worlds[0], worlds[1]);
}

TEST(a_job_system_changes_no_bit)
{
    uint32_t calls = 0;
    throng_world_def def = define_world("kinds.boid.spawn.count: 40000");
    throng_world *plain = create_world(&def);
    def.parallel_for = run_on_three_threads;
    def.parallel_for_context = &calls;
    assert_same_futures(plain, create_world(&def));
    ck_assert_uint_gt(calls, 0);
}
