# The Vicsek model: each particle takes the mean heading within its radius, its own included, and adds noise.
# With lengths in radii, the density is 4 and a particle moves 0.3 in a step.
world.planar: true
bounds:
  type: wrap
  size: [50, 1, 50]
  keep_density: true

kinds:
  particle:
    spawn: {count: 10000, speed: 18}
    neighbours.radius: 1

rule:
  parameters:
    noise: {default: 0.2, least: 0, most: 1, help: The width of the random turn as a share of a full circle}
    speed: {default: 18, least: 0.001, most: 1000, unit: m/s, help: The speed of every particle}
  code: |
    struct Sums {
        Vector velocity;
    };

    void meet(Sums *sums, const Agent *me, const Neighbour *other)
    {
        sums->velocity = vector_add(sums->velocity, other->velocity);
    }

    void update(Agent *me, const Sums *sums)
    {
        Vector mean = vector_add(sums->velocity, me->velocity);
        float angle = atan2(mean.z, mean.x) + 2 * M_PI_F * me->parameters.noise * (random_uniform(me) - 0.5f);
        me->velocity = vector_scale(vector(cos(angle), 0, sin(angle)), me->parameters.speed);
    }
