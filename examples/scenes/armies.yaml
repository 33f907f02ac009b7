# Two armies of swords and bows march on each other's camp, and fight whoever they meet.
world.step_rate: 30
level: {shape: box, size: [100, 1, 100], position: [0, -0.5, 0]}

parameters:
  advance: {default: 0, unit: m, help: How far along X it marches}

kinds:
  red:
    spawn: {count: 700, centre: [-18, 0, 0], size: [16, 0, 80]}
    body.type: walker
    team: reds
    relationships.default: enemy
    health: {max: 100, corpse_time: 1}
    sight: {radius: 12, field_of_view: 220, interval: 0.4}
    mind.tree: soldier
    ability.attack: sword
    parameters.advance: 45
  red_archer:
    extends: red
    spawn: {count: 300, centre: [-31, 0, 0], size: [8, 0, 80]}
    sight.radius: 16
    ability.attack: bow
  blue:
    extends: red
    spawn.centre: [18, 0, 0]
    team: blues
    parameters.advance: -45
  blue_archer:
    extends: red_archer
    spawn.centre: [31, 0, 0]
    team: blues
    parameters.advance: -45

senses.beliefs: 2

abilities:
  sword: {range: 1.6, amount: 20, wind_up: 0.4, cooldown: 1, interrupted_by_damage: false}
  bow: {type: ranged, range: 15, amount: 10, wind_up: 0.8, cooldown: 2, shot.spread: 1}

trees:
  soldier:
    states:
      strike: {when: in_range, firm: busy, mode: attack, do: use_ability}
      charge:
        when: alerted
        mode: chase
        do: [set_speed: run, chase: {within: 0.7 * range}, forget]
      march:
        mode: patrol
        do:
          - set_speed: walk
          - move_to:
              point: offset(home, advance, 0, 0)
              within: 2
          - wait: 1e6
