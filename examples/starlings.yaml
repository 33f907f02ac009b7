# Starlings over a city. Open it with `./dev view`, and save a change here to see it reach the birds.
level: {shape: city, size: [160, 36, 160]}

bounds:
  type: steer
  centre: [0, 32, 0]
  size: [150, 48, 150]

kinds:
  starling:
    spawn: {count: 20000, centre: [0, 46, 0], size: [120, 14, 120]}
    body.radius: 0.3
    speed: {min: 6, max: 14}
    separation.strength: 5
    alignment.strength: 2.5
    cohesion.strength: 1.5
