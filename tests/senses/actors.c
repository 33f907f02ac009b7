/* Actors: their scripts, footsteps and attacks, and the calls that pose them. */
#include <math.h>
#include <stdio.h>

#include "stage.h"

static void assert_stands(throng_world *world, throng_id id, double x, double z)
{
    ck_assert_double_lt(distance_between(read_actor(world, id).pose.position, (double[]){x, 0, z}), 1e-6);
}

TEST(a_script_keeps_time_and_footsteps_keep_pace_at_any_step_rate)
{
    throng_world *world = make_world(GUARDS "}}");
    static const uint32_t rates[] = {10, 15, 60, 240};
    for (uint32_t i = 0; i < COUNT_OF(rates); i++) {
        char yaml[600];
        snprintf(
            yaml, sizeof yaml,
            "world.step_rate: %u\nkinds.guard: {hearing.range: 1000, speed.max: 0}\n"
            "actors.thief.script: |\n  go 0 0 7.9  # 3.95 s\n  wait 1.05; run\n  go [6, 0, 7.9]\n  walk\n"
            "  jump 0 0 0\n  repeat",
            rates[i]);
        ASSERT_WORLD_OK(world, throng_world_restart(world, make_scene(yaml), 0));
        post_guard(world, 0, -50);
        const throng_id thief = throng_actor_find(world, "thief");
        uint32_t footsteps = 0;
        for (uint32_t step = 0; step < 5 * rates[i]; step++)
            footsteps += steps_until(world, THRONG_EVENT_HEARD, 1);
        ck_assert_uint_eq(footsteps, 8);
        assert_stands(world, thief, 0, 7.9);
        run_steps(world, rates[i] * 2 / 5);
        const throng_actor_info running = read_actor(world, thief);
        ck_assert(running.scripted && running.pose.stance == THRONG_STANCE_RUN &&
                  running.pose.facing[0] == 1);
        ck_assert_double_eq_tol(running.velocity[0], 6, 1e-6);
        run_steps(world, rates[i] * 8 / 5);
        assert_stands(world, thief, 0, 2);
    }
    throng_world_destroy(world);
}

TEST(the_caller_takes_an_actor_over_and_knobs_change_it_live)
{
    throng_world *world =
        make_world("world.step_rate: 10\nactors: {thief: {script: go 10 0 0}, idler: {script: repeat}}");
    const throng_id thief = throng_actor_find(world, "thief"), extra = place_actor(world, 3, 3);
    run_steps(world, 5);
    move_actor(world, thief, 1, 0.5, THRONG_STANCE_CROUCH);
    run_steps(world, 1);
    throng_actor_info info = read_actor(world, thief);
    ck_assert(!info.scripted && info.pose.facing[2] > 0.999);
    ck_assert_double_eq_tol(info.velocity[2], 5, 1e-6);
    jump_actor(world, thief, 4, 0);
    set_world_knob(world, "actors.thief.speed.walk", "3");
    run_steps(world, 1);
    ck_assert_double_eq(length_of(read_actor(world, thief).velocity), 0);
    ASSERT_WORLD_OK(world, throng_actor_run_script(world, thief, 1));
    run_steps(world, 10);
    assert_stands(world, thief, 7, 0);
    set_world_knob(world, "actors.thief.position", "[0, 0, 5]");
    set_world_knob(world, "actors.thief.script", "go 0 0 0");
    run_steps(world, 10);
    assert_stands(world, thief, 0, 2);

    ASSERT_STATUS(throng_actor_remove(world, thief), THRONG_BAD_INPUT, "");
    ASSERT_WORLD_OK(world,
                    throng_world_apply(world, make_scene("kinds.boid: {}\nactors: {cat: {}, idler: {}}")));
    ASSERT_STATUS(throng_actor_read(world, thief, &info, sizeof info), THRONG_STALE_ID, "");
    ck_assert(throng_actors(world, NULL, 0) == 3 && throng_actor_name(world, thief) == NULL);
    ck_assert_str_eq(throng_actor_name(world, throng_actor_find(world, "cat")), "cat");
    assert_stands(world, extra, 3, 3);
    throng_world_destroy(world);
}

TEST(an_attack_strikes_the_nearest_in_view_or_the_kind_that_it_names)
{
    throng_world *world =
        make_world(GUARDS "}, chief: {extends: guard}, ghost: {extends: guard, health.max: 0}}\n"
                          "actors.thief: {script: 'attack; attack kind chief; throw 1 0 30 0.3', "
                          "attack: {damage: 30, loudness: 0}}");
    add_wall(world, 0, -2, 4, 3);
    const throng_id hidden = post_guard(world, 0, -3), near = post_guard(world, 0, 6),
                    far = post_guard(world, 0, 29);
    const throng_id chief = spawn_agent(world, (agent){{9, 0.5, 0}, .kind = 1});
    spawn_agent(world, (agent){{1, 0, 0}, .kind = 2});
    run_steps(world, 3);
    ck_assert(health_of(world, hidden) == 100 && health_of(world, near) == 70 &&
              health_of(world, chief) == 70);
    const throng_event heard = the_event(world, THRONG_EVENT_HEARD);
    ck_assert(heard.agent == far && heard.other == 0);
    ASSERT_WORLD_OK(world, throng_actor_attack(world, throng_actor_find(world, "thief")));
    run_steps(world, 2);
    ck_assert_double_eq(health_of(world, near), 40);
    throng_world_destroy(world);
}

TEST(a_bad_script_is_refused_with_its_line_and_changes_nothing)
{
    static const char *const cases[][2] = {
        {"wait 1\n\ncrouhc",
         "actors.thief.script: its line 3, at 'crouhc': 'crouhc' is not a command; the nearest is 'crouch'"},
        {"go 1 2", "write it as 'go X Y Z'"},
        {"run 4", "write it as 'run'"},
        {"throw 1 2 3 4 5 6 7 8", "write it as 'throw X Y Z [LOUDNESS]'"},
        {"wait", "write it as 'wait SECONDS'"},
        {"wait -1", "-1"},
        {"go 1 nan 2", "nan"},
        {"attack kind boyd", "the nearest is 'boid'"},
        {"attack x 3", "'x' is not a column that names"},
    };
    throng_world *world = make_world("actors.thief.script: go 9 0 0");
    run_steps(world, 3);
    const uint64_t hash = hash_of(world);
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        ASSERT_STATUS(throng_world_set(world, "actors.thief.script", cases[i][0]), THRONG_BAD_INPUT, "");
        ASSERT_CONTAINS(throng_world_error(world), cases[i][1]);
        ck_assert_uint_eq(hash_of(world), hash);
    }
    throng_world_destroy(world);
}

TEST(bad_actors_poses_and_noises_are_refused_whole)
{
    throng_world *world = make_world(GUARDS "}}");
    const throng_id ids[] = {place_actor(world, 0, 0), place_actor(world, 1, 0)},
                    guard = post_guard(world, 0, 0);
    const uint64_t hash = hash_of(world);
    throng_actor_def def = define_actor(0, 0);
    def.height = -1;
    ASSERT_STATUS(throng_actor_add(world, &def, NULL), THRONG_BAD_INPUT, "");
    ASSERT_CONTAINS(throng_world_error(world), "height: ");
    const throng_actor_pose poses[] = {{{5, 0, 5}, .jump = 1}, {{0, NAN, 0}, .jump = 1}};
    ASSERT_STATUS(throng_actors_pose(world, ids, 2, poses), THRONG_BAD_INPUT, "");
    ASSERT_CONTAINS(throng_world_error(world), "pose 1: position: y is nan");
    ASSERT_STATUS(throng_actors_pose(world, &guard, 1, poses), THRONG_STALE_ID, "");
    ASSERT_STATUS(throng_despawn(world, ids, 1), THRONG_STALE_ID, "");
    const throng_noise noises[] = {{.loudness = 1}, {.loudness = -1}, {.instigator = guard + 1}};
    ASSERT_STATUS(throng_make_noises(world, noises, 2), THRONG_BAD_INPUT, "");
    ASSERT_STATUS(throng_make_noises(world, noises + 2, 1), THRONG_STALE_ID, "");
    ck_assert_uint_eq(hash_of(world), hash);

    def = define_actor(0, 9);
    for (uint32_t count = 2; count < THRONG_MAX_ACTORS; count++)
        ck_assert(throng_actor_add(world, &def, NULL) == THRONG_OK);
    ASSERT_STATUS(throng_actor_add(world, &def, NULL), THRONG_BAD_INPUT, "");
    ASSERT_CONTAINS(throng_world_error(world), "limited to 4096 actors");
    run_steps(world, 1);
    ck_assert_uint_eq(count_events(world, THRONG_EVENT_SEEN), 4);
    throng_world_destroy(world);
}

TEST(the_events_file_names_actors_and_details)
{
    write_text("scene.yaml",
               GUARDS "spawn: {count: 1, size: [0, 0, 0], speed: 0}}}\n"
                      "actors.thief: {position: [0, 0, 4], script: attack, attack.damage: 100}");
    const command_result result = RUN_THRONG("run", "scene.yaml", "--steps", "2", "--events", "-");
    ASSERT_EXIT(result, 0);
    ASSERT_CONTAINS(
        result.out,
        "\"other_actor\": \"thief\", \"relationship\": \"enemy\", \"amount\": 0.5, \"position\": [0, 0, 4]}");
    ASSERT_CONTAINS(result.out,
                    "{\"step\": 2, \"type\": \"died\", \"agent\": 1, \"kind\": \"guard\", \"other\": ");
}
