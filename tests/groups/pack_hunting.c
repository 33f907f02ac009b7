/* The chase, giving it up, and the retreat. */
#include "den.h"

enum { SIZE = 6 };

static const double roof[3] = {24, 3, 9.6};

static throng_id perch(throng_world *world, throng_id actor, const double point[3])
{
    const throng_actor_pose pose = {{point[0], point[1], point[2]}, .jump = 1};
    ASSERT_WORLD_OK(world, throng_actors_pose(world, &actor, 1, &pose));
    return actor;
}

/* A pack in sight of a target on the roof. */
static const throng_id *besiege(throng_world **world, const char *knobs, throng_id *target)
{
    den_start(world, format_text("pack.call.duration=0; %s", knobs), "");
    const throng_id *ids = add_ghouls(*world, SIZE, 22, 0);
    *target = perch(*world, place_actor(*world, 0, 0), roof);
    return ids;
}

TEST(chasers_spread_round_their_target)
{
    throng_world *world = NULL;
    den_start(&world, "pack.call.duration=0; abilities.claw.amount=0", "");
    const throng_id *ids = add_ghouls(world, SIZE, -30, 0);
    place_actor(world, -18, 0);
    live_for(world, 8 * DEN_RATE);
    uint32_t left = 0, right = 0;
    for (uint32_t i = 0; i < SIZE; i++) {
        ck_assert_double_lt(distance_from(world, ids[i], -18, 0), 2.2);
        left += read_agent(world, ids[i]).position[2] < -0.5;
        right += read_agent(world, ids[i]).position[2] > 0.5;
    }
    ck_assert(left > 0 && right > 0);
    throng_world_destroy(world);
}

TEST(those_at_the_back_of_a_crowd_wait_and_do_not_squeeze_those_in_front)
{
    enum { CROWD = 60 };
    throng_world *world = NULL;
    den_start(&world, "pack.call.duration=0; abilities.claw.amount=0", "");
    add_ghouls(world, CROWD, -28, -7);
    place_actor(world, -20, 0);
    live_for(world, 10 * DEN_RATE);
    const agent *all = read_agents(world);
    uint32_t still = 0, squeezed = 0;
    for (uint32_t i = 0; i < CROWD; i++) {
        still += length_of(all[i].velocity) < 0.3;
        for (uint32_t j = 0; j < i; j++)
            squeezed += distance_between(all[i].position, all[j].position) < 0.6;
    }
    ck_assert_msg(still > CROWD / 2 && squeezed < 3, "%u are still, and %u squeezed", still, squeezed);
    throng_world_destroy(world);
}

TEST(lone_chaser_that_is_slow_to_turn_and_set_off_does_not_take_itself_to_be_held_up)
{
    throng_world *world = NULL;
    den_start(&world, "pack.call.duration=0; walk.acceleration=1; walk.turn_rate=180; mind.rate=20", "");
    const throng_id chaser = *add_ghouls(world, 1, -30, 0);
    place_actor(world, -30, -6);
    run_until_state(world, chaser, "ghoul.hunt.strike", 5 * DEN_RATE);
    throng_world_destroy(world);
}

/* The target stands at the far edge of a ledge that is too high to step onto. */
TEST(approach_point_is_one_that_can_be_reached)
{
    throng_world *world = NULL;
    den_start(&world, "pack.call.duration=0; queries.surround.angle=360; queries.surround.points=12",
              "obstacles.ledge: {size: [6, 0.7, 8], position: [-23, 0.35, 0]}");
    const throng_id chaser = *add_ghouls(world, 1, -30, 0);
    const throng_id target = perch(world, place_actor(world, 0, 0), (double[]){-20.2, 0.7, 0});
    live_for(world, 8 * DEN_RATE);
    ck_assert(read_agent(world, chaser).position[0] > -20 && read_actor(world, target).health < 100);
    ck_assert_uint_eq(diary_count(THRONG_EVENT_PACK_FLED), 0);
    throng_world_destroy(world);
}

static bool is_hidden(throng_world *world, const double point[3])
{
    const throng_line line = {{roof[0], roof[1] + 1.62, roof[2]}, {point[0], point[1] + 1.62, point[2]}};
    uint8_t clear = 0;
    ASSERT_WORLD_OK(world, throng_lines_of_sight(world, &line, 1, &clear));
    return !clear;
}

TEST(pack_with_no_path_retreats_to_slots_in_cover_and_then_forgets)
{
    throng_world *world = NULL;
    throng_id target = 0;
    const throng_id *ids =
        besiege(&world, "pack.flee.delay=2; pack.flee.rest=1; beliefs.memory=100", &target);
    const diary_entry flight = live_until(world, THRONG_EVENT_PACK_FLED, 3 * DEN_RATE);
    const double *anchor = flight.event.position;
    ck_assert(flight.step / DEN_RATE >= 2 && flight.event.other == target && flight.event.amount == SIZE);
    ck_assert(distance_between(anchor, roof) >= 18 && anchor[1] < 0.5 && is_hidden(world, anchor));
    live_for(world, 2);
    for (uint32_t i = 0; i < SIZE; i++)
        ck_assert_str_eq(state_of(world, ids[i]), "ghoul.retreat");
    for (uint32_t done = 0; done < 20 * DEN_RATE && pack_holding(world, *ids).mode == THRONG_PACK_FLEEING;
         done++)
        live_for(world, 1);
    live_for(world, DEN_RATE);
    ck_assert_uint_eq(pack_holding(world, *ids).mode, THRONG_PACK_WANDERING);
    for (uint32_t i = 0; i < SIZE; i++) {
        ck_assert_double_lt(distance_from(world, ids[i], anchor[0], anchor[2]), 5);
        ck_assert_uint_lt(first_belief(world, ids[i]).awareness, THRONG_AWARENESS_SUSPECTED);
    }
    throng_world_destroy(world);
}

/* The lines of sight run over every roof. */
TEST(open_ground_will_do_for_a_retreat)
{
    throng_world *world = NULL;
    throng_id target = 0;
    besiege(&world, "query_tests.hidden.eye_height=100; query_tests.hidden.point_height=100", &target);
    const throng_event flight = live_until(world, THRONG_EVENT_PACK_FLED, 4 * DEN_RATE).event;
    ck_assert_double_ge(distance_between(flight.position, roof), 18);
    throng_world_destroy(world);
}

TEST(moment_with_a_path_starts_the_wait_afresh_and_ends_a_retreat)
{
    throng_world *world = NULL;
    throng_id target = 0;
    const throng_id *ids = besiege(&world, "sight.radius=30; speed.run=0.5", &target);
    for (uint32_t round = 0; round < 3; round++) {
        live_for(world, 2 * DEN_RATE);
        jump_actor(world, target, 24, 8);
        live_for(world, DEN_TURN + 1);
        perch(world, target, roof);
    }
    ck_assert_uint_eq(diary_count(THRONG_EVENT_PACK_FLED), 0);
    live_until(world, THRONG_EVENT_PACK_FLED, 4 * DEN_RATE);
    live_for(world, DEN_RATE);
    ck_assert_uint_eq(pack_holding(world, *ids).mode, THRONG_PACK_FLEEING);
    jump_actor(world, target, 24, 8);
    live_for(world, DEN_TURN + 1);
    ck_assert(pack_holding(world, *ids).mode == THRONG_PACK_HUNTING && !membership_of(world, *ids).flags);
    throng_world_destroy(world);
}

TEST(single_chaser_gives_up_in_its_own_time)
{
    throng_world *world = NULL;
    throng_id target = 0;
    const throng_id *ids =
        besiege(&world, "pack.flee.anchor=none; pack.chase.give_up=1.5; speed.run=2", &target);
    run_until_state(world, *ids, "ghoul.hunt.chase", 10);
    const uint32_t steps = run_until_state(world, *ids, "ghoul.hunt.glare", 3 * DEN_RATE);
    ck_assert(steps >= 3 * DEN_RATE / 2 && steps < 2 * DEN_RATE);
    ck_assert_uint_eq(pack_holding(world, *ids).mode, THRONG_PACK_HUNTING);
    throng_world_destroy(world);
}
