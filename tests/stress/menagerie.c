/* The worlds of the stress tests. */
#include "menagerie.h"

const char menagerie_yard[] = "world.step_rate: 15\n"
                              "navmesh: {cache: false, tile_cells: 32}\n"
                              "level: {shape: box, size: [24, 1, 24], position: [0, -0.5, 0]}\n"
                              "obstacles.hut: {size: [3, 2, 3], position: [5, 1, 5]}\n";

const char menagerie_cast[] =
    "signals: [report]\n"
    "parameters: {nerve: 0.5}\n"
    "links.ladder: {from: [2.5, 0, 5], to: [4.5, 2, 5], type: ladder}\n"
    "targets.flower: {places: [[-6, 4, 0], [6, 5, 0]], interval: 2}\n"
    "kinds:\n"
    "  wolf:\n"
    "    spawn: {count: 12, centre: [-4, 0, 0], size: [10, 0, 16]}\n"
    "    body.type: walker\n"
    "    team: wild\n"
    "    relationships.default: enemy\n"
    "    health: {max: 20, corpse_time: 0.5}\n"
    "    sight: {radius: 9, field_of_view: 200}\n"
    "    hearing.range: 12\n"
    "    mind.tree: wolf\n"
    "    ability: {attack: bite, death: fall}\n"
    "    pack: {size_limit: 4, merge_distance: 6, wander: {goal: roam, slots: huddle}, flee.anchor: refuge}\n"
    "    band: {faction: wild, size_limit: 6, radius: 6, help.loyalty: 0.2, rout: {losses: 0.2, time: 2}}\n"
    "  guard:\n"
    "    spawn: {count: 4, centre: [7, 0, -4], size: [4, 0, 6]}\n"
    "    body.type: walker\n"
    "    health.max: 60\n"
    "    sight.radius: 10\n"
    "    relationships: {enemy: wolf, feared: hunter}\n"
    "    mind.tree: guard\n"
    "    squad: {name: watch, share.range: 12, eligible: [flanker, investigator], debounce: 0.2}\n"
    "    patrol.points: [[8, 0, -8], [0, 0, 8]]\n"
    "    ability.attack: bow\n"
    "  bee:\n"
    "    spawn: {count: 12, centre: [0, 5, 0], size: [6, 2, 6]}\n"
    "    target: flower\n"
    "abilities:\n"
    "  bite: {range: 1.5, amount: 4, wind_up: 0.2, cooldown: 1}\n"
    "  fall: {type: death, wind_up: 0.3}\n"
    "  bow: {type: ranged, range: 8, wind_up: 0.3, amount: 8, shot: {speed: 25, spread: 1}}\n"
    "queries:\n"
    "  roam: {generator: scatter, around: group, points: 8, radius: 8, tests: [reachable], pick: random}\n"
    "  huddle: {generator: scatter, around: anchor, points: 12, radius: 3, tests: [near], pick: spread}\n"
    "  refuge: {generator: cone, around: target, points: 4, rings: 2, radius: 9, tests: [hidden, away]}\n"
    "query_tests:\n"
    "  reachable: {measure: reachable}\n"
    "  near: {measure: path_cost, from: anchor, most: 6, prefer: less}\n"
    "  hidden: {measure: visible, from: target, expect: false, use: score, weight: 2}\n"
    "  away: {measure: direction, from: target, towards: self, least: 0, most: 180, prefer: less}\n"
    "trees:\n"
    "  wolf:\n"
    "    states:\n"
    "      rout: {when: band.should_rout, do: [flee: {from: band.danger, distance: 5}, rally]}\n"
    "      fetch: {when: band.should_fetch, do: [chase: {point: band.ally, within: 3}, alert_allies]}\n"
    "      retreat: {when: pack.should_flee, mode: flee, do: {go_to_slot: {speed: run}}}\n"
    "      call: {when: pack.should_call, meanwhile: face, do: call_pack}\n"
    "      answer: {when: pack.should_answer, do: answer_call}\n"
    "      hunt: {when: pack.hunting, use: fight}\n"
    "      wander: {when: pack.should_wander or pack.should_rally, do: go_to_slot}\n"
    "      rest: {}\n"
    "  guard:\n"
    "    facts: {afraid: fear > nerve or target.relationship == feared}\n"
    "    states:\n"
    "      flee: {when: afraid, do: [set_speed: run, flee: {distance: 6}, forget, wait: 1]}\n"
    "      flank:\n"
    "        when: engaged_allies > 0 and alerted and can_claim(flanker)\n"
    "        do: [claim_role: flanker, broadcast, circle_to: {point: [0, 0, 0]}, share, release_role]\n"
    "      fight:\n"
    "        when: target.seen and (target.awareness >= detected or target.distance * 2 < range)\n"
    "        do: {emit: {signal: report, point: target.position}}\n"
    "        use: fight\n"
    "      search: {when: alerted and not target.seen, retry: 2, do: [search: {seconds: 1}, forget]}\n"
    "      patrol: {do: [set_speed: walk, patrol: {pause: 0.5}]}\n"
    "  fight:\n"
    "    states:\n"
    "      strike: {when: in_range, firm: busy, mode: attack, do: use_ability}\n"
    "      chase: {mode: chase, do: {chase: {within: 0.7 * range}}}\n"
    "actors:\n"
    "  hunter:\n"
    "    position: [-9, 0, -9]\n"
    "    health: 500\n"
    "    script: |\n"
    "      attack; wait 0.1; face 0 0 0; run\n"
    "      go -6 0 -6; attack pack_role caller; jump 5 2 5 # The roof.\n"
    "      wait 3; walk; attack kind wolf; jump 0 0 -9; go 9 0 0\n";

throng_world_def define_menagerie(void)
{
    return define_world(format_text("%s%s", menagerie_yard, menagerie_cast));
}

throng_world *make_menagerie(void)
{
    const throng_world_def def = define_menagerie();
    return create_world(&def);
}

throng_world *make_small_builtin(const char *name)
{
    enum { AGENTS = 30 };
    throng_scene *scene = make_scene(format_text("extends: %s", name));
    throng_knob_value shape;
    throng_error error;
    ASSERT_OK(throng_scene_get(scene, "level.shape", &shape, &error), error.message);
    if (strcmp(shape.text, "city") == 0)
        ASSERT_OK(throng_scene_set(scene, "level.size", "[60, 20, 60]", &error), error.message);
    ASSERT_OK(throng_scene_rescale(scene, AGENTS, &error), error.message);
    throng_world_def def;
    throng_world_def_init(&def, sizeof def);
    def.scene = scene;
    return create_world(&def);
}

static uint32_t setting(const char *name)
{
    const char *text = getenv(name);
    if (!text || !*text)
        return 1;
    char *end = NULL;
    const unsigned long value = strtoul(text, &end, 10);
    ck_assert_msg(!*end && value >= 1 && value <= 100000, "%s must be from 1 to 100000", name);
    return (uint32_t)value;
}

uint32_t lengthened(uint32_t usual)
{
    return usual * setting("THRONG_TEST_LENGTH");
}

generator seeded(uint32_t stream)
{
    return (generator){(uint64_t)setting("THRONG_TEST_SEED") << 32 | stream};
}
