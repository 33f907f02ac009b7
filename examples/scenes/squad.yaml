# Three soldiers with fixed roles, who share nothing. The suppressor sees the intruder and fires, and each shot makes a
# noise at its target, which draws the other two. The intruder turns on the flanker, drives off the closer and the
# suppressor, and runs. The player is yours to drive.
world.step_rate: 30
run.steps: 1950
level: {shape: box, size: [64, 1, 72], position: [0, -0.5, 6]}

obstacles:
  west_hut: {size: [12, 3, 3], position: [-13, 1.5, -10]}
  east_hut: {size: [12, 3, 3], position: [13, 1.5, -10]}
  west_crate: {size: [2, 2.2, 2], position: [-16, 1.1, 8]}
  east_crate: {size: [2, 2.2, 2], position: [17, 1.1, 14]}
  ruin: {size: [14, 3, 1], position: [-12, 1.5, 30]}

parameters:
  retreat_health: 0.4
  closing_distance: 5 # m from the target at which the closer stops to fire
  facing_angle: 50 # degrees: the cone in which the target counts as facing the flanker
  shift_distance: 5 # m that a new spot must be from the old

kinds:
  suppressor:
    spawn: {count: 1, centre: [0, 0, -12], size: [5, 0, 1], velocity: [0, 0, 1]}
    body.type: walker
    speed: {jog: 3, run: 4.5}
    team: soldiers
    health: {max: 100, corpse_time: 10}
    sight.radius: 22
    hearing.range: 14
    relationships.enemy: intruders
    squad: {name: fireteam, role: suppressor, share.when: told}
    mind.tree: soldier
    ability.attack: rifle
  closer:
    extends: suppressor
    spawn: {centre: [-13, 0, -15], size: [6, 0, 2], velocity: [0, 0, -1]}
    squad.role: approacher
    patrol.points: [[-16, 0, -14], [-10, 0, -14], [-13, 0, -19]]
  flanker:
    extends: closer
    spawn.centre: [13, 0, -15]
    squad.role: flanker
    patrol.points: [[16, 0, -14], [10, 0, -14], [13, 0, -19]]

abilities:
  rifle:
    type: ranged
    range: 27
    cooldown: 0.6
    amount: 4
    shot: {speed: 120, spread: 1}
    noise: {loudness: 2.6, source: at_target}

queries:
  flank:
    around: target
    inner_radius: 8
    radius: 11
    points: 24
    rings: 2
    tests: [beside, off_line, near, in_view]
    pick: random # among the best, so that several flankers do not make for one spot
    random.tolerance: 0.06
  cover: {inner_radius: 6, radius: 26, points: 24, rings: 5, tests: [away, near, hidden]}
query_tests:
  beside: {measure: direction, from: target, least: 60, most: 130, ideal: 95}
  off_line: {measure: direction, from: target, towards: anchor, least: 50, use: filter} # of fire from home
  near: {measure: path_cost, most: 45, prefer: less}
  in_view: {measure: visible, from: target}
  away: {measure: distance, from: target, least: 18, use: filter}
  hidden: {measure: visible, from: target, expect: false, use: score, weight: 3}

trees:
  soldier:
    states:
      retreat:
        when: health < retreat_health and alerted
        mode: flee
        do: [set_speed: run, query: {name: cover, as: cover}, move_to: cover]
        states:
          hide: {meanwhile: face}
      engage:
        when: target.seen and target.awareness >= detected
        while: alerted and steady(target.seen, 1)
        mode: attack
        meanwhile: [set_speed: run, face]
        states:
          close: {when: role == approacher, use: close}
          flank: {when: role == flanker and engaged_allies >= 1, use: flank}
          fire: {meanwhile: use_ability} # the suppressor, and a flanker who is alone
      investigate:
        when: alerted
        mode: alert
        states:
          cover_it: {when: role == suppressor, meanwhile: face}
          look: {do: [set_speed: jog, investigate: "towards(target.position, position, 2)", forget]}
      patrol:
        mode: patrol
        meanwhile: {set_speed: walk}
        states:
          post:
            when: role == suppressor
            do: {go_home: {reset: false, within: 0.8}}
            states:
              watch: {meanwhile: {face: "offset(position, 0, 0, 10)"}}
          round: {do: {patrol: {pause: 1}}}

  close:
    states:
      fire:
        when: target.distance <= closing_distance
        while: target.distance < 1.6 * closing_distance
        meanwhile: use_ability
      advance: # each by a line of its own, so that several do not queue
        mode: chase
        do:
          chase:
            point: towards(target.position, home, 0.5 * closing_distance, (1.4 * quirk - 0.7) * closing_distance)
            within: 0.5

  flank:
    states:
      swing:
        mode: chase
        do: [query: {name: flank, as: side}, circle_to: side]
        states:
          hold:
            mode: attack
            meanwhile: use_ability
            states:
              shift:
                when: watched_by(target, facing_angle)
                while: alerted
                do: [query: {name: flank, as: next}, require: distance(next) >= shift_distance, circle_to: next]
              fire: {}

actors:
  intruder:
    position: [0, 0, 22]
    facing: [0, 0, -1]
    team: intruders
    health: 100000 # It outlasts the story, however many --agents fire.
    attack: {range: 30, damage: 35, loudness: 0.5}
    script: |
      wait 1; go 0 0 6; wait 14
      face 10 0 7; wait 8
      attack kind closer; wait 1; attack kind closer; wait 3
      attack kind suppressor; wait 1; attack kind suppressor; wait 5
      run; go -2 0 32; go -12 0 33; go -28 0 40
  player: {position: [24, 0, 36], facing: [0, 0, -1], team: intruders}
