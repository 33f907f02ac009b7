/* Constant births and deaths hold memory flat. */
#include <malloc.h>

#include "menagerie.h"

enum { POPULATION = 32 };

/* The address sanitiser has a heap of its own.
 * NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak));

/* The whole process's, and so also what the library has left with the driver. */
static size_t heap_in_use(void)
{
    if (__sanitizer_get_current_allocated_bytes)
        return __sanitizer_get_current_allocated_bytes();
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

/* Every step one is born, and one goes: by a blow where it can be hurt, and otherwise by a call. */
static void churn(throng_world *world, uint32_t steps, generator *random)
{
    const uint32_t kinds = throng_scene_kind_count(throng_world_scene(world));
    for (uint32_t step = 0; step < steps; step++) {
        throng_id ids[POPULATION];
        const uint32_t count = throng_agent_count(world);
        const throng_output column = {"id", ids, sizeof *ids, THRONG_U64};
        ASSERT_WORLD_OK(world, throng_read(world, NULL, count, &column, 1));
        if (kinds > 1 && step % 4 == 0)
            ASSERT_WORLD_OK(world,
                            throng_damage(world, &(throng_blow){ids[random_below(random, count)], 0, 99}, 1));
        if (count == POPULATION)
            ASSERT_WORLD_OK(world, throng_despawn(world, &ids[random_below(random, count)], 1));
        const uint32_t kind = random_below(random, kinds + 1) % kinds;
        const double place[3] = {random_between(random, -10, 2), kind == KIND_BEE ? 4 : 0,
                                 random_between(random, -10, 10)};
        const throng_input inputs[] = {{"position", place, 0, THRONG_F64}, {"kind", &kind, 0, THRONG_U32}};
        ASSERT_WORLD_OK(world, throng_spawn(world, 1, inputs, 2, NULL));
        run_steps(world, 1);
    }
}

/* Lists grow to the most that they have had to hold, so the heap may creep by a bounded amount. */
static void assert_flat(throng_world *world, uint32_t steps)
{
    enum { SLACK_BYTES = 32 * 1024 };
    generator random = seeded(0);
    churn(world, steps / 4, &random);
    const throng_counters early = counters_of(world);
    const size_t early_heap = heap_in_use();
    churn(world, steps - steps / 4, &random);
    const throng_counters late = counters_of(world);
    ck_assert_uint_le(heap_in_use(), early_heap + SLACK_BYTES);
    ck_assert_uint_eq(late.capacity, early.capacity);
    ck_assert_uint_le(late.host_bytes, early.host_bytes + SLACK_BYTES);
    ck_assert_uint_le(late.device_bytes, early.device_bytes + SLACK_BYTES);
    throng_world_destroy(world);
}

TEST(a_flock_holds_its_memory_flat)
{
    assert_flat(make_world("bounds: {type: wrap, size: [24, 24, 24]}\nkinds.boid.spawn.count: 30"),
                lengthened(1000));
}

TEST(walkers_with_minds_and_packs_hold_their_memory_flat)
{
    assert_flat(make_menagerie(), lengthened(1000));
}
