# The watch of a walled yard. A spy in their uniform walks in past them. A thief throws a stone into the storeroom,
# and slips through the gate while the squad looks into it. On the way out the thief is seen: the squadmates in range
# come to check and split up the roles, and the lookout on the far wall never hears of it. The player is yours to drive.
world.step_rate: 30
run.steps: 2400
level: {shape: box, size: [76, 1, 60], position: [8, -0.5, 6]}

obstacles:
  west_wall: {size: [27, 3, 1], position: [-16.5, 1.5, 10]}
  east_wall: {size: [43, 3, 1], position: [24.5, 1.5, 10]}
  hall: {size: [14, 4, 4], position: [-1, 2, -4]}
  storeroom_side: {size: [1, 3, 10], position: [-13, 1.5, 5]}
  storeroom_back: {size: [12, 3, 1], position: [-24, 1.5, -9]}
  crates: {size: [1.6, 2.2, 5], position: [8, 1.1, 5]}
  cart: {size: [3, 2.2, 2], position: [16, 1.1, 27]}

parameters: {watch_x: 0, watch_z: 1} # the way that a guard faces at its post

kinds:
  guard:
    spawn: {count: 3, centre: [-1, 0, -10], size: [12, 0, 3], velocity: [0, 0, -1]}
    body.type: walker
    speed: {jog: 3, run: 4.5}
    walk.corner_margin: 1 # They go through the gate abreast.
    team: watch
    health: {max: 100, corpse_time: 10}
    sight: {radius: 18, notices: [unknown, enemy, friendly]}
    hearing.range: 20
    beliefs.memory: 20
    relationships: {enemy: thieves, friendly: spy}
    squad.name: watch
    mind.tree: guard
    ability.attack: crossbow
    parameters.watch_z: -1
  gatekeeper:
    extends: guard
    spawn: {count: 1, centre: [-1.5, 0, 8], size: [0.6, 0, 0.6], velocity: [0, 0, 1]}
    parameters.watch_z: 1
  storeman:
    extends: guard
    spawn: {count: 1, centre: [-17, 0, -5], size: [1, 0, 1]}
  lookout:
    extends: guard
    spawn: {count: 1, centre: [42, 0, -20], size: [1, 0, 1]}

abilities:
  crossbow: {type: ranged, range: 20, wind_up: 0.6, cooldown: 1.2, amount: 6, shot: {speed: 40, spread: 1}}

queries:
  flank: {around: target, inner_radius: 6, radius: 9, points: 24, rings: 2, tests: [beside, near, in_view]}
query_tests:
  beside: {measure: direction, from: target, least: 60, most: 130, ideal: 95}
  near: {measure: path_cost, most: 40, prefer: less}
  in_view: {measure: visible, from: target}

trees:
  guard:
    facts:
      # Each looks at a spot of its own, so that they do not queue for one.
      spot: offset(target.position, 5 * quirk(1) - 2.5, 0, 5 * quirk(2) - 2.5)
    states:
      retreat:
        when: health < 0.3 and alerted
        mode: flee
        do: [set_speed: run, flee: {distance: 25}]
        states:
          cower: {meanwhile: face}
      fight:
        when: target.seen and target.awareness >= detected
        while: alerted and steady(target.seen, 1.5)
        mode: attack
        meanwhile: [set_speed: run, face]
        use: roles
      check: # it was only told, so it goes to see for itself
        when: target.stimulus == shared
        mode: alert
        do: [set_speed: jog, investigate: {point: spot, seconds: 6}, forget]
      call_in: # a noise of nobody's
        when: target.stimulus == hearing and not target and in_squad
        mode: alert
        do: [face, wait: 0.5, broadcast, set_speed: walk, investigate: {seconds: 8}, forget]
      search:
        when: alerted
        mode: search
        do: [set_speed: jog, search: {around: spot, seconds: 5}, forget]
      post:
        mode: patrol
        do: [set_speed: jog, go_home: {reset: false, within: 0.5}]
        states:
          watch: {meanwhile: {face: "offset(position, 10 * watch_x, 0, 10 * watch_z)"}}

  roles:
    select: first
    states:
      flank:
        do: {claim_role: flanker}
        states:
          swing:
            do: [query: {name: flank, as: side}, circle_to: side]
            select: first
            states:
              fire: {meanwhile: use_ability, do: {wait_until: target.distance > 13}}
      suppress:
        while: target.distance < range
        do: {claim_role: suppressor}
        states:
          fire: {meanwhile: use_ability}
      advance:
        meanwhile: [release_role, use_ability]
        do: {keep_distance: {least: 3, most: 7 + 8 * quirk(3)}}

actors:
  thief:
    position: [9, 0, 11.5]
    team: thieves
    health: 200
    speed.crouch: 1.6
    script: |
      crouch; wait 13; throw -21 0 1 0.5; wait 3
      go 2 0 11.5; go 2 0 8.6; go 10 0 8.6; go 10 0 5; wait 12
      go 10 0 8.6; go 2 0 8.6; go 2 0 11; run; go 0 0 19; face 0 0 10
  spy:
    position: [3, 0, 30]
    confidence_cap: 0.5
    script: go 1.5 0 10; go 1.5 0 2; go 8 0 0; go 8 0 -14; go -6 0 -16
  player: {position: [30, 0, 30], facing: [-1, 0, 0], team: thieves}
