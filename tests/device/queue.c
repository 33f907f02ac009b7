/* Launches in pieces, which keep a GPU clear of its display's watchdog. */
#include "small_flock.h"

/* One compute unit takes 8 groups in its first piece, which this flock passes in every stage. */
static const char larger_flock[] = "bounds.size: [90, 90, 90]\nkinds: {boid: {spawn.count: 9001}}";

static throng_world *open_on(mock_device *disguise)
{
    mock_devices(disguise, 1);
    throng_world_def def = small_flock();
    def.scene = make_scene(larger_flock);
    def.lanes = 1;
    return create_world(&def);
}

static uint32_t launches_of_step(throng_world *world)
{
    run_steps(world, 1);
    return counters_of(world).launches;
}

TEST(a_slow_gpu_gets_smaller_pieces_a_fast_one_whole_launches_and_both_the_same_bits)
{
    mock_device gpu = {.compute_units = 1, .command_nanoseconds = 1000};
    throng_world *world = open_on(&gpu);
    const uint32_t cautious = launches_of_step(world);
    const uint32_t whole = launches_of_step(world);
    ck_assert_uint_gt(cautious, 2 * whole);
    ck_assert_uint_eq(launches_of_step(world), whole);

    gpu.command_nanoseconds = 3000000000;
    run_steps(world, 1);
    ck_assert_uint_gt(launches_of_step(world), 4 * cautious);
    gpu.command_nanoseconds = 1000;
    run_steps(world, 1);
    ck_assert_uint_eq(launches_of_step(world), whole);
    const uint64_t hash = hash_of(world);
    throng_world_destroy(world);

    world = open_on(&(mock_device){.compute_units = 1000});
    ck_assert_uint_eq(launches_of_step(world), whole);
    run_steps(world, 6);
    ck_assert_uint_eq(hash_of(world), hash);
    throng_world_destroy(world);
}
