/* Turns the flock's knobs into the tables of kernels/flock.cl, and launches it. */
#include "motion/flock.h"

#include <math.h>
#include <string.h>

#include "base/angles.h"
#include "config/scene.h"
#include "motion/flock_knobs.h"
#include "store/body_knobs.h"

enum { NEED_FLOCK, NEED_AVOID, NEED_CHASE, NEEDS_PER_KIND };

throng_status flock_create(flock *self, grid *sorter, program *kernels, throng_error *error)
{
    self->grid = sorter;
    if (device_info(sorter->agents->device)->lanes == 1)
        TRY(program_kernel(kernels, "flock_plain", &self->plain_kernel, error));
    return program_kernel(kernels, "flock", &self->kernel, error);
}

void flock_destroy(flock *self)
{
    table_destroy(&self->kinds);
}

static flock_settings read_settings(const throng_scene *scene, uint32_t kind)
{
    flock_settings settings;
    scene_read(scene, &flock_knobs, kind, &settings);
    settings.avoid_radius = isnan(settings.avoid_radius) ? settings.radius : settings.avoid_radius;
    settings.chase_radius = isnan(settings.chase_radius) ? settings.radius : settings.chase_radius;
    return settings;
}

static need need_of(const throng_scene *scene, uint32_t kind, reaction wanted, double range)
{
    need found = {.kind = kind, .range = range};
    body_settings shape;
    scene_read(scene, &body_knobs, kind, &shape);
    for (uint32_t other = 0; shape.type == BODY_FLIER && other < throng_scene_kind_count(scene); other++)
        found.seen_kinds |= (uint32_t)(scene_reaction(scene, kind, other) == wanted) << other;
    return found;
}

static FlockKind row_for(const flock_settings *settings, const need *needs, uint32_t number)
{
    const double cosine = cosine_of_degrees(settings->field_of_view / 2);
    return (FlockKind){
        .flocks = needs[NEED_FLOCK].search == number ? needs[NEED_FLOCK].seen_kinds : 0,
        .avoids = needs[NEED_AVOID].search == number ? needs[NEED_AVOID].seen_kinds : 0,
        .chases = needs[NEED_CHASE].search == number ? needs[NEED_CHASE].seen_kinds : 0,
        .radius = (float)settings->radius,
        .avoid_radius = (float)settings->avoid_radius,
        .chase_radius = (float)settings->chase_radius,
        .cone = settings->field_of_view < 360 ? (float)(cosine * fabs(cosine)) : ALL_ROUND,
        .separation_radius = (float)fmin(settings->separation_radius, settings->radius),
        .separation = (float)settings->separation,
        .alignment = (float)settings->alignment,
        .cohesion = (float)settings->cohesion,
        .avoid = (float)settings->avoid,
        .chase = (float)settings->chase,
        .seek = (float)settings->seek,
        .min_speed = (float)fmin(settings->min_speed, settings->max_speed),
        .max_speed = (float)settings->max_speed,
        .max_acceleration = (float)settings->max_acceleration,
    };
}

throng_status flock_configure(flock *self, const throng_scene *scene, const space_settings *space,
                              column_table *columns, throng_error *error)
{
    const uint32_t kinds = throng_scene_kind_count(scene);
    flock_settings settings[THRONG_MAX_KINDS];
    need needs[THRONG_MAX_KINDS * NEEDS_PER_KIND];
    for (uint32_t kind = 0; kind < kinds; kind++) {
        need *own = &needs[(size_t)kind * NEEDS_PER_KIND];
        settings[kind] = read_settings(scene, kind);
        memcpy(self->targets[kind], settings[kind].target, sizeof settings[kind].target);
        own[NEED_FLOCK] = need_of(scene, kind, REACTION_FLOCK, settings[kind].radius);
        own[NEED_AVOID] = need_of(scene, kind, REACTION_AVOID, settings[kind].avoid_radius);
        own[NEED_CHASE] = need_of(scene, kind, REACTION_CHASE, settings[kind].chase_radius);
    }
    plan_searches(needs, kinds * NEEDS_PER_KIND, space->crowding_limit, &self->plan);
    const size_t row_count = (size_t)self->plan.count * kinds;
    TRY(table_resize(&self->kinds, self->grid->agents->device, row_count * sizeof(FlockKind), error));
    self->kind_count = kinds;
    FlockKind *rows = self->kinds.rows;
    for (uint32_t row = 0; row < row_count; row++)
        rows[row] =
            row_for(&settings[row % kinds], &needs[(size_t)(row % kinds) * NEEDS_PER_KIND], row / kinds);
    return add_carried_columns(&self->plan, FLOCK_CARRIED_COLUMNS, columns, error);
}

/* Targets are from the origin, which can move while the world is empty. */
static void upload_kinds(flock *self)
{
    const double *origin = self->grid->agents->origin;
    for (uint32_t axis = 0; axis < 3; axis++) {
        self->kinds.changed |= self->origin[axis] != origin[axis];
        self->origin[axis] = origin[axis];
    }
    FlockKind *rows = self->kinds.rows;
    for (uint32_t row = 0; self->kinds.changed && row < self->plan.count * self->kind_count; row++)
        for (uint32_t axis = 0; axis < 3; axis++)
            rows[row].target[axis] = (float)(self->targets[row % self->kind_count][axis] - origin[axis]);
    table_upload(&self->kinds);
}

/* What the living kinds ask of the inner loop. Leaving out the rest changes no result. */
static uint32_t features_of(const flock *self, uint32_t number, const search *wanted)
{
    const id_table *ids = &self->grid->agents->ids;
    const uint32_t sorted_kinds = wanted->moves ? UINT32_MAX : wanted->seen_kinds;
    uint32_t features = 0;
    for (uint32_t kind = 0; kind < self->kind_count; kind++) {
        const FlockKind *row = (const FlockKind *)self->kinds.rows + (size_t)number * self->kind_count + kind;
        if (ids->population[kind] == 0 || !(self->plan.looking_kinds[number] >> kind & 1))
            continue;
        features |= row->cone != ALL_ROUND ? FLOCK_CONES : 0;
        features |= ids_population(ids, sorted_kinds & ~row->flocks) > 0 ? FLOCK_KINDS : 0;
        features |= ids_population(ids, row->avoids | row->chases) > 0 ? FLOCK_STRANGERS : 0;
    }
    return features;
}

void flock_step(flock *self, const Space *space)
{
    const store *agents = self->grid->agents;
    upload_kinds(self);
    uint32_t order[MOST_SEARCHES];
    const uint32_t count = order_searches(&self->plan, &agents->ids, order);
    for (uint32_t i = 0; i < count; i++) {
        search wanted = self->plan.searches[order[i]];
        wanted.moves = i + 1 == count;
        const Grid layout = grid_sort(self->grid, space, &wanted);
        const FlockPass pass = {.first_kind = order[i] * self->kind_count,
                                .features = features_of(self, order[i], &wanted),
                                .carried = first_carried_column(&agents->columns),
                                .resumes = i > 0};
        const bool plain = count == 1 && !pass.features && !space->planar && space->bounds != BOUNDS_WRAP;
        kernel *chosen = plain && self->plain_kernel ? self->plain_kernel : self->kernel;
        LAUNCH(agents->device, chosen, "flock", kernel_groups(chosen, layout.agents, SEARCHES_PER_GROUP),
               GRID_ARGUMENTS(self->grid, layout), VALUE_ARGUMENT(pass), BUFFER_ARGUMENT(self->kinds.buffer));
    }
}
