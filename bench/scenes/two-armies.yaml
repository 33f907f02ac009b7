# Two armies that look for each other, each on its own half of a city. Mix them with
# --set spawn.centre=auto --set spawn.size=auto.
world.step_rate: 30
level.shape: city

kinds:
  red:
    spawn: {count: 50_000, centre: [-100, 0, 0], size: [200, 0, 400]}
    body.type: walker
    roam: {places: 16, rest: 1}
    sight.radius: 30
    relationships.default: enemy
  blue:
    extends: red
    spawn.centre: [100, 0, 0]
