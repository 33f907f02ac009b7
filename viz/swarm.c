/* The agents' watched columns, and the look of each kind. */
#include "swarm.h"

#include <math.h>
#include <string.h>

#include "cli/measure.h"
#include "session.h"

static const char *const position_names[] = {"x", "y", "z"};
static const char *const velocity_names[] = {"vx", "vy", "vz"};
static const char *const optional_names[] = {"facing_x", "facing_z", "health"};

static bool has_column(const throng_world *world, const char *name)
{
    throng_column_info columns[MOST_COLUMNS];
    const uint32_t count = throng_columns(world, columns, MOST_COLUMNS);
    for (uint32_t i = 0; i < count && i < MOST_COLUMNS; i++)
        if (strcmp(columns[i].name, name) == 0)
            return columns[i].type == THRONG_F32;
    return false;
}

/* A flier whose scene gives it no body is sized by how far it sees, which suits its spacing. */
static look look_of(const throng_world *world, int32_t kind)
{
    const throng_knob_value radius = world_knob(world, kind, "body.radius");
    if (strcmp(world_knob(world, kind, "body.type").text, "walker") == 0)
        return (look){SHAPE_PAWN, fmaxf((float)radius.numbers[0], 0.05F),
                      (float)world_knob(world, kind, "body.height").numbers[0]};
    const bool has_body = strcmp(radius.layer, "default") != 0 && radius.numbers[0] > 0;
    const double half_length =
        has_body ? 1.5 * radius.numbers[0] : 0.1 * world_knob(world, kind, "neighbours.radius").numbers[0];
    return (look){SHAPE_DART, (float)half_length, (float)half_length};
}

throng_status swarm_watch(swarm *self, throng_world *world, const char *extra, throng_error *error)
{
    self->walks = false;
    self->kind_count = throng_scene_kind_count(throng_world_scene(world));
    for (uint32_t kind = 0; kind < self->kind_count; kind++) {
        self->looks[kind] = look_of(world, (int32_t)kind);
        self->is_mortal[kind] = world_knob(world, (int32_t)kind, "health.max").numbers[0] > 0;
        self->walks |= self->looks[kind].shape == SHAPE_PAWN;
    }
    const char *names[4 + COUNT_OF(optional_names)] = {"position", "velocity", "kind",
                                                       extra ? extra : "kind"};
    uint32_t count = 4;
    for (size_t i = 0; i < COUNT_OF(optional_names); i++)
        if (has_column(world, optional_names[i]))
            names[count++] = optional_names[i];
    return from_world(world, throng_watch(world, names, count), error);
}

static throng_status find_places(swarm *self, throng_world *world, const char *extra, throng_error *error)
{
    throng_watched_column found;
    for (size_t axis = 0; axis < 3; axis++) {
        TRY(from_world(world, throng_watched(world, position_names[axis], &found), error));
        self->position[axis] = found.data;
        self->origin[axis] = found.origin;
    }
    TRY(from_world(world, throng_watched(world, "kind", &found), error));
    self->kind = found.data;
    self->count = found.count;
    return from_world(world, throng_watched(world, extra ? extra : "kind", &self->extra), error);
}

throng_status swarm_refresh(swarm *self, throng_world *world, const char *extra, throng_error *error)
{
    throng_watched_column found;
    for (size_t axis = 0; axis < 3; axis++) {
        TRY(from_world(world, throng_watched(world, velocity_names[axis], &found), error));
        self->velocity[axis] = found.data;
    }
    const float **const optional[COUNT_OF(optional_names)] = {&self->facing[0], &self->facing[1],
                                                              &self->health};
    for (size_t i = 0; i < COUNT_OF(optional_names); i++)
        *optional[i] = throng_watched(world, optional_names[i], &found) == THRONG_OK ? found.data : NULL;
    return find_places(self, world, extra, error);
}

/* The ids take the velocities' room, so the world needs no more memory for them. */
throng_status swarm_watch_ids(swarm *self, throng_world *world, throng_error *error)
{
    static const char *const names[] = {"position", "kind", "id"};
    TRY(from_world(world, throng_watch(world, names, COUNT_OF(names)), error));
    return find_places(self, world, "id", error);
}

uint32_t swarm_sample_size(const swarm *self)
{
    return self->count < SAMPLE_SIZE ? self->count : SAMPLE_SIZE;
}

uint32_t swarm_sample_row(const swarm *self, uint32_t index)
{
    return self->count < SAMPLE_SIZE ? index : (uint32_t)((uint64_t)index * self->count / SAMPLE_SIZE);
}

void trimmed_range(double *values, uint32_t count, double share, double *low, double *high)
{
    qsort(values, count, sizeof *values, compare_reals);
    const uint32_t left_out = (uint32_t)(share * count);
    *low = count ? values[left_out] : 0;
    *high = count ? values[count - 1 - left_out] : 0;
}

box swarm_extent(const swarm *self)
{
    box extent = box_empty();
    const uint32_t count = swarm_sample_size(self);
    for (int axis = 0; count > 0 && axis < 3; axis++) {
        double values[SAMPLE_SIZE];
        for (uint32_t i = 0; i < count; i++)
            values[i] = self->origin[axis] + self->position[axis][swarm_sample_row(self, i)];
        trimmed_range(values, count, 0.01, &extent.low[axis], &extent.high[axis]);
    }
    return extent;
}
