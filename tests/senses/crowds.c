/* Many observers: all of them sense, and the work for each stays bounded. */
#include "stage.h"

TEST(five_thousand_observers_all_detect_one_target_within_a_look_and_a_rise)
{
    /* A look in every 12 steps, and then 0.6 of confidence at 5 a second: 7 more. */
    enum { OBSERVERS = 5000, MOST_STEPS = 12 + 7 };
    throng_world *world =
        make_world("kinds.watcher: {spawn: {count: 5000, size: [60, 60, 60]}, reactions.own: ignore,\n"
                   "  sight: {radius: 100, field_of_view: 360}, hearing.range: 100}\n"
                   "actors.target: {}");
    uint32_t detections = 0;
    for (uint32_t step = 0; step < MOST_STEPS; step++) {
        run_steps(world, 1);
        detections += count_events(world, THRONG_EVENT_DETECTED);
    }
    ck_assert_uint_eq(detections, OBSERVERS);
    run_steps(world, 12);
    uint32_t count = 1;
    throng_events(world, &count);
    ck_assert_uint_eq(count, 0);
    make_noise(world, 0, 0, 0, 1);
    run_steps(world, 1);
    ck_assert_uint_eq(count_events(world, THRONG_EVENT_HEARD), OBSERVERS);
    throng_world_destroy(world);
}

/* Each army has 10,000 in range, so a brute force would make as many tests for each agent. */
TEST(the_work_for_each_is_bounded_in_a_pile_a_melee_or_a_line)
{
    static const char *const sizes[] = {"[0, 0, 0]", "[0.01, 0.01, 0.01]", "[40, 0, 40]", "[100000, 0, 0]"};
    throng_world *world = make_world(GUARDS "}}");
    throng_scene *scene =
        make_scene("bounds.type: open\nkinds:\n"
                   "  red: {spawn.count: 10000, reactions.own: ignore, relationships.default: enemy,\n"
                   "        sight: {radius: 200, interval: 0.05}}\n"
                   "  blue: {extends: red}");
    for (uint32_t i = 0; i < COUNT_OF(sizes); i++) {
        ASSERT_OK(throng_scene_set(scene, "spawn.size", sizes[i], NULL), "");
        ASSERT_WORLD_OK(world, throng_world_restart(world, scene, 1));
        for (uint32_t step = 0; step < 2; step++) {
            run_steps(world, 1);
            ck_assert(step > 0 || count_events(world, THRONG_EVENT_SEEN) > 20000 / 3);
            ck_assert_uint_lt(counters_of(world).sense_tests / (20000 / 3), 1500);
        }
    }
    throng_world_destroy(world);
}
