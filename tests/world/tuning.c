/* Changing knobs while a world runs. */
#include <math.h>

#include "support/flock_reference.h"

static const char hunt[] = "bounds: {type: steer, size: [30, 30, 30]}\n"
                           "kinds:\n"
                           "  boid: {spawn.count: 300, reactions.hawk: avoid}\n"
                           "  hawk: {spawn.count: 10, reactions.boid: chase}\n";

TEST(each_change_applies_from_the_next_step)
{
    static const char *const changes[][2] = {
        {"kinds.boid.speed.max", "4"},
        {"neighbours.radius", "8"},
        {"kinds.hawk.chase.radius", "40"},
        {"kinds.boid.avoid.radius", "2"},
        {"neighbours.field_of_view", "200"},
        {"seek.strength", "1"},
        {"seek.target", "[9, 9, 9]"},
        {"kinds.hawk.chase.radius", NULL},
        {"kinds.boid.avoid.radius", "auto"},
        {"kinds.boid.reactions.hawk", "flock"},
        {"world.step_rate", "20"},
        {"bounds.size", "[20, 20, 20]"},
        {"bounds.type", "open"},
        {"world.planar", "true"},
    };
    throng_world *world = make_world(hunt);
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        const uint64_t hash = hash_of(world);
        set_world_knob(world, changes[i][0], changes[i][1]);
        ck_assert_uint_eq(hash_of(world), hash);
        ck_assert_uint_gt(compare_step(world, changes[i][0]), 300);
    }
    ck_assert_double_eq(world_knob(world, "kinds.boid.speed.max"), 4);
    ASSERT_WORLD_OK(world, throng_world_set_numbers(world, "kinds.boid.speed.max", &(double){2.5}, 1));
    run_steps(world, 1);
    ck_assert_double_le(length_of(read_agents(world)->velocity), 2.50001);
    throng_world_destroy(world);
}

TEST(a_bad_value_is_refused_by_name_and_the_run_goes_on_as_it_was)
{
    static const struct {
        const char *path;
        double number;
    } bad[] = {{"neighbours.radius", -1}, {"neighbours.radius", NAN}, {"kinds.hawk.speed.max", INFINITY},
               {"world.step_rate", 0},    {"world.step_rate", -60},   {"bounds.size", 1},
               {"kinds.owl.speed.max", 1}};
    throng_world *world = make_world(hunt);
    throng_world *untouched = make_world(hunt);
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        const char *field = strncmp(bad[i].path, "kinds.owl", 9) == 0 ? "owl" : bad[i].path;
        ck_assert_int_eq(throng_world_set_numbers(world, bad[i].path, &bad[i].number, 1), THRONG_BAD_INPUT);
        ASSERT_CONTAINS(throng_world_error(world), field);
        ck_assert_int_eq(throng_world_set(world, bad[i].path, format_text("%g", bad[i].number)),
                         THRONG_BAD_INPUT);
        ASSERT_CONTAINS(throng_world_error(world), field);
    }
    ck_assert_int_eq(throng_world_apply(world, make_scene("kinds: {hawk: {}, boid: {}}")), THRONG_BAD_INPUT);
    ASSERT_CONTAINS(throng_world_error(world), "kind 0 must be 'boid'");
    ck_assert_int_eq(throng_world_apply(world, make_scene("kinds.boid: {}")), THRONG_BAD_INPUT);
    ASSERT_CONTAINS(throng_world_error(world), "kind 1 must be 'hawk'");
    ASSERT_WORLD_OK(world, throng_world_apply(world, throng_world_scene(world)));
    run_steps(world, 2);
    run_steps(untouched, 2);
    ck_assert_uint_eq(hash_of(world), hash_of(untouched));
    throng_world_destroy(world);
    throng_world_destroy(untouched);
}

TEST(an_applied_scene_is_copied_keeps_the_agents_and_can_add_kinds)
{
    throng_world *world = make_world(hunt);
    set_world_knob(world, "speed.max", "3");
    const uint64_t hash = hash_of(world);
    throng_scene *scene =
        make_scene(format_text("%s  owl: {spawn.count: 50, chase.radius: 50, reactions.hawk: chase}", hunt));
    ASSERT_WORLD_OK(world, throng_world_apply(world, scene));
    ASSERT_OK(throng_scene_set(scene, "speed.max", "1", NULL), "");
    ck_assert_uint_eq(hash_of(world), hash);
    ck_assert_double_eq(world_knob(world, "kinds.boid.speed.max"), 10);
    const throng_id owl = spawn_agent(world, (agent){.velocity = {3, 0, 0}, .kind = 2});
    ck_assert_uint_gt(compare_step(world, "with an owl"), 300);
    ck_assert_uint_eq(read_agent(world, owl).neighbours, 10);
    throng_world_destroy(world);
}

TEST(all_thirty_two_kinds_keep_their_own_numbers)
{
    const char *yaml = "bounds.size: [25, 25, 25]\nkinds:\n";
    for (int kind = 0; kind < THRONG_MAX_KINDS; kind++)
        yaml = format_text("%s  k%d: {spawn.count: 12, neighbours.radius: %d, speed.max: %d, reactions: "
                           "{others: flock, k%d: avoid, k%d: chase}}\n",
                           yaml, kind, 1 + kind, 3 + kind, (kind + 1) % 32, (kind + 31) % 32);
    throng_world *world = make_world(yaml);
    ck_assert_uint_gt(compare_step(world, "32 kinds"), 370);
    throng_world_destroy(world);
}
