# A school in which each fish heeds its seven nearest, however near or far they are. Fear of a shark passes
# from fish to fish, and a fish that a shark reaches is removed.
bounds:
  type: steer
  size: [90, 36, 90]
  margin: 12
  turn: 14
  keep_density: true

kinds:
  fish:
    spawn: {count: 20000, shape: ball, size: [50, 20, 50], velocity: [2, 0, 0], speed: 1}
    neighbours: {radius: 3, nearest: 7}
  shark:
    spawn: {count: 3, speed: 4}
    neighbours: {radius: 15, nearest: 1}
    parameters: {cruise: 3.5, sprint: 7.5, agility: 2}

rule:
  parameters:
    cruise: {default: 2.5, least: 0, most: 50, unit: m/s, help: Its speed when calm}
    sprint: {default: 7, least: 0, most: 50, unit: m/s, help: Its speed when fleeing or hunting}
    agility: {default: 5, least: 0, most: 15, unit: 1/s, help: How quickly it takes the velocity that it wants}
    spacing: {default: 0.8, least: 0.01, most: 10, unit: m, help: The distance that a fish likes to keep}
    bite: {default: 0.4, least: 0, most: 3, unit: m, help: A fish this near to a shark is eaten}
  fields:
    fear: 0
  code: |
    struct Sums {
        Vector heading, pull, escape;
        float fear;
        int eaten;
    };

    void meet(Sums *sums, const Agent *me, const Neighbour *other)
    {
        Vector towards = vector_unit(other->offset);
        if (other->kind == KIND_shark) {
            sums->escape = vector_subtract(sums->escape, towards);
            sums->fear = 1;
            sums->eaten |= other->distance < me->parameters.bite;
        } else if (me->kind == KIND_shark) {
            sums->pull = towards;
        } else {
            float stretch = 1 - me->parameters.spacing / fmax(other->distance, 0.1f);
            sums->pull = vector_add_scaled(sums->pull, towards, 0.6f * stretch);
            sums->heading = vector_add_scaled(sums->heading, vector_unit(other->velocity), 1 + 8 * other->fear);
            sums->fear = fmax(sums->fear, 0.8f * other->fear);
        }
    }

    void update(Agent *me, const Sums *sums)
    {
        Vector wish = vector_add(vector_unit(me->velocity), vector_unit(sums->heading));
        wish = vector_add_scaled(vector_add(wish, sums->pull), sums->escape, 6);
        wish = vector_add_scaled(wish, random_unit_vector(me), 0.5f);

        me->fear = fmax(sums->fear, me->fear * exp(-me->dt));
        float haste = me->kind == KIND_shark ? me->neighbours > 0 : me->fear;
        Vector wanted = vector_scale(vector_unit(wish), mix(me->parameters.cruise, me->parameters.sprint, haste));
        float share = 1 - exp(-me->parameters.agility * me->dt);
        me->velocity = vector_add_scaled(me->velocity, vector_subtract(wanted, me->velocity), share);
        me->removed = me->kind == KIND_fish && sums->eaten;
    }
