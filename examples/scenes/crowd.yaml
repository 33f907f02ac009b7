# A city whose people run between sixteen places, and rest a moment at each.
world.step_rate: 30

level.shape: city

kinds:
  walker:
    spawn.count: 2000
    body.type: walker
    speed: {profile: run, run: 3.5}
    roam: {places: 16, rest: 1}
