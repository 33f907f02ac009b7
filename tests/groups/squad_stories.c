/* The scenes `guards` and `squad` from start to end, over many seeds, and their rules one by one. */
#include <math.h>

#include "barracks.h"
#include "minds/lab.h"

enum { SEEDS = 20, RATE = 10, MOST_AGENTS = 6 };

static throng_world *world;
static agent *cast;
static uint32_t seed;

#define ASSERT_STORY(condition)                                                                              \
    ck_assert_msg(condition, "seed %u at %.1f s: not %s", seed, (double)counters_of(world).steps / RATE,     \
                  #condition)

static void begin(const char *scene, const char *more)
{
    const char *yaml =
        format_text("extends: %s\nworld: {seed: %u, step_rate: %d}\n%s", scene, seed, RATE, more);
    if (!world)
        world = make_world(yaml);
    ASSERT_WORLD_OK(world, throng_world_restart(world, make_scene(yaml), 1));
    cast = read_agents(world);
}

static bool is_in(uint32_t one, const char *state)
{
    return strstr(state_of(world, cast[one].id), state) != NULL;
}

static uint32_t count_in(const char *state)
{
    uint32_t count = 0;
    for (uint32_t one = 0; one < throng_agent_count(world); one++)
        count += is_in(one, state);
    return count;
}

static void await_count(const char *state, uint32_t count, uint32_t seconds)
{
    for (uint32_t step = 0; step < seconds * RATE && count_in(state) != count; step++)
        run_steps(world, 1);
    ck_assert_msg(count_in(state) == count, "seed %u at step %u: %u are in '%s', not %u", seed,
                  (uint32_t)counters_of(world).steps, count_in(state), state, count);
}

static double apart(uint32_t one, const double point[3])
{
    return distance_between(read_agent(world, cast[one].id).position, point);
}

enum { GATEKEEPER = 3, STOREMAN = 4, LOOKOUT = 5 };

static void spy_walks_past(void)
{
    const throng_id spy = throng_actor_find(world, "spy");
    bool was_seen = false;
    for (uint32_t second = 0; second < 12; second++) {
        ASSERT_STORY(events_within(world, THRONG_EVENT_INTEL_SHARED, RATE) == 0 && count_in("post") == 6);
        was_seen |= belief_about(world, cast[GATEKEEPER].id, spy).in_sight;
    }
    ASSERT_STORY(was_seen && read_actor(world, spy).pose.position[2] < 8);
}

static void noise_is_called_in(throng_id thief)
{
    await_count("check", 4, 4);
    ASSERT_STORY(is_in(STOREMAN, "call_in") && is_in(LOOKOUT, "post"));
    run_steps(world, 11 * RATE);
    for (uint32_t one = 0; one < LOOKOUT; one++)
        ASSERT_STORY(apart(one, (double[]){-21, 0, 1}) < 5);
    await_count("post.watch", 6, 21);
    ASSERT_STORY(read_actor(world, thief).pose.position[2] < 10);
    for (uint32_t one = 0; one < MOST_AGENTS; one++)
        ASSERT_STORY(belief_about(world, cast[one].id, thief).awareness < THRONG_AWARENESS_SUSPECTED);
}

static void sighting_brings_the_squad(throng_id thief)
{
    await_count("check", 4, 15);
    ASSERT_STORY(is_in(GATEKEEPER, "fight"));
    bool has_seen[MOST_AGENTS] = {[GATEKEEPER] = true}, had_split = false;
    for (uint32_t step = 0; step < 40 * RATE && read_actor(world, thief).health > 0; step++) {
        run_steps(world, 1);
        uint32_t count = 0;
        for (const throng_event *event = throng_events(world, &count); count > 0; count--, event++)
            for (uint32_t one = 0; one < MOST_AGENTS; one++) {
                has_seen[one] |=
                    event->agent == cast[one].id && event->type == THRONG_EVENT_SEEN && event->other == thief;
                if (event->agent == cast[one].id && event->type == THRONG_EVENT_ABILITY_STARTED)
                    ASSERT_STORY(has_seen[one]);
            }
        const throng_squad watch = squad_of(world, cast[0].id);
        had_split |= watch.holders[THRONG_ROLE_FLANKER] == 1 && watch.holders[THRONG_ROLE_SUPPRESSOR] == 1 &&
                     watch.holders[THRONG_ROLE_NONE] == 4 && count_in("advance") == 3;
        ASSERT_STORY(is_in(LOOKOUT, "post.watch"));
    }
    ASSERT_STORY(had_split && read_actor(world, thief).health == 0);
    await_count("post.watch", 6, 20);
    ASSERT_STORY(squad_of(world, cast[0].id).holders[THRONG_ROLE_NONE] == 6);
}

TEST(guards_play_their_whole_story_with_every_seed)
{
    for (seed = 1; seed <= SEEDS; seed++) {
        begin("guards", "");
        const throng_id thief = throng_actor_find(world, "thief");
        spy_walks_past();
        noise_is_called_in(thief);
        sighting_brings_the_squad(thief);
    }
    throng_world_destroy(world);
}

enum { SUPPRESSOR, CLOSER, FLANKER };

static throng_actor_pose intruder_pose(void)
{
    return read_actor(world, throng_actor_find(world, "intruder")).pose;
}

/* Degrees from the intruder's facing to the flanker, from -180 to 180. */
static double flanker_bearing(void)
{
    const throng_actor_pose pose = intruder_pose();
    const agent flanker = read_agent(world, cast[FLANKER].id);
    const double x = flanker.position[0] - pose.position[0], z = flanker.position[2] - pose.position[2];
    return atan2(pose.facing[0] * z - pose.facing[2] * x, pose.facing[0] * x + pose.facing[2] * z) * 180 /
           acos(-1);
}

static void flanker_goes_round(void)
{
    for (uint32_t step = 0; step < 15 * RATE && !is_in(FLANKER, "hold.fire"); step++) {
        const double before = flanker_bearing();
        run_steps(world, 1);
        ASSERT_STORY(before * flanker_bearing() > 0 || fabs(before) > 90 ||
                     fabs(before) < 12 * is_in(FLANKER, "shift"));
        ASSERT_STORY(apart(FLANKER, intruder_pose().position) > 6);
    }
    ASSERT_STORY(is_in(FLANKER, "hold.fire") && fabs(flanker_bearing()) > 50);
}

static void run_until(double seconds)
{
    ASSERT_STORY((double)counters_of(world).steps <= seconds * RATE);
    run_steps(world, (uint32_t)(seconds * RATE - (double)counters_of(world).steps));
}

static void gunfire_draws_the_squad(void)
{
    await_count("engage", 1, 10);
    ASSERT_STORY(is_in(SUPPRESSOR, "engage.fire") && count_in("patrol") == 2);
    await_count("investigate", 2, 2);
    const throng_belief heard = belief_about(world, cast[CLOSER].id, throng_actor_find(world, "intruder"));
    ASSERT_STORY(heard.stimulus == THRONG_STIMULUS_HEARING);
    ASSERT_STORY(distance_between(heard.position, intruder_pose().position) < 1);
    await_count("flank", 1, 8);
    flanker_goes_round();
    await_count("close.fire", 1, 5);
    ASSERT_STORY(apart(CLOSER, intruder_pose().position) < 5.5);
}

TEST(the_squad_plays_its_whole_story_with_every_seed)
{
    for (seed = 1; seed <= SEEDS; seed++) {
        begin("squad", "");
        gunfire_draws_the_squad();
        run_steps(world, RATE);
        const agent held = read_agent(world, cast[FLANKER].id);
        run_until(22.5);
        ASSERT_STORY(apart(FLANKER, held.position) < 0.3);
        await_count("shift", 1, 2);
        flanker_goes_round();
        ASSERT_STORY(apart(FLANKER, held.position) > 4.5 && apart(SUPPRESSOR, cast[SUPPRESSOR].position) < 1);
        await_count("retreat", 2, 12);
        ASSERT_STORY(is_in(FLANKER, "flank"));
        await_count("engage.fire", 1, 2);
        await_count("investigate", 1, 15);
        await_count("patrol", 3, 25);
    }
    throng_world_destroy(world);
}

TEST(quiet_shots_draw_nobody)
{
    begin("squad", "abilities.rifle.noise.loudness: 0");
    ASSERT_STORY(events_within(world, THRONG_EVENT_INTEL_SHARED, 20 * RATE) == 0);
    ASSERT_STORY(is_in(SUPPRESSOR, "engage") && count_in("patrol") == 2);
    throng_world_destroy(world);
}

TEST(a_flanker_stays_where_the_new_spot_is_too_near)
{
    begin("squad", "parameters.shift_distance: 40");
    gunfire_draws_the_squad();
    run_until(22.5);
    const agent held = read_agent(world, cast[FLANKER].id);
    ASSERT_STORY(events_within(world, THRONG_EVENT_ABILITY_INTERRUPTED, 7 * RATE) == 0);
    ASSERT_STORY(fabs(flanker_bearing()) < 25 && apart(FLANKER, held.position) < 0.3);
    throng_world_destroy(world);
}

TEST(a_spot_on_the_far_side_is_reached_behind_the_target)
{
    begin("squad",
          "actors.intruder: {position: [0, 0, 10], script: wait 1}\n"
          "kinds.flanker: {mind.tree: cross, spawn: {centre: [7, 0, 3], size: [1, 0, 1]}, "
          "sight.field_of_view: 360}\n"
          "trees.cross.states: {hold: {when: alerted, do: [set_speed: run, circle_to: {point: [-8, 0, 6]}], "
          "states: {fire: {}}}}");
    flanker_goes_round();
    throng_world_destroy(world);
}
