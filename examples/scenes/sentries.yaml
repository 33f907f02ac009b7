# Sentries in a yard, and one visitor of each sort: they fight the raider, go for the courier first and report
# it, run from the ogre, and leave the villagers and each other alone.
world.step_rate: 30
level: {shape: box, size: [64, 1, 64], position: [0, -0.5, 0]}

obstacles:
  hall: {size: [10, 4, 10], position: [0, 2, 0]}
  wall: {size: [1, 3, 12], position: [18, 1.5, 4]}

signals: [report]

kinds:
  sentry:
    spawn: {count: 4, centre: [0, 0, 0], size: [24, 0, 24]}
    body.type: walker
    team: watch
    health: {max: 100, corpse_time: 5}
    sight.radius: 18
    hearing.range: 20
    relationships: {enemy: raider, high_value: courier, feared: ogre, neutral: villager}
    mind.tree: sentry
    patrol.points: [[-11, 0, -11], [11, 0, -11], [11, 0, 11], [-11, 0, 11]]
    ability.attack: sword
  bowman:
    extends: sentry
    spawn.count: 2
    ability.attack: bow
  villager:
    spawn: {count: 12, centre: [0, 0, 0], size: [36, 0, 36]}
    body.type: walker
    sight: {radius: 12, field_of_view: 240}
    relationships: {feared: [raider, ogre], default: neutral}
    mind.tree: villager

abilities:
  sword: {range: 1.6, amount: 12, cooldown: 0.8}
  bow: {type: ranged, range: 14, wind_up: 0.7, amount: 8, shot: {speed: 25, spread: 1}}

trees:
  sentry:
    facts:
      afraid: fear > 0.5 or target.relationship == feared
      hostile: target.seen and target.awareness >= detected
    states:
      flee:
        when: afraid
        mode: flee
        do: [set_speed: run, flee: {distance: 24}, forget, wait: 2]
      prize:
        when: hostile and target.relationship == high_value
        do: {emit: {signal: report, point: target.position}}
        use: fight
      fight:
        when: hostile
        use: fight
      search:
        when: alerted and not target.seen and target.stimulus == sight
        mode: search
        do: [set_speed: run, search: {seconds: 4}, forget]
      investigate:
        when: alerted
        mode: alert
        do: [set_speed: walk, investigate, forget]
      patrol:
        mode: patrol
        do: [set_speed: walk, patrol: {pause: 1}]

  fight:
    meanwhile: {set_speed: run}
    states:
      strike: {when: in_range, firm: busy, mode: attack, do: use_ability}
      chase: {mode: chase, do: {chase: {within: 0.7 * range}}}

  villager:
    states:
      flee:
        when: alerted or fear > 0.5
        mode: flee
        do: [set_speed: run, flee: {distance: 16}, forget, wait: 1]
      stroll:
        do: [set_speed: walk, wander: 8]

actors:
  raider:
    position: [28, 0, -26]
    health: 150
    script: |
      go 12 0 -14; attack; wait 0.5
      run; go 22 0 -4; go 22 0 6; go 30 0 28; wait 12
      walk; go 12 0 14; attack; wait 1; attack; wait 1; attack
  courier:
    position: [-30, 0, -30]
    script: wait 6; go -14 0 -16; go -14 0 14; run; go -30 0 30
  ogre:
    position: [-30, 0, 30]
    height: 3
    radius: 0.8
    health: 5000
    script: wait 24; go -8 0 9; go 9 0 9; go 9 0 -9; go 30 0 -30
