# Two armies roam one city, mixed, so that every agent has enemies in sight and the nearest change all the time.
world.step_rate: 30
level.shape: city

kinds:
  red:
    spawn.count: 50_000
    body.type: walker
    roam: {places: 16, rest: 1}
    sight.radius: 30
    relationships.default: enemy
  blue: {extends: red}
