# A hero walks into a goblin camp. The brute waits for the first blow, the shaman heals, and a runner fetches the
# next camp. The leader falls and the timid run. The hero takes to a roof, and those who cannot reach it go home.
# The player starts out of sight, behind the far wall.
world.step_rate: 30
run.steps: 1800

level: {shape: box, size: [90, 1, 70], position: [0, -0.5, 0]}

obstacles:
  hut: {size: [5, 3, 5], position: [-22, 1.5, -12]}
  palisade: {size: [1, 3, 16], position: [10, 1.5, 3]}
  rock: {shape: cylinder, size: [4, 2.5, 4], position: [-4, 1.25, 17]}
  far_wall: {size: [12, 3, 1], position: [-38, 1.5, 28]}

parameters:
  escape_health: {default: 0.7, help: The share of health below which one with no courage runs}
  flight: {default: 20, unit: m, help: How far it runs from a fight}
  pursuit: {default: 26, unit: m, help: How far off a target it pursues at middling aggression}
  breather: {default: 1.6, unit: s, help: The pause between the attacks of one with no aggression}
  longest_wait: {default: 16, unit: s, help: How long the most patient waits for an opening}
  opening: {default: 2, unit: s, help: How long an enemy is open after it has struck}
  keep_away: {default: 0, unit: m, help: It backs off from a target that is nearer than this}
  leash: {default: 10, unit: m, help: How far it strays from its leader at middling loyalty}

kinds:
  goblin:
    spawn: {count: 0, centre: [-6, 0, 2], size: [9, 0, 9]}
    body: {type: walker, radius: 0.35, height: 1.4}
    speed: {walk: 1.2, jog: 2.6, run: 4.2}
    walk.corner_margin: 1    # A band rounds a corner abreast.
    team: goblins
    relationships.default: enemy
    health: {max: 60, corpse_time: 4}
    sight: {radius: 15, lose_radius: 40, field_of_view: 220}
    hearing.range: 14
    mind: {tree: goblin, rate: 4}
    ability.attack: dagger
    band.faction: goblins
  cutter:
    extends: goblin
    spawn.count: 5
    traits: {courage: 0.7, aggression: 0.8, patience: 0.15}
  archer:
    extends: goblin
    spawn.count: 3
    traits: {courage: 0.4, aggression: 0.4, patience: 0.35, loyalty: 0.8}
    ability.attack: bow
    parameters.keep_away: 6
  shaman:
    extends: goblin
    spawn.count: 1
    traits: {courage: 0.2, aggression: 0.2, loyalty: 0.85}
    traits.spread.loyalty: 0.1
    band.help.loyalty: 1    # It is never sent, and so stays with the wounded.
    ability: {attack: hex, heal: mend}
    parameters.keep_away: 8
  mage:
    extends: goblin
    spawn.count: 1
    traits.patience: 0.3
    band.leader.rank: 1
    ability.attack: firebolt
    parameters.keep_away: 7
  brute:
    extends: goblin
    spawn.count: 1
    speed.run: 3.4
    walk.priority: 1
    health.max: 240
    traits: {courage: 1, aggression: 0.4, patience: 0.95, loyalty: 0.3}
    traits.spread: {courage: 0, patience: 0.05}
    ability.attack: club
  far_cutter: {extends: cutter, spawn: {count: 4, centre: [24, 0, 4], size: [6, 0, 6]}}
  far_archer: {extends: archer, spawn: {count: 2, centre: [24, 0, 4], size: [6, 0, 6]}}

senses.beliefs: 2

abilities:
  dagger: {range: 1.6, amount: 5, cooldown: 0.4}
  club: {range: 2.2, amount: 25, wind_up: 0.8, recovery: 0.5, interrupted_by_damage: false}
  bow: {type: ranged, range: 14, amount: 6, wind_up: 0.7, shot: {speed: 28, spread: 1}}
  hex: {type: ranged, range: 15, amount: 2, wind_up: 0.6, cooldown: 2, shot.speed: 14}
  firebolt: {type: ranged, range: 16, amount: 14, wind_up: 1.1, cooldown: 1.5, shot: {speed: 16, radius: 0.4}}
  mend: {type: heal, range: 14, amount: 15, wind_up: 0.8, cooldown: 1.2}

trees:
  goblin:
    facts:
      reach: pursuit * (0.5 + trait.aggression)
      tether: leash * (1.5 - trait.loyalty)
      engaged: alerted and (target.distance < reach or band.summoned)
    states:
      reset:
        # The navmesh is asked last, and not while the goblin has a whole route to follow.
        when: route != moving and alerted and target.distance > range and unreachable(target.position, range)
        while: true
        mode: return
        do: [set_speed: run, go_home, rally, wait: 1.5]
      escape:
        when: health < escape_health and alerted and health < escape_health * (1 - band.courage)
        mode: flee
        meanwhile: {use_ability: {ability: ability.heal, target: self}}
        do: [set_speed: run, flee: {distance: flight}, face, wait_until: target.distance < 0.6 * flight]
      rout:
        when: band.should_rout
        mode: flee
        do: [set_speed: run, flee: {from: band.danger, distance: flight}, wait_until: not band.broken, rally]
      fetch:
        when: band.should_fetch
        mode: search
        do: [set_speed: run, chase: {point: band.ally, within: 5}, alert_allies]
      heal:
        when: ability.heal != none and ready(ability.heal) and band.wounded
        firm: busy
        mode: alert
        do:
          - set_speed: run
          - chase: {point: band.wounded, within: 0.9 * range(ability.heal)}
          - use_ability: {ability: ability.heal, target: band.wounded}
      back_off:
        when: keep_away > 0 and target.seen and target.distance < keep_away
        while: alerted and elapsed < 2.5
        cooldown: 1
        mode: flee
        do: [set_speed: run, flee: {distance: 1.5 * keep_away}]
      hold:
        when: trait.patience > 0.5 and engaged and target.age < 2 and band.since_strike > opening
        cooldown: opening
        mode: alert
        meanwhile:
          - face
          - keep_distance: {least: "if(keep_away > 0, keep_away, 3.5)", most: "max(range, 6)"}
        do: [set_speed: run, wait: (2 * trait.patience - 1) * longest_wait]
      attack:
        when: engaged
        while: alerted and (target.distance < 1.2 * reach or band.summoned)
        firm: busy
        states:
          strike:
            when: in_range
            firm: busy
            mode: attack
            meanwhile: face
            do: [use_ability, wait: (1 - trait.aggression) * breather]
          chase:
            when: target.seen
            mode: chase
            do: [set_speed: run, chase: {within: 0.8 * range}]
          seek:
            mode: search
            do: [set_speed: run, search: {radius: "max(4, 0.7 * range)", seconds: 3}, forget]
      rejoin:
        when: band.leader and distance(band.leader) > tether
        while: band.leader
        mode: return
        do: [set_speed: jog, chase: {point: band.leader, within: 0.5 * tether}]
      wander:
        mode: patrol
        meanwhile: {set_speed: walk}
        states:
          follow:
            when: not band.leads and band.leader
            do: {wander: {around: band.leader, radius: 0.6 * tether}}
          roam: {do: {wander: 3}}

actors:
  hero:
    position: [-34, 0, 2]
    health: 100000    # It outlasts the story, however many --agents fight.
    attack: {damage: 18, range: 25}
    script: |
      wait 2; go -18 0 2; wait 4                 # It is seen, and does not strike.
      attack kind brute; wait 0.5; attack kind brute; wait 0.5; attack kind brute; wait 0.5; attack kind brute
      wait 3; attack kind shaman; attack kind shaman; attack kind shaman; wait 2
      run; go -5 0 2; go -14 0 6; go -15 0 -3; wait 4
      attack kind mage; wait 0.3; attack kind mage; wait 0.3; attack kind mage; wait 0.3; attack kind mage
      wait 0.3; attack kind mage; wait 0.3; attack kind mage     # The leader falls.
      wait 4; go -19 0 -9; jump -20 3 -10; face -6 3 2     # No path leads to the roof.
      wait 6; jump -41 0 32
  player:
    position: [-38, 0, 32]
    health: 400
