/* Squads' names and members, their refusals, their state, and what shows them. */
#include <math.h>

#include "barracks.h"
#include "support/snapshots.h"

TEST(a_squad_is_a_name_that_can_change_at_any_time)
{
    throng_world *world = make_world(RED_SQUAD("", ""));
    const throng_id first = post_guard(world, 0, 0), second = post_guard(world, 5, 0);
    ck_assert_uint_eq(squad_of(world, first).size, 2);
    assign_squad(world, second, "équipe \"bleue\"");
    const throng_squad blue = squad_of(world, second);
    ck_assert_str_eq(blue.name, "équipe \"bleue\"");
    ck_assert_uint_eq(squad_of(world, first).size, 1);

    set_world_knob(world, "squad.name", "green");
    throng_squad listed[3];
    uint32_t count = 0;
    ASSERT_WORLD_OK(world, throng_squads(world, listed, 3, &count));
    ck_assert_uint_eq(count, 2);
    ck_assert_str_eq(listed[0].name, "green");
    ck_assert_str_eq(listed[1].name, blue.name);

    assign_squad(world, second, "");
    ck_assert_uint_eq(squad_of(world, second).number, 0);
    assign_squad(world, second, NULL);
    ck_assert_uint_eq(squad_of(world, first).size, 2);
    throng_world_destroy(world);
}

TEST(without_a_name_nothing_applies_until_a_program_gives_one)
{
    throng_world *world = make_world(GUARDS "squad.role: flanker}}");
    const throng_id seer = post_guard(world, 0, 0), mate = post_guard(world, -25, 0);
    const throng_id thief = place_actor(world, 0, 10);
    ck_assert_uint_eq(events_within(world, THRONG_EVENT_INTEL_SHARED, 5), 0);
    ck_assert_ptr_null(throng_column_label(world, "squad_role", 0));
    ck_assert(!claim(world, seer, THRONG_ROLE_FLANKER));
    ck_assert_uint_eq(share(world, seer, thief, THRONG_SHARE_FORCED).check, THRONG_SHARE_NO_SQUAD);
    throng_share_report report;
    ASSERT_WORLD_OK(world, throng_squad_broadcast(world, seer, &(throng_alert){.threat = 1}, &report));
    ck_assert_uint_eq(report.check, THRONG_SHARE_NO_SQUAD);

    ASSERT_WORLD_OK(world, throng_squad_assign(world, NULL, 2, "red"));
    ck_assert_uint_eq(squad_row_of(world, mate).role, THRONG_ROLE_FLANKER);
    ck_assert_uint_eq(share(world, seer, thief, 0).alerted, 1);
    throng_world_destroy(world);
}

TEST(random_assignments_and_despawns_agree_with_a_list_of_names)
{
    enum { AGENTS = 300, NAMES = 120 };
    throng_world *world = make_world(RED_SQUAD("", ""));
    throng_id ids[AGENTS] = {0};
    uint32_t names[AGENTS] = {0}, sizes[NAMES] = {0};
    generator random = {1};
    for (uint32_t turn = 0; turn < 5 * AGENTS; turn++) {
        const uint32_t one = turn < AGENTS ? turn : random_below(&random, AGENTS);
        sizes[names[one]] -= ids[one] != 0;
        if (ids[one] && turn % 7 == 0)
            ASSERT_WORLD_OK(world, throng_despawn(world, &ids[one], 1));
        if (!ids[one] || turn % 7 == 0)
            ids[one] = post_guard(world, one, 0);
        sizes[names[one] = random_below(&random, NAMES)]++;
        assign_squad(world, ids[one], format_text("squad %u", names[one]));
    }
    for (uint32_t one = 0; one < AGENTS; one++) {
        const throng_squad own = squad_of(world, ids[one]);
        ck_assert_str_eq(own.name, format_text("squad %u", names[one]));
        ck_assert_uint_eq(own.size, sizes[names[one]]);
    }
    throng_world_destroy(world);
}

TEST(bad_input_is_refused_and_changes_nothing)
{
    throng_world *world = make_world(RED_SQUAD("", ""));
    const throng_id guard = post_guard(world, 0, 0), stale = guard + 1;
    const uint64_t before = hash_of(world);
#define ASSERT_REFUSED(call, part)                                                                           \
    ASSERT_STATUS(call, THRONG_BAD_INPUT, throng_world_error(world));                                        \
    ASSERT_CONTAINS(throng_world_error(world), part)
    ASSERT_REFUSED(throng_squad_assign(world, &guard, 1, "a name that is thirty-two bytes!"), "at most 31");
    ASSERT_REFUSED(throng_squad_assign(world, &guard, 1, "two\nlines"), "one line");
    ASSERT_REFUSED(throng_world_set(world, "squad.name", "a name that is thirty-two bytes!"),
                   "guard.squad.name");
    ASSERT_REFUSED(throng_world_set(world, "squad.eligible", "[flankr]"), "flanker");
    ASSERT_REFUSED(throng_squad_claim(world, guard, THRONG_ROLES, NULL), "role");
    ASSERT_REFUSED(throng_squad_share(world, guard, 0, 4, NULL), "flags");
    ASSERT_REFUSED(throng_squad_share_with(world, guard, 0, guard, NULL), "receiver");
    ASSERT_REFUSED(throng_squad_alert(world, guard, NULL), "NULL");
    ASSERT_REFUSED(throng_squad_alert(world, guard, &(throng_alert){.threat = 4}), "threat");
    ASSERT_REFUSED(throng_squad_broadcast(world, guard, &(throng_alert){.position = {NAN}}, NULL),
                   "position");
    ASSERT_REFUSED(throng_squad_members(world, guard, 0, NULL, 1, &(uint32_t){0}), "NULL");
    ck_assert_int_ne(throng_squad_claim(world, stale, 0, NULL), THRONG_OK);
    ck_assert_uint_eq(hash_of(world), before);
    throng_world_destroy(world);
}

TEST(a_snapshot_keeps_names_roles_debounces_and_waiting_alerts)
{
    throng_world *world = make_world(RED_SQUAD("mind.tree: moods", MOODS));
    const throng_id first = post_guard(world, 0, 0), second = post_guard(world, 5, 0);
    assign_squad(world, post_guard(world, 9, 0), "blue");
    write_fear(world, first, 0.5F);
    run_steps(world, 3);
    ck_assert(claim(world, second, THRONG_ROLE_SUPPORT));
    ASSERT_WORLD_OK(world, throng_squad_broadcast(world, first, &(throng_alert){.threat = 2}, NULL));
    const saved start = save_world(world);
    uint64_t hashes[2];
    for (uint32_t run = 0; run < 2; run++) {
        ck_assert_uint_eq(events_within(world, THRONG_EVENT_INTEL_SHARED, 1), 1);
        ck_assert_uint_eq(the_event(world, THRONG_EVENT_ROLE_CLAIMED).agent, second);
        run_steps(world, 10);
        ck_assert_uint_eq(squad_row_of(world, second).engaged_allies, 1);
        assign_squad(world, first, "blue");
        ck_assert_uint_eq(squad_of(world, first).size, 2);
        hashes[run] = hash_of(world);
        load_world(world, start);
    }
    ck_assert_uint_eq(hashes[0], hashes[1]);
    throng_world_destroy(world);
}

static uint32_t lines_of(throng_world *world, const char *overlay, throng_id who, throng_draw_line *lines)
{
    uint32_t count = 0;
    ASSERT_WORLD_OK(world, throng_draw(world, &overlay, 1, who, lines, 512, &count));
    return count;
}

TEST(overlays_and_the_description_show_ties_ranges_and_roles)
{
    throng_world *world = make_world(RED_SQUAD("", ""));
    const throng_id guard = post_guard(world, 0, 0);
    post_guard(world, 10, 0);
    post_guard(world, 40, 0);
    throng_draw_line lines[512];
    ck_assert_uint_eq(lines_of(world, "squads", guard, lines), 2);
    ck_assert_uint_eq(lines_of(world, "roles", 0, lines), 0);
    claim(world, guard, THRONG_ROLE_FLANKER);
    ck_assert_uint_gt(lines_of(world, "roles", 0, lines), 0);
    ck_assert_uint_gt(lines_of(world, "share_range", guard, lines), 0);
    ck_assert_double_eq_tol(hypot(lines[0].from[0], lines[0].from[2]), 30, 1e-3);
    char text[4096];
    ASSERT_WORLD_OK(world, throng_describe_agent(world, guard, text, sizeof text));
    ASSERT_CONTAINS(text, "squad_role: flanker");
    ASSERT_CONTAINS(text, "squad name: red\nsquadmates: 2, of whom 1 within 30 m");
    throng_world_destroy(world);
}

TEST(the_counters_include_the_squads_memory)
{
    enum { COUNT = 100 };
    throng_world *counted = make_world(RED_SQUAD("", ""));
    agent *all = new_agents(COUNT);
    spawn_agents(counted, all, COUNT);
    const uint64_t before = counters_of(counted).host_bytes;
    for (uint32_t i = 0; i < COUNT; i++)
        assign_squad(counted, all[i].id, format_text("squad %u", i));
    ck_assert_uint_gt(counters_of(counted).host_bytes, before + (uint64_t)COUNT * THRONG_SQUAD_NAME_SIZE);
    throng_world_destroy(counted);
}
