/* The targets' timers, places and holds. */
#include "motion/targets.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/memory.h"
#include "base/random.h"
#include "config/scene.h"

void targets_destroy(target_list *self)
{
    free(self->items);
}

/* "Auto" counts as a value of its own, so that a change of the bounds releases no hold. */
static uint64_t recipe_of(const target_settings *settings)
{
    double numbers[11] = {settings->interval, settings->order};
    for (uint32_t axis = 0; axis < 3; axis++) {
        numbers[2 + axis] = fmin(settings->position[axis], INFINITY);
        numbers[5 + axis] = fmin(settings->area_centre[axis], INFINITY);
        numbers[8 + axis] = fmin(settings->area_size[axis], INFINITY);
    }
    return XXH3_64bits_withSeed(settings->places.items, settings->places.count * sizeof(double[3]),
                                XXH3_64bits(numbers, sizeof numbers)) |
           1;
}

throng_status targets_configure(target_list *self, const throng_scene *scene, const space_settings *space,
                                throng_error *error)
{
    const uint32_t count = scene_entry_count(scene, &target_collection);
    const uint32_t old_room = self->room;
    TRY(GROW_ARRAY(self->items, self->room, count, error));
    for (uint32_t number = old_room; number < self->room; number++)
        self->items[number] = (target_entry){0};
    self->count = count;
    self->seed = space->seed;
    self->step_rate = space->step_rate;
    for (uint32_t number = 0; number < count; number++) {
        target_settings *settings = &self->items[number].settings;
        scene_read(scene, &target_knobs, number, settings);
        self->items[number].recipe = recipe_of(settings);
        if (isnan(settings->area_centre[0]))
            memcpy(settings->area_centre, space->centre, sizeof space->centre);
        if (isnan(settings->area_size[0]))
            memcpy(settings->area_size, space->size, sizeof space->size);
    }
    return THRONG_OK;
}

/* How many times it has moved before that step: at most once in each. */
static uint64_t moves_by(const target_list *self, const target_entry *one, uint64_t step)
{
    if (one->settings.interval == 0)
        return 0;
    /* The margin keeps an interval of a whole number of steps from rounding to one step more. */
    const double steps_between = fmax(one->settings.interval * self->step_rate * (1 - 0x1p-44), 1);
    return (uint64_t)((double)step / steps_between);
}

static bool is_held(const target_list *self, const target_entry *one, uint64_t step)
{
    return one->hold.recipe == one->recipe && one->hold.move == moves_by(self, one, step);
}

void targets_release(target_list *self, uint64_t step)
{
    for (uint32_t number = 0; number < self->room; number++)
        if (number >= self->count || !is_held(self, &self->items[number], step))
            self->items[number].hold.recipe = 0;
}

static void place_after(const target_list *self, uint32_t number, uint64_t moves, double position[3])
{
    const target_settings *settings = &self->items[number].settings;
    const knob_points *places = &settings->places;
    const bool starts_apart = !isnan(settings->position[0]);
    random_stream stream = random_keyed(self->seed, RANDOM_TARGET + number, moves);
    const double *listed = starts_apart ? settings->position : settings->area_centre;
    if (places->count > 0 && (moves > 0 || !starts_apart)) {
        const bool drawn = moves > 0 && settings->order == ORDER_RANDOM;
        listed = places->items[(drawn ? random_next(&stream) : moves - starts_apart) % places->count];
    }
    for (uint32_t axis = 0; axis < 3; axis++)
        position[axis] =
            moves == 0 || places->count > 0
                ? listed[axis]
                : settings->area_centre[axis] + (random_fraction(&stream) - 0.5) * settings->area_size[axis];
}

void targets_locate(const target_list *self, uint32_t number, uint64_t step, double position[3])
{
    const target_entry *one = &self->items[number];
    if (is_held(self, one, step))
        memcpy(position, one->hold.position, sizeof one->hold.position);
    else
        place_after(self, number, moves_by(self, one, step), position);
}

void targets_hold(target_list *self, uint32_t number, uint64_t step, const double position[3])
{
    target_entry *one = &self->items[number];
    one->hold =
        (target_hold){{position[0], position[1], position[2]}, moves_by(self, one, step), one->recipe};
}

uint64_t targets_hash(const target_list *self)
{
    uint64_t sum = 0;
    for (uint32_t number = 0; number < self->count; number++) {
        const target_hold *hold = &self->items[number].hold;
        sum += hold->recipe ? XXH3_64bits_withSeed(hold->position, sizeof hold->position, number) : 0;
    }
    return sum;
}

void targets_save(const target_list *self, byte_writer *out)
{
    for (uint32_t number = 0; number < self->count; number++) {
        const target_hold *hold = &self->items[number].hold;
        if (!hold->recipe)
            continue;
        bytes_put_u32(out, number);
        bytes_put_reals(out, hold->position, 3);
    }
}

throng_status targets_load(target_list *self, uint64_t step, byte_reader *in, throng_error *error)
{
    while (in->left > 0) {
        const uint32_t number = bytes_get_u32(in);
        double position[3];
        bytes_get_reals(in, position, 3);
        TRY(bytes_check(in, error));
        if (number >= self->count)
            return fail(error, THRONG_BAD_INPUT, "the scene has no target %u", number);
        if (fmax(fmax(fabs(position[0]), fabs(position[1])), fabs(position[2])) > FURTHEST_TARGET)
            return fail(error, THRONG_BAD_INPUT, "target %u is not within %g m of 0", number,
                        FURTHEST_TARGET);
        targets_hold(self, number, step, position);
    }
    return THRONG_OK;
}
