/* Where fliers look. */
#include "stage.h"

#define WATCHER                                                                                              \
    "{speed: {min: 0, max: 1e-6}, sight: {radius: 40, field_of_view: 60, interval: 0}, "                     \
    "relationships.default: enemy}"

static bool sees_after_a_step(throng_world *world, throng_id watcher, throng_id target)
{
    run_steps(world, 1);
    return belief_about(world, watcher, target).in_sight;
}

TEST(a_flier_looks_along_its_velocity_also_in_a_world_with_walkers)
{
    throng_world *world = make_world("level: {shape: box, size: [8, 1, 8], position: [0, -0.5, 0]}\n"
                                     "kinds: {drone: " WATCHER ", orc.body.type: walker}");
    const throng_id drone = spawn_agent(world, (agent){.position = {0, 2, 0}, .velocity = {1e-6, 0, 0}});
    const throng_id ahead = place_actor(world, 10, 0), aside = place_actor(world, 0, 10);
    ck_assert(sees_after_a_step(world, drone, ahead));
    ck_assert(!belief_about(world, drone, aside).in_sight);
    throng_world_destroy(world);
}

TEST(a_flier_that_faces_a_point_sees_that_way_at_any_height_until_it_is_released)
{
    throng_world *world = make_world("bounds.type: open\nkinds.drone: " WATCHER);
    const throng_id drone = spawn_agent(world, (agent){.position = {0, 30, 0}, .velocity = {0, 0, 1e-6}});
    const throng_id below = place_actor(world, -3, -4), aside = place_actor(world, 4, -3);
    ck_assert(!sees_after_a_step(world, drone, below));
    ASSERT_WORLD_OK(world, throng_face(world, &drone, 1, (const double[]){-3, 0, -4}, 0));
    ck_assert(sees_after_a_step(world, drone, below));
    ck_assert(!belief_about(world, drone, aside).in_sight);
    float facing[2];
    const throng_output outputs[] = {{"facing_x", &facing[0], 0, THRONG_F32},
                                     {"facing_z", &facing[1], 0, THRONG_F32}};
    ASSERT_WORLD_OK(world, throng_read(world, &drone, 1, outputs, COUNT_OF(outputs)));
    ck_assert_float_eq_tol(facing[0], -0.6F, 1e-5F);
    ck_assert_float_eq_tol(facing[1], -0.8F, 1e-5F);
    ASSERT_WORLD_OK(world, throng_face(world, &drone, 1, NULL, 0));
    ASSERT_WORLD_OK(world, throng_world_set(world, "kinds.drone.sight.sure_radius", "0"));
    ck_assert(!sees_after_a_step(world, drone, below));
    throng_world_destroy(world);
}

TEST(fields_with_the_facing_columns_names_stay_the_scenes_own_under_orders)
{
    throng_world *world = make_world("rule.fields: {facing_x: -0.6, facing_z: -0.8}\nkinds.drone: " WATCHER);
    const throng_id drone = spawn_agent(world, (agent){.velocity = {0, 0, 1e-6}});
    const throng_id ahead = place_actor(world, -6, -8);
    ASSERT_WORLD_OK(world, throng_face(world, &drone, 1, (const double[]){9, 0, 0}, 0));
    ck_assert(sees_after_a_step(world, drone, ahead));
    throng_world_destroy(world);
}

TEST(the_most_fields_fit_beside_orders_targets_and_two_searches)
{
    const char *fields = "";
    for (int i = 0; i < 16; i++)
        fields = format_text("%sfield%d: %d, ", fields, i, i);
    throng_world_def def = define_world(format_text(
        "targets.home.position: [0, 0, 0]\nkinds: {drone: {target: home}, scout.neighbours.radius: 50}\n"
        "rule:\n  fields: {%s}\n  code: |\n    struct Sums { float none; };\n"
        "    void meet(Sums *sums, const Agent *me, const Neighbour *other) {}\n"
        "    void update(Agent *me, const Sums *sums) {}\n",
        fields));
    def.allow_code = 1;
    throng_world *world = create_world(&def);
    const throng_id drone = spawn_agent(world, (agent){0});
    ASSERT_WORLD_OK(world, throng_face(world, &drone, 1, (const double[]){9, 0, 0}, 0));
    run_steps(world, 1);
    float last = 0;
    ASSERT_WORLD_OK(world,
                    throng_read(world, &drone, 1, &(throng_output){"field15", &last, 0, THRONG_F32}, 1));
    ck_assert_float_eq(last, 15);
    throng_world_destroy(world);
}
