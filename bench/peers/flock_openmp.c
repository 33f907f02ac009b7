/* The flock in C with OpenMP: the equations of docs/flocking.md for one kind with an all-round view. */
#include <math.h>

#include "gather.h"
#include "program.h"

enum { X, Y, Z, VX, VY, VZ, COLUMN_COUNT };

typedef struct model {
    flock_settings knobs;
    float seconds;
    float reach_square;
    float push_radius, push_inverse, touch_square;
    float calm_low[3], calm_high[3], turn[3];
} model;

/* Over the agents within reach. That includes the agent itself, which keeps a test out of the loop. */
typedef struct sums {
    float count;
    float offsets[3], velocities[3], crowding[3];
} sums;

static model derive_model(const flock_settings *knobs)
{
    const float radius = fminf(knobs->separation_radius, knobs->radius);
    model flock = {
        .knobs = *knobs,
        .seconds = 1 / knobs->step_rate,
        .reach_square = knobs->radius * knobs->radius,
        .push_radius = radius,
        .push_inverse = 1 / radius,
        .touch_square = radius * radius * 0x1p-20F,
    };
    for (int axis = 0; axis < 3; axis++) {
        const float half = knobs->size[axis] / 2;
        const float margin = fminf(knobs->margin, half);
        flock.calm_low[axis] = knobs->centre[axis] - half + margin;
        flock.calm_high[axis] = knobs->centre[axis] + half - margin;
        flock.turn[axis] = knobs->turn / margin;
    }
    return flock;
}

static float clamp(float value, float least, float most)
{
    return fminf(fmaxf(value, least), most);
}

/* The factor that brings a vector's length into a range. */
static float limit_length(const float *vector, float least, float most)
{
    const float length = sqrtf(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
    return length > 0 ? clamp(length, least, most) / length : 1;
}

static float push_factor(const model *flock, float square)
{
    return fmaxf(flock->push_radius / (square + flock->touch_square) - flock->push_inverse, 0);
}

static inline void move(const grid *space, const model *flock, uint32_t index, const sums *seen)
{
    const flock_settings *knobs = &flock->knobs;
    const float share = seen->count > 1 ? 1 / (seen->count - 1) : 0;
    float position[3], velocity[3], acceleration[3];
    for (int axis = 0; axis < 3; axis++) {
        position[axis] = space->sorted[X + axis][index];
        velocity[axis] = space->sorted[VX + axis][index];
        const float calm = clamp(position[axis], flock->calm_low[axis], flock->calm_high[axis]);
        acceleration[axis] =
            knobs->alignment * share * (seen->velocities[axis] - seen->count * velocity[axis]) +
            knobs->cohesion * share * seen->offsets[axis] - knobs->separation * seen->crowding[axis] +
            flock->turn[axis] * (calm - position[axis]);
    }
    const float gain = flock->seconds * limit_length(acceleration, 0, knobs->max_acceleration);
    for (int axis = 0; axis < 3; axis++)
        velocity[axis] += acceleration[axis] * gain;
    const float scale = limit_length(velocity, knobs->min_speed, knobs->max_speed);
    for (int axis = 0; axis < 3; axis++) {
        space->state[VX + axis][index] = velocity[axis] * scale;
        space->state[X + axis][index] = position[axis] + velocity[axis] * scale * flock->seconds;
    }
}

static void flock_branching(const grid *space, const void *settings, uint32_t index, const grid_range *rows)
{
    const model *flock = settings;
    float *const *sorted = space->sorted;
    sums seen = {0};
    for (const grid_range *row = rows; row < rows + GRID_ROWS; row++) {
        for (size_t other = row->first; other < row->end; other++) {
            float offset[3];
            for (int axis = 0; axis < 3; axis++)
                offset[axis] = sorted[axis][other] - sorted[axis][index];
            const float square = offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2];
            if (square >= flock->reach_square)
                continue;
            const float push = push_factor(flock, square);
            seen.count++;
            for (int axis = 0; axis < 3; axis++) {
                seen.offsets[axis] += offset[axis];
                seen.velocities[axis] += sorted[VX + axis][other];
                seen.crowding[axis] += offset[axis] * push;
            }
        }
    }
    move(space, flock, index, &seen);
}

/* The sums are scalars because compilers do not vectorise a reduction into an array. */
static void flock_simd(const grid *space, const void *settings, uint32_t index, const grid_range *rows)
{
    const model flock = *(const model *)settings;
    const candidates all = candidates_of(space, index, rows);
    const float *x = all.columns[X], *y = all.columns[Y], *z = all.columns[Z];
    const float *vx = all.columns[VX], *vy = all.columns[VY], *vz = all.columns[VZ];
    const float own_x = space->sorted[X][index], own_y = space->sorted[Y][index],
                own_z = space->sorted[Z][index];
    float count = 0, offset_x = 0, offset_y = 0, offset_z = 0;
    float velocity_x = 0, velocity_y = 0, velocity_z = 0, crowding_x = 0, crowding_y = 0, crowding_z = 0;
    for (const grid_range *row = all.rows; row < all.end; row++) {
#pragma omp simd reduction(+ : count, offset_x, offset_y, offset_z, velocity_x, velocity_y, velocity_z, crowding_x, crowding_y, crowding_z)
        for (size_t other = row->first; other < row->end; other++) {
            const float dx = x[other] - own_x, dy = y[other] - own_y, dz = z[other] - own_z;
            const float square = dx * dx + dy * dy + dz * dz;
            const float near = square < flock.reach_square ? 1.0F : 0.0F;
            const float push = push_factor(&flock, square); /* 0 beyond reach */
            count += near;
            offset_x += near * dx;
            offset_y += near * dy;
            offset_z += near * dz;
            velocity_x += near * vx[other];
            velocity_y += near * vy[other];
            velocity_z += near * vz[other];
            crowding_x += push * dx;
            crowding_y += push * dy;
            crowding_z += push * dz;
        }
    }
    const sums seen = {count,
                       {offset_x, offset_y, offset_z},
                       {velocity_x, velocity_y, velocity_z},
                       {crowding_x, crowding_y, crowding_z}};
    move(space, settings, index, &seen);
}

int main(void)
{
    static const grid_rule rules[] = {{"branching loop", flock_branching}, {SIMD_METHOD, flock_simd}};
    peer_task task;
    flock_settings knobs;
    receive(&task, sizeof task);
    receive(&knobs, sizeof knobs);
    const model flock = derive_model(&knobs);
    grid_run(&task, COLUMN_COUNT, knobs.radius, &flock, rules, sizeof rules / sizeof *rules);
    return 0;
}
