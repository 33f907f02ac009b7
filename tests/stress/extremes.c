/* The hard cases of a flock, in a world that has every feature. */
#include <math.h>

#include "../device/mock.h"
#include "menagerie.h"
#include "support/comma_locale.h"

/* The kinds take turns. With no `spread`, all are at one point and at rest. */
static void repopulate(throng_world *world, uint32_t count, double spread, generator *random)
{
    reset_world(world, format_text("bands.grouping_interval: 0\n%s%s", menagerie_yard, menagerie_cast));
    set_world_knob(world, "kinds.wolf.health.max", "1000"); /* so that none dies */
    agent *agents = new_agents(count);
    for (uint32_t i = 0; i < count; i++) {
        agents[i].kind = i % (KIND_BEE + 1);
        agents[i].position[0] = -5 + random_between(random, -spread, spread);
        agents[i].position[1] = agents[i].kind == KIND_BEE ? 3 : 0;
        agents[i].position[2] = random_between(random, -spread, spread);
    }
    spawn_agents(world, agents, count);
}

static uint32_t group_members(throng_world *world)
{
    enum { ROOM = 32 };
    throng_pack packs[ROOM];
    throng_squad squads[ROOM];
    throng_band bands[ROOM];
    uint32_t pack_count = 0, squad_count = 0, band_count = 0, members = 0;
    ASSERT_WORLD_OK(world, throng_packs(world, packs, ROOM, &pack_count));
    ASSERT_WORLD_OK(world, throng_squads(world, squads, ROOM, &squad_count));
    ASSERT_WORLD_OK(world, throng_bands(world, bands, ROOM, &band_count));
    for (uint32_t i = 0; i < ROOM; i++)
        members += (i < pack_count ? packs[i].size : 0) + (i < squad_count ? squads[i].size : 0) +
                   (i < band_count ? bands[i].size : 0);
    return members;
}

/* A wolf is in a pack and a band, and a guard in a squad. */
TEST(any_count_after_any_other_leaves_no_ghost_in_a_group_or_a_belief)
{
    static const uint32_t counts[] = {65, 0, 1, 63, 17, 15, 2, 0};
    throng_world *world = make_menagerie();
    generator random = {1};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        repopulate(world, counts[i], 5, &random);
        run_steps(world, 4);
        ck_assert_uint_eq(throng_agent_count(world), counts[i]);
        ck_assert_uint_eq(group_members(world), 2 * ((counts[i] + 2) / 3) + (counts[i] + 1) / 3);
        throng_belief *held = test_memory((counts[i] + 1) * sizeof *held);
        uint32_t *has_one = test_memory((counts[i] + 1) * sizeof *has_one);
        ASSERT_WORLD_OK(world, throng_read_beliefs(world, NULL, counts[i], 1, held, has_one));
        for (uint32_t row = 0; row < counts[i]; row++)
            if (has_one[row] && held[row].target && !(held[row].target & THRONG_ACTOR_BIT))
                read_agent(world, held[row].target);
    }
    throng_world_destroy(world);
}

TEST(foes_and_fliers_at_one_point_stay_finite_and_part)
{
    enum { COUNT = 300 };
    throng_world *world = make_menagerie();
    repopulate(world, COUNT, 0, &(generator){1});
    run_steps(world, 30);
    const agent *agents = read_agents(world);
    for (uint32_t i = 0; i < throng_agent_count(world); i++)
        ck_assert(isfinite(length_of(agents[i].position) + length_of(agents[i].velocity)));
    for (uint32_t kind = 0; kind <= KIND_BEE; kind++) {
        throng_spread nearest;
        ASSERT_WORLD_OK(world, throng_measure_nearest(world, 1U << kind, &nearest));
        ck_assert_double_gt(nearest.least, 0);
        ck_assert_double_gt(nearest.mean, 0.1);
    }
    throng_world_destroy(world);
}

TEST(every_number_knob_refuses_nan_and_infinity_by_name)
{
    throng_world *world = make_menagerie();
    const uint64_t before = hash_of(world);
    for (uint32_t row = 0; row < throng_scene_knob_count(throng_world_scene(world)); row++) {
        throng_knob_info knob;
        ASSERT_OK(throng_scene_knob(throng_world_scene(world), row, &knob, NULL), "");
        if (knob.type > THRONG_KNOB_VECTOR)
            continue;
        const char *entry = throng_scene_entry_name(throng_world_scene(world), knob.collection, 0);
        const char *path = entry ? format_text("%s.%s.%s", knob.collection, entry, knob.name) : knob.name;
        const double bad[] = {NAN, INFINITY, -INFINITY, knob.least - 1 - fabs(knob.least)};
        for (size_t i = 0; i < COUNT_OF(bad); i++) {
            const double numbers[] = {bad[i], bad[i], bad[i]};
            ASSERT_STATUS(
                throng_world_set_numbers(world, path, numbers, knob.type == THRONG_KNOB_VECTOR ? 3 : 1),
                THRONG_BAD_INPUT, path);
            ASSERT_CONTAINS(throng_world_error(world), path);
        }
    }
    ck_assert_uint_eq(hash_of(world), before);
    throng_world_destroy(world);
}

static const mock_fault faults[] = {FAULT_LAUNCH, FAULT_EXECUTION, FAULT_FINISH};

/* The host thinks in mid-step here, about what the senses were to send back. */
LOOP_TEST(a_device_that_fails_under_minds_gives_an_error_and_the_world_can_be_destroyed, COUNT_OF(faults))
{
    mock_device card = {0};
    mock_devices(&card, 1);
    throng_world *world = make_menagerie();
    run_steps(world, 10);
    card.fault = faults[_i];
    ASSERT_STATUS(throng_step(world), THRONG_DEVICE_FAILED, throng_world_error(world));
    uint64_t size = 0;
    ASSERT_STATUS(throng_world_save_memory(world, NULL, 0, &size), THRONG_DEVICE_FAILED, "");
    throng_world_destroy(world);
    ck_assert_int_eq(mock_count.objects, 0);
}

/* Trees, scripts and an OBJ file are read, and a snapshot and a description written. */
static saved run_and_describe(char *description, uint32_t room)
{
    throng_world *world = make_menagerie();
    throng_part_def ramp;
    throng_part_def_init(&ramp, sizeof ramp);
    ramp.shape = THRONG_SHAPE_FILE;
    ramp.file = "ramp.obj";
    write_text(ramp.file, "v 8.5 0 8.5\nv 8.5 0.25 10.5\nv 10.75 0 8.5\nf 1 2 3\n");
    ASSERT_WORLD_OK(world, throng_part_add(world, &ramp, NULL));
    run_steps(world, 20);
    ASSERT_WORLD_OK(world, throng_describe_agent(world, read_agents(world)[0].id, description, room));
    const saved end = save_world(world);
    throng_world_destroy(world);
    return end;
}

TEST(a_decimal_comma_locale_changes_no_byte_of_a_snapshot_or_a_description)
{
    char plain[4096], local[4096];
    const saved expected = run_and_describe(plain, sizeof plain);
    if (!enter_decimal_comma_locale())
        SKIP("it needs localedef and the locales package");
    assert_same_bytes(run_and_describe(local, sizeof local), expected);
    ck_assert_str_eq(local, plain);
}

/* Where the values of each real column start, in the section "agents" of a world without tags. */
static uint32_t find_real_columns(saved from, uint32_t agents, size_t *starts)
{
    size_t at = section_start(from, "agents") + 3 * sizeof(double) + 2 * sizeof(uint32_t);
    uint32_t columns = (uint32_t)little_endian(from.bytes + at, 4), found = 0;
    for (at += 4; columns > 0; columns--, at += 4 * (size_t)agents) {
        at += 4 + little_endian(from.bytes + at, 4) + 4;
        if (little_endian(from.bytes + at - 4, 4) == THRONG_F32)
            starts[found++] = at;
    }
    return found;
}

/* A rule or a snapshot can bring these, though no call can. A kernel's sums then overflow. */
LOOP_TEST(a_vast_but_finite_value_in_any_column_harms_no_other_memory, 2)
{
    static const float vast[] = {-3e38F, 1e30F, 3e38F, -1e19F, 1e12F};
    throng_world *world = _i ? make_small_builtin("bees") : make_menagerie();
    run_steps(world, 5);
    const uint32_t agents = throng_agent_count(world);
    const saved good = save_world(world);
    size_t starts[256];
    const uint32_t columns = find_real_columns(good, agents, starts);
    ck_assert_uint_ge(columns, 6);
    for (uint32_t column = 0; column < columns; column++) {
        const saved bad = copy_saved(good);
        for (size_t row = 0; row < agents; row += 2)
            memcpy(bad.bytes + starts[column] + 4 * row, &vast[row % COUNT_OF(vast)], 4);
        reseal(bad);
        throng_error error;
        const throng_status status = try_load(world, bad, &error);
        ck_assert_msg(status == THRONG_OK || status == THRONG_BAD_INPUT, "%s", error.message);
        if (status == THRONG_OK)
            run_steps(world, 3);
    }
    throng_world_destroy(world);
}
