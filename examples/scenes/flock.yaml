# A million boids, spread evenly, with 32 neighbours each at the start.
bounds:
  type: steer
  size: [253.9, 253.9, 253.9]
  keep_density: true

kinds:
  boid:
    spawn: {count: 1000000}
