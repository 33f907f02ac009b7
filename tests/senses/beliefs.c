/* The rules of sight, hearing and belief, one at a time. A step is a tenth of a second. */
#include <math.h>

#include "stage.h"

static void assert_at(const double position[3], double x, double z)
{
    ck_assert_double_eq_tol(position[0], x, 1e-3);
    ck_assert_double_eq_tol(position[2], z, 1e-3);
}

TEST(confidence_rises_in_sight_and_decays_until_the_belief_expires)
{
    throng_world *world = make_world(GUARDS "beliefs: {rise: 1.25, decay: 0.625, memory: 2}}}");
    const throng_id guard = post_guard(world, 0, 0), intruder = place_actor(world, 0, 10);
    /* Undetected, expired, suspected, detected and tracked are 0 to 4, and threats 0 to 3. */
    const char *awareness = "022233344444333332222222222222111",
               *threat = "011223333333333222221111111111000";
    for (uint32_t step = 0; awareness[step]; step++) {
        if (step == 10)
            jump_actor(world, intruder, 0, -10);
        run_steps(world, 1);
        const throng_belief held = belief_about(world, guard, intruder);
        const double rising = step < 8 ? (step + 1) / 8.0 : 1, falling = 1 - (step - 10.0) / 16;
        ck_assert_double_eq_tol(held.confidence,
                                step < 10       ? rising
                                : step >= 30    ? 0
                                : falling > 0.2 ? falling
                                                : 0.2,
                                1e-6);
        ck_assert_msg(held.awareness == (uint32_t)(awareness[step] - '0'), "awareness %u at %u",
                      held.awareness, step);
        ck_assert_msg(held.threat == (uint32_t)(threat[step] - '0'), "threat %u at %u", held.threat, step);
        ck_assert_uint_eq(held.in_sight, step < 10);
        ck_assert_uint_eq(count_events(world, THRONG_EVENT_SEEN), step == 0);
        ck_assert_uint_eq(count_events(world, THRONG_EVENT_SUSPECTED), step == 1);
        ck_assert_uint_eq(count_events(world, THRONG_EVENT_DETECTED), step == 4);
        ck_assert_uint_eq(count_events(world, THRONG_EVENT_LOST), step == 10);
        ck_assert_uint_eq(count_events(world, THRONG_EVENT_EXPIRED), step == 30);
        assert_at(held.position, 0, 10);
    }
    throng_world_destroy(world);
}

TEST(a_guard_hears_tracks_and_loses_an_intruder)
{
    throng_world *world = make_world(GUARDS "sight.field_of_view: 90}}");
    add_wall(world, -6, 8, 6, 3);
    const throng_id guard = post_guard(world, 0, 0), intruder = place_actor(world, -1, -6);
    for (uint32_t step = 1; step <= 10; step++) {
        move_actor(world, intruder, -1 + 0.1 * step, -6, THRONG_STANCE_CROUCH);
        ck_assert_uint_eq(steps_until(world, THRONG_EVENT_HEARD, 1), 0);
    }
    move_actor(world, intruder, 0.2, -6, THRONG_STANCE_WALK);
    ck_assert_uint_eq(steps_until(world, THRONG_EVENT_HEARD, 1), 1);
    throng_belief held = belief_about(world, guard, intruder);
    ck_assert(held.awareness == THRONG_AWARENESS_SUSPECTED && held.stimulus == THRONG_STIMULUS_HEARING);
    assert_at(held.position, 0.2, -6);

    jump_actor(world, intruder, 9.5, 10);
    ck_assert_uint_eq(steps_until(world, THRONG_EVENT_SEEN, 1), 1);
    jump_actor(world, intruder, 10.5, 10);
    ck_assert_uint_eq(steps_until(world, THRONG_EVENT_LOST, 5), 0);
    assert_at(belief_about(world, guard, intruder).position, 10.5, 10);
    jump_actor(world, intruder, 11.5, 10);
    run_steps(world, 1);
    ck_assert_uint_eq(the_event(world, THRONG_EVENT_LOST).detail, THRONG_LOST_FROM_VIEW);
    ck_assert_uint_eq(belief_about(world, guard, intruder).took_cover, 0);

    /* The wall's shadow begins at x = -3.7, and the last plain view is at -3.6. */
    jump_actor(world, intruder, -1, 10);
    uint32_t step = 0;
    do
        move_actor(world, intruder, -1 - 0.2 * ++step, 10, THRONG_STANCE_CROUCH);
    while (!steps_until(world, THRONG_EVENT_LOST, 1) && step < 50);
    ck_assert_uint_eq(step, 21);
    ck_assert_uint_eq(the_event(world, THRONG_EVENT_LOST).detail, THRONG_LOST_TO_COVER);
    run_steps(world, 5);
    held = belief_about(world, guard, intruder);
    ck_assert(held.took_cover && !held.in_sight && held.stimulus == THRONG_STIMULUS_SIGHT);
    assert_at(held.position, -3.6, 10);
    assert_at(held.predicted, -3.6 - 2 * 0.5, 10);
    run_steps(world, 30);
    assert_at(belief_about(world, guard, intruder).predicted, -3.6 - 2 * 1.5, 10);
    throng_world_destroy(world);
}

TEST(the_lose_radius_holds_a_target_and_a_low_wall_hides_one_that_crouches)
{
    throng_world *world =
        make_world(GUARDS "sight.lose_radius: 25, sight.sure_radius: 0, hearing.notices: []}}");
    post_guard(world, 0, 0);
    const throng_id intruder = place_actor(world, 0, 20.5);
    static const struct {
        double z;
        uint32_t seen, lost;
    } moves[] = {{20.5, 0, 0}, {19.5, 1, 0}, {24.5, 0, 0}, {25.5, 0, 1}, {24.5, 0, 0}, {10, 1, 0}};
    for (uint32_t i = 0; i < COUNT_OF(moves); i++) {
        jump_actor(world, intruder, 0, moves[i].z);
        run_steps(world, 1);
        ck_assert_uint_eq(count_events(world, THRONG_EVENT_SEEN), moves[i].seen);
        ck_assert_uint_eq(count_events(world, THRONG_EVENT_LOST), moves[i].lost);
    }
    add_wall(world, 0, 9, 4, 1.3);
    ck_assert_uint_eq(steps_until(world, THRONG_EVENT_LOST, 2), 0);
    move_actor(world, intruder, 0, 10, THRONG_STANCE_CROUCH);
    ck_assert_uint_eq(steps_until(world, THRONG_EVENT_LOST, 1), 1);
    move_actor(world, intruder, 0, 10, THRONG_STANCE_WALK);
    ck_assert_uint_eq(steps_until(world, THRONG_EVENT_SEEN, 1), 1);
    set_world_knob(world, "sight.radius", "0");
    ck_assert_uint_eq(steps_until(world, THRONG_EVENT_LOST, 1), 1);
    throng_world_destroy(world);
}

TEST(a_walker_looks_from_its_eyes_where_it_faces)
{
    throng_world *world =
        make_world("world.step_rate: 10\nlevel: {shape: box, size: [30, 1, 30], position: [0, -0.5, 0]}\n"
                   "kinds.guard: {body.type: walker, sight: {radius: 20, interval: 0}}");
    add_wall(world, 0, -1.5, 4, 1.4);
    const throng_id guard = spawn_agent(world, (agent){0}), intruder = place_actor(world, 0, -9);
    ck_assert_uint_eq(steps_until(world, THRONG_EVENT_SEEN, 3), 0);
    ASSERT_WORLD_OK(world, throng_face(world, &guard, 1, (double[]){0.1, 0, -9}, 0));
    ck_assert_uint_gt(steps_until(world, THRONG_EVENT_SEEN, 20), 0);
    ck_assert_uint_eq(the_event(world, THRONG_EVENT_SEEN).other, intruder);
    set_world_knob(world, "sight.sure_radius", "0");
    set_world_knob(world, "sight.eye_height", "1");
    ck_assert_uint_eq(steps_until(world, THRONG_EVENT_LOST, 3), 1);
    throng_world_destroy(world);
}

TEST(gunfire_reported_at_the_target_draws_allies_and_a_blow_betrays_its_instigator)
{
    throng_world *world = make_world(GUARDS "}}");
    const throng_id shooter = post_guard(world, 0, -30), ally = post_guard(world, 5, 0);
    const throng_id intruder = place_actor(world, 0, -12), sniper = place_actor(world, 0, -90);
    make_noise(world, 0, -12, shooter, 1);
    ck_assert_uint_eq(steps_until(world, THRONG_EVENT_HEARD, 1), 0);
    make_noise(world, 0, -12, intruder, 1);
    run_steps(world, 1);
    const throng_event heard = the_event(world, THRONG_EVENT_HEARD);
    ck_assert(heard.agent == ally && heard.other == intruder && heard.detail == THRONG_RELATIONSHIP_ENEMY);
    assert_at(belief_about(world, ally, intruder).position, 0, -12);

    make_noise(world, 9, 3, 0, 0.5);
    strike(world, ally, sniper, 1);
    run_steps(world, 1);
    const throng_belief blamed = belief_about(world, ally, sniper), thrown = belief_about(world, ally, 0);
    ck_assert(blamed.awareness == THRONG_AWARENESS_DETECTED && blamed.stimulus == THRONG_STIMULUS_DAMAGE);
    assert_at(blamed.position, 0, -90);
    ck_assert(thrown.awareness == THRONG_AWARENESS_SUSPECTED &&
              thrown.relationship == THRONG_RELATIONSHIP_UNKNOWN);
    assert_at(thrown.position, 9, 3);
    throng_world_destroy(world);
}

TEST(a_cap_keeps_a_disguise_from_being_detected_and_lifts_gradually)
{
    throng_world *world = make_world(GUARDS "beliefs.rise: 1.25}}");
    const throng_id guard = post_guard(world, 0, 0), spy = place_actor(world, 0, 5);
    ASSERT_WORLD_OK(world, throng_actor_cap_confidence(world, spy, 0.25));
    strike(world, guard, spy, 1);
    ck_assert_uint_eq(steps_until(world, THRONG_EVENT_DETECTED, 30), 0);
    ck_assert_float_eq(belief_about(world, guard, spy).confidence, 0.25F);
    ASSERT_WORLD_OK(world, throng_actor_cap_confidence(world, spy, 1));
    ck_assert_uint_eq(steps_until(world, THRONG_EVENT_DETECTED, 30), 4);
    ASSERT_WORLD_OK(world, throng_actor_cap_confidence(world, spy, 0.1));
    run_steps(world, 1);
    ck_assert_uint_eq(belief_about(world, guard, spy).awareness, THRONG_AWARENESS_UNDETECTED);
    ASSERT_STATUS(throng_actor_cap_confidence(world, spy, 1.5), THRONG_BAD_INPUT, "");
    throng_world_destroy(world);
}

static throng_id place_regarded(throng_world *world, double x, double z, uint32_t relationship)
{
    const throng_id id = place_actor(world, x, z);
    ASSERT_WORLD_OK(world, throng_override_for_kinds(world, THRONG_ALL_KINDS, id, relationship));
    return id;
}

TEST(beliefs_rank_by_threat_then_distance_then_id)
{
    throng_world *world =
        make_world("senses.beliefs: 8\n" GUARDS "sight.notices: [unknown, enemy, high_value, "
                   "feared, neutral, friendly]}}");
    const throng_id guard = post_guard(world, 0, 0);
    static const struct {
        double x, z, score;
        uint32_t relationship, place, threat;
    } cast[] = {{0, 1, 0, THRONG_RELATIONSHIP_FRIENDLY, 7, THRONG_THREAT_NONE},
                {0, 2, 0.3, THRONG_RELATIONSHIP_NEUTRAL, 6, THRONG_THREAT_LOW},
                {0, 3, 0.5, THRONG_RELATIONSHIP_UNKNOWN, 5, THRONG_THREAT_MEDIUM},
                {1, 6, 1, THRONG_RELATIONSHIP_ENEMY, 3, THRONG_THREAT_HIGH},
                {-1, 6, 1, THRONG_RELATIONSHIP_ENEMY, 4, THRONG_THREAT_HIGH},
                {0, 5, 1, THRONG_RELATIONSHIP_ENEMY, 2, THRONG_THREAT_HIGH},
                {0, 9, 1.2, THRONG_RELATIONSHIP_HIGH_VALUE, 1, THRONG_THREAT_HIGH},
                {0, 15, 1.5, THRONG_RELATIONSHIP_FEARED, 0, THRONG_THREAT_HIGH}};
    throng_id ids[COUNT_OF(cast)];
    for (uint32_t i = 0; i < COUNT_OF(cast); i++)
        ids[i] = place_regarded(world, cast[i].x, cast[i].z, cast[i].relationship);
    run_steps(world, 3);
    throng_belief ranked[THRONG_MAX_BELIEFS];
    ck_assert_uint_eq(read_beliefs(world, guard, ranked), 8);
    for (uint32_t i = 0; i < COUNT_OF(cast); i++) {
        ck_assert_uint_eq(ranked[cast[i].place].target, ids[i]);
        ck_assert_uint_eq(ranked[cast[i].place].threat, cast[i].threat);
        ck_assert_double_eq_tol(ranked[cast[i].place].threat_score, cast[i].score, 1e-6);
    }
    set_world_knob(world, "senses.beliefs", "2");
    ck_assert_uint_eq(read_beliefs(world, guard, ranked), 0);
    run_steps(world, 3);
    ck_assert_uint_eq(read_beliefs(world, guard, ranked), 2);
    ck_assert(ranked[0].target == ids[7] && ranked[1].target == ids[6]);
    throng_world_destroy(world);
}

TEST(a_bystander_waits_for_the_memory_of_an_enemy_to_expire)
{
    throng_world *world = make_world("senses.beliefs: 1\n" GUARDS "beliefs.memory: 1}}");
    const throng_id guard = post_guard(world, 0, 0), enemy = place_actor(world, 0, 9);
    const throng_id bystander = place_regarded(world, 0, 3, THRONG_RELATIONSHIP_NEUTRAL);
    run_steps(world, 3);
    jump_actor(world, enemy, 0, -9);
    run_steps(world, 1);
    ck_assert_uint_eq(the_event(world, THRONG_EVENT_SEEN).other, bystander);
    ck_assert_uint_eq(belief_about(world, guard, enemy).awareness, THRONG_AWARENESS_TRACKED);
    ck_assert_uint_eq(steps_until(world, THRONG_EVENT_EXPIRED, 20), 10);
    ck_assert_uint_eq(belief_about(world, guard, bystander).in_sight, 1);
    throng_world_destroy(world);
}

TEST(a_clue_is_noticed_and_what_is_gone_is_forgotten)
{
    throng_world *world = make_world(GUARDS "}}");
    const throng_id guard = post_guard(world, 0, 0);
    throng_actor_def def = define_actor(0, 5);
    def.clue = 1;
    const throng_id blood = add_actor(world, &def);
    strike(world, blood, 0, 1000);
    run_steps(world, 2);
    ck_assert(belief_about(world, guard, blood).clue && belief_about(world, guard, blood).in_sight);
    ASSERT_WORLD_OK(world, throng_actor_remove(world, blood));
    const throng_id heir = place_actor(world, 0, 5);
    throng_belief ranked[THRONG_MAX_BELIEFS];
    ck_assert_uint_eq(read_beliefs(world, guard, ranked), 0);
    run_steps(world, 1);
    const throng_event lost = the_event(world, THRONG_EVENT_LOST);
    ck_assert(lost.other == blood && lost.detail == THRONG_LOST_GONE);
    ck_assert_uint_eq(the_event(world, THRONG_EVENT_SEEN).other, heir);
    throng_world_destroy(world);
}

TEST(what_is_told_raises_a_belief_and_never_lowers_it)
{
    throng_world *world = make_world(GUARDS "beliefs.decay: 0}}");
    const throng_id guard = post_guard(world, 0, 0), far = place_actor(world, 0, 99),
                    near = place_actor(world, 0, 5);
    throng_belief told = {far,
                          {1, 0, 90},
                          .velocity = {2, 0, 0},
                          .confidence = 0.05F,
                          .threat = THRONG_THREAT_HIGH,
                          .relationship = THRONG_RELATIONSHIP_HIGH_VALUE,
                          .took_cover = 1};
    run_steps(world, 3);
    ASSERT_WORLD_OK(world, throng_tell(world, &guard, 1, &told));
    run_steps(world, 1);
    ck_assert_uint_eq(the_event(world, THRONG_EVENT_SUSPECTED).detail, THRONG_STIMULUS_SHARED);
    throng_belief held = belief_about(world, guard, far);
    ck_assert(held.confidence == 0.2F && held.threat == THRONG_THREAT_HIGH && held.took_cover);
    ck_assert_uint_eq(held.relationship, THRONG_RELATIONSHIP_HIGH_VALUE);
    assert_at(held.predicted, 1.2, 90);

    told = (throng_belief){far, {4, 0, 80}, .confidence = 0.7F, .relationship = THRONG_RELATIONSHIP_NEUTRAL};
    ASSERT_WORLD_OK(world, throng_tell(world, &guard, 1, &told));
    told.confidence = 0.3F;
    ASSERT_WORLD_OK(world, throng_tell(world, &guard, 1, &told));
    held = belief_about(world, guard, far);
    ck_assert(held.confidence == 0.7F && held.threat == THRONG_THREAT_HIGH && held.took_cover);
    assert_at(held.position, 4, 80);

    told.target = near;
    ASSERT_WORLD_OK(world, throng_tell(world, &guard, 1, &told));
    ASSERT_WORLD_OK(world, throng_forget(world, &guard, 1));
    held = belief_about(world, guard, near);
    ck_assert(held.confidence == 1 && held.stimulus == THRONG_STIMULUS_SIGHT);
    assert_at(held.position, 0, 5);
    ck_assert_uint_eq(belief_about(world, guard, far).awareness, THRONG_AWARENESS_EXPIRED);
    told.confidence = 2;
    ASSERT_STATUS(throng_tell(world, &guard, 1, &told), THRONG_BAD_INPUT, "");
    throng_world_destroy(world);
}

TEST(overlays_and_the_description_show_what_a_guard_senses)
{
    throng_world *world = make_world(GUARDS "}}\nactors.thief.position: [0, 0, -7]");
    const throng_id guard = post_guard(world, 0, 0);
    make_noise(world, 0, -7, throng_actor_find(world, "thief"), 0.5);
    run_steps(world, 2);
    static const struct {
        const char *overlay;
        double centre[3], reach;
    } shapes[] = {{"actors", {0, 0, -7}, 2.06},
                  {"sight", {0, 1.62, 0}, 24},
                  {"noises", {0, 0, -7}, 10},
                  {"beliefs", {0, 0, -7}, 7.18}};
    for (uint32_t i = 0, count = 0; i < COUNT_OF(shapes); i++) {
        static throng_draw_line lines[2000];
        ASSERT_WORLD_OK(world,
                        throng_draw(world, &shapes[i].overlay, 1, guard, lines, COUNT_OF(lines), &count));
        double reach = 0;
        for (uint32_t line = 0; line < count; line++)
            reach = fmax(reach, fmax(distance_between(lines[line].from, shapes[i].centre),
                                     distance_between(lines[line].to, shapes[i].centre)));
        ck_assert_double_eq_tol(reach, shapes[i].reach, 0.02);
    }
    char text[2000];
    ASSERT_WORLD_OK(world, throng_describe_agent(world, guard, text, sizeof text));
    ASSERT_CONTAINS(text, "health: 100\n");
    ASSERT_CONTAINS(
        text, "belief 1: thief, enemy, suspected (0.39), threat low, hearing 0.1 s ago, at 0.0, 0.0, -7.0 m");
    throng_world_destroy(world);
}
