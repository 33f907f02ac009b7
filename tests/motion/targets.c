/* Where targets are: their timers, and the caller's moves. */
#include <math.h>

#include "fliers.h"
#include "support/snapshots.h"

static const double *place_of(throng_world *world, uint32_t target)
{
    double *place = test_memory(sizeof(double[3]));
    ASSERT_WORLD_OK(world, throng_targets_read(world, &target, 1, place));
    return place;
}

TEST(timer_takes_a_target_through_its_places_on_the_very_step)
{
    throng_world *world = make_world("targets:\n"
                                     "  round: {places: [[1, 0, 0], [2, 0, 0], [3, 0, 0]], interval: 0.1}\n"
                                     "  late: {extends: round, position: [9, 0, 0]}\n"
                                     "  still: {extends: round, interval: 0}");
    for (uint32_t step = 0; step < 40; step++) {
        ck_assert_double_eq(place_of(world, 0)[0], step / 6 % 3 + 1);
        ck_assert_double_eq(place_of(world, 1)[0], step < 6 ? 9 : (step / 6 - 1) % 3 + 1);
        ck_assert_double_eq(place_of(world, 2)[0], 1);
        run_steps(world, 1);
    }
    ck_assert_str_eq(throng_target_name(world, 1), "late");
    ck_assert_ptr_null(throng_target_name(world, 3));
    throng_world_destroy(world);
}

TEST(random_places_fill_their_area_and_follow_the_seed)
{
    throng_world *world =
        make_world("targets: {wanderer: {interval: 0.01, area: {centre: [50, 0, 0], size: [4, 2, 0]}}}");
    uint32_t quarters[4] = {0};
    for (uint32_t step = 0; step < 100; step++) {
        run_steps(world, 1);
        const double *place = place_of(world, 0);
        ck_assert(fabs(place[0] - 50) <= 2 && fabs(place[1]) <= 1 && place[2] == 0);
        quarters[(place[0] > 50) + 2 * (place[1] > 0)]++;
    }
    ck_assert(quarters[0] > 10 && quarters[1] > 10 && quarters[2] > 10 && quarters[3] > 10);
    const double *before = place_of(world, 0);
    set_world_knob(world, "world.seed", "99");
    ck_assert_double_ne(place_of(world, 0)[0], before[0]);
    throng_world_destroy(world);
}

TEST(moved_target_stays_until_its_timer_or_its_knobs_move_it_even_across_a_snapshot)
{
    throng_world *world = make_world("targets: {flower: {places: [[1, 0, 0], [2, 0, 0]], interval: 0.1}}");
    const double put[3] = {7, 8, 9};
    const uint64_t unmoved = hash_of(world);
    ASSERT_WORLD_OK(world, throng_targets_move(world, NULL, 1, put));
    ck_assert_uint_ne(hash_of(world), unmoved);
    run_steps(world, 5);
    set_world_knob(world, "bounds.margin", "3");
    const saved snapshot = save_world(world);
    load_world(world, snapshot);
    assert_same_bytes(save_world(world), snapshot);
    ck_assert_mem_eq(place_of(world, 0), put, sizeof put);
    run_steps(world, 1);
    ck_assert_double_eq(place_of(world, 0)[0], 2);
    ASSERT_WORLD_OK(world, throng_targets_move(world, NULL, 1, put));
    set_world_knob(world, "targets.flower.interval", "0");
    ck_assert_double_eq(place_of(world, 0)[0], 1);

    const saved edited = copy_saved(snapshot);
    put_little_endian(edited.bytes + section_start(edited, "targets"), 1, 4);
    reseal(edited);
    throng_error error;
    ASSERT_STATUS(try_load(world, edited, &error), THRONG_BAD_INPUT, error.message);
    ASSERT_CONTAINS(error.message, "has no target 1");
    throng_world_destroy(world);
}

TEST(bad_batch_of_targets_is_refused_whole)
{
    throng_world *world = make_world("targets: {target1: {position: [1, 2, 3]}}");
    const double places[2][3] = {{4, 5, 6}, {0, NAN, 0}};
    ASSERT_STATUS(throng_targets_add(world, places[0], 2, NULL), THRONG_BAD_INPUT, "");
    ASSERT_CONTAINS(throng_world_error(world), "y of row 1");
    ASSERT_STATUS(throng_targets_add(world, places[0], THRONG_MAX_TARGETS, NULL), THRONG_BAD_INPUT, "");
    ASSERT_STATUS(throng_targets_move(world, (uint32_t[]){0, 0}, 2, places[0]), THRONG_BAD_INPUT, "");
    ASSERT_STATUS(throng_targets_move(world, (uint32_t[]){1}, 1, places[0]), THRONG_BAD_INPUT, "");
    ASSERT_CONTAINS(throng_world_error(world), "no target 1");
    ck_assert(throng_target_count(world) == 1 && place_of(world, 0)[0] == 1);
    uint32_t first = 0;
    ASSERT_WORLD_OK(world, throng_targets_add(world, places[0], 1, &first));
    ck_assert(first == 1 && place_of(world, 1)[2] == 6);
    ck_assert_str_eq(throng_target_name(world, 1), "target2");
    throng_world_destroy(world);
}

TEST(each_agent_follows_its_own_of_many_targets)
{
    enum { TARGETS = 1000 };
    throng_world *world =
        make_world("bounds.type: open\nkinds: {bee: {cluster.points: 0, travel.arrive: 0.2, " LONER "}}");
    generator random = {3};
    double(*places)[3] = test_memory(TARGETS * sizeof *places);
    uint32_t *wanted = test_memory(TARGETS * sizeof *wanted);
    for (uint32_t i = 0; i < TARGETS; i++) {
        wanted[i] = i == 0 ? THRONG_NO_TARGET : i == 1 ? TARGETS : random_below(&random, TARGETS);
        for (int axis = 0; axis < 3; axis++)
            places[i][axis] = random_between(&random, -10, 10);
    }
    ASSERT_WORLD_OK(world, throng_targets_add(world, places[0], TARGETS, NULL));
    const throng_input input = {"target", wanted, sizeof *wanted, THRONG_U32};
    ASSERT_WORLD_OK(world, throng_spawn(world, TARGETS, &input, 1, NULL));
    run_steps(world, 200);
    const agent *agents = read_agents(world);
    for (uint32_t i = 2; i < TARGETS; i++)
        ck_assert_double_le(distance_between(agents[i].position, places[wanted[i]]), 0.2);
    ck_assert_uint_eq(count_in_phase(world, THRONG_PHASE_IDLE), 2);
    ck_assert_uint_eq(count_in_phase(world, THRONG_PHASE_ARRIVED), TARGETS - 2);
    ck_assert_str_eq(throng_column_label(world, "phase", THRONG_PHASE_ARRIVED), "arrived");
    throng_world_destroy(world);
}
