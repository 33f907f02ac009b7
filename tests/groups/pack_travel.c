/* How a pack wanders. */
#include <math.h>

#include "den.h"

#define WANDERS "pack.wander.goal=roam; "
#define FAR_GOAL "queries.roam: {generator: cone, angle: 0, inner_radius: 60, radius: 60, tests: []}"

static throng_pack live_until_stage(throng_world *world, throng_id member, uint32_t stage, uint32_t most)
{
    for (uint32_t done = 0; pack_holding(world, member).stage != stage; done++) {
        ck_assert_msg(done < most, "the pack is not %s after %u steps", throng_pack_stage_name(stage), most);
        live_for(world, 1);
    }
    return pack_holding(world, member);
}

static double path_length(throng_world *world, const double from[3], const double to[3])
{
    double length = 0;
    const throng_journey way = {{from[0], from[1], from[2]}, {to[0], to[1], to[2]}, 0.1};
    ASSERT_WORLD_OK(world, throng_navmesh_path_lengths(world, 0, &way, 1, &length));
    return length;
}

/* It starts beside a wall, so that some points near by are a long way round. */
TEST(each_goal_is_a_real_move_within_the_ceiling_and_each_member_has_its_own_slot)
{
    enum { SIZE = 8 };
    throng_world *world = NULL;
    den_start(&world, WANDERS "pack.wander.rest=0.5; query_tests.no_great_detour.most=16; speed.walk=4", "");
    const throng_id *ids = add_ghouls(world, SIZE, -7, 13);
    for (uint32_t errand = 0; errand < 6; errand++) {
        const throng_pack pack = live_until_stage(world, *ids, THRONG_PACK_TRAVELLING, 200);
        ck_assert_double_ge(distance_between(pack.centre, pack.goal), 10);
        double shortest = INFINITY;
        for (uint32_t i = 0; i < SIZE; i++) {
            const throng_pack_member own = membership_of(world, ids[i]);
            shortest = fmin(shortest, path_length(world, read_agent(world, ids[i]).position, pack.goal));
            ck_assert(own.flags & THRONG_PACK_SHOULD_WANDER && path_length(world, pack.goal, own.slot) <= 6);
            for (uint32_t j = 0; j < i; j++)
                ck_assert_double_ge(distance_between(own.slot, membership_of(world, ids[j]).slot), 1.29);
        }
        ck_assert_double_le(shortest, 16.5);
        live_until_stage(world, *ids, THRONG_PACK_RESTING, 15 * DEN_RATE);
    }
    throng_world_destroy(world);
}

static uint32_t count_at_slots(throng_world *world, const throng_id *ids, uint32_t count)
{
    uint32_t there = 0;
    for (uint32_t i = 0; i < count; i++)
        there += distance_between(read_agent(world, ids[i]).position, membership_of(world, ids[i]).slot) < 1;
    return there;
}

/* With a third member stuck there is no quorum, and it waits as long as its patience. */
TEST(quorum_lets_a_pack_rest_and_move_on_without_those_who_are_stuck)
{
    throng_world *world = NULL;
    for (uint32_t stuck = 2; stuck <= 3; stuck++) {
        den_start(
            &world,
            WANDERS "pack.wander.quorum=0.75; pack.wander.rest=2; pack.wander.patience=20; speed.walk=4", "");
        const throng_id *ids = add_ghouls(world, 8, -30, -8);
        const double aside[3][3] = {{-33, 0, -8}, {-24, 0, -8}, {-28, 0, -3}};
        ASSERT_WORLD_OK(world, throng_teleport(world, ids, stuck, *aside, sizeof *aside));
        live_for(world, 1);
        ASSERT_WORLD_OK(world, throng_take_over(world, ids, stuck));
        const throng_pack first = live_until_stage(world, *ids, THRONG_PACK_TRAVELLING, 100);
        const uint64_t set_out = counters_of(world).steps;
        const throng_pack resting = live_until_stage(world, *ids, THRONG_PACK_RESTING, 21 * DEN_RATE);
        const uint64_t settled = counters_of(world).steps;
        ck_assert_uint_eq(resting.arrived, 8 - stuck);
        ck_assert_uint_eq(count_at_slots(world, ids, 8), 8 - stuck);
        ck_assert(((settled - set_out) / DEN_RATE >= 20) == (stuck == 3));
        ck_assert(membership_of(world, *ids).flags & THRONG_PACK_SHOULD_WANDER);

        const throng_pack next = live_until_stage(world, *ids, THRONG_PACK_TRAVELLING, 100);
        ck_assert_uint_eq(counters_of(world).steps - settled, 40);
        ck_assert_double_gt(distance_between(first.goal, next.goal), 1);
    }
    throng_world_destroy(world);
}

TEST(resting_members_keep_their_spacing_and_stand_still)
{
    enum { SIZE = 12 };
    throng_world *world = NULL;
    den_start(&world, WANDERS "pack.wander.quorum=1; speed.walk=3", "");
    const throng_id *ids = add_ghouls(world, SIZE, -30, -8);
    live_until_stage(world, *ids, THRONG_PACK_RESTING, 20 * DEN_RATE);
    live_for(world, 2 * DEN_RATE);
    const agent *all = read_agents(world);
    for (uint32_t i = 0; i < SIZE; i++) {
        ck_assert_str_eq(state_of(world, ids[i]), "ghoul.rest");
        ck_assert_double_eq(length_of(all[i].velocity), 0);
        for (uint32_t j = 0; j < i; j++)
            ck_assert_double_gt(distance_between(all[i].position, all[j].position), 0.85);
    }
    throng_world_destroy(world);
}

/* The goal is 60 m off. One is put 15 m to the side, and one as far ahead. Gives how far each is later from a
 * third. */
static void stray_from_pack(throng_world **world, double pull, const char *more, double apart[2])
{
    den_start(world, format_text(WANDERS "pack.cohesion.pull=%g%s", pull, more), FAR_GOAL);
    const throng_id *ids = add_ghouls(*world, 8, -30, -34);
    ASSERT_WORLD_OK(*world, throng_face(*world, ids, 1, (double[]){-30, 0, 100}, 0));
    ck_assert_double_gt(live_until_stage(*world, *ids, THRONG_PACK_TRAVELLING, 100).goal[2], 20);
    const double places[2][3] = {{-15, 0, -38}, {-28, 0, -18}};
    ASSERT_WORLD_OK(*world, throng_write(*world, ids + 6, 2,
                                         &(throng_input){"position", places, sizeof *places, THRONG_F64}, 1));
    live_for(*world, 2 * DEN_TURN);
    ck_assert(!(membership_of(*world, ids[6]).flags & THRONG_PACK_BEHIND) == (pull == 0));
    ck_assert(!(membership_of(*world, ids[7]).flags & THRONG_PACK_AHEAD) == (pull == 0));
    live_for(*world, 16 * DEN_RATE);
    for (uint32_t i = 0; i < 2; i++)
        apart[i] =
            distance_between(read_agent(*world, ids[6 + i]).position, read_agent(*world, ids[2]).position);
}

TEST(cohesion_pulls_strays_back_on_the_way)
{
    throng_world *world = NULL;
    double pulled[2], loose[2];
    stray_from_pack(&world, 0.8, "", pulled);
    stray_from_pack(&world, 0, "", loose);
    for (uint32_t i = 0; i < 2; i++)
        ck_assert_msg(pulled[i] < 7 && loose[i] > 8, "%g m and %g m", pulled[i], loose[i]);
    static const char *const shares[] = {"; pack.cohesion.rejoin=0.2", "; pack.cohesion.slack=0.1"};
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        double other[2];
        stray_from_pack(&world, 0.8, shares[i], other);
        ck_assert_msg(other[0] != pulled[0] || other[1] != pulled[1], "%s does nothing", shares[i]);
    }
    throng_world_destroy(world);
}

/* Metres in which a running ghoul comes to rest. */
#define BRAKING 0.8

/* Its aim is where the third stood. The pack then takes no turn, which would let it go on to its slot. */
TEST(a_stray_stops_within_the_arrival_share_of_its_aim_or_within_a_lesser_slack)
{
    static const struct {
        double arrival, metres;
    } cases[] = {{0.1, 0.6}, {0.35, 2.1}, {0.9, 3}};
    throng_world *world = NULL;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        den_start(&world,
                  format_text(WANDERS "pack.cohesion.pull=1; pack.cohesion.arrival=%g", cases[i].arrival),
                  FAR_GOAL);
        const throng_id *ids = add_ghouls(world, 4, -30, -34), stray = ids[3];
        ASSERT_WORLD_OK(world, throng_face(world, ids, 1, (double[]){-30, 0, 100}, 0));
        live_until_stage(world, *ids, THRONG_PACK_TRAVELLING, 100);
        ASSERT_WORLD_OK(world, throng_take_over(world, ids, 3));
        ASSERT_WORLD_OK(world, throng_teleport(world, &stray, 1, (double[]){-15, 0, -38}, 0));
        const agent third = read_agent(world, ids[2]);
        live_for(world, DEN_TURN);
        ck_assert(membership_of(world, stray).flags & THRONG_PACK_BEHIND);
        set_world_knob(world, "packs.turn_interval", "60");
        ASSERT_WORLD_OK(world, throng_despawn(world, ids, 3));
        live_for(world, 8 * DEN_RATE);
        const double apart = distance_from(world, stray, third.position[0], third.position[2]);
        ck_assert_msg(apart <= cases[i].metres && apart > cases[i].metres - BRAKING, "%g m", apart);
    }
    throng_world_destroy(world);
}

TEST(newcomers_get_slots_at_the_goal_that_the_pack_has)
{
    throng_world *world = NULL;
    den_start(&world, WANDERS, "");
    const throng_id *ids = add_ghouls(world, 4, -30, -8);
    const throng_pack before = live_until_stage(world, *ids, THRONG_PACK_TRAVELLING, 100);
    const throng_id newcomer = *add_ghouls(world, 1, -29, -10);
    live_until(world, THRONG_EVENT_PACK_MERGED, 2 * DEN_RATE);
    const throng_pack after = pack_holding(world, newcomer);
    ck_assert(after.size == 5 && distance_between(before.goal, after.goal) == 0);
    ck_assert_double_le(distance_between(membership_of(world, newcomer).slot, after.goal), 6);
    ck_assert_str_eq(state_of(world, newcomer), "ghoul.wander");
    throng_world_destroy(world);
}

TEST(pack_of_fliers_wanders_too)
{
    throng_world *world = NULL;
    den_start(&world, WANDERS "body.type=flier; speed.min=0; pack.wander.arrival=2", "");
    agent *bats = new_agents(4);
    for (uint32_t i = 0; i < 4; i++)
        bats[i] = (agent){.position = {-20.0 + i, 8, 0}};
    spawn_agents(world, bats, 4);
    const throng_pack first = live_until_stage(world, bats->id, THRONG_PACK_TRAVELLING, 100);
    const throng_pack later = live_until_stage(world, bats->id, THRONG_PACK_RESTING, 20 * DEN_RATE);
    ck_assert(later.arrived >= 3 && distance_between(later.centre, first.goal) < 5);
    throng_world_destroy(world);
}
