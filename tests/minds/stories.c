/* Whole stories: stealth, the example trees, and two armies, which also prove hashes and snapshots. */
#include <math.h>

#include "field.h"
#include "support/snapshots.h"

static throng_world *world;

/* In a straight line from where it is, at 20 steps a second. Gives how many such events there were. */
static uint32_t lead_actor(throng_id actor, double x, double z, uint32_t stance, uint32_t steps,
                           uint32_t type)
{
    const throng_actor_info info = read_actor(world, actor);
    const double *from = info.pose.position;
    uint32_t count = 0;
    for (uint32_t step = 1; step <= steps; step++) {
        const double share = (double)step / steps;
        move_actor(world, actor, from[0] + (x - from[0]) * share, from[2] + (z - from[2]) * share, stance);
        run_steps(world, 1);
        count += count_events(world, type);
    }
    return count;
}

TEST(a_guard_hears_tracks_loses_searches_and_returns_to_its_patrol)
{
    const throng_id guard =
        field_start(&world,
                    "kinds.guard.sight: {field_of_view: 90, sure_radius: 2}\n"
                    "trees.t.states:\n"
                    "  watch: {when: target.seen}\n"
                    "  search:\n"
                    "    when: target.stimulus == sight\n"
                    "    do: [set_speed: run, search: {radius: 1, seconds: 2}, forget]\n"
                    "  listen: {when: alerted, do: [wait: 1, forget]}\n"
                    "  patrol: {do: {patrol: {points: [[0, 0, -10], [-8, 0, -10]], pause: 30}}}\n",
                    -2, -10);
    run_steps(world, 40);
    ck_assert_double_lt(distance_from(world, guard, 0, -10), 1);
    const double post = read_agent(world, guard).position[0];

    /* It faces +X, and the actor passes behind it. */
    const throng_id actor = place_actor(world, -6, -12);
    ck_assert_uint_eq(lead_actor(actor, -6, -9, THRONG_STANCE_CROUCH, 60, THRONG_EVENT_HEARD), 0);
    ck_assert_str_eq(state_of(world, guard), "t.patrol");
    ck_assert_uint_gt(lead_actor(actor, -6, -11, THRONG_STANCE_WALK, 20, THRONG_EVENT_HEARD), 0);
    ck_assert_str_eq(state_of(world, guard), "t.listen");

    /* The cone's edge is at z = -4 here. */
    jump_actor(world, actor, post + 6, -4.5);
    run_until_state(world, guard, "t.watch", 10);
    run_steps(world, 10);
    ck_assert_uint_eq(lead_actor(actor, post + 6, -3, THRONG_STANCE_CROUCH, 30, THRONG_EVENT_LOST), 0);
    ck_assert(ask(world, guard, "target.seen and target.awareness == tracked").number);
    ck_assert(ask(world, guard, "abs(target.distance - 9.2) > 0.3").number == 0);

    lead_actor(actor, 8, -8, THRONG_STANCE_CROUCH, 30, 0);
    lead_actor(actor, 14, -8, THRONG_STANCE_CROUCH, 30, 0);
    ck_assert_str_eq(state_of(world, guard), "t.watch");
    ck_assert_uint_eq(lead_actor(actor, 14, 0, THRONG_STANCE_CROUCH, 40, THRONG_EVENT_LOST), 1);
    ck_assert_str_eq(state_of(world, guard), "t.search");
    ck_assert(ask(world, guard, "target.took_cover").number);
    const throng_value last_seen = ask(world, guard, "target.position");
    ck_assert_double_eq_tol(last_seen.point[2], -3.5, 2);

    jump_actor(world, actor, -25, 28);
    double nearest = INFINITY;
    for (int step = 0; step < 300 && strcmp(state_of(world, guard), "t.search") == 0; step++) {
        run_steps(world, 1);
        nearest = fmin(nearest, distance_from(world, guard, last_seen.point[0], last_seen.point[2]));
    }
    ck_assert_double_lt(nearest, 1);
    ck_assert_str_eq(state_of(world, guard), "t.patrol");
    run_steps(world, 120);
    ck_assert_double_lt(distance_from(world, guard, 0, -10), 1);
    throng_world_destroy(world);
}

/* One sentry at its post, and the named actors standing before it, the first the nearest. */
static throng_id meet(const char *first, const char *second)
{
    const char *yaml = format_text("extends: sentries\n"
                                   "kinds.sentry: {patrol.points: [], sight.field_of_view: 360}\n"
                                   "actors: {raider.script: '', courier.script: '', ogre.script: ''}\n");
    if (world)
        ASSERT_WORLD_OK(world, throng_world_restart(world, make_scene(yaml), 0));
    throng_world_def def = define_world(yaml);
    def.populate = 0;
    world = world ? world : create_world(&def);
    if (first)
        jump_actor(world, throng_actor_find(world, first), -4, -14);
    if (second)
        jump_actor(world, throng_actor_find(world, second), 8, -14);
    return spawn_agent(world, (agent){.position = {0, 0, -14}});
}

TEST(the_example_trees_attack_enemies_report_prizes_run_from_fears_and_leave_the_rest_alone)
{
    throng_id sentry = meet("raider", NULL);
    run_until_event(world, THRONG_EVENT_DAMAGED, 150);
    ck_assert_uint_eq(find_event(world, THRONG_EVENT_DAMAGED)->agent, throng_actor_find(world, "raider"));

    meet("raider", "courier");
    run_until_event(world, THRONG_EVENT_SIGNALLED, 30);
    ck_assert_uint_eq(find_event(world, THRONG_EVENT_SIGNALLED)->other, throng_actor_find(world, "courier"));
    run_until_event(world, THRONG_EVENT_DAMAGED, 150);
    ck_assert_uint_eq(find_event(world, THRONG_EVENT_DAMAGED)->agent, throng_actor_find(world, "courier"));

    sentry = meet("raider", "ogre");
    run_steps(world, 90);
    ck_assert_str_eq(state_of(world, sentry), "sentry.flee");
    ck_assert_double_gt(distance_from(world, sentry, 8, -14), 14);

    sentry = meet(NULL, NULL);
    spawn_agent(world, (agent){.position = {2, 0, -14}, .kind = 1});
    spawn_agent(world, (agent){.position = {-2, 0, -14}, .kind = 2});
    for (int step = 0; step < 60; step++) {
        run_steps(world, 1);
        ck_assert_uint_eq(count_events(world, THRONG_EVENT_ABILITY_STARTED), 0);
    }
    ck_assert(ask(world, sentry, "known(neutral) == 1 and not alerted").number);
    ASSERT_WORLD_OK(world,
                    throng_write(world, &sentry, 1, &(throng_input){"fear", &(float){1}, 0, THRONG_F32}, 1));
    ck_assert_uint_eq(run_until_state(world, sentry, "sentry.flee", 1), 1);
    throng_world_destroy(world);
}

#define SKIRMISH                                                                                             \
    "extends: armies\n"                                                                                      \
    "level.size: [40, 1, 40]\n"                                                                              \
    "obstacles.wall: {size: [0.5, 3, 5], position: [0, 1.5, 0]}\n"                                           \
    "kinds:\n"                                                                                               \
    "  red: {spawn: {count: 30, centre: [-6, 0, 0], size: [4, 0, 20]}, parameters.advance: 12}\n"            \
    "  red_archer: {spawn: {count: 20, centre: [-10, 0, 0], size: [3, 0, 20]}}\n"                            \
    "  blue: {spawn.centre: [6, 0, 0], parameters.advance: -12}\n"                                           \
    "  blue_archer: {spawn.centre: [10, 0, 0], parameters.advance: -12}\n"

TEST(a_battle_resumes_from_any_snapshot_to_the_same_bits_however_it_is_watched)
{
    world = make_world(SKIRMISH);
    throng_world_def def = define_world(SKIRMISH);
    throng_world *other = create_world(&def);
    uint32_t deaths = 0, shots = 0;
    for (uint32_t step = 0; step < 240; step++) {
        if (step % 23 == 0)
            load_world(other, save_world(world));
        run_steps(world, 1);
        run_steps(other, 1);
        deaths += count_events(world, THRONG_EVENT_DIED);
        shots += count_events(world, THRONG_EVENT_SHOT_LANDED);
        ck_assert_uint_eq(count_events(world, THRONG_EVENT_STATE_CHANGED),
                          count_events(other, THRONG_EVENT_STATE_CHANGED));
        if (step % 23 != 22)
            continue;
        const throng_record *records = NULL;
        uint32_t count = 0;
        ASSERT_WORLD_OK(other, throng_records_changed(other, &records, &count));
        described(other, records[0].agent);
        ask(other, records[0].agent, "unreachable or ready or chance(0.5)");
        ck_assert_uint_eq(hash_of(world), hash_of(other));
    }
    ck_assert_uint_gt(deaths, 10);
    ck_assert_uint_gt(shots, 40);

    const throng_id one = read_agents(world)[0].id;
    const uint64_t before = hash_of(world);
    ASSERT_WORLD_OK(world,
                    throng_write(world, &one, 1, &(throng_input){"fear", &(float){0.5F}, 0, THRONG_F32}, 1));
    ck_assert_uint_ne(hash_of(world), before);
    throng_world_destroy(other);
    throng_world_destroy(world);
}

static size_t find_name(saved from, const char *name)
{
    size_t at = section_start(from, "agents");
    while (memcmp(from.bytes + at, name, strlen(name)) != 0)
        ck_assert_uint_lt(++at + strlen(name), from.size);
    return at;
}

/* Whatever a tool has done to the minds in a snapshot, it is refused or it runs. */
TEST(edited_minds_in_a_snapshot_are_refused_or_harmless)
{
    world = make_world("extends: sentries\nlevel.size: [40, 1, 40]");
    run_steps(world, 200);
    const saved original = save_world(world);
    const size_t first = find_name(original, "ability alarms");
    const size_t length = find_name(original, "minds") + 64 * throng_agent_count(world) - first;
    generator dice = {5};
    uint32_t loaded = 0;
    for (int trial = 0; trial < 24; trial++) {
        const saved edited = copy_saved(original);
        for (int edit = 0; edit < 8; edit++)
            edited.bytes[first + random_below(&dice, (uint32_t)length)] =
                (unsigned char)(edit % 2 ? 0xFF : random_bits(&dice));
        reseal(edited);
        throng_error error;
        if (try_load(world, edited, &error) != THRONG_OK)
            continue;
        loaded++;
        run_steps(world, 8);
        described(world, read_agents(world)[0].id);
    }
    ck_assert(loaded > 0 && loaded < 24);
    throng_world_destroy(world);
}

TEST(the_command_reports_thinking_time_and_names_states_in_its_events)
{
    const command_result result =
        RUN_THRONG("run", "sentries", "--steps", "5", "--events", "e.jsonl", "--json");
    ASSERT_EXIT(result, 0);
    ASSERT_CONTAINS(result.out, "\"think_ms\"");
    ASSERT_CONTAINS(read_text("e.jsonl"), "state_changed");
    ASSERT_CONTAINS(read_text("e.jsonl"), "\"sentry.patrol\"");
}
