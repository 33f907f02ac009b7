/* Traits, grouping, leaders, routs and runners, with goblins that stand still. */
#include <math.h>

#include "camp.h"
#include "support/worlds.h"

TEST(traits_follow_from_the_spawn_position_and_lie_round_the_kinds)
{
    enum { COUNT = 200 };
    static const char *const names[] = {"courage", "aggression", "patience", "loyalty"};
    static const double means[] = {0.4, 0.4, 0.35, 0.8};
    double first[COUNT][4];
    for (uint32_t run = 0; run < 2; run++) {
        camp_start(format_text(STILL "world.seed: %u\nkinds.archer.traits.spread: "
                                     "{courage: 0.2, aggression: 0.2, patience: 0.2, loyalty: 0.2}",
                               run + 1));
        throng_id ids[COUNT];
        for (uint32_t i = 0; i < COUNT; i++) {
            const uint32_t place = run ? COUNT - 1 - i : i;
            ids[place] = add_goblin(ARCHER, 0.1 * place);
        }
        run_steps(camp, 1 + 9 * run);
        for (uint32_t trait = 0; trait < 4; trait++) {
            double sum = 0, squares = 0, products = 0;
            for (uint32_t i = 0; i < COUNT; i++) {
                const double off = column_of(ids[i], names[trait]) - means[trait];
                ck_assert(fabs(off) < 0.2001 && (!run || off == first[i][trait]));
                first[i][trait] = off;
                sum += off;
                squares += off * off;
                products += trait ? off * first[i][trait - 1] : 0;
            }
            ck_assert_double_eq_tol(sum / COUNT, 0, 0.03);
            ck_assert_double_eq_tol(sqrt(squares / COUNT), 0.2 / sqrt(3), 0.015);
            ck_assert_double_lt(fabs(products / squares), 0.25);
        }
        set_world_knob(camp, "kinds.archer.traits.courage", "0.6");
        run_steps(camp, 1);
        ck_assert_double_eq_tol(column_of(ids[7], "courage"), 0.6 + first[7][0], 1e-6);
    }
    throng_world_destroy(camp);
}

TEST(one_faction_in_one_area_is_one_band_and_the_grouping_is_kept_for_a_time)
{
    camp_start(STILL "kinds.brute.band.faction: ogres\nkinds.shaman.band.faction: ''\n"
                     "kinds.goblin.band.size_limit: 3");
    const throng_id cutter = add_goblin(CUTTER, 0), archer = add_goblin(ARCHER, 14),
                    far = add_goblin(CUTTER, 40);
    const throng_id brute = add_goblin(BRUTE, 2), shaman = add_goblin(SHAMAN, 4);
    run_steps(camp, 1);
    ck_assert_uint_eq(count_events(camp, THRONG_EVENT_LEADER_ELECTED), 3);
    ck_assert(band_holding(cutter).size == 2 && band_holding(archer).leader == cutter);
    ck_assert(band_holding(far).size == 1 && band_holding(brute).size == 1 && !band_holding(shaman).size);

    const throng_id late = add_goblin(CUTTER, 6), extra = add_goblin(CUTTER, 8);
    run_steps(camp, CAMP_GROUPING - 1);
    ck_assert_uint_eq(band_holding(late).size, 0);
    run_steps(camp, 1);
    ck_assert(band_holding(late).leader == cutter && band_holding(extra).size == 1);
    throng_id members[2];
    uint32_t count = 0;
    ASSERT_WORLD_OK(camp, throng_band_members(camp, band_holding(late).number, members, 2, &count));
    ck_assert(count == 3 && members[0] == cutter && members[1] == archer);
    ASSERT_STATUS(throng_band_members(camp, 99, members, 2, &count), THRONG_BAD_INPUT, "");
    ASSERT_STATUS(throng_bands(camp, NULL, 1, &count), THRONG_BAD_INPUT, "");

    set_world_knob(camp, "kinds.goblin.band.size_limit", "8");
    run_steps(camp, CAMP_GROUPING);
    ck_assert_uint_eq(band_holding(extra).size, 4);
    ASSERT_WORLD_OK(camp, throng_write(camp, &archer, 1,
                                       &(throng_input){"position", (double[]){-44, 0, 0}, 0, THRONG_F64}, 1));
    set_world_knob(camp, "kinds.brute.band.faction", "goblins");
    run_steps(camp, CAMP_GROUPING);
    ck_assert(band_holding(archer).leader == archer && band_holding(brute).size == 4);
    throng_world_destroy(camp);
}

TEST(a_crowd_that_spawns_kind_by_kind_forms_mixed_bands)
{
    camp_start(STILL);
    throng_id shamans[16];
    for (uint32_t i = 0; i < 48; i++)
        shamans[i % 16] = add_goblin(CUTTER + i / 16, 0);
    run_steps(camp, 1);
    uint32_t with_shamans = 0;
    for (uint32_t i = 0; i < 16; i++)
        with_shamans |= 1U << band_holding(shamans[i]).number;
    ck_assert_uint_eq(with_shamans, 2 | 4 | 8);
    throng_world_destroy(camp);
}

TEST(those_with_no_path_between_them_form_separate_bands)
{
    camp_start(STILL);
    const throng_id below = spawn_agent(camp, (agent){.position = {-18, 0, -12}, .kind = CUTTER});
    const throng_id above = spawn_agent(camp, (agent){.position = {-22, 3, -12}, .kind = CUTTER});
    run_steps(camp, CAMP_GROUPING + 1);
    ck_assert(band_holding(below).size == 1 && band_holding(above).size == 1);
    throng_world_destroy(camp);
}

TEST(rank_and_then_courage_elect_a_leader_who_makes_the_near_braver)
{
    camp_start(STILL);
    const throng_id near = add_goblin(ARCHER, 0), cutter = add_goblin(CUTTER, 2), mage = add_goblin(MAGE, 9),
                    far = add_goblin(ARCHER, -2);
    run_steps(camp, 1);
    ck_assert_uint_eq(the_event(camp, THRONG_EVENT_LEADER_ELECTED).agent, mage);
    ck_assert(column_of(mage, "band_role") == THRONG_BAND_ROLE_LEADER);
    ck_assert_double_eq_tol(ask(camp, near, "band.courage").number, 0.6, 1e-6);
    ck_assert_double_eq_tol(ask(camp, far, "band.courage").number, 0.4, 1e-6);
    ck_assert_double_eq_tol(ask(camp, mage, "band.courage").number, 0.5, 1e-6);
    ASSERT_CONTAINS(described(camp, near), "courage is 0.60");

    /* One who is taken out of the world has not fallen. */
    ASSERT_WORLD_OK(camp, throng_despawn(camp, &mage, 1));
    run_until_event(camp, THRONG_EVENT_LEADER_ELECTED, CAMP_TURN);
    ck_assert(band_holding(near).leader == cutter && !band_holding(near).broken);
    throng_world_destroy(camp);
}

static bool is_routed(throng_id id)
{
    return column_of(id, "band_role") == THRONG_BAND_ROLE_ROUTED;
}

TEST(the_leaders_death_routs_the_timid_alone_and_their_flags_stay_up)
{
    camp_start(STILL);
    const throng_id mage = add_goblin(MAGE, 0), archer = add_goblin(ARCHER, 2),
                    cutter = add_goblin(CUTTER, 4);
    run_steps(camp, 1);
    strike(camp, mage, 0, 1000);
    run_steps(camp, 1);
    const throng_event broke = the_event(camp, THRONG_EVENT_BAND_BROKE);
    ck_assert(broke.other == mage && broke.amount == 1 && broke.detail == band_holding(cutter).number);
    ck_assert(is_routed(archer) && !is_routed(cutter) && band_holding(cutter).leader == 0);
    ck_assert_uint_ge(run_until_event(camp, THRONG_EVENT_LEADER_ELECTED, 8 * CAMP_RATE + CAMP_TURN),
                      8 * CAMP_RATE);
    ck_assert(band_holding(archer).leader == cutter && is_routed(archer));
    throng_world_destroy(camp);
}

TEST(losing_half_in_one_fight_routs_the_timid_who_are_far_from_the_leader)
{
    camp_start(STILL "kinds.archer.traits.courage: 0.45");
    add_goblin(MAGE, 0);
    const throng_id near = add_goblin(ARCHER, 9), far = add_goblin(ARCHER, 12);
    throng_id cutters[4];
    for (uint32_t i = 0; i < 4; i++)
        cutters[i] = add_goblin(CUTTER, 1 + i);
    run_steps(camp, 1);
    strike(camp, cutters[0], 0, 1000);
    run_steps(camp, 9 * CAMP_RATE);
    ck_assert_uint_eq(band_holding(far).fallen, 1);
    run_steps(camp, 2 * CAMP_RATE);
    ck_assert(band_holding(far).fallen == 0 && !band_holding(far).fighting);
    for (uint32_t i = 1; i < 4; i++) {
        strike(camp, cutters[i], 0, 1000);
        run_steps(camp, 1);
        ck_assert_uint_eq(count_events(camp, THRONG_EVENT_BAND_BROKE), i == 3);
    }
    ck_assert(is_routed(far) && !is_routed(near) && band_holding(far).leader);
    throng_world_destroy(camp);
}

TEST(a_band_shares_what_one_member_sees_unless_that_is_turned_off)
{
    for (uint32_t shares = 0; shares < 2; shares++) {
        camp_start(format_text(STILL "kinds.goblin.band.shares: %s", shares ? "true" : "false"));
        add_goblin(CUTTER, 0);
        const throng_id rear = add_goblin(ARCHER, 12), stranger = add_goblin(CUTTER, 35);
        put_hero(-10);
        run_steps(camp, 2 * CAMP_TURN);
        ck_assert_uint_eq(band_holding(rear).target, hero);
        ck_assert_uint_eq(belief_about(camp, rear, hero).stimulus, shares ? THRONG_STIMULUS_SHARED : 0);
        ck_assert_uint_eq(belief_about(camp, stranger, hero).target, 0);
    }
    throng_world_destroy(camp);
}

TEST(a_member_is_told_again_once_its_news_is_stale)
{
    for (uint32_t stale_age = 1; stale_age <= 3; stale_age += 2) {
        camp_start(format_text(STILL "kinds.goblin.band.stale_age: %u", stale_age));
        add_goblin(CUTTER, 0);
        const throng_id rear = add_goblin(ARCHER, 12);
        put_hero(-10);
        double oldest = 0;
        for (uint32_t step = 0; step < 5 * CAMP_RATE; step++) {
            run_steps(camp, 1);
            oldest = fmax(oldest, belief_about(camp, rear, hero).age);
        }
        ck_assert(oldest > stale_age - 0.1 && oldest < stale_age + 0.55);
    }
    throng_world_destroy(camp);
}

TEST(a_hurt_band_sends_its_most_loyal_to_the_nearest_calm_band_of_its_faction)
{
    static const char *const hindrances[] = {"", "kinds.goblin.band.help.range: 15",
                                             "kinds.archer.traits.loyalty: 0.59"};
    for (uint32_t i = 0; i < COUNT_OF(hindrances); i++) {
        camp_start(format_text(STILL "kinds.brute.band.faction: ogres\n%s", hindrances[i]));
        const throng_id mage = add_goblin(MAGE, 0), archer = add_goblin(ARCHER, 2),
                        ally = add_goblin(CUTTER, 22);
        add_goblin(CUTTER, 1);
        add_goblin(CUTTER, 42);
        add_goblin(BRUTE, 12);
        put_hero(-10);
        run_steps(camp, 3 * CAMP_TURN);
        ck_assert_uint_eq(band_holding(mage).runner, 0);
        strike(camp, mage, hero, 1);
        run_steps(camp, CAMP_TURN + 1);
        ck_assert_uint_eq(band_holding(mage).runner, i ? 0 : archer);
        ck_assert_uint_eq(band_holding(mage).ally, i ? 0 : ally);

        /* The runner and its ally die in one step, and their slots are used again. */
        strike(camp, archer, 0, 1000);
        strike(camp, ally, 0, 1000);
        run_steps(camp, 5 * CAMP_RATE);
        add_goblin(BRUTE, 30);
        ck_assert(band_holding(mage).runner == 0 && band_holding(mage).ally == 0);
    }
    throng_world_destroy(camp);
}
