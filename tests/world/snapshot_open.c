/* A snapshot that is not sound is refused with the cause, and the running world is untouched. */
#include <unistd.h>

#include "../support/snapshots.h"

enum { SLOTS = 20, FREE = 2, LIVING = SLOTS - FREE };

/* Slots 3 and 5 are free, and nobody has a tag. */
static throng_world *small_world(void)
{
    throng_world *world = make_world("bounds: {type: wrap, size: [20, 20, 20]}\n"
                                     "rule: {fields: {energy: 4}}\n"
                                     "kinds: {starling: {spawn.count: 19}, hawk: {spawn.count: 1}}");
    const agent *agents = read_agents(world);
    ASSERT_WORLD_OK(world, throng_despawn(world, (throng_id[]){agents[3].id, agents[5].id}, FREE));
    run_steps(world, 2);
    return world;
}

static void assert_refused(throng_world *world, saved bad, const char *cause)
{
    const saved before = save_world(world);
    throng_error error;
    ASSERT_STATUS(try_load(world, bad, &error), THRONG_BAD_INPUT, cause);
    ASSERT_CONTAINS(error.message, cause);
    assert_same_bytes(save_world(world), before);
}

TEST(every_cut_and_every_changed_byte_is_refused)
{
    throng_world *world = small_world();
    const saved good = save_world(world);
    throng_error error;
    size_t noticed = 0;
    for (size_t at = 1; at < good.size; at++) {
        noticed += try_load(world, (saved){good.bytes, at}, &error) && strstr(error.message, "cut short");
        good.bytes[at] ^= 1 << at % 8;
        noticed += try_load(world, good, &error) == THRONG_BAD_INPUT;
        good.bytes[at] ^= 1 << at % 8;
    }
    ck_assert_uint_eq(noticed, 2 * (good.size - 1));
    good.bytes[good.size / 2] ^= 1;
    assert_refused(world, good, "checksum");
    assert_refused(world, (saved){good.bytes, 0}, "is empty");
    throng_world_destroy(world);
}

TEST(a_file_that_is_no_snapshot_is_refused_by_its_start)
{
    write_text("scene.yaml", "extends: flock\n");
    write_text("vast", "");
    ck_assert_int_eq(truncate("vast", (off_t)1 << 40), 0);
    const char *const cases[][2] = {{"scene.yaml", "scene.yaml: is not a Throng snapshot"},
                                    {"vast", "vast: is not a Throng snapshot"},
                                    {"missing", "missing: cannot read"},
                                    {".", "cannot read"},
                                    {NULL, "NULL"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        throng_error error;
        throng_snapshot *snapshot = NULL;
        ck_assert_int_eq(throng_snapshot_open(cases[i][0], &snapshot, NULL), THRONG_BAD_INPUT);
        ck_assert_int_eq(throng_snapshot_open(cases[i][0], &snapshot, &error), THRONG_BAD_INPUT);
        ASSERT_CONTAINS(error.message, cases[i][1]);
        ck_assert_ptr_null(snapshot);
    }
}

TEST(a_large_file_of_the_wrong_length_is_refused_whatever_it_claims)
{
    throng_world *world = make_world("kinds: {boid: {spawn.count: 5000}}");
    const saved good = save_world(world);
    const uint64_t claims[] = {good.size + 1, 1ULL << 50, UINT64_MAX, good.size - 1, 100};
    for (size_t i = 0; i < COUNT_OF(claims); i++) {
        put_little_endian(good.bytes + AT_SIZE, claims[i], 8);
        write_bytes("state", good.bytes, good.size);
        throng_error error;
        throng_snapshot *snapshot = NULL;
        ck_assert_int_eq(throng_snapshot_open("state", &snapshot, &error), THRONG_BAD_INPUT);
        ASSERT_CONTAINS(error.message, claims[i] > good.size ? "state: is cut short" : "goes on past");
    }
    throng_world_destroy(world);
}

enum {
    AT_FREE_COUNT = 4 + 4 * SLOTS,
    AT_COLUMN_COUNT = 32,
    AT_X = AT_COLUMN_COUNT + 4,
    COLUMN_BYTES = 8 + 4 * LIVING, /* without the name's letters */
    AT_KIND = AT_X + 3 * (COLUMN_BYTES + 1) + 3 * (COLUMN_BYTES + 2),
    AT_ENERGY = AT_KIND + COLUMN_BYTES + 4 + COLUMN_BYTES + 10
};

static const struct {
    const char *section;
    int at; /* from the section's content */
    int bytes;
    uint64_t value;
    const char *cause;
} faults[] = {
    {"scene", AT_VERSION - AT_SECTIONS - 17, 4, 2, "version 2"},
    {"scene", AT_VERSION - AT_SECTIONS - 17, 4, 0, "header"},
    {"scene", 0, 1, '[', "the snapshot:"},
    {"clock", -9, 1, 'z', "section 'clocz', which"},
    {"clock", -13, 5, 0x656E656373, "section 'scene' twice"},
    {"clock", -9, 1, 0x1B, "not text"},
    {"clock", -8, 8, UINT64_MAX, "ends before"},
    {"ids", 0, 4, 2000000000, "ends before"},
    {"ids", 4, 4, 0x80000000, "slot 0 has generation 0"},
    {"ids", 4, 4, 0x81000000, "slot 0 has generation"},
    {"ids", 4, 4, 1, "3 slots are free"},
    {"ids", AT_FREE_COUNT, 4, UINT32_MAX, "ends before"},
    {"ids", AT_FREE_COUNT + 4, 4, 5, "slot 5 is listed twice"},
    {"ids", AT_FREE_COUNT + 4, 4, 0, "is not free"},
    {"ids", AT_FREE_COUNT + 4, 4, SLOTS, "is not free"},
    {"agents", 0, 8, 0x7FF8000000000000, "not finite"},
    {"agents", 0, 8, 0x3FF0000000000000, "origin at 1"},
    {"agents", 0, 8, 0x7000000000000000, "origin"},
    {"agents", 24, 4, 2, "flag"},
    {"agents", AT_COLUMN_COUNT, 4, 1, "column 'y' is missing"},
    {"agents", AT_COLUMN_COUNT, 4, 8, "left over"},
    {"agents", AT_COLUMN_COUNT, 4, UINT32_MAX, "ends before"},
    {"agents", AT_X + 4, 1, 'w', "no column 'w'"},
    {"agents", AT_X + 4, 1, 'y', "'y' comes twice"},
    {"agents", AT_X + 5, 4, THRONG_U32, "wrong type"},
    {"agents", AT_X + 9, 4, 0xFF800000, "x for agent 1 is not finite"},
    {"agents", AT_KIND + 12, 4, 2, "kind for agent 1 is out of range"},
    {"agents", AT_ENERGY + 14, 4, 0x7FC00000, "energy for agent 1 is not finite"},
};

TEST(a_fault_under_a_good_checksum_is_named)
{
    throng_world *world = small_world();
    const saved good = save_world(world);
    run_steps(world, 1);
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const saved bad = copy_saved(good);
        put_little_endian(bad.bytes + section_start(good, faults[i].section) + faults[i].at, faults[i].value,
                          (size_t)faults[i].bytes);
        reseal(bad);
        assert_refused(world, bad, faults[i].cause);
    }
    const saved shorter = {copy_saved(good).bytes, section_start(good, "agents") - 18 + CHECKSUM_BYTES};
    reseal(shorter);
    assert_refused(world, shorter, "no section 'agents'");

    run_steps(world, 1);
    const uint64_t hash = hash_of(world);
    load_world(world, good);
    run_steps(world, 2);
    ck_assert_uint_eq(hash_of(world), hash);
    throng_world_destroy(world);
}

TEST(columns_are_matched_by_name_and_a_missing_one_takes_its_initial_value)
{
    throng_world *world = small_world();
    const float spent = 1;
    ASSERT_WORLD_OK(world,
                    throng_write(world, NULL, LIVING, &(throng_input){"energy", &spent, 0, THRONG_F32}, 1));
    const agent before = read_agents(world)[0];
    const saved good = save_world(world);
    const size_t start = section_start(good, "agents");
    good.bytes[start + AT_X + 4] = 'y';
    good.bytes[start + AT_X + COLUMN_BYTES + 1 + 4] = 'x';
    good.bytes[start + AT_COLUMN_COUNT]--;
    load_world(world, splice(good, "agents", start + AT_ENERGY, COLUMN_BYTES + 6, "", 0));
    const agent after = read_agent(world, before.id);
    ck_assert(after.position[0] == before.position[1] && after.position[1] == before.position[0]);
    float energy = 0;
    ASSERT_WORLD_OK(world,
                    throng_read(world, &before.id, 1, &(throng_output){"energy", &energy, 0, THRONG_F32}, 1));
    ck_assert_float_eq(energy, 4);
    throng_world_destroy(world);
}

TEST(a_mutated_snapshot_is_refused_or_gives_a_world_that_works)
{
    static const uint32_t edges[] = {0,          1,          2,        SLOTS,     0x7F7FFFFF,
                                     0x7FC00000, 0x80000001, 0xFFFFFF, UINT32_MAX};
    throng_world *world = small_world();
    set_world_knob(world, "level.shape", "box");
    const saved good = save_world(world);
    const saved bad = copy_saved(good);
    const size_t parts[] = {AT_SECTIONS, section_start(good, "scene"), section_start(good, "clock") - 17,
                            bad.size - CHECKSUM_BYTES};
    generator random = {3};
    uint32_t loaded = 0;
    for (uint32_t round = 0; round < 600; round++) {
        memcpy(bad.bytes, good.bytes, good.size);
        const size_t *part = &parts[round % 3];
        for (uint32_t edits = 1 + random_below(&random, 3); edits > 0; edits--) {
            unsigned char *place = bad.bytes + part[0] + random_below(&random, (uint32_t)(part[1] - part[0]));
            if (random_below(&random, 2))
                put_little_endian(place, edges[random_below(&random, COUNT_OF(edges))], 4);
            else
                *place ^= 1 << random_below(&random, 8);
        }
        reseal(bad);
        throng_error error;
        const throng_status status = try_load(world, bad, &error);
        ck_assert_msg(status == THRONG_OK || status == THRONG_BAD_INPUT, "%s", error.message);
        loaded += status == THRONG_OK;
        const throng_id added = spawn_agent(world, (agent){0});
        run_steps(world, 1);
        ASSERT_WORLD_OK(world, throng_despawn(world, &added, 1));
    }
    ck_assert(loaded > 100 && loaded < 500);
    throng_world_destroy(world);
}
