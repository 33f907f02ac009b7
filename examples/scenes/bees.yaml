# A swarm, a tower, and a flower that hops from one side of it to the other.
level:
  shape: cylinder
  size: [8, 24, 8]
  position: [0, 12, 0]

bounds:
  centre: [0, 12, 0]
  size: [48, 24, 48]

kinds:
  bee:
    spawn: {count: 150, shape: ball, centre: [-14, 12, -12], size: [10, 10, 10]}
    body.radius: 0.1
    target: flower

targets:
  flower:
    places: [[-16, 8, 0], [16, 10, 0], [-11, 16, 11], [11, 6, -11]]
    interval: 10
