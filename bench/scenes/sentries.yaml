# Walkers roam a city, and watch and listen for sixteen actors. About a fifth of them have one within sight's range.
world.step_rate: 30
level.shape: city

kinds:
  sentry:
    spawn.count: 100_000
    body.type: walker
    roam: {places: 16, rest: 1}
    sight.radius: 30
    hearing.range: 25
    health.max: 100
    relationships.default: enemy

actors:
  a1: {position: [-150, 0, -150], script: "wait 0.00; go -120 0 -150; go -150 0 -150; repeat"}
  a2: {position: [-50, 0, -150], script: "wait 0.03; go -20 0 -150; go -50 0 -150; repeat"}
  a3: {position: [50, 0, -150], script: "wait 0.06; go 80 0 -150; go 50 0 -150; repeat"}
  a4: {position: [150, 0, -150], script: "wait 0.09; go 180 0 -150; go 150 0 -150; repeat"}
  b1: {position: [-150, 0, -50], script: "wait 0.12; go -120 0 -50; go -150 0 -50; repeat"}
  b2: {position: [-50, 0, -50], script: "wait 0.15; go -20 0 -50; go -50 0 -50; repeat"}
  b3: {position: [50, 0, -50], script: "wait 0.18; go 80 0 -50; go 50 0 -50; repeat"}
  b4: {position: [150, 0, -50], script: "wait 0.21; go 180 0 -50; go 150 0 -50; repeat"}
  c1: {position: [-150, 0, 50], script: "wait 0.24; go -120 0 50; go -150 0 50; repeat"}
  c2: {position: [-50, 0, 50], script: "wait 0.27; go -20 0 50; go -50 0 50; repeat"}
  c3: {position: [50, 0, 50], script: "wait 0.30; go 80 0 50; go 50 0 50; repeat"}
  c4: {position: [150, 0, 50], script: "wait 0.33; go 180 0 50; go 150 0 50; repeat"}
  d1: {position: [-150, 0, 150], script: "wait 0.36; go -120 0 150; go -150 0 150; repeat"}
  d2: {position: [-50, 0, 150], script: "wait 0.39; go -20 0 150; go -50 0 150; repeat"}
  d3: {position: [50, 0, 150], script: "wait 0.42; go 80 0 150; go 50 0 150; repeat"}
  d4: {position: [150, 0, 150], script: "wait 0.45; go 180 0 150; go 150 0 150; repeat"}
