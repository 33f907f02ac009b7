/* A navmesh that changes: doors, parts, links, tiles on demand, the cache and snapshots. */
#include <glob.h>
#include <math.h>

#include "support/navmeshes.h"
#include "support/snapshots.h"

#define WEST AT(-8, 0, 0)
#define EAST AT(8, 0, 0)
#define ROOF AT(0, 4, 0)

#define HOUSE "obstacles.house: {size: [6, 4, 6], position: [0, 2, 0]}\n"

/* A wall along x = 0, with a door in its middle. */
#define WALLED                                                                                               \
    YARD "obstacles.north: {size: [0.4, 3, 11], position: [0, 1.5, 6.5]}\n"                                  \
         "obstacles.south: {size: [0.4, 3, 11], position: [0, 1.5, -6.5]}\n"                                 \
         "obstacles.door: {size: [0.1, 3, 2], position: [0, 1.5, 0]}\n"

/* 100 km square. */
#define PLAIN                                                                                                \
    WALKERS "navmesh: {build: nearby, cell_size: 0.2, tile_cells: 64}\n"                                     \
            "level: {shape: box, size: [1e5, 1, 1e5], position: [0, -0.5, 0]}\n"

TEST(a_door_opens_and_shuts_the_way_and_builds_only_its_own_tiles_once)
{
    throng_world *world = make_world(WALLED "navmesh.tile_cells: 32");
    const throng_navmesh_info shut = navmesh_of(world, 0);
    ck_assert_uint_eq(reach_between(world, WEST, EAST), THRONG_UNREACHABLE);
    set_world_knob(world, "obstacles.door.position", "[0, 4, 0]");
    ck_assert_double_eq_tol(path_between(world, WEST, EAST), 16, 0.01);
    ck_assert_uint_eq(navmesh_of(world, 0).tiles_made, shut.tiles_made + 4);
    set_world_knob(world, "obstacles.door.position", "[0, 1.5, 0]");
    run_steps(world, 1);
    ck_assert_uint_eq(navmesh_of(world, 0).polygons, shut.polygons);
    ck_assert_uint_eq(navmesh_of(world, 0).tiles_made, shut.tiles_made + 4);
    ck_assert_uint_eq(reach_between(world, WEST, EAST), THRONG_UNREACHABLE);
    const uint32_t revision = navmesh_of(world, 0).revision;
    set_world_knob(world, "world.seed", "5");
    run_steps(world, 2);
    ck_assert_uint_eq(navmesh_of(world, 0).revision, revision);
    set_world_knob(world, "obstacles.door.position", "[0, 4, 0]");
    ck_assert_double_eq_tol(path_between(world, WEST, EAST), 16, 0.01);
    ck_assert_uint_eq(navmesh_of(world, 0).tiles_made, shut.tiles_made + 4);
    throng_world_destroy(world);
}

static saved swing_door(throng_world *world, const char *const *positions)
{
    for (; *positions; positions++) {
        set_world_knob(world, "obstacles.door.position", *positions);
        run_steps(world, 2);
    }
    return save_world(world);
}

/* A snapshot has no tile's former plan, so only one of the two worlds makes it again. */
TEST(a_door_that_goes_back_gives_the_same_bytes_whether_its_tiles_were_remembered_or_loaded)
{
    static const char *const shut = "[0, 1.5, 0]", *const open = "[0, 4, 0]", *const far = "[30, 1.5, 0]";
    const char *const *later = (const char *[]){shut, open, far, open, shut, far, shut, NULL};
    throng_world *world = make_world(WALLED "navmesh: {tile_cells: 32, tiles_per_step: 3}");
    const saved middle = swing_door(world, (const char *[]){far, shut, open, NULL});
    const uint64_t made = navmesh_of(world, 0).tiles_made;
    const saved end = swing_door(world, later);
    const uint64_t made_with_memory = navmesh_of(world, 0).tiles_made - made;
    load_world(world, middle);
    assert_same_bytes(swing_door(world, later), end);
    ck_assert_uint_gt(navmesh_of(world, 0).tiles_made, made_with_memory);
    ck_assert_uint_eq(reach_between(world, WEST, EAST), THRONG_UNREACHABLE);
    throng_world_destroy(world);
}

TEST(an_obstacle_that_keeps_moving_does_not_starve_other_tiles)
{
    throng_world *world = make_world(WALLED "navmesh: {tile_cells: 32, tiles_per_step: 1}");
    const throng_part_id cart = add_block(world, AT(-10, 0, -10), AT(-9, 1, -9), true);
    set_world_knob(world, "obstacles.door.shape", "none");
    for (uint32_t step = 0; step < 10; step++) {
        const uint64_t before = navmesh_of(world, 0).tiles_made;
        move_part(world, cart, AT(-9.5 + step / 100.0, 0.5, -9.5));
        run_steps(world, 1);
        ck_assert_uint_eq(navmesh_of(world, 0).tiles_made, before + 1);
    }
    ck_assert_uint_eq(reach_between(world, WEST, EAST), THRONG_REACHABLE);
    throng_world_destroy(world);
}

TEST(a_way_over_a_part_that_is_loading_is_pending_and_goes_when_it_is_unloaded)
{
    throng_world *world = make_world(YARD "navmesh: {tile_cells: 32, tiles_per_step: 2}");
    add_slab(world, AT(40, 0, -2), AT(44, 0, 2));
    ASSERT_WORLD_OK(world, throng_navmesh_build(world, NULL, 0));
    const double area = navmesh_of(world, 0).area;
    for (uint32_t turn = 0; turn < 2; turn++) {
        ck_assert_uint_eq(reach_between(world, WEST, AT(42, 0, 0)), THRONG_UNREACHABLE);
        const throng_part_id bridge = add_slab(world, AT(12, 0, -2), AT(40, 0, 2));
        uint32_t waits = 0;
        while (reach_between(world, WEST, AT(42, 0, 0)) == THRONG_PENDING)
            ck_assert_uint_lt(++waits, 20);
        ck_assert_uint_gt(waits, 2);
        ck_assert_double_eq_tol(path_between(world, WEST, AT(42, 0, 0)), 50, 0.01);
        ASSERT_WORLD_OK(world, throng_part_remove(world, bridge));
        run_steps(world, 20);
        ck_assert_double_eq_tol(navmesh_of(world, 0).area, area, 1e-3);
    }
    throng_world_destroy(world);
}

TEST(any_series_of_edits_ends_in_the_navmesh_that_a_fresh_build_gives)
{
    generator random = {3};
    throng_world *world = make_world(YARD "navmesh.tile_cells: 48");
    throng_part_id ids[6] = {0};
    for (uint32_t edit = 0; edit < 40; edit++) {
        const uint32_t which = random_below(&random, COUNT_OF(ids));
        const double x = random_between(&random, -14, 12);
        const double z = random_between(&random, -14, 12);
        if (!ids[which]) {
            ids[which] = add_block(world, AT(x, -0.2, z), AT(x + 3, which, z + 2), which % 2);
        } else if (which % 2 && edit % 3) {
            ASSERT_WORLD_OK(world,
                            throng_part_move(world, ids[which], &(throng_pose){{x, 0.5, z}, {0, x, 0, z}}));
        } else {
            ASSERT_WORLD_OK(world, throng_part_remove(world, ids[which]));
            ids[which] = 0;
        }
        run_steps(world, random_below(&random, 2));
    }
    ASSERT_WORLD_OK(world, throng_navmesh_build(world, NULL, 0));
    const throng_navmesh_info edited = navmesh_of(world, 0);
    set_world_knob(world, "kinds.walker.body.type", "flier");
    run_steps(world, 1);
    set_world_knob(world, "kinds.walker.body.type", "walker");
    run_steps(world, 1);
    const throng_navmesh_info fresh = navmesh_of(world, 0);
    ck_assert_uint_gt(fresh.revision, edited.revision);
    ck_assert(fresh.polygons == edited.polygons && fresh.islands == edited.islands);
    ck_assert_double_eq_tol(fresh.area, edited.area, 1e-3);
    throng_world_destroy(world);
}

TEST(links_join_floors_one_way_or_both)
{
    throng_world *world =
        make_world(YARD HOUSE "links.down: {from: [2, 4, 0], to: [5, 0, 0], one_way: true}");
    ck_assert_double_eq_tol(path_between(world, ROOF, EAST), 2 + 5 + 3, 0.01);
    ck_assert_uint_eq(reach_between(world, EAST, ROOF), THRONG_UNREACHABLE);

    const throng_link links[] = {{{-4, 0, 0}, {-2, 4, 0}, THRONG_LINK_LADDER, 0},
                                 {{90, 0, 0}, {0, 4, 0}, 0, 0}};
    throng_link_id ids[2];
    ASSERT_WORLD_OK(world, throng_links_add(world, links, 2, ids));
    ck_assert_double_eq_tol(path_between(world, WEST, ROOF), 4 + sqrt(20) + 2, 0.01);
    ck_assert_uint_eq(navmesh_of(world, 0).links, 2);
    set_world_knob(world, "obstacles.house.position", "[0, 12, 0]");
    ck_assert_uint_eq(reach_between(world, WEST, AT(0, 14, 0)), THRONG_UNREACHABLE);
    ck_assert_uint_eq(navmesh_of(world, 0).links, 0);
    set_world_knob(world, "obstacles.house.position", "[0, 2, 0]");

    ASSERT_STATUS(throng_links_remove(world, (throng_link_id[]){ids[0], 77}, 2), THRONG_STALE_ID, "no link");
    ASSERT_STATUS(throng_links_remove(world, (throng_link_id[]){ids[0], ids[0]}, 2), THRONG_BAD_INPUT,
                  "twice");
    ASSERT_STATUS(throng_links_add(world, &(throng_link){.to = {NAN}}, 1, NULL), THRONG_BAD_INPUT, "NaN");
    ASSERT_STATUS(throng_links_add(world, &(throng_link){.type = 2}, 1, NULL), THRONG_BAD_INPUT, "a type");
    ck_assert_uint_eq(reach_between(world, WEST, ROOF), THRONG_REACHABLE);
    ASSERT_WORLD_OK(world, throng_links_remove(world, ids, 1));
    ck_assert_uint_eq(reach_between(world, WEST, ROOF), THRONG_UNREACHABLE);
    throng_world_destroy(world);
}

static uint32_t settled_answer(throng_world *world, const double from[3], const double to[3])
{
    ck_assert_uint_eq(reach_between(world, from, to), THRONG_PENDING);
    for (uint32_t asked = 0; reach_between(world, from, to) == THRONG_PENDING; asked++)
        ck_assert_uint_lt(asked, 100);
    return reach_between(world, from, to);
}

TEST(a_vast_level_builds_only_the_tiles_that_questions_need)
{
    throng_world *world = make_world(PLAIN "obstacles.hall: {size: [30, 4, 30], position: [0, 2, -100]}");
    run_steps(world, 3);
    ck_assert_uint_eq(navmesh_of(world, 0).built_tiles, 0);
    ck_assert(snap_point(world, AT(5000, 1, 5), 2).found);
    ck_assert_uint_le(navmesh_of(world, 0).built_tiles, 2);
    ck_assert_uint_eq(settled_answer(world, EAST, AT(200, 0, 90)), THRONG_REACHABLE);
    ck_assert_uint_eq(settled_answer(world, EAST, AT(0, 4, -100)), THRONG_UNREACHABLE);
    ck_assert_uint_lt(navmesh_of(world, 0).built_tiles, 70);

    const throng_link stairs = {{0, 0, -140}, {0, 4, -105}, THRONG_LINK_LADDER, 0};
    ASSERT_WORLD_OK(world, throng_links_add(world, &stairs, 1, NULL));
    ck_assert_uint_eq(settled_answer(world, EAST, AT(0, 4, -100)), THRONG_REACHABLE);
    ASSERT_STATUS(throng_navmesh_build(world, &(throng_sphere){{0}, 1e5}, 1), THRONG_BAD_INPUT, "all of it");
    throng_world_destroy(world);
}

TEST(tiles_are_built_round_an_actor_wherever_it_goes)
{
    throng_world *world = make_world(PLAIN "navmesh.reach: 10");
    throng_actor_def def;
    throng_actor_def_init(&def, sizeof def);
    throng_id player = 0;
    ASSERT_WORLD_OK(world, throng_actor_add(world, &def, &player));
    run_steps(world, 5);
    ck_assert_uint_eq(navmesh_of(world, 0).built_tiles, 4);
    ASSERT_WORLD_OK(world,
                    throng_actors_pose(world, &player, 1, &(throng_actor_pose){.position = {12800, 0, 0}}));
    run_steps(world, 5);
    ck_assert_double_eq_tol(navmesh_of(world, 0).area, 8 * 12.8 * 12.8, 1);
    throng_world_destroy(world);
}

static void backwards(void *context, throng_task_fn *task, void *task_context, uint32_t count)
{
    (void)context;
    while (count-- > 0)
        task(task_context, count, count + 1);
}

TEST(tiles_from_the_cache_or_other_threads_are_the_same_and_damaged_entries_are_rebuilt)
{
    throng_world_def def = define_world("kinds.walker: {body.type: walker, spawn.count: 0}\n"
                                        "level: {shape: city, size: [24, 10, 24]}");
    /* Not until the driver has found its own cache. A cache_path would have it compile every kernel again. */
    throng_world_destroy(make_world(WALKERS));
    setenv("XDG_CACHE_HOME", absolute_path("cache"), 1);
    throng_world *world = create_world(&def);
    ck_assert(navmesh_of(world, 0).tiles_made == 4 && navmesh_of(world, 0).tiles_from_cache == 0);
    const saved first = save_world(world);
    glob_t entries;
    ck_assert_int_eq(glob("cache/throng/tiles/*", 0, NULL, &entries), 0);
    ck_assert_uint_eq(entries.gl_pathc, 4);
    size_t size = 0;
    char *bytes = read_bytes(entries.gl_pathv[0], &size);
    write_bytes(entries.gl_pathv[1], bytes, size);
    write_bytes(entries.gl_pathv[2], bytes, size / 2);
    globfree(&entries);
    def.parallel_for = backwards;
    for (uint64_t cached = 2; cached <= 4; cached += 2) {
        throng_world_destroy(world);
        world = create_world(&def);
        ck_assert_uint_eq(navmesh_of(world, 0).tiles_from_cache, cached);
        assert_same_bytes(save_world(world), first);
    }
    throng_world_destroy(world);
}

TEST(tiles_with_obstacles_are_cached_only_as_the_world_starts)
{
    throng_world_destroy(make_world(WALKERS));
    setenv("XDG_CACHE_HOME", absolute_path("cache"), 1);
    for (uint64_t start = 0; start < 2; start++) {
        throng_world *world =
            make_world("kinds.walker: {body.type: walker, spawn.count: 0}\n"
                       "level: {shape: box, size: [8, 1, 8], position: [6, -0.5, 6]}\n"
                       "obstacles.crate: {shape: box, size: [1, 2, 1], position: [5, 1, 5]}");
        ck_assert_uint_eq(navmesh_of(world, 0).tiles_from_cache, start);
        set_world_knob(world, "obstacles.crate.position", "[7, 1, 7]");
        run_steps(world, 1);
        ck_assert_uint_eq(navmesh_of(world, 0).tiles_made, 2);
        ck_assert_uint_eq(navmesh_of(world, 0).tiles_from_cache, start);
        throng_world_destroy(world);
    }
}

static saved carry_on(throng_world *world)
{
    run_steps(world, 2);
    set_world_knob(world, "obstacles.house.position", "[1, 2, 0]");
    reach_between(world, EAST, AT(60, 0, 0));
    run_steps(world, 3);
    return save_world(world);
}

static throng_world *world_in_mid_change(void)
{
    throng_world *world = make_world(PLAIN HOUSE "navmesh.tiles_per_step: 1");
    add_slab(world, AT(-2, 0, -9), AT(2, 4, -3));
    const throng_part_id shed = add_block(world, AT(6, 0, 6), AT(9, 3, 9), false);
    ASSERT_WORLD_OK(world, throng_links_add(world, &(throng_link){{2, 4, 0}, {5, 0, 0}, 0, 1}, 1, NULL));
    ck_assert_uint_eq(reach_between(world, EAST, ROOF), THRONG_REACHABLE);
    ASSERT_WORLD_OK(world, throng_part_remove(world, shed));
    reach_between(world, EAST, AT(60, 0, 0));
    ASSERT_WORLD_OK(world, throng_links_add(world, &(throng_link){{-2, 4, 0}, {-5, 0, 0}, 1, 0}, 1, NULL));
    add_block(world, AT(-9, 0, 6), AT(-6, 3, 9), true);
    return world;
}

TEST(a_snapshot_taken_in_the_middle_of_changes_carries_on_to_the_same_bytes)
{
    throng_world *world = world_in_mid_change();
    const saved middle = save_world(world);
    const saved end = carry_on(world);
    load_world(world, middle);
    ck_assert_uint_eq(navmesh_of(world, 0).tiles_made, 0);
    assert_same_bytes(save_world(world), middle);
    assert_same_bytes(carry_on(world), end);
    throng_world_destroy(world);
}

TEST(a_snapshot_with_any_word_of_its_navmesh_changed_is_refused_or_harmless)
{
    generator random = {9};
    throng_world *world = world_in_mid_change();
    const saved whole = save_world(world);
    const size_t start = section_start(whole, "navmeshes");
    const uint32_t words = (uint32_t)(section_start(whole, "scene") - start) / 4 - 8;
    static const uint32_t values[] = {0, 1, 2, 7, 0x8001, 0x7FC00000, 0x7F7FFFFF, 0x80000000, UINT32_MAX};
    uint32_t refused = 0;
    for (uint32_t i = 0; i < 150; i++) {
        const saved edited = copy_saved(whole);
        const size_t word = random_below(&random, i % 2 ? words : 260);
        put_little_endian(edited.bytes + start + 4 * word, values[random_below(&random, COUNT_OF(values))],
                          4);
        reseal(edited);
        throng_error error;
        if (try_load(world, edited, &error) == THRONG_OK)
            path_between(world, WEST, ROOF);
        else
            refused++;
    }
    ck_assert(refused > 15 && refused < 150 - 15);
    throng_world_destroy(world);
}
