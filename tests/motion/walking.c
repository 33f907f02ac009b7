/* One walker's body: speed, arrival, facing, floors, and what the caller can do to it. */
#include <math.h>

#include "support/walks.h"

static const char *const step_rates[] = {"15", "60"};

/* RiMEA's first test. */
LOOP_TEST(corridor_of_40_m_takes_26_to_34_s, COUNT_OF(step_rates))
{
    throng_world *world = make_world(RUNNERS "level: {shape: box, size: [42, 1, 2], position: [0, -0.5, 0]}");
    set_world_knob(world, "world.step_rate", step_rates[_i]);
    set_world_knob(world, "kinds.walker.speed.run", "1.33");
    const double rate = world_knob(world, "world.step_rate");
    const throng_id id = spawn_walker(world, 0, AT(-20, 0, 0));
    send_walker(world, id, AT(20, 0, 0), 0.2F);
    ck_assert_double_eq_tol(run_until_all(world, THRONG_ROUTE_ARRIVED, (uint32_t)(34 * rate)) / rate, 30.2,
                            0.5);
    throng_world_destroy(world);
}

TEST(fast_walker_stops_without_orbiting_and_arrives_once)
{
    throng_world *world = make_world(SQUARE);
    set_world_knob(world, "world.step_rate", "15");
    set_world_knob(world, "kinds.walker.speed.run", "50");
    const char *const accelerations[] = {"12", "200", "5000"};
    for (size_t i = 0; i < COUNT_OF(accelerations); i++) {
        set_world_knob(world, "kinds.walker.walk.acceleration", accelerations[i]);
        const throng_id id = spawn_agent(world, (agent){.position = {-15, 0, -3}, .velocity = {0, 0, 8}});
        send_walker(world, id, AT(15, 0, 2), 0.1F);
        uint32_t arrivals = 0;
        for (uint32_t step = 0; step < 90; step++) {
            run_steps(world, 1);
            arrivals += count_events(world, THRONG_EVENT_ARRIVED);
        }
        const walker end = read_walker(world, id);
        ck_assert_uint_eq(arrivals, 1);
        ck_assert_double_le(distance_between(end.position, snap_point(world, AT(15, 0, 2), 1).point), 0.1);
        ck_assert_double_eq(length_of(end.velocity), 0);
        ASSERT_WORLD_OK(world, throng_despawn(world, &id, 1));
    }
    throng_world_destroy(world);
}

static double speed_after(throng_world *world, throng_id id, const char *profile)
{
    ASSERT_WORLD_OK(world, throng_set_speed(world, &id, 1, profile));
    run_steps(world, 20);
    return length_of(read_walker(world, id).velocity);
}

TEST(missing_profile_leaves_the_speed_as_it_is)
{
    throng_world *world = make_world(SQUARE);
    set_world_knob(world, "kinds.walker.speed.creep", "0.5");
    const throng_id id = spawn_walker(world, 0, AT(-18, 0, 1));
    send_walker(world, id, AT(18, 0, 1), 0.5F);
    ck_assert_double_eq_tol(speed_after(world, id, "sprint"), 3.5, 1e-3);
    ck_assert_double_eq_tol(speed_after(world, id, "creep"), 0.5, 1e-3);
    ck_assert_double_eq_tol(speed_after(world, id, "jog"), 0.5, 1e-3);
    ck_assert_double_eq_tol(speed_after(world, id, "walk"), 1.4, 1e-3);
    ASSERT_STATUS(throng_set_speed(world, &id, 1, "amble"), THRONG_BAD_INPUT, "");
    ASSERT_CONTAINS(throng_world_error(world), "creep, walk");
    ASSERT_WORLD_OK(world, throng_stop(world, &id, 1));
    ck_assert_double_eq(speed_after(world, id, "run"), 0);
    ck_assert_uint_eq(read_walker(world, id).route, THRONG_ROUTE_NONE);
    throng_world_destroy(world);
}

TEST(walker_turns_at_its_rate_and_faces_a_point_while_it_walks)
{
    throng_world *world = make_world(SQUARE);
    set_world_knob(world, "kinds.walker.walk.turn_rate", "90");
    const throng_id id = spawn_walker(world, 0, AT(0, 0, 0));
    ASSERT_WORLD_OK(world, throng_face(world, &id, 1, AT(10, 0, 0), 0));
    run_steps(world, 10);
    ck_assert_double_eq_tol(read_walker(world, id).facing[0], 0.5, 1e-4);
    send_walker(world, id, AT(0, 0, -10), 0.1F);
    const walker sideways = follow_walker(world, id, 150).end;
    ck_assert_double_eq_tol(sideways.facing[0], sqrt(0.5), 0.02);
    ck_assert_double_eq_tol(sideways.facing[1], sqrt(0.5), 0.02);
    ASSERT_WORLD_OK(world, throng_face(world, &id, 1, NULL, 0));
    send_walker(world, id, AT(-15, 0, -10), 0.1F);
    ck_assert_double_lt(follow_walker(world, id, 250).end.facing[0], -0.99);
    throng_world_destroy(world);
}

TEST(walker_climbs_a_ramp_to_a_floor_above_its_start)
{
    throng_world *world = make_world(SQUARE);
    add_slab(world, AT(6, 0, -10), AT(10, 3, 0));
    add_slab(world, AT(-10, 3, 0), AT(10, 3, 6));
    const throng_id id = spawn_walker(world, 0, AT(-5, 0, 3));
    send_walker(world, id, AT(-5, 3, 3), 0.2F);
    for (uint32_t step = 0; read_walker(world, id).route != THRONG_ROUTE_ARRIVED; step++) {
        ck_assert_uint_lt(step, 500);
        run_steps(world, 1);
        const walker now = read_walker(world, id);
        if (now.position[1] > 0.6 && now.position[2] < 0)
            ck_assert_double_eq_tol(now.position[1], 0.3 * (now.position[2] + 10), 0.25);
        assert_all_on_navmesh(world);
    }
    ck_assert_double_eq_tol(read_walker(world, id).position[1], 3, 0.1);
    throng_world_destroy(world);
}

TEST(knock_back_fades_and_stops_at_walls)
{
    throng_world *world = make_world(SQUARE);
    add_block(world, AT(10, 0, -20), AT(10.05, 3, 20), false);
    const throng_id id = spawn_walker(world, 0, AT(0, 0, 0));
    ASSERT_WORLD_OK(world, throng_knock_back(world, &id, 1, AT(0, 9, 12), 0));
    run_steps(world, 60);
    ck_assert_double_eq_tol(read_walker(world, id).position[2], 12 / 4.0, 0.4);
    ck_assert_double_eq(length_of(read_walker(world, id).velocity), 0);
    generator random = {5};
    for (uint32_t i = 0; i < 60; i++) {
        const double velocity[3] = {random_between(&random, -300, 3000), 0,
                                    random_between(&random, -3000, 3000)};
        ASSERT_WORLD_OK(world, throng_knock_back(world, &id, 1, velocity, 0));
        run_steps(world, 2);
        ck_assert_double_lt(read_walker(world, id).position[0], 9.7);
        assert_all_on_navmesh(world);
    }
    throng_world_destroy(world);
}

TEST(walker_that_is_taken_over_stays_put_and_resumes_when_handed_back)
{
    throng_world *world = make_world(SQUARE);
    const throng_id id = spawn_walker(world, 0, AT(0, 0, 0));
    send_walker(world, id, AT(10, 0, 0), 0.2F);
    run_steps(world, 5);
    ASSERT_WORLD_OK(world, throng_take_over(world, &id, 1));
    ASSERT_WORLD_OK(world,
                    throng_write(world, &id, 1, &(throng_input){"position", AT(-3, 9, 4), 0, THRONG_F64}, 1));
    run_steps(world, 5);
    ck_assert_double_eq(distance_between(read_walker(world, id).position, AT(-3, 9, 4)), 0);
    ASSERT_STATUS(throng_hand_back(world, &id, 1), THRONG_BAD_INPUT, "");
    ASSERT_WORLD_OK(world,
                    throng_write(world, &id, 1, &(throng_input){"y", &(double){1.5}, 0, THRONG_F64}, 1));
    ASSERT_WORLD_OK(world, throng_hand_back(world, &id, 1));
    ck_assert_double_lt(distance_between(read_walker(world, id).position, AT(-3, 0, 4)), 0.1);
    ck_assert_double_lt(distance_between(follow_walker(world, id, 150).end.position, AT(10, 0, 0)), 0.25);
    throng_world_destroy(world);
}

TEST(teleport_stops_a_walker_and_a_written_position_finds_the_floor)
{
    throng_world *world = make_world(SQUARE);
    const throng_id id = spawn_walker(world, 0, AT(0, 0, 0));
    send_walker(world, id, AT(10, 0, 0), 0.2F);
    run_steps(world, 10);
    ASSERT_WORLD_OK(world, throng_teleport(world, &id, 1, AT(-15, 1, 15), 0));
    run_steps(world, 10);
    ck_assert_double_lt(distance_between(read_walker(world, id).position, AT(-15, 0, 15)), 0.1);
    ck_assert_uint_eq(read_walker(world, id).route, THRONG_ROUTE_NONE);
    ASSERT_WORLD_OK(
        world, throng_write(world, &id, 1, &(throng_input){"position", AT(21, 0.5, 0), 0, THRONG_F64}, 1));
    run_steps(world, 1);
    assert_all_on_navmesh(world);
    ck_assert_double_gt(read_walker(world, id).position[0], 19);
    throng_world_destroy(world);
}

static void assert_refused(throng_world *world, throng_status status, uint64_t hash, const char *message)
{
    ck_assert_int_eq(status, THRONG_BAD_INPUT);
    ASSERT_CONTAINS(throng_world_error(world), message);
    ck_assert_uint_eq(hash_of(world), hash);
}

TEST(points_off_the_navmesh_are_snapped_or_refused_with_nothing_changed)
{
    throng_world *world = make_world(SQUARE "kinds.bird: {}");
    const throng_id ids[] = {spawn_walker(world, 0, AT(21, 1.5, 0)), spawn_walker(world, 0, AT(0, 0, 0))};
    assert_all_on_navmesh(world);
    const throng_id bird = spawn_walker(world, 1, AT(0, 50, 0));
    const uint64_t hash = hash_of(world);
    const double points[2][3] = {{1, 0, 1}, {23, 0, 0}};
    const throng_input input = {"position", points, sizeof *points, THRONG_F64};
    assert_refused(world, throng_spawn(world, 2, &input, 1, NULL), hash, "navmesh.snap_distance");
    assert_refused(world, throng_go_to(world, ids, 2, *points, sizeof *points, 1), hash, "the goal of agent");
    assert_refused(world, throng_teleport(world, ids, 2, *points, sizeof *points), hash,
                   "the nearest place is");
    assert_refused(world, throng_go_to(world, ids, 2, AT(0, NAN, 0), 0, 1), hash, "y of row 0");
    assert_refused(world, throng_go_to(world, ids, 2, *points, 0, -1), hash, "radius");
    assert_refused(world, throng_go_to(world, ids, 2, *points, 8, 1), hash, "stride");
    assert_refused(world, throng_go_to(world, ids, 2, NULL, 0, 1), hash, "NULL");
    assert_refused(world, throng_go_with(world, ids, 2, *points, 0, 1, NULL), hash, "shared");
    assert_refused(world, throng_knock_back(world, ids, 2, AT(INFINITY, 0, 0), 0), hash, "velocities");
    assert_refused(world, throng_take_over(world, &bird, 1), hash, "flies");
    assert_refused(world, throng_world_set(world, "bounds.type", "wrap"), hash, "does not wrap");
    throng_world_destroy(world);
}

TEST(fliers_and_walkers_share_a_world_and_take_the_same_orders)
{
    throng_world *world = make_world(SQUARE "kinds.bird: {speed.creep: 1}");
    const throng_id ids[] = {spawn_walker(world, 0, AT(-5, 0, 0)), spawn_walker(world, 1, AT(0, 1, 0))};
    const double goals[2][3] = {{5, 0, 0}, {0, 12, 0}};
    ASSERT_WORLD_OK(world, throng_go_to(world, ids, 2, *goals, sizeof *goals, 0.5F));
    ck_assert_double_le(speed_after(world, ids[1], "creep"), 1.001);
    run_until_all(world, THRONG_ROUTE_ARRIVED, 400);
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        ck_assert_double_lt(distance_between(read_walker(world, ids[i]).position, goals[i]), 0.51);
    ck_assert_double_eq_tol(read_walker(world, ids[0]).position[2], 0, 0.1);
    const throng_id mate = spawn_walker(world, 1, AT(2, 12, 0));
    run_steps(world, 1);
    ck_assert_uint_eq(read_agent(world, mate).neighbours, 1);
    ck_assert_uint_eq(read_agent(world, ids[0]).neighbours, 0);
    ASSERT_WORLD_OK(world, throng_despawn(world, &mate, 1));
    ASSERT_WORLD_OK(
        world, throng_write(world, &ids[1], 1, &(throng_input){"kind", &(uint32_t){0}, 0, THRONG_U32}, 1));
    send_walker(world, ids[1], AT(-5, 0, 5), 0.5F);
    run_until_all(world, THRONG_ROUTE_ARRIVED, 400);
    assert_all_on_navmesh(world);
    throng_world_destroy(world);
}
