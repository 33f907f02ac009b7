/* The crowd scene: errands, the same bits everywhere, snapshots and overlays. */
#include <math.h>

#include "support/snapshots.h"
#include "support/walks.h"

#define SMALL_CROWD                                                                                          \
    "extends: crowd\nlevel.size: [60, 20, 60]\nnavmesh: {cache: false, cell_size: 0.2}\nroutes.budget: 40\n" \
    "kinds.walker: {spawn.count: 301, roam.places: 5}\n"                                                     \
    "obstacles.crate: {shape: box, size: [3, 2, 3], position: [10, 1, 10]}\n"

/* Shakes the level and the walkers as the step's number says. */
static void stir(throng_world *world, uint32_t steps)
{
    for (uint32_t i = 0; i < steps; i++) {
        const uint64_t step = counters_of(world).steps;
        if (step % 20 == 3)
            set_world_knob(world, "obstacles.crate.position",
                           step % 40 == 3 ? "[-10, 1, 10]" : "[10, 1, -10]");
        if (step % 25 == 10)
            ASSERT_WORLD_OK(world, throng_knock_back(world, &read_agents(world)[step].id, 1, AT(9, 0, 4), 0));
        run_steps(world, 1);
    }
}

TEST(crowd_roams_between_its_places_on_the_ground)
{
    throng_world *world = make_world(SMALL_CROWD);
    uint32_t arrivals = 0;
    for (uint32_t step = 0; step < 900; step++) {
        run_steps(world, 1);
        arrivals += count_events(world, THRONG_EVENT_ARRIVED);
    }
    ck_assert_uint_gt(arrivals, 301);
    ck_assert_uint_gt(count_with_route(world, THRONG_ROUTE_MOVING), 150);
    ck_assert_uint_le(counters_of(world).routes, 5);
    assert_all_on_navmesh(world);
    const walker *walkers = read_walkers(world);
    for (uint32_t i = 0; i < 301; i++)
        ck_assert_double_lt(walkers[i].position[1], 0.5);
    throng_world_destroy(world);
}

TEST(roamers_keep_off_roofs_that_go_on_past_the_tiles_built_nearby)
{
    throng_world *world =
        make_world(SQUARE "navmesh: {build: nearby, reach: 0, cell_size: 0.2, tile_cells: 16}\n"
                          "obstacles.hall: {size: [24, 2, 24], position: [0, 1, 0]}");
    set_world_knob(world, "kinds.walker.roam.places", "20");
    spawn_block(world, 20, AT(-18, 0, -18), 20, 1.5);
    for (uint32_t step = 0; step < 90; step++) {
        run_steps(world, 1);
        ck_assert_uint_eq(count_with_route(world, THRONG_ROUTE_PARTIAL), 0);
    }
    ck_assert_uint_gt(count_with_route(world, THRONG_ROUTE_MOVING), 10);
    throng_world_destroy(world);
}

TEST(orders_that_overfill_a_parcel_all_come_through_and_the_room_for_their_events_is_given_back)
{
    enum { COUNT = 14400 };
    throng_world *world =
        make_world(RUNNERS "navmesh.cell_size: 0.4\n"
                           "level: {shape: box, size: [190, 1, 190], position: [0, -0.5, 0]}");
    spawn_block(world, COUNT, AT(-90, 0, -90), 120, 1.5);
    run_steps(world, 1);
    const uint64_t quiet = counters_of(world).host_bytes;
    const agent *agents = read_agents(world);
    ASSERT_WORLD_OK(world, throng_go_to(world, NULL, COUNT, agents->position, sizeof *agents, 1));
    run_steps(world, 1);
    ck_assert_uint_eq(count_events(world, THRONG_EVENT_ARRIVED), COUNT);
    ck_assert_uint_ge(counters_of(world).host_bytes, quiet + COUNT * sizeof(throng_event));
    run_steps(world, 32);
    ck_assert_uint_lt(counters_of(world).host_bytes, quiet + COUNT * sizeof(throng_event) / 2);
    throng_world_destroy(world);
}

TEST(flat_spawn_area_with_no_centre_puts_walkers_in_the_streets)
{
    throng_world *world =
        make_world("extends: crowd\nlevel.size: [60, 20, 60]\nnavmesh: {cache: false, cell_size: 0.2}\n"
                   "kinds.walker.spawn: {count: 301, size: [50, 0, 50]}");
    const walker *walkers = read_walkers(world);
    for (uint32_t i = 0; i < 301; i++)
        ck_assert_double_lt(walkers[i].position[1], 0.5);
    throng_world_destroy(world);
}

TEST(spawn_area_that_is_mostly_void_still_places_everyone)
{
    throng_world *world = make_world(
        "navmesh.cache: false\nlevel: {shape: box, size: [20, 1, 20], position: [30, -0.5, 30]}\n"
        "kinds.walker: {body.type: walker, spawn: {count: 200, centre: [0, 0, 0], size: [100, 0, 100]}}");
    ck_assert_uint_eq(throng_agent_count(world), 200);
    assert_all_on_navmesh(world);
    throng_world_destroy(world);
}

TEST(walkers_follow_their_kinds_target_until_they_are_given_an_order)
{
    throng_world *world = make_world(SQUARE "targets.flag.position: [10, 0, 0]");
    set_world_knob(world, "kinds.walker.target", "flag");
    const throng_id *ids = spawn_block(world, 2, AT(0, 0, 0), 2, 2);
    run_steps(world, 1);
    run_until_all(world, THRONG_ROUTE_ARRIVED, 150);
    ASSERT_WORLD_OK(world, throng_stop(world, ids, 1));
    ASSERT_WORLD_OK(world, throng_targets_move(world, NULL, 1, AT(10, 0, 12)));
    run_steps(world, 150);
    ck_assert_double_lt(distance_between(read_walker(world, ids[0]).position, AT(10, 0, 0)), 2.5);
    ck_assert_double_lt(distance_between(read_walker(world, ids[1]).position, AT(10, 0, 12)), 2.1);
    throng_world_destroy(world);
}

TEST(crowd_has_the_same_bits_in_any_table_on_any_number_of_cores_and_after_any_snapshot)
{
    throng_world *world = make_world(SMALL_CROWD);
    throng_world_def def = define_world(SMALL_CROWD);
    def.max_cores = 1;
    def.max_grid_bins = 1024;
    throng_world *other = create_world(&def);
    const uint32_t spans[] = {0, 1, 1, 2, 7, 13, 37};
    for (size_t i = 0; i < COUNT_OF(spans); i++) {
        stir(world, spans[i]);
        stir(other, spans[i]);
        ck_assert_uint_eq(hash_of(other), hash_of(world));
        const saved taken = save_world(world);
        assert_same_bytes(save_world(other), taken);
        load_world(other, taken);
    }
    throng_world_destroy(other);
    throng_world_destroy(world);
}

TEST(damaged_orders_and_routes_in_a_snapshot_are_refused_or_harmless)
{
    throng_world *world = make_world(SQUARE);
    add_block(world, AT(-0.2, 0, -15), AT(0.2, 3, 15), false);
    spawn_block(world, 3, AT(-10, 0, 0), 3, 5);
    ASSERT_WORLD_OK(world, throng_go_to(world, NULL, 3, AT(10, 0, 0), 0, 1));
    run_steps(world, 4);
    const saved whole = save_world(world);
    const size_t start = section_start(whole, "agents");
    const uint32_t words[] = {0, 1, 77, 0x7FC00000, 0x20000005, 0x7F000000, 0xFFFFFFFF};
    generator random = {9};
    uint32_t refused = 0;
    for (uint32_t i = 0; i < 80; i++) {
        const saved edited = copy_saved(whole);
        const size_t at =
            start + (size_t)random_between(&random, 0, (double)(whole.size - CHECKSUM_BYTES - start - 4));
        put_little_endian(edited.bytes + at, words[i % COUNT_OF(words)], 4);
        reseal(edited);
        throng_error error;
        if (try_load(world, edited, &error) == THRONG_OK)
            run_steps(world, 4);
        else
            refused++;
    }
    ck_assert(refused > 8 && refused < 80 - 8);
    throng_world_destroy(world);
}

TEST(route_overlay_leads_from_a_walker_to_its_goal)
{
    throng_world *world = make_world(SQUARE);
    add_block(world, AT(-0.2, 0, -15), AT(0.2, 3, 10), false);
    const throng_id id = spawn_walker(world, 0, AT(-10, 0, 0));
    send_walker(world, id, AT(10, 0, 0), 1);
    run_steps(world, 4);
    const uint64_t hash = hash_of(world);
    throng_draw_line lines[256];
    uint32_t count = 0;
    ASSERT_WORLD_OK(world,
                    throng_draw(world, (const char *[]){"route"}, 1, id, lines, COUNT_OF(lines), &count));
    ck_assert_double_lt(distance_between(lines[0].from, read_walker(world, id).position), 0.3);
    uint32_t last = 0;
    for (; distance_between(lines[last].to, AT(10, 0, 0)) > 0.3; last++) {
        ck_assert_uint_lt(last + 1, count);
        ck_assert_double_eq(distance_between(lines[last].to, lines[last + 1].from), 0);
        ck_assert(lines[last].from[0] * lines[last].to[0] > 0 ||
                  fmax(lines[last].from[2], lines[last].to[2]) > 10);
    }
    ck_assert_uint_eq(hash_of(world), hash);
    char text[1024];
    ASSERT_WORLD_OK(world, throng_describe_agent(world, id, text, sizeof text));
    ASSERT_CONTAINS(text, "route: moving");
    ASSERT_CONTAINS(text, "goal: 10.00");
    throng_world_destroy(world);
}
