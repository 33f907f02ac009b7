/* Each of the tasks' own knobs has a say in a small fight. */
#include "field.h"

/* Each guard runs one of the tasks, by its quirk. The thief moves, and then stands to be crowded. */
static const char scene[] =
    FIELD "kinds.guard.spawn: {count: 80, centre: [-4, 0, -6], size: [20, 0, 20]}\n"
          "kinds.guard.sight.field_of_view: 360\nnavmesh.cell_size: 0.25\n"
          "actors.thief: {position: [0, 0, 0], script: 'go 3 0 0; wait 4; go 3 0 1; wait 9'}\n"
          "queries.ring: {around: target, inner_radius: 1, radius: 1, rings: 1, points: 8, pick: random}\n"
          "trees.t.states:\n"
          "  circle: {when: alerted and quirk < 0.15, do: {circle_to: {point: [6, 0, 5]}}}\n"
          "  flee: {when: alerted and quirk < 0.25, do: [face, flee: {distance: 40}]}\n"
          "  back: {when: alerted and quirk < 0.3, do: {keep_distance: {least: 12, most: 13}}}\n"
          "  look: {when: alerted and quirk < 0.4, do: {investigate: 'offset(home, 2, 0, 0)'}}\n"
          "  ask: {when: alerted and quirk < 0.45, meanwhile: {query: ring}}\n"
          "  chase: {when: alerted and quirk < 0.65, do: [set_speed: run, chase: {within: 0.3}]}\n"
          "  close: {when: alerted, do: [set_speed: run, close_in: {query: ring, within: 0.8}]}\n";

static uint64_t outcome_with(throng_world **world, const char *knob)
{
    const char *yaml = format_text("%s%s", scene, knob);
    *world = *world ? *world : make_world(yaml);
    ASSERT_WORLD_OK(*world, throng_world_restart(*world, make_scene(yaml), 1));
    run_steps(*world, 140);
    return hash_of(*world);
}

TEST(every_knob_of_a_walkers_tasks_changes_the_outcome)
{
    static const char *const knobs[] = {
        "face_angle: 180",         "query_interval: 0.3",      "chase.replan: 0.9",
        "chase.aim: 0.1",          "chase.queue: 0",           "flee.least_stride: 9",
        "flee.greatest_stride: 4", "flee.least_gain: 1",       "flee.good_gain: 0",
        "roam.arrival: 1.5",       "roam.slowest: 900",        "roam.grace: 0",
        "roam.glance: 0.2",        "roam.glance_angle: 20",    "circle.leg: 10",
        "circle.ahead: 180",       "circle.passing: 6",        "close_in.ask_standing: 0",
        "close_in.ask_moving: 0",  "close_in.replan: 0.9",     "close_in.arrival: 0.9",
        "close_in.held_pace: 0",   "close_in.held_closing: 0", "close_in.setting_off: 3",
        "close_in.crowd: 1",       "close_in.pause: 2",        "close_in.longest_pause: 0.1",
        "close_in.still: 0"};
    throng_world *world = NULL;
    const uint64_t usual = outcome_with(&world, "");
    ck_assert_uint_eq(outcome_with(&world, "kinds.guard.task.bounds_share: 0.1"), usual); /* a flier's */
    for (size_t i = 0; i < COUNT_OF(knobs); i++)
        ck_assert_msg(outcome_with(&world, format_text("kinds.guard.task.%s", knobs[i])) != usual,
                      "%s does nothing", knobs[i]);
    throng_world_destroy(world);
}
