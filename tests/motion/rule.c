/* A rule in a running world: its fields, parameters, removals and failures. */
#include <inttypes.h>

#include "probe_rule.h"

/* The second has two searches. */
static const char *const populations[] = {
    "kinds: {a: {spawn.count: 150}, b: {spawn.count: 150}}",
    "kinds: {a: {spawn.count: 150}, b: {spawn.count: 150, neighbours.radius: 40}}",
};

enum { AGENTS = 300 };

static throng_world *dividing_world(int population)
{
    throng_world *world = make_world(with_probe(populations[population]));
    set_task(world, TASK_DIVIDE);
    return world;
}

TEST(a_field_starts_at_its_initial_value_unless_the_spawn_gives_it)
{
    throng_world *world = make_world(with_probe("kinds.a.spawn.count: 0"));
    spawn_agent(world, (agent){.position = {1, 0, 0}});
    const throng_input mark = {"mark", &(double){7}, 0, THRONG_F64};
    ASSERT_WORLD_OK(world, throng_spawn(world, 1, &mark, 1, NULL));
    run_steps(world, 1);
    const float *seen = read_field(world, "result");
    ck_assert(seen[0] == 7 && seen[1] == 1);
    throng_world_destroy(world);
}

static void count_builds(void *builds, int32_t level, const char *message)
{
    (void)level;
    *(int *)builds += strstr(message, "kernels") != NULL;
}

TEST(a_parameter_changes_for_one_kind_and_a_kind_is_added_with_no_build)
{
    int builds = 0;
    throng_world_def def = define_world(with_probe(populations[0]));
    def.log = count_builds;
    def.log_context = &builds;
    throng_world *world = create_world(&def);
    ck_assert_int_gt(builds, 0);
    builds = 0;
    set_task(world, TASK_DIVIDE);
    run_steps(world, 1);
    set_world_knob(world, "kinds.b.parameters.gain", "10");
    run_steps(world, 1);
    const float *results = read_field(world, "result");
    const agent *agents = read_agents(world);
    for (size_t i = 0; i < AGENTS; i++)
        ck_assert_float_eq(results[i], agents[i].kind ? 11 : 2);
    reset_world(world, with_probe("kinds: {a: {}, b: {}, c: {}}"));
    ck_assert_int_eq(builds, 0);
    throng_world_destroy(world);
}

LOOP_TEST(removal_gives_events_in_order_of_id_and_the_later_ids_of_a_despawn, COUNT_OF(populations))
{
    throng_world *world = dividing_world(_i);
    throng_world *twin = dividing_world(_i);
    const agent *agents = read_agents(world);
    float doomed[AGENTS] = {0};
    throng_id ids[AGENTS / 3];
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        doomed[3 * i] = 1;
        ids[i] = agents[3 * i].id;
    }
    write_field(world, "second", doomed);
    run_steps(world, 1);
    run_steps(twin, 1);
    ASSERT_WORLD_OK(twin, throng_despawn(twin, ids, COUNT_OF(ids)));

    uint32_t count = 0;
    const throng_event *events = throng_events(world, &count);
    ck_assert_uint_eq(count, COUNT_OF(ids));
    for (size_t i = 0; i < count; i++)
        ck_assert(events[i].type == THRONG_EVENT_REMOVED && events[i].agent == ids[i] &&
                  events[i].kind == agents[3 * i].kind);
    ASSERT_STATUS(throng_despawn(world, ids, 1), THRONG_STALE_ID, "");
    for (int i = 0; i < 5; i++)
        ck_assert_uint_eq(spawn_agent(world, (agent){0}), spawn_agent(twin, (agent){0}));
    run_steps(world, 1);
    run_steps(twin, 1);
    throng_events(world, &count);
    ck_assert_uint_eq(count, 0);
    ck_assert_uint_eq(hash_of(world), hash_of(twin));
    throng_world_destroy(world);
    throng_world_destroy(twin);
}

LOOP_TEST(a_value_that_is_not_finite_undoes_the_step_and_names_the_first_agent, COUNT_OF(populations))
{
    throng_world *world = dividing_world(_i);
    run_steps(world, 2);
    float *marks = read_field(world, "mark");
    marks[200] = marks[250] = 0;
    write_field(world, "mark", marks);
    write_field(world, "second", (float[AGENTS]){1, 1, 1});
    const uint64_t before = hash_of(world);
    ASSERT_STATUS(throng_step(world), THRONG_BAD_INPUT, "");
    const char *message = format_text("%s", throng_world_error(world));
    ASSERT_CONTAINS(message, format_text("agent %" PRIu64 " a value of result", read_agents(world)[200].id));
    ck_assert_uint_eq(hash_of(world), before);
    ck_assert_uint_eq(counters_of(world).steps, 2);

    marks[200] = marks[250] = 1;
    write_field(world, "mark", marks);
    run_steps(world, 1);
    ck_assert_uint_eq(throng_agent_count(world), AGENTS - 3);
    ck_assert_float_eq(read_field(world, "result")[0], 3);
    throng_world_destroy(world);
}

TEST(a_refused_rule_leaves_the_old_one_running)
{
    throng_world *world = dividing_world(0);
    throng_scene *edit = make_scene(with_probe(populations[0]));
    ASSERT_OK(throng_scene_set_rule(edit, "typed in",
                                    "struct Sums { float n; };\n"
                                    "void meet(Sums *sums, const Agent *me, const Neighbour *other) {}\n"
                                    "void update(Agent *me, const Sums *sums) { me->result = missing; }",
                                    NULL),
              "");
    ASSERT_STATUS(throng_world_apply(world, edit), THRONG_BAD_INPUT, "");
    ASSERT_CONTAINS(throng_world_error(world), "typed in:3:");
    run_steps(world, 2);
    ck_assert_float_eq(read_field(world, "result")[0], 2);
    throng_world_destroy(world);
}

TEST(code_from_a_file_runs_only_with_leave)
{
    write_text("ruled.yaml", with_probe(populations[0]));
    throng_world_def def = define_world("extends: ruled.yaml");
    ASSERT_CONTAINS(creation_refusal(&def, THRONG_BAD_INPUT), "ruled.yaml: has a rule");
    throng_world *plain = make_world(populations[0]);
    ASSERT_STATUS(throng_world_apply(plain, def.scene), THRONG_BAD_INPUT, "");
    throng_world_destroy(plain);
    def.allow_code = 1;
    throng_world_destroy(create_world(&def));

    const command_result refused = RUN_THRONG("run", "ruled.yaml", "--steps", "1");
    ASSERT_EXIT(refused, 2);
    ASSERT_CONTAINS(refused.err, "--allow-code");
    const command_result allowed = RUN_THRONG("run", "ruled.yaml", "--steps", "1", "--allow-code");
    ASSERT_EXIT(allowed, 0);
}
