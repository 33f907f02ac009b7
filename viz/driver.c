/* Driving an actor. It meets the level's own triangles and not a navmesh, so it can go where walkers cannot.
 */
#include "driver.h"

#include <math.h>
#include <string.h>

#include "session.h"

/* Metres, and metres a second. */
#define HIGHEST_STEP 0.45
#define THINNEST_BODY 0.1
#define FALLING_SPEED 9.0

enum { MOST_STRIDES = 32, WALLS_AT_ONCE = 2 };

static bool read_actor(throng_world *world, throng_id actor, throng_actor_info *info)
{
    return throng_actor_read(world, actor, info, sizeof *info) == THRONG_OK;
}

throng_id actor_after(throng_world *world, throng_id actor)
{
    throng_id ids[THRONG_MAX_ACTORS];
    const uint32_t count = throng_actors(world, ids, COUNT_OF(ids));
    bool has_passed = actor == 0;
    for (uint32_t i = 0; i < count; i++) {
        throng_actor_info info;
        if (has_passed && read_actor(world, ids[i], &info) && !info.def.clue)
            return ids[i];
        has_passed |= ids[i] == actor;
    }
    return 0;
}

throng_id actor_for_player(throng_world *world)
{
    throng_id ids[THRONG_MAX_ACTORS];
    const uint32_t count = throng_actors(world, ids, COUNT_OF(ids));
    for (uint32_t i = 0; i < count; i++) {
        throng_actor_info info;
        if (read_actor(world, ids[i], &info) && !info.def.clue && !info.scripted)
            return ids[i];
    }
    return actor_after(world, 0);
}

void driver_take(driver *self, throng_world *world, throng_id actor)
{
    if (actor == self->actor)
        return;
    /* This is refused for an actor that has gone, which needs no script. */
    if (self->actor)
        throng_actor_run_script(world, self->actor, 1);
    *self = (driver){.actor = actor, .is_followed = actor != 0};
}

/* The body is a ball above the highest step, which walls push level. */
static throng_status leave_walls(throng_world *world, double radius, double feet[3])
{
    for (int wall = 0; wall < WALLS_AT_ONCE; wall++) {
        const throng_sphere body = {{feet[0], feet[1] + HIGHEST_STEP + radius, feet[2]}, radius};
        throng_hit hit;
        TRY(throng_nearest_surfaces(world, &body, 1, &hit));
        if (!hit.part)
            break;
        feet[0] += hit.normal[0] * (radius - hit.distance);
        feet[2] += hit.normal[2] * (radius - hit.distance);
    }
    return THRONG_OK;
}

/* Gives minus infinity where there is no floor. */
static throng_status find_floor(throng_world *world, const double feet[3], double *height)
{
    const throng_ray down = {{feet[0], feet[1] + HIGHEST_STEP, feet[2]}, {0, -1, 0}, INFINITY};
    throng_hit hit;
    TRY(throng_cast_rays(world, &down, 1, &hit));
    *height = hit.part ? down.origin[1] - hit.distance : -INFINITY;
    return THRONG_OK;
}

/* In strides of half its radius, so that it passes through no wall. It stops at the edge of the world. */
static throng_status walk(throng_world *world, double radius, const double way[2], double seconds,
                          double feet[3])
{
    const double length = hypot(way[0], way[1]);
    const int strides = (int)fmin(ceil(2 * length / radius), MOST_STRIDES);
    const double share = fmin(1.0 / fmax(strides, 1), radius / 2 / fmax(length, 1e-9));
    double floor_height = 0;
    TRY(find_floor(world, feet, &floor_height));
    for (int stride = 0; stride < strides; stride++) {
        double next[] = {feet[0] + share * way[0], feet[1], feet[2] + share * way[1]}, next_floor = 0;
        TRY(leave_walls(world, radius, next));
        TRY(find_floor(world, next, &next_floor));
        if (isinf(next_floor) && !isinf(floor_height))
            break;
        memcpy(feet, next, sizeof next);
        floor_height = next_floor;
        feet[1] = fmax(feet[1], floor_height);
    }
    if (!isinf(floor_height))
        feet[1] = fmax(feet[1] - FALLING_SPEED * seconds, floor_height);
    return THRONG_OK;
}

throng_status driver_step(driver *self, throng_world *world, throng_error *error)
{
    throng_actor_info info;
    if (!self->actor || !read_actor(world, self->actor, &info)) {
        *self = (driver){0};
        return THRONG_OK;
    }
    if (info.health <= 0)
        return THRONG_OK;
    throng_actor_pose pose = info.pose;
    pose.jump = 0;
    pose.stance = self->crouches ? THRONG_STANCE_CROUCH : self->runs ? THRONG_STANCE_RUN : THRONG_STANCE_WALK;
    const double seconds = 1 / world_knob(world, OF_WORLD, "world.step_rate").numbers[0];
    const double length = hypot(self->direction[0], self->direction[1]);
    const double scale = length > 0 ? info.def.speed[pose.stance] * seconds / length : 0;
    const double way[] = {self->direction[0] * scale, self->direction[1] * scale};
    if (length > 0)
        memcpy(pose.facing, (double[]){way[0], 0, way[1]}, sizeof pose.facing);
    TRY(from_world(world, walk(world, fmax(info.def.radius, THINNEST_BODY), way, seconds, pose.position),
                   error));
    return from_world(world, throng_actors_pose(world, &self->actor, 1, &pose), error);
}

throng_status actor_put(throng_world *world, throng_id actor, const double point[3], throng_error *error)
{
    throng_actor_info info;
    TRY(from_world(world, throng_actor_read(world, actor, &info, sizeof info), error));
    memcpy(info.pose.position, point, sizeof info.pose.position);
    info.pose.jump = 1;
    return from_world(world, throng_actors_pose(world, &actor, 1, &info.pose), error);
}
