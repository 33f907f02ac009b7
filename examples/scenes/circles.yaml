# The circles model: a million points that push near neighbours away and pull far ones in, and so gather
# into shells.
bounds:
  size: [100, 100, 100]
  keep_density: true

kinds:
  point:
    spawn: {count: 1000000, speed: 0}
    neighbours.radius: 2

rule:
  parameters:
    force: {default: 0.05, least: 0, most: 1, unit: m, help: The furthest that a point moves in a step}
  code: |
    struct Sums {
        Vector push;
        float count;
    };

    void meet(Sums *sums, const Agent *me, const Neighbour *other)
    {
        if (other->distance > 0) {
            float push = sin(other->distance * (-2 * 3.141f / me->radius));
            sums->push = vector_add_scaled(sums->push, other->offset, push / other->distance);
            sums->count += 1;
        }
    }

    void update(Agent *me, const Sums *sums)
    {
        me->position = vector_add_scaled(me->position, sums->push, me->parameters.force / fmax(sums->count, 1));
        me->velocity = vector(0, 0, 0);
    }
