/* A mind sleeps while its body has no ground or is the caller's, and misses nothing that still holds. */
#include "lab.h"
#include "support/snapshots.h"
#include "support/walks.h"

/* It decides again and again, so only sleep can keep it from noticing its fear. */
#define NERVOUS                                                                                              \
    "navmesh: {cache: false, tile_cells: 32}\nworld.step_rate: 30\n"                                         \
    "kinds.walker: {body.type: walker, mind.tree: t}\n"                                                      \
    "trees.t.states: {scared: {when: fear > 0.5}, calm: {do: {wait: 0.1}}}\n"

static void frighten_all(throng_world *world)
{
    const throng_input fear = {"fear", &(float){1}, 0, THRONG_F32};
    ASSERT_WORLD_OK(world, throng_write(world, NULL, throng_agent_count(world), &fear, 1));
    ASSERT_WORLD_OK(world, throng_minds_wake(world, NULL, throng_agent_count(world)));
    run_steps(world, 30);
}

TEST(a_mind_on_unloaded_ground_sleeps_until_it_is_loaded_again_even_across_a_snapshot)
{
    throng_world *world = make_world(NERVOUS);
    add_slab(world, AT(-12, 0, -3), AT(0, 0, 3));
    const throng_part_id east = add_slab(world, AT(0, 0, -3), AT(12, 0, 3));
    const throng_id sleeper = spawn_walker(world, 0, AT(8, 0, 0));
    const throng_id waker = spawn_walker(world, 0, AT(-8, 0, 0));
    run_steps(world, 10);
    ASSERT_WORLD_OK(world, throng_part_remove(world, east));
    run_steps(world, 15);
    frighten_all(world);
    ck_assert_str_eq(state_of(world, waker), "t.scared");
    ck_assert_str_eq(state_of(world, sleeper), "t.calm");

    ASSERT_WORLD_OK(world, throng_despawn(world, &waker, 1));
    load_world(world, save_world(world));
    for (int step = 0; step < 30; step++) {
        run_steps(world, 1);
        ck_assert_uint_eq(counters_of(world).decisions, 0);
    }
    add_slab(world, AT(0, 0, -3), AT(12, 0, 3));
    run_until_state(world, sleeper, "t.scared", 30);
    throng_world_destroy(world);
}

TEST(a_mind_whose_body_is_taken_over_sleeps_until_it_is_handed_back)
{
    throng_world *world = make_world(NERVOUS);
    add_slab(world, AT(-3, 0, -3), AT(3, 0, 3));
    const throng_id sleeper = spawn_walker(world, 0, AT(0, 0, 0));
    run_steps(world, 10);
    ASSERT_WORLD_OK(world, throng_take_over(world, &sleeper, 1));
    frighten_all(world);
    ck_assert_str_eq(state_of(world, sleeper), "t.calm");
    ASSERT_WORLD_OK(world, throng_hand_back(world, &sleeper, 1));
    run_until_state(world, sleeper, "t.scared", 3);
    throng_world_destroy(world);
}
