# A horde gathers in packs and wanders. A runner is seen, and a call brings other packs. It shoots the next
# callers, takes to a roof, and the horde retreats. The player starts out of sight, on the tower.
world.step_rate: 30
run.steps: 900

level: {shape: box, size: [100, 1, 100], position: [0, -0.5, 0]}

obstacles:
  house: {size: [6, 3, 6], position: [24, 1.5, 12]}
  tower: {shape: cylinder, size: [5, 18, 5], position: [-42, 9, -42]}
  barn: {size: [14, 5, 7], position: [-14, 2.5, 26]}
  shed: {size: [5, 4, 10], position: [4, 2, -24]}
  north_wall: {size: [14, 3, 1], position: [26, 1.5, 34]}
  south_wall: {size: [14, 3, 1], position: [32, 1.5, -16]}
  west_wall: {size: [1, 3, 14], position: [-2, 1.5, 14]}

kinds:
  ghoul:
    spawn: {count: 200, centre: [0, 0, 0], size: [84, 0, 84]}
    body: {type: walker, radius: 0.35}
    speed: {creep: 0.8, walk: 1.5, jog: 2.6, run: 4.5}
    walk: {personal_space: 0.3, corner_margin: 1}
    team: horde
    relationships.default: enemy
    health: {max: 50, corpse_time: 2}
    sight: {radius: 13, field_of_view: 200}
    hearing.range: 12
    beliefs.memory: 6
    mind.tree: ghoul
    ability: {attack: claw, death: collapse}
    pack:
      size_limit: 12
      merge_distance: 9
      wander: {goal: roam, slots: huddle}
      chase.approach: surround
      flee.anchor: refuge

senses.beliefs: 1 # A ghoul minds one thing at a time.

abilities:
  claw: {range: 1.5, amount: 4, wind_up: 0.35, cooldown: 1}
  collapse: {type: death, wind_up: 1}

queries:
  roam: {generator: scatter, around: group, points: 8, inner_radius: 10, radius: 22, tests: [a_real_move, no_great_detour], pick: random}
  huddle: {generator: scatter, around: anchor, points: 40, radius: 4, tests: [close_by], pick: spread, spread.apart: 1.3}
  surround: {generator: cone, around: target, angle: 200, points: 5, rings: 1, inner_radius: 1.1, radius: 1.1, snap.vertical: 1, tests: [reachable], pick: random}
  refuge: {generator: scatter, around: target, points: 48, inner_radius: 18, radius: 34, tests: [reachable, far_from_it, hidden, on_our_side], pick: random, random.tolerance: 0.08}

query_tests:
  a_real_move: {measure: distance, from: group, least: 10, use: filter}
  no_great_detour: {measure: path_cost, most: 35, use: filter}
  close_by: {measure: path_cost, from: anchor, most: 6, prefer: less}
  reachable: {measure: reachable}
  far_from_it: {measure: distance, from: target, least: 18}
  hidden: {measure: visible, from: target, expect: false, use: score, weight: 2}
  on_our_side: {measure: direction, from: target, towards: self, least: 0, most: 180, prefer: less, weight: 3}

trees:
  ghoul:
    states:
      retreat: {when: pack.should_flee, mode: flee, do: {go_to_slot: {speed: run}}}
      call: {when: pack.should_call, mode: alert, meanwhile: face, do: call_pack}
      listen: {when: pack.waiting, mode: alert, meanwhile: {face: pack.call_point}}
      answer: {when: pack.should_answer, mode: alert, do: answer_call}
      hunt:
        when: pack.hunting
        states:
          strike: {when: in_range, firm: busy, mode: attack, do: use_ability}
          chase:
            when: target.age < 1.5
            mode: chase
            retry: 4
            do: [set_speed: run, close_in: {within: 0.9 * range}]
          search: {when: alerted and target.age >= 1.5, mode: search, do: [set_speed: jog, search, forget]}
          glare: {mode: alert, meanwhile: face}
      rally: {when: pack.should_rally, mode: search, do: {go_to_slot: {speed: run}}}
      notice: {when: alerted and not pack.fleeing and target.age < 1.5, mode: alert, meanwhile: face}
      wander: {when: pack.should_wander, mode: patrol, do: {go_to_slot: {catch_up: jog}}}
      rest: {}

actors:
  runner:
    position: [-42, 18, -43]
    health: 1000
    script: |
      wait 5; jump -30 0 -16
      go -24 0 -10; run             # It is seen, and the calls run their course.
      attack pack_role caller; go -20 0 -9; attack pack_role caller; go -16 0 -8
      attack pack_role caller; go -12 0 -7; attack pack_role caller; go -8 0 -6
      attack pack_role caller; go -4 0 -5; attack pack_role caller; go 0 0 -4
      attack pack_role caller; go 4 0 -3; attack pack_role caller; go 8 0 -2
      attack pack_role caller; go 12 0 -1; attack pack_role caller; go 16 0 1
      go 23 0 8
      jump 23 3 10; face 10 3 0     # No path leads to the roof.
      wait 1; attack; wait 0.5; attack; wait 0.5; attack; wait 0.5; attack
  player:
    position: [-41, 18, -41]
    health: 300
