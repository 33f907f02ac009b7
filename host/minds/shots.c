/* Aims shots, flies them, and lands them. */
#include "minds/shots.h"

#include <stdlib.h>
#include <xxhash.h>

#include "base/angles.h"
#include "base/memory.h"
#include "base/random.h"
#include "config/scene.h"
#include "level/queries.h"
#include "store/body_knobs.h"

/* How high a body's chest is, over the height of its middle. */
#define CHEST_HEIGHT 1.6

enum { SHOT_REALS = 10, SHOT_BYTES = 3 * 8 + SHOT_REALS * 8 + 2 * 4 };

void shots_destroy(shot_list *self)
{
    free(self->items);
    free(self->rays);
    free(self->hits);
}

void shots_configure(shot_list *self, const throng_scene *scene)
{
    for (uint32_t kind = 0; kind < throng_scene_kind_count(scene); kind++) {
        body_settings shape;
        scene_read(scene, &body_knobs, kind, &shape);
        const float radius = (float)shape.radius, half = (float)shape.height / 2;
        self->physiques[kind] =
            shape.type == BODY_WALKER ? (physique){radius, half, half} : (physique){radius, radius, 0};
    }
}

static physique physique_of(const shot_list *self, const surroundings *around, throng_id id)
{
    if (!is_actor(id))
        return self->physiques[ids_kind(&around->agents->ids, slot_of_id(id))];
    const actor *one = actors_get(around->actors, id);
    const float half = (float)actor_height(one) / 2;
    return (physique){(float)one->def.radius, half, half};
}

static double dot(const double one[3], const double other[3])
{
    return one[0] * other[0] + one[1] * other[1] + one[2] * other[2];
}

/* When something at `speed` can first meet one that is at `apart` and keeps its velocity. If it never can,
 * the time to where that one is now. */
static double time_to_meet(const double apart[3], const double velocity[3], double speed)
{
    const double closing = dot(apart, velocity), squared = dot(apart, apart);
    const double discriminant = closing * closing + (speed * speed - dot(velocity, velocity)) * squared;
    const double divisor = discriminant >= 0 ? sqrt(discriminant) - closing : 0;
    return divisor > 0 ? fmin(squared / divisor, 4 * sqrt(squared) / speed) : sqrt(squared) / speed;
}

/* Uniform in a ball round the aim. */
static void stray(double way[3], double degrees, random_stream dice)
{
    const double reach = sqrt(dot(way, way)) * sine_of_degrees(degrees);
    double offset[3] = {1, 1, 1};
    while (dot(offset, offset) > 1)
        for (uint32_t axis = 0; axis < 3; axis++)
            offset[axis] = 2 * random_fraction(&dice) - 1;
    for (uint32_t axis = 0; axis < 3; axis++)
        way[axis] += reach * offset[axis];
}

void shots_chest(const shot_list *self, const surroundings *around, throng_id id, double world[3])
{
    surroundings_to_world(around, figure_body(around->actors, id)->position, world);
    world[1] += CHEST_HEIGHT * physique_of(self, around, id).lift;
}

throng_status shots_fire(shot_list *self, const surroundings *around, uint32_t slot, throng_id target,
                         uint32_t ability, const ability_settings *settings, double aim[3],
                         throng_error *error)
{
    TRY(GROW_ARRAY(self->items, self->room, (uint64_t)self->count + 1, error));
    const id_table *ids = &around->agents->ids;
    shot *made = &self->items[self->count++];
    self->fresh++;
    *made = (shot){ids_of_slot(ids, slot),
                   target,
                   ids_tag(ids, slot),
                   .speed = settings->shot_speed,
                   .radius = settings->shot_radius,
                   .amount = settings->amount,
                   .kind = ids_kind(ids, slot),
                   .ability = ability};
    shots_chest(self, around, made->shooter, made->position);
    shots_chest(self, around, target, aim);
    const float *moving = figure_body(around->actors, target)->velocity;
    const double velocity[3] = {moving[0], moving[1], moving[2]};
    double way[3] = {aim[0] - made->position[0], aim[1] - made->position[1], aim[2] - made->position[2]};
    const double ahead = settings->lead * time_to_meet(way, velocity, made->speed);
    for (uint32_t axis = 0; axis < 3; axis++)
        way[axis] += ahead * velocity[axis];
    if (settings->spread > 0)
        stray(way, settings->spread,
              random_keyed(around->space->seed + (uint32_t)*around->step, RANDOM_AIM, made->shooter));
    const double length = sqrt(dot(way, way));
    for (uint32_t axis = 0; axis < 3; axis++) {
        aim[axis] = made->position[axis] + way[axis];
        made->direction[axis] = length > 1e-6 ? way[axis] / length : axis == 0;
    }
    made->left = length + settings->overshoot;
    return THRONG_OK;
}

/* How far along `flown` it hits, or a negative number. It must come level with the body's middle, so one that
 * ends at a wall never hits a body that leans on the other side. */
static double distance_to_hit(const shot_list *self, const surroundings *around, const shot *one,
                              double flown, double seconds)
{
    if (!figure_is_alive(around->actors, one->target))
        return -1;
    const body *target = figure_body(around->actors, one->target);
    const physique shape = physique_of(self, around, one->target);
    const double radius = shape.radius + one->radius;
    double middle[3], apart[3], change[3];
    surroundings_to_world(around, target->position, middle);
    middle[1] += shape.lift;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double scale = axis == 1 && radius > 0 ? radius / (shape.half_height + one->radius) : 1;
        apart[axis] = scale * (one->position[axis] - (middle[axis] - target->velocity[axis] * seconds));
        change[axis] = scale * (one->direction[axis] - target->velocity[axis] / one->speed);
    }
    const double along = dot(change, change) > 0 ? fmax(0, -dot(apart, change) / dot(change, change)) : 0;
    for (uint32_t axis = 0; axis < 3; axis++)
        apart[axis] += along * change[axis];
    return along <= flown && dot(apart, apart) <= radius * radius ? along : -1;
}

static throng_status land(const surroundings *around, const shot *one, bool has_hit, throng_error *error)
{
    event_list *events = &around->agents->events;
    TRY(events_reserve(events, 1, error));
    events->events[events->count++] = (throng_event){one->shooter,
                                                     one->tag,
                                                     has_hit ? one->target : 0,
                                                     {one->position[0], one->position[1], one->position[2]},
                                                     has_hit ? (float)one->amount : 0,
                                                     one->ability,
                                                     THRONG_EVENT_SHOT_LANDED,
                                                     one->kind};
    return has_hit
               ? health_strike(around->health, (throng_blow){one->target, one->shooter, one->amount}, error)
               : THRONG_OK;
}

throng_status shots_fly(shot_list *self, const surroundings *around, throng_error *error)
{
    const double seconds = 1 / around->space->step_rate;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        shot one = self->items[i];
        const double flown = fmin(one.speed * seconds, one.left);
        const double hit = distance_to_hit(self, around, &one, flown, seconds);
        for (uint32_t axis = 0; axis < 3; axis++)
            one.position[axis] += one.direction[axis] * (hit >= 0 ? hit : flown);
        one.left -= flown;
        if (hit >= 0 || one.left <= 0)
            TRY(land(around, &one, hit >= 0, error));
        else
            self->items[kept++] = one;
    }
    self->count = kept;
    return THRONG_OK;
}

throng_status shots_find_walls(shot_list *self, level *walls, throng_error *error)
{
    const uint32_t count = self->fresh;
    self->fresh = 0;
    if (count == 0 || walls->count == 0)
        return THRONG_OK;
    TRY(GROW_ARRAY(self->rays, self->ray_room, count, error));
    TRY(GROW_ARRAY(self->hits, self->hit_room, count, error));
    shot *fresh = self->items + self->count - count;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t axis = 0; axis < 3; axis++) {
            self->rays[i].origin[axis] = fmin(fmax(fresh[i].position[axis], -1e8), 1e8);
            self->rays[i].direction[axis] = (float)fresh[i].direction[axis];
        }
        self->rays[i].length = (float)fresh[i].left;
    }
    TRY(level_cast_rays(walls, self->rays, count, self->hits, error));
    for (uint32_t i = 0; i < count; i++)
        if (self->hits[i].part)
            fresh[i].left = self->hits[i].distance;
    return THRONG_OK;
}

uint64_t shots_hash(const shot_list *self)
{
    return self->count ? XXH3_64bits(self->items, self->count * sizeof(shot)) : 0;
}

void shots_save(const shot_list *self, byte_writer *out)
{
    for (uint32_t i = 0; i < self->count; i++) {
        const shot *one = &self->items[i];
        bytes_put_u64(out, one->shooter);
        bytes_put_u64(out, one->target);
        bytes_put_u64(out, one->tag);
        bytes_put_reals(out, one->position, 3);
        bytes_put_reals(out, one->direction, 3);
        bytes_put_reals(out, (double[]){one->speed, one->left, one->radius, one->amount}, 4);
        bytes_put_u32(out, one->kind);
        bytes_put_u32(out, one->ability);
    }
}

throng_status shots_load(shot_list *self, uint32_t kinds, byte_reader *in, throng_error *error)
{
    TRY(GROW_ARRAY(self->items, self->room, in->left / SHOT_BYTES, error));
    for (self->count = 0; in->left >= SHOT_BYTES && !in->fault; self->count++) {
        shot *one = &self->items[self->count];
        double numbers[4];
        one->shooter = bytes_get_u64(in);
        one->target = bytes_get_u64(in);
        one->tag = bytes_get_u64(in);
        bytes_get_reals(in, one->position, 3);
        bytes_get_reals(in, one->direction, 3);
        bytes_get_reals(in, numbers, 4);
        one->speed = numbers[0], one->left = numbers[1], one->radius = numbers[2], one->amount = numbers[3];
        one->kind = bytes_get_u32(in);
        one->ability = bytes_get_u32(in);
        if (one->kind >= kinds || one->speed <= 0 || one->radius < 0 || one->amount < 0 ||
            one->amount > 1e9 || dot(one->direction, one->direction) > 2)
            return fail(error, THRONG_BAD_INPUT, "shot %u is not valid", self->count + 1);
    }
    return THRONG_OK;
}
