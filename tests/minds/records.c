/* The records that a game animates by. */
#include <math.h>

#include "field.h"

static throng_record record_of(throng_world *world, throng_id id)
{
    throng_record record;
    ASSERT_WORLD_OK(world, throng_records_read(world, &id, 1, &record));
    return record;
}

static uint32_t count_changed(throng_world *world)
{
    const throng_record *records = NULL;
    uint32_t count = 0;
    ASSERT_WORLD_OK(world, throng_records_changed(world, &records, &count));
    return count;
}

static void set_velocity(throng_world *world, throng_id id, double x, double z)
{
    ASSERT_WORLD_OK(world, throng_write(world, &id, 1,
                                        &(throng_input){"velocity", (double[]){x, 0, z}, 0, THRONG_F64}, 1));
}

TEST(a_mode_shows_only_once_it_has_lasted_and_only_changes_are_sent)
{
    lab_start("states: {fight: {when: b > 0, mode: attack, states: {inner: {}}}, rest: {mode: patrol}}",
              "kinds.subject.record: {walk: 100, run: 200, sprint: 300}");
    lab_fill(10);
    run_steps(bench.world, 5);
    ck_assert_uint_eq(count_changed(bench.world), 10);
    for (int step = 0; step < 12; step++) {
        set_dials(0, step % 3 != 2, 0, 0);
        run_steps(bench.world, 1);
        ck_assert_uint_eq(count_changed(bench.world), 0);
    }
    set_dials(0, 1, 0, 0);
    run_steps(bench.world, 3);
    ck_assert_str_eq(throng_mode_name(record_of(bench.world, bench.subject).mode), "attack");
    ck_assert_uint_eq(count_changed(bench.world), 1);
    ASSERT_WORLD_OK(bench.world, throng_despawn(bench.world, &bench.subject, 1));
    spawn_agent(bench.world, (agent){0});
    ck_assert_uint_eq(count_changed(bench.world), 1);
    lab_end();
}

TEST(gait_and_travel_change_only_when_another_clearly_wins)
{
    throng_world *world = NULL;
    const throng_id guard = field_start(&world,
                                        "kinds.guard.record.hold: 0\n"
                                        "trees.t.states: {s: {meanwhile: {face: [0, 0, 1e6]}}}",
                                        0, 0);
    run_steps(world, 20);
    ck_assert_uint_eq(record_of(world, guard).gait, THRONG_GAIT_STILL);

    /* Facing +Z with Y up, its right is -X. The edges are at 2.5 m/s and 22.5 degrees. */
    const struct {
        double speed, degrees;
        const char *gait;
        uint32_t travel;
    } moves[] = {{1, 0, "walk", 0},    {2.9, 30, "walk", 0}, {2.1, -30, "walk", 0}, {3.1, 33, "run", 1},
                 {2.1, 15, "run", 1},  {1.9, 12, "walk", 0}, {7, 90, "sprint", 2},  {1, 180, "walk", 4},
                 {0.1, 0, "still", 4}, {1, -90, "walk", 6},  {1, -35, "walk", 7},   {1, -15, "walk", 7}};
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        const double angle = moves[i].degrees * M_PI / 180;
        set_velocity(world, guard, -moves[i].speed * sin(angle), moves[i].speed * cos(angle));
        const throng_record record = record_of(world, guard);
        ck_assert_str_eq(throng_gait_name(record.gait), moves[i].gait);
        ck_assert_uint_eq(record.travel, moves[i].travel);
    }

    set_world_knob(world, "record.hold", "1");
    set_velocity(world, guard, 0, 7);
    ck_assert_uint_eq(record_of(world, guard).gait, THRONG_GAIT_WALK);

    const throng_id actor = place_actor(world, 0, 12);
    run_steps(world, 25);
    const throng_record record = record_of(world, guard);
    ck_assert(record.target == actor && record.sees_target && record.ability == THRONG_NO_ABILITY);
    ck_assert(record.awareness == THRONG_AWARENESS_TRACKED && record.threat == THRONG_THREAT_HIGH);

    set_world_knob(world, "health.corpse_time", "1");
    strike(world, guard, 0, 100);
    run_steps(world, 1);
    ck_assert_uint_eq(record_of(world, guard).mode, THRONG_MODE_DEAD);
    throng_world_destroy(world);
}
