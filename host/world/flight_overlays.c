/* Draws targets, their spheres' points and the rays that fliers try. A step keeps none of these, so they are
 * laid out again here from the kinds' rows, and cast at the level as a caller's rays are. */
#include "world/flight_overlays.h"

#include <math.h>

#include "base/angles.h"
#include "level/queries.h"
#include "store/batch.h"
#include "world/world.h"

enum { RAYS_AT_ONCE = 128 };

#define GOLDEN_DEGREES (GOLDEN_TURN * (360 / 0x1p32))

/* What a flier is making for. */
typedef struct errand {
    uint32_t target; /* TARGET_NONE if it has none, or has a goal of its own */
    uint32_t point;
    float own_goal[OWN_GOAL_COLUMNS];
    bool aims;
    double aim[3];
} errand;

static const FlierKind *flier_kind(const throng_world *world, uint32_t kind)
{
    const flight *fliers = &world->flight;
    return fliers->steers && fliers->fliers >> kind & 1 ? (const FlierKind *)fliers->kinds.rows + kind : NULL;
}

static double length_of(const double vector[3])
{
    return hypot(hypot(vector[0], vector[1]), vector[2]);
}

static throng_ray ray_to_point(const double centre[3], uint32_t point, const FlierKind *kind, bool planar)
{
    const double share = (point + 0.5) / kind->points;
    const double degrees = planar ? 360 * share : point * GOLDEN_DEGREES;
    const double height = planar ? 0 : 1 - 2 * share;
    const double aside = sqrt(1 - height * height);
    return (throng_ray){{centre[0], centre[1], centre[2]},
                        {(float)(aside * cosine_of_degrees(degrees)), (float)height,
                         (float)(aside * sine_of_degrees(degrees))},
                        kind->sphere_radius + kind->body_radius};
}

static void place_along(const throng_ray *ray, double distance, double place[3])
{
    for (uint32_t axis = 0; axis < 3; axis++)
        place[axis] = ray->origin[axis] + distance * ray->direction[axis];
}

static void draw_stretch(canvas *sheet, const throng_ray *ray, double from, double to, ink colour)
{
    double ends[2][3];
    place_along(ray, from, ends[0]);
    place_along(ray, to, ends[1]);
    draw_line(sheet, ends[0], ends[1], colour);
}

static throng_status read_errand(throng_world *world, const subject *one, errand *found)
{
    const Flight layout = flight_layout(&world->flight);
    *found = (errand){.target = TARGET_NONE};
    if (!layout.follower)
        return THRONG_OK;
    bindings outputs = {0};
    outputs.of[layout.follower + FOLLOWER_TARGET] = (binding){(char *)&found->target, 0, THRONG_U32};
    outputs.of[layout.follower + FOLLOWER_POINT] = (binding){(char *)&found->point, 0, THRONG_U32};
    for (uint32_t i = 0; layout.own_goal && i < OWN_GOAL_COLUMNS; i++)
        outputs.of[layout.own_goal + i] = (binding){(char *)&found->own_goal[i], 0, THRONG_F32};
    return store_read(&world->agents, &one->id, 1, &outputs, &world->error);
}

/* The target's place as this flier sees it: at its own height in a plane, and by the nearest image. */
static void locate_for(const throng_world *world, const subject *one, double place[3])
{
    const space_settings *space = &world->space;
    for (uint32_t axis = 0; space->bounds == BOUNDS_WRAP && axis < 3; axis++)
        place[axis] -= space->size[axis] * round((place[axis] - one->position[axis]) / space->size[axis]);
    place[1] = space->planar ? one->position[1] : place[1];
}

static throng_status find_errand(throng_world *world, const subject *one, const FlierKind *kind,
                                 errand *found)
{
    TRY(read_errand(world, one, found));
    const bool owns = found->own_goal[OWN_GOAL_PACE] > 0;
    found->target = found->target == TARGET_OF_KIND ? kind->target : found->target;
    found->target = owns || found->target >= world->targets.count ? TARGET_NONE : found->target;
    found->aims = owns || found->target != TARGET_NONE;
    for (uint32_t axis = 0; axis < 3; axis++)
        found->aim[axis] = world->agents.origin[axis] + found->own_goal[OWN_GOAL_PLACE + axis];
    if (found->target != TARGET_NONE)
        targets_locate(&world->targets, found->target, world->counters.steps, found->aim);
    locate_for(world, one, found->aim);
    if (found->target != TARGET_NONE && found->point < kind->points) {
        const throng_ray ray = ray_to_point(found->aim, found->point, kind, world->space.planar);
        place_along(&ray, kind->sphere_radius, found->aim);
    }
    return THRONG_OK;
}

throng_status draw_targets(throng_world *world, canvas *sheet)
{
    for (uint32_t number = 0; number < world->targets.count; number++) {
        double place[3];
        targets_locate(&world->targets, number, world->counters.steps, place);
        draw_cross(sheet, place, 0.5, INK_YELLOW);
    }
    return THRONG_OK;
}

static throng_status draw_points_round(throng_world *world, canvas *sheet, uint32_t number,
                                       const FlierKind *kind)
{
    double centre[3];
    targets_locate(&world->targets, number, world->counters.steps, centre);
    for (uint32_t first = 0; first < kind->points && !canvas_is_full(sheet); first += RAYS_AT_ONCE) {
        const uint32_t count = kind->points - first < RAYS_AT_ONCE ? kind->points - first : RAYS_AT_ONCE;
        throng_ray rays[RAYS_AT_ONCE];
        throng_hit hits[RAYS_AT_ONCE];
        for (uint32_t i = 0; i < count; i++)
            rays[i] = ray_to_point(centre, first + i, kind, world->space.planar);
        TRY(level_cast_rays(&world->level, rays, count, hits, &world->error));
        for (uint32_t i = 0; i < count; i++)
            draw_stretch(sheet, &rays[i], 0.95 * kind->sphere_radius, kind->sphere_radius,
                         hits[i].part ? INK_RED : INK_YELLOW);
    }
    return THRONG_OK;
}

throng_status draw_sphere_points(throng_world *world, canvas *sheet)
{
    uint32_t targets[THRONG_DRAWN_AGENTS];
    for (uint32_t i = 0; i < sheet->subject_count; i++) {
        const subject *one = &sheet->subjects[i];
        const FlierKind *kind = flier_kind(world, one->kind);
        errand found = {.target = TARGET_NONE};
        if (kind)
            TRY(find_errand(world, one, kind, &found));
        targets[i] = found.target;
        bool is_new = kind && found.target != TARGET_NONE;
        for (uint32_t earlier = 0; earlier < i; earlier++)
            is_new &= targets[earlier] != found.target || sheet->subjects[earlier].kind != one->kind;
        if (found.aims)
            draw_line(sheet, one->position, found.aim, ink_faded(INK_ORANGE, 0.5));
        if (is_new)
            TRY(draw_points_round(world, sheet, found.target, kind));
    }
    return THRONG_OK;
}

/* Choice 0 is the heading itself, as in throng_way. */
static throng_ray ray_of_choice(const throng_ray *ahead, uint32_t choice, uint32_t directions, bool planar)
{
    if (choice == 0)
        return *ahead;
    const double x = ahead->direction[0], y = ahead->direction[1], z = ahead->direction[2];
    const double side = z < 0 ? -1 : 1;
    const double scale = -1 / (side + z);
    const double level_across[3] = {z, 0, -x};
    const double across[3] = {1 + side * x * x * scale, side * x * y * scale, -side * x};
    const double up[3] = {x * y * scale, side + y * y * scale, -y};
    const double degrees = (choice - 1) * (planar ? 180 : 360 - GOLDEN_DEGREES);
    const double along = 1 - (2.0 * choice - 1) / directions;
    throng_ray ray = *ahead;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double aside = cosine_of_degrees(degrees) * (planar ? level_across : across)[axis] +
                             sine_of_degrees(degrees) * up[axis];
        ray.direction[axis] = (float)(along * ahead->direction[axis] + sqrt(1 - along * along) * aside);
    }
    return ray;
}

static throng_status draw_search(throng_world *world, canvas *sheet, const throng_ray *ahead,
                                 uint32_t directions)
{
    for (uint32_t first = 0; first <= directions && !canvas_is_full(sheet); first += RAYS_AT_ONCE) {
        const uint32_t count = directions - first < RAYS_AT_ONCE ? directions - first + 1 : RAYS_AT_ONCE;
        throng_ray rays[RAYS_AT_ONCE];
        throng_hit hits[RAYS_AT_ONCE];
        for (uint32_t i = 0; i < count; i++)
            rays[i] = ray_of_choice(ahead, first + i, directions, world->space.planar);
        TRY(level_cast_rays(&world->level, rays, count, hits, &world->error));
        for (uint32_t i = 0; i < count; i++) {
            draw_stretch(sheet, &rays[i], 0, hits[i].distance,
                         hits[i].part ? ink_faded(INK_RED, 0.5) : INK_GREEN);
            if (!hits[i].part)
                return THRONG_OK;
        }
    }
    return THRONG_OK;
}

static throng_status draw_rays_of(throng_world *world, canvas *sheet, const subject *one,
                                  const FlierKind *kind)
{
    const double velocity[3] = {one->velocity[0], world->space.planar ? 0 : one->velocity[1],
                                one->velocity[2]};
    const double speed = length_of(velocity);
    if (speed == 0 || kind->look_seconds == 0 || kind->swerve_rate == 0)
        return THRONG_OK;
    errand found;
    TRY(find_errand(world, one, kind, &found));
    throng_ray ahead;
    double to_aim[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        ahead.origin[axis] = one->position[axis];
        ahead.direction[axis] = (float)(velocity[axis] / speed);
        to_aim[axis] = found.aim[axis] - one->position[axis];
    }
    const double past_aim =
        found.aims ? length_of(to_aim) + speed * speed / (2 * kind->max_acceleration) : INFINITY;
    ahead.length = (float)fmin(speed * kind->look_seconds, past_aim) + kind->body_radius;
    return draw_search(world, sheet, &ahead, kind->directions);
}

throng_status draw_look_ahead(throng_world *world, canvas *sheet)
{
    for (uint32_t i = 0; world->level.count > 0 && i < sheet->subject_count; i++) {
        const FlierKind *kind = flier_kind(world, sheet->subjects[i].kind);
        if (kind)
            TRY(draw_rays_of(world, sheet, &sheet->subjects[i], kind));
    }
    return THRONG_OK;
}
