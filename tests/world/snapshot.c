/* A world that is saved and loaded goes on as if it had never stopped. */
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../stress/shortage.h"
#include "../support/levels.h"
#include "../support/snapshots.h"

static const char two_kinds[] = "bounds: {type: wrap, size: [30, 30, 30]}\n"
                                "kinds: {starling: {spawn.count: 300}, hawk: {spawn.count: 3}}";

static throng_world *resume_file(const char *path, const throng_world_def *def)
{
    throng_error error;
    throng_snapshot *snapshot = NULL;
    throng_world *world = NULL;
    ASSERT_OK(throng_snapshot_open(path, &snapshot, &error), error.message);
    ASSERT_OK(throng_world_resume(def, snapshot, &world, &error), error.message);
    throng_snapshot_close(snapshot);
    return world;
}

static saved saved_file(const char *path)
{
    saved file = {0};
    file.bytes = (unsigned char *)read_bytes(path, &file.size);
    return file;
}

static uint32_t builtin_scene_count(void)
{
    uint32_t count = 0;
    while (throng_builtin_scene(count))
        count++;
    return count;
}

LOOP_TEST(every_builtin_scene_resumes_to_the_same_bytes_at_any_lane_width, builtin_scene_count())
{
    enum { BEFORE = 12, AFTER = 9 };
    throng_error error;
    throng_scene *scene = NULL;
    ASSERT_OK(throng_scene_load(throng_builtin_scene((uint32_t)_i), &scene, &error), error.message);
    ASSERT_OK(throng_scene_rescale(scene, 300, &error), error.message);
    throng_world_def def;
    throng_world_def_init(&def, sizeof def);
    def.scene = scene;
    throng_world *unbroken = create_world(&def);
    run_steps(unbroken, BEFORE);
    ASSERT_WORLD_OK(unbroken, throng_world_save(unbroken, "midway"));
    run_steps(unbroken, AFTER);
    const saved expected = save_world(unbroken);

    def.lanes = throng_world_device(unbroken)->lanes == 1 ? 8 : 1;
    throng_world *worlds[] = {unbroken, resume_file("midway", &def)};
    load_world(unbroken, saved_file("midway"));
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        assert_same_bytes(save_world(worlds[i]), saved_file("midway"));
        run_steps(worlds[i], AFTER);
        ck_assert_uint_eq(counters_of(worlds[i]).steps, BEFORE + AFTER);
        assert_same_bytes(save_world(worlds[i]), expected);
    }
    ck_assert_uint_eq(hash_of(worlds[0]), hash_of(worlds[1]));
    throng_world_destroy(worlds[0]);
    throng_world_destroy(worlds[1]);
    throng_scene_destroy(scene);
}

/* One call of a caller's, which follows from the seed and the world alone. Returns an id that it was given.
 */
static throng_id act(throng_world *world, generator random)
{
    const agent *living = read_agents(world);
    const throng_id someone = living[random_below(&random, throng_agent_count(world))].id;
    const double outside = random_between(&random, 20, 90);
    switch (random_below(&random, 6)) {
    case 0:
        return spawn_agent(world, (agent){{outside, 1, 2}, .kind = 1, .tag = random_bits(&random)});
    case 1:
    case 2:
        ASSERT_WORLD_OK(world, throng_despawn(world, &someone, 1));
        return 0;
    case 3:
        ASSERT_WORLD_OK(world,
                        throng_write(world, &someone, 1, &(throng_input){"x", &outside, 0, THRONG_F64}, 1));
        return 0;
    case 4:
        set_world_knob(world, "bounds.size", format_text("[%u, 30, 30]", (unsigned)outside));
        return 0;
    default:
        ASSERT_WORLD_OK(world, throng_step_begin(world));
        return 0;
    }
}

TEST(a_world_reloaded_after_every_call_keeps_up_with_one_that_never_is)
{
    throng_world *steady = make_world(two_kinds);
    throng_world *reloaded = make_world("kinds: {fish: {spawn.count: 1000}}");
    load_world(reloaded, save_world(steady));
    for (uint64_t seed = 0; seed < 150; seed++) {
        ck_assert_uint_eq(act(reloaded, (generator){seed}), act(steady, (generator){seed}));
        load_world(reloaded, save_world(reloaded));
        ck_assert_uint_eq(hash_of(reloaded), hash_of(steady));
    }
    assert_agents_are(reloaded, read_agents(steady), throng_agent_count(steady));
    throng_world_destroy(steady);
    throng_world_destroy(reloaded);
}

TEST(many_parcels_of_agents_far_from_zero_and_then_none_come_back)
{
    enum { COUNT = 70001 };
    throng_world *world = make_world("bounds: {centre: [5e6, 0, -4e6], size: [400, 400, 400]}\n"
                                     "kinds: {boid: {spawn.count: 70001}}");
    const saved before = save_world(world);
    const agent *agents = read_agents(world);
    ASSERT_WORLD_OK(world, throng_world_save(world, "large"));
    assert_same_bytes(saved_file("large"), before);
    reset_world(world, "kinds: {boid: {}}");
    ASSERT_WORLD_OK(world, throng_world_save(world, "empty"));
    const throng_id next = spawn_agent(world, (agent){0});

    load_world(world, before);
    assert_agents_are(world, agents, COUNT);
    throng_world_destroy(world);
    world = resume_file("empty", NULL);
    ck_assert_uint_eq(throng_agent_count(world), 0);
    ck_assert_uint_eq(spawn_agent(world, (agent){0}), next);
    throng_world_destroy(world);
}

TEST(a_save_holds_the_knobs_as_they_are_now_however_often_it_was_saved_before)
{
    throng_world *world = make_world(two_kinds);
    const saved first = save_world(world);
    ck_assert_int_eq(throng_world_set(world, "speed.max", "-1"), THRONG_BAD_INPUT);
    assert_same_bytes(save_world(world), first);
    set_world_knob(world, "speed.max", "13");
    const saved second = save_world(world);
    load_world(world, first);
    assert_same_bytes(save_world(world), first);
    load_world(world, second);
    ck_assert_double_eq(world_knob(world, "kinds.hawk.speed.max"), 13);
    throng_world_destroy(world);
}

/* The first kind has moved to a second navmesh, and a failure then discards both. */
TEST(a_world_whose_navmeshes_ran_out_of_memory_resumes_to_the_same_bytes)
{
    throng_world *world = make_world("level: {shape: box, size: [12, 1, 12]}\n"
                                     "kinds: {ox: {body.type: walker, spawn.count: 3}, man: {extends: ox}}");
    set_world_knob(world, "kinds.man.body.radius", "0.4");
    set_world_knob(world, "kinds.ox.body.radius", "0.8");
    shortage_begin(0, true);
    const throng_status status = throng_step(world);
    shortage_end();
    ck_assert_int_eq(status, THRONG_NO_MEMORY);
    const saved left = save_world(world);
    run_steps(world, 2);
    const saved unbroken = save_world(world);
    load_world(world, left);
    run_steps(world, 2);
    assert_same_bytes(save_world(world), unbroken);
    throng_world_destroy(world);
}

TEST(a_load_keeps_the_watch_and_leaves_no_memory_behind)
{
    throng_world *world = make_world(two_kinds);
    const saved start = save_world(world);
    ASSERT_WORLD_OK(world, throng_watch(world, (const char *[]){"x"}, 1));
    const uint64_t bytes = counters_of(world).device_bytes;
    const uint64_t revision = throng_level_revision(world);
    spawn_agent(world, (agent){0});
    run_steps(world, 1);
    load_world(world, start);
    run_steps(world, 2);
    throng_watched_column x;
    ASSERT_WORLD_OK(world, throng_watched(world, "x", &x));
    ck_assert_uint_eq(x.count, 303);
    ck_assert_uint_gt(throng_level_revision(world), revision);
    ASSERT_WORLD_OK(world, throng_watch(world, NULL, 0));
    ck_assert_uint_lt(counters_of(world).device_bytes, bytes);
    throng_world_destroy(world);
}

TEST(a_level_comes_back_as_it_was_left_without_its_mesh_file)
{
    enum { RAYS = 200 };
    write_text("floor.obj", "v -20 -3 -20\nv 20 -3 -20\nv 0 -3 30\nf 1 2 3\n");
    throng_world *world = make_world("level.file: floor.obj\nobstacles: {crate: {shape: box}}");
    generator random = {5};
    throng_part_def def = random_triangles(&random, 60, 10);
    def.obstacle = 1;
    const throng_part_id moved = add_part(world, &def);
    const throng_part_id removed = add_part(world, &def);
    ASSERT_WORLD_OK(world, throng_part_remove(world, removed));
    def.pose = random_pose(&random, (double[3]){0}, 3);
    ASSERT_WORLD_OK(world, throng_part_move(world, moved, &def.pose));
    ASSERT_WORLD_OK(world, throng_part_move(world, part_at(world, 1).id, &def.pose));
    throng_ray rays[RAYS];
    for (size_t i = 0; i < RAYS; i++) {
        double way[3];
        random_unit_vector(&random, way);
        rays[i] = (throng_ray){{0, 1, 0}, {(float)way[0], (float)way[1], (float)way[2]}, 100};
    }
    throng_hit hits[2][RAYS];
    ASSERT_WORLD_OK(world, throng_cast_rays(world, rays, RAYS, hits[0]));
    const saved before = save_world(world);

    ck_assert_int_eq(remove("floor.obj"), 0);
    reset_world(world, "kinds: {boid: {}}");
    load_world(world, before);
    set_world_knob(world, "world.seed", NULL);
    assert_same_bytes(save_world(world), before);
    ASSERT_WORLD_OK(world, throng_cast_rays(world, rays, RAYS, hits[1]));
    ck_assert_mem_eq(hits[0], hits[1], sizeof *hits);
    ck_assert_uint_eq(add_part(world, &def), removed + 1);
    throng_world_destroy(world);
}

TEST(a_rule_in_a_snapshot_runs_only_where_code_is_allowed)
{
    throng_world_def def = define_world("extends: vicsek");
    throng_world *wary = create_world(&def);
    const saved builtin = save_world(wary);
    const char *code = strstr((const char *)builtin.bytes + section_start(builtin, "scene"), "void ");
    ck_assert_ptr_nonnull(code);
    const saved edited = splice(builtin, "scene", (size_t)(code - (const char *)builtin.bytes), 0, "/**/", 4);
    throng_error error;
    ASSERT_STATUS(try_load(wary, edited, &error), THRONG_BAD_INPUT, error.message);
    ASSERT_CONTAINS(error.message, "allow_code");
    assert_same_bytes(save_world(wary), builtin);

    write_bytes("edited", edited.bytes, edited.size);
    def.allow_code = 1;
    throng_world *trusting = resume_file("edited", &def);
    ck_assert_uint_eq(hash_of(trusting), hash_of(wary));
    throng_world_destroy(wary);
    throng_world_destroy(trusting);
}

/* The file is never rewritten: a change that fails this needs an upgrade step. */
TEST(a_snapshot_of_version_1_opens_with_its_recorded_contents)
{
    throng_world *world = resume_file(beside_tests("world/version-1.snapshot"), NULL);
    const agent expected[] = {
        {{4097, 2, 3}, {0.5, 0, -1}, .kind = 0, .id = 2, .tag = 0xFEDCBA9876543210},
        {{4100, -5, 6.25}, {0, 8, 0}, .kind = 1, .id = 2ULL << 24 | 1, .tag = 7},
    };
    ck_assert_uint_eq(throng_agent_count(world), 2);
    assert_agents_are(world, expected, COUNT_OF(expected));
    float energy[2];
    ASSERT_WORLD_OK(world, throng_read(world, NULL, 2, &(throng_output){"energy", energy, 4, THRONG_F32}, 1));
    ck_assert(energy[0] == 1.5F && energy[1] == 40);
    ck_assert_uint_eq(counters_of(world).steps, 3);
    ck_assert_double_eq(world_knob(world, "kinds.hawk.speed.max"), 21);
    ck_assert_uint_eq(spawn_agent(world, (agent){0}), 1ULL << 24 | 2);
    ck_assert_uint_eq(spawn_agent(world, (agent){0}), 3ULL << 24 | 2);
    throng_world_destroy(world);
}

static throng_status refuse_bytes(void *calls, const void *bytes, uint64_t size)
{
    ck_assert(bytes && size > 0);
    ++*(int *)calls;
    return THRONG_NO_MEMORY;
}

TEST(a_save_with_nowhere_to_go_fails_with_the_cause)
{
    throng_world *world = make_world("kinds: {boid: {spawn.count: 20000}}");
    unsigned char small[64] = {0};
    uint64_t size = 0;
    ck_assert_int_eq(throng_world_save_memory(world, small, sizeof small, &size), THRONG_BAD_INPUT);
    ck_assert(size == save_world(world).size && small[0] == 0);
    int calls = 0;
    ck_assert_int_eq(throng_world_save_stream(world, refuse_bytes, &calls), THRONG_NO_MEMORY);
    ck_assert_int_eq(calls, 1);
    ck_assert_int_eq(throng_world_save(world, "no/folder"), THRONG_FILE_FAILED);
    ASSERT_CONTAINS(throng_world_error(world), "no/folder: cannot write");
    ck_assert_int_eq(throng_world_save(world, NULL), THRONG_BAD_INPUT);
    ck_assert_int_eq(throng_world_save(NULL, "file"), THRONG_BAD_INPUT);
    ck_assert_int_eq(throng_world_load(world, NULL), THRONG_BAD_INPUT);
    throng_world_destroy(world);
}

/* Saves twice, the second time with room for half of the file. Passing the limit raises SIGXFSZ. */
static throng_status save_past_a_limit(throng_world *world)
{
    ASSERT_WORLD_OK(world, throng_world_save(world, "state"));
    const saved earlier = saved_file("state");
    write_bytes("earlier", earlier.bytes, earlier.size);
    run_steps(world, 1);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){earlier.size / 2, usual.rlim_max});
    const throng_status status = throng_world_save(world, "state");
    setrlimit(RLIMIT_FSIZE, &usual);
    return status;
}

TEST(a_full_disk_while_saving_is_an_error_and_leaves_the_earlier_file)
{
    signal(SIGXFSZ, SIG_IGN);
    throng_world *world = make_world("kinds: {boid: {spawn.count: 20000}}");
    ck_assert_int_eq(save_past_a_limit(world), THRONG_FILE_FAILED);
    ASSERT_CONTAINS(throng_world_error(world), "state: cannot write: File too large");
    assert_same_bytes(saved_file("state"), saved_file("earlier"));
    glob_t drafts;
    ck_assert_int_eq(glob("state?*", 0, NULL, &drafts), GLOB_NOMATCH);
    throng_world_destroy(world);
}

static void die(int number)
{
    (void)number;
    raise(SIGKILL);
}

TEST(a_kill_while_saving_leaves_the_earlier_file)
{
    const pid_t process = fork();
    if (process == 0) {
        signal(SIGXFSZ, die);
        _exit(save_past_a_limit(make_world("kinds: {boid: {spawn.count: 20000}}")));
    }
    int status = 0;
    waitpid(process, &status, 0);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    assert_same_bytes(saved_file("state"), saved_file("earlier"));
}
