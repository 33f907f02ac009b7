/* A slow and obvious flock, which shares no code with the library. */
#include "flock_reference.h"

#include <float.h>
#include <math.h>

#define HALF_TURN 3.14159265358979323846

typedef enum reaction { FLOCK, IGNORE, AVOID, CHASE, REACTION_COUNT } reaction;

typedef struct kind_rules {
    reaction reactions[THRONG_MAX_KINDS];
    double range[REACTION_COUNT];
    double field_of_view, separation_radius;
    double separation, alignment, cohesion, avoid, chase, seek;
    double target[3];
    double min_speed, max_speed, max_acceleration;
} kind_rules;

typedef struct rules {
    kind_rules kinds[THRONG_MAX_KINDS];
    double seconds, margin, turn;
    double centre[3], size[3];
    double seam_error; /* m: the rounding of an offset across a wrapped face */
    bool planar, steers, wraps;
} rules;

static throng_knob_value knob(const throng_scene *scene, const char *kind, const char *name)
{
    throng_knob_value value;
    throng_error error;
    const char *path = kind ? format_text("kinds.%s.%s", kind, name) : name;
    ASSERT_OK(throng_scene_get(scene, path, &value, &error), error.message);
    return value;
}

static double number(const throng_scene *scene, const char *kind, const char *name)
{
    const throng_knob_value value = knob(scene, kind, name);
    return (value.is_auto ? knob(scene, kind, "neighbours.radius") : value).numbers[0];
}

static kind_rules read_kind(const throng_scene *scene, const char *kind)
{
    kind_rules own = {
        .range = {[FLOCK] = number(scene, kind, "neighbours.radius"),
                  [AVOID] = number(scene, kind, "avoid.radius"),
                  [CHASE] = number(scene, kind, "chase.radius")},
        .field_of_view = number(scene, kind, "neighbours.field_of_view"),
        .separation = number(scene, kind, "separation.strength"),
        .alignment = number(scene, kind, "alignment.strength"),
        .cohesion = number(scene, kind, "cohesion.strength"),
        .avoid = number(scene, kind, "avoid.strength"),
        .chase = number(scene, kind, "chase.strength"),
        .seek = number(scene, kind, "seek.strength"),
        .max_speed = number(scene, kind, "speed.max"),
        .max_acceleration = number(scene, kind, "acceleration.max"),
    };
    own.separation_radius = fmin(number(scene, kind, "separation.radius"), own.range[FLOCK]);
    own.min_speed = fmin(number(scene, kind, "speed.min"), own.max_speed);
    const throng_knob_value target = knob(scene, kind, "seek.target");
    memcpy(own.target, target.numbers, sizeof own.target);
    static const char *const names[] = {"flock", "ignore", "avoid", "chase"};
    for (uint32_t other = 0; other < throng_scene_kind_count(scene); other++) {
        const throng_knob_value chosen =
            knob(scene, kind, format_text("reactions.%s", throng_scene_kind_name(scene, other)));
        for (reaction each = FLOCK; each < REACTION_COUNT; each++)
            if (strcmp(chosen.text, names[each]) == 0)
                own.reactions[other] = each;
    }
    return own;
}

static const rules *read_rules(const throng_scene *scene)
{
    rules *all = test_memory(sizeof *all);
    const throng_knob_value bounds = knob(scene, NULL, "bounds.type");
    all->steers = strcmp(bounds.text, "steer") == 0;
    all->wraps = strcmp(bounds.text, "wrap") == 0;
    all->planar = number(scene, NULL, "world.planar") != 0;
    all->seconds = 1 / number(scene, NULL, "world.step_rate");
    all->margin = number(scene, NULL, "bounds.margin");
    all->turn = number(scene, NULL, "bounds.turn");
    for (int axis = 0; axis < 3; axis++) {
        all->centre[axis] = knob(scene, NULL, "bounds.centre").numbers[axis];
        all->size[axis] = knob(scene, NULL, "bounds.size").numbers[axis];
        const double farthest = fabs(remainder(all->centre[axis], 2048)) + all->size[axis];
        all->seam_error = fmax(all->seam_error, FLT_EPSILON * farthest);
    }
    for (uint32_t kind = 0; kind < throng_scene_kind_count(scene); kind++)
        all->kinds[kind] = read_kind(scene, throng_scene_kind_name(scene, kind));
    return all;
}

/* A vector, and how far rounding may have taken it. */
typedef struct estimate {
    double of[3];
    double error;
} estimate;

static void add(estimate *sum, const double term[3], double factor, double term_error)
{
    for (int axis = 0; axis < 3; axis++)
        sum->of[axis] += term[axis] * factor;
    sum->error += (STATED_ROUNDING * length_of(term) + term_error) * fabs(factor);
}

static void scale(estimate *vector, double factor)
{
    for (int axis = 0; axis < 3; axis++)
        vector->of[axis] *= factor;
    vector->error *= factor;
}

typedef struct sight {
    estimate pushes, offsets, velocities;
    estimate prey;
    double prey_distance;
    forecast result;
} sight;

static estimate offset_between(const rules *all, const double from[3], const double to[3], bool wraps)
{
    estimate offset = {{0}, 0};
    for (int axis = 0; axis < 3; axis += all->planar ? 2 : 1) {
        offset.of[axis] = to[axis] - from[axis];
        if (wraps && fabs(offset.of[axis]) > all->size[axis] / 2) {
            offset.of[axis] = remainder(offset.of[axis], all->size[axis]);
            offset.error = all->seam_error;
        }
    }
    return offset;
}

static void add_push(sight *seen, const estimate *offset, double radius, double strength)
{
    const double distance = length_of(offset->of);
    const double steep = radius / (distance * distance + pow(radius / 1024, 2));
    if (steep <= 1 / radius)
        return;
    add(&seen->pushes, offset->of, -strength * steep, offset->error);
    add(&seen->pushes, offset->of, strength / radius, offset->error);
}

static bool is_in_view(const rules *all, const agent *me, const estimate *offset, double range,
                       bool *doubtful)
{
    const double distance = length_of(offset->of);
    const double slack = STATED_ROUNDING * distance + offset->error;
    if (distance > range + slack)
        return false;
    *doubtful |= distance > range - slack;
    for (int axis = 0; all->wraps && axis < 3; axis++)
        *doubtful |= fabs(offset->of[axis]) > all->size[axis] / 2 - all->seam_error;
    const double field_of_view = all->kinds[me->kind].field_of_view;
    const double speed = length_of(me->velocity);
    if (field_of_view == 360 || speed == 0)
        return distance < range;
    double ahead = 0;
    for (int axis = 0; axis < 3; axis++)
        ahead += offset->of[axis] * me->velocity[axis] / speed;
    const double edge = distance * cos(field_of_view / 360 * HALF_TURN);
    *doubtful |= fabs(ahead - edge) < 2 * slack;
    return distance < range && ahead >= edge;
}

static void meet(const rules *all, const agent *me, const agent *other, sight *seen)
{
    const kind_rules *own = &all->kinds[me->kind];
    const reaction response = own->reactions[other->kind];
    const estimate offset = offset_between(all, me->position, other->position, all->wraps);
    if (response == IGNORE || !is_in_view(all, me, &offset, own->range[response], &seen->result.doubtful))
        return;
    const double distance = length_of(offset.of);
    seen->result.neighbours++;
    if (response == FLOCK) {
        seen->result.mates++;
        seen->result.doubtful |= distance < own->separation_radius / 1000 + offset.error;
        add(&seen->offsets, offset.of, 1, offset.error);
        add(&seen->velocities, other->velocity, 1, 0);
        add_push(seen, &offset, own->separation_radius, own->separation);
    } else if (response == AVOID) {
        add_push(seen, &offset, own->range[AVOID], own->avoid);
    } else {
        seen->result.doubtful |= fabs(distance - seen->prey_distance) <
                                 STATED_ROUNDING * distance + offset.error + seen->prey.error;
        seen->prey = distance < seen->prey_distance ? offset : seen->prey;
        seen->prey_distance = fmin(distance, seen->prey_distance);
    }
}

static void pursue(estimate *sum, const agent *me, const estimate *offset, double speed, double strength)
{
    const double distance = length_of(offset->of);
    if (distance > 0)
        add(sum, offset->of, strength * speed / distance, offset->error);
    add(sum, me->velocity, -strength, 0);
}

static estimate acceleration_of(const rules *all, const agent *me, const sight *seen)
{
    const kind_rules *own = &all->kinds[me->kind];
    estimate sum = seen->pushes;
    if (seen->result.mates > 0) {
        add(&sum, seen->velocities.of, own->alignment / seen->result.mates, seen->velocities.error);
        add(&sum, me->velocity, -own->alignment, 0);
        add(&sum, seen->offsets.of, own->cohesion / seen->result.mates, seen->offsets.error);
    }
    if (isfinite(seen->prey_distance))
        pursue(&sum, me, &seen->prey, own->max_speed, own->chase);
    const estimate to_target = offset_between(all, me->position, own->target, false);
    pursue(&sum, me, &to_target, own->max_speed, own->seek);
    for (int axis = 0; all->steers && axis < 3; axis += all->planar ? 2 : 1) {
        const double margin = fmin(all->margin, all->size[axis] / 2);
        const double calm = all->size[axis] / 2 - margin;
        const double place = me->position[axis] - all->centre[axis];
        double back[3] = {0};
        back[axis] = fmin(fmax(place, -calm), calm) - place;
        add(&sum, back, all->turn / margin, 0);
    }
    const double size = length_of(sum.of);
    if (size > own->max_acceleration)
        scale(&sum, own->max_acceleration / size);
    return sum;
}

static forecast move(const rules *all, const agent *me, const sight *seen)
{
    const kind_rules *own = &all->kinds[me->kind];
    const estimate acceleration = acceleration_of(all, me, seen);
    estimate velocity = {{0}, 0};
    add(&velocity, me->velocity, 1, 0);
    add(&velocity, acceleration.of, all->seconds, acceleration.error);
    const double speed = length_of(velocity.of);
    if (speed > 0)
        scale(&velocity, fmin(fmax(speed, own->min_speed), own->max_speed) / speed);
    forecast result = seen->result;
    result.doubtful |= speed == 0 && own->min_speed > 0;
    result.allowance = velocity.error;
    for (int axis = 0; axis < 3; axis++) {
        result.velocity[axis] = velocity.of[axis];
        result.position[axis] = me->position[axis] + velocity.of[axis] * all->seconds;
        result.mates_velocity[axis] = seen->velocities.of[axis];
    }
    return result;
}

forecast *forecast_step(const throng_world *world, const agent *agents, uint32_t count)
{
    const rules *all = read_rules(throng_world_scene(world));
    agent *flat = memcpy(new_agents(count), agents, count * sizeof *agents);
    for (uint32_t i = 0; all->planar && i < count; i++)
        flat[i].velocity[1] = 0;
    forecast *results = test_memory((count + 1) * sizeof *results);
    for (uint32_t i = 0; i < count; i++) {
        sight seen = {.prey_distance = INFINITY};
        for (uint32_t other = 0; other < count; other++)
            if (other != i)
                meet(all, &flat[i], &flat[other], &seen);
        results[i] = move(all, &flat[i], &seen);
    }
    return results;
}

/* The origin is within 1,024 m of the box's centre or of the first agent. */
static bool is_in_place(const rules *all, const agent *first, const agent *found, const forecast *expected)
{
    const estimate gap = offset_between(all, expected->position, found->position, all->wraps);
    const double from_origin =
        2048 + fmax(distance_between(found->position, first->position), length_of(all->size));
    return length_of(gap.of) <= FLT_EPSILON * from_origin + expected->allowance * all->seconds &&
           (!all->planar || found->position[1] == expected->position[1]);
}

uint32_t compare_step(throng_world *world, const char *label)
{
    const rules *all = read_rules(throng_world_scene(world));
    const uint32_t count = throng_agent_count(world);
    const agent *before = read_agents(world);
    run_steps(world, 1);
    if (counters_of(world).sampled_agents > 0)
        return 0;
    const forecast *expected = forecast_step(world, before, count);
    const agent *after = read_agents(world);
    uint32_t compared = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (expected[i].doubtful)
            continue;
        const double error = distance_between(after[i].velocity, expected[i].velocity);
        if (after[i].neighbours != expected[i].neighbours || !(error <= expected[i].allowance) ||
            !is_in_place(all, before, &after[i], &expected[i]))
            ck_abort_msg(
                "agent %u has %u neighbours for %u, and is off by %g m/s (%g allowed) and %g m: %.1800s", i,
                after[i].neighbours, expected[i].neighbours, error, expected[i].allowance,
                distance_between(after[i].position, expected[i].position), label);
        compared++;
    }
    return compared;
}
