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
          "  queue: {when: alerted and quirk < 0.55, do: {chase: {point: 'offset(home, 1, 0.4, 0)', within: "
          "0.3}}}\n"
          "  chase: {when: alerted and quirk < 0.7, do: [set_speed: run, chase: {within: 0.3}]}\n"
          "  close: {when: alerted, do: [set_speed: run, close_in: {query: ring, within: 0.8}]}\n";

static uint64_t outcome_with(throng_world **world, uint32_t seed, const char *knob)
{
    const char *yaml = format_text("%sworld.seed: %u\n%s", scene, seed, knob);
    *world = *world ? *world : make_world(yaml);
    ASSERT_WORLD_OK(*world, throng_world_restart(*world, make_scene(yaml), 1));
    run_steps(*world, 140);
    return hash_of(*world);
}

/* Some knobs bear only on what befalls a few in a crowd, and so not with every seed. */
static bool has_a_say(throng_world **world, const char *knob)
{
    static uint64_t usual[8];
    for (uint32_t seed = 0; seed < COUNT_OF(usual); seed++) {
        usual[seed] = usual[seed] ? usual[seed] : outcome_with(world, seed, "");
        if (outcome_with(world, seed, format_text("kinds.guard.task.%s", knob)) != usual[seed])
            return true;
    }
    return false;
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
    ck_assert(!has_a_say(&world, "bounds_share: 0.1")); /* a flier's */
    for (size_t i = 0; i < COUNT_OF(knobs); i++)
        ck_assert_msg(has_a_say(&world, knobs[i]), "%s does nothing", knobs[i]);
    throng_world_destroy(world);
}
