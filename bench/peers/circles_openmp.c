/* The circles model in C with OpenMP. */
#include <math.h>
#include <string.h>

#include "grid.h"
#include "program.h"

enum { X, Y, Z, COLUMN_COUNT };

/* For an angle from -2 pi to 0, as the sine of -pi less the angle. Inlined, it vectorises with no call. */
static inline float sine(float angle)
{
    const float r = -(float)M_PI - angle;
    const float s = r * r;
    return r * (0.9999996F +
                s * (-0.16666553F +
                     s * (8.3324030e-3F + s * (-1.9808633e-4F + s * (2.6997138e-6F - s * 2.0362212e-8F)))));
}

static inline float push_factor(float square, float frequency)
{
    const float inverse = 1 / sqrtf(square);
    return sine(square * inverse * frequency) * inverse;
}

static void move(const grid *space, const circles_settings *knobs, uint32_t index, const float *push,
                 float count)
{
    for (int axis = 0; axis < 3; axis++)
        space->state[axis][index] = space->sorted[axis][index] + push[axis] * knobs->force / fmaxf(count, 1);
}

static void circles_branching(const grid *space, const void *settings, uint32_t index, const grid_range *rows)
{
    const float radius = ((const circles_settings *)settings)->radius;
    float push[3] = {0};
    float count = 0;
    for (const grid_range *row = rows; row < rows + GRID_ROWS; row++) {
        for (size_t other = row->first; other < row->end; other++) {
            float offset[3];
            for (int axis = 0; axis < 3; axis++)
                offset[axis] = space->sorted[axis][other] - space->sorted[axis][index];
            const float square = offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2];
            if (square >= radius * radius || square == 0)
                continue;
            const float factor = push_factor(square, CIRCLES_TURN / radius);
            count++;
            for (int axis = 0; axis < 3; axis++)
                push[axis] += offset[axis] * factor;
        }
    }
    move(space, settings, index, push, count);
}

/* The candidates are first copied into one run, since a row alone is too short to fill many vectors. The
 * agents of a cell share that run. */
enum { RUN_ROOM = 4096, VECTOR_FLOATS = 16 };

typedef struct candidates {
    float at[COLUMN_COUNT][RUN_ROOM + VECTOR_FLOATS];
    size_t count;
} candidates;

/* Adds to the three parts of the push and the count. */
static inline void add_pushes(const float *x, const float *y, const float *z, size_t length, const float *own,
                              float radius, float *sums)
{
    const float own_x = own[X], own_y = own[Y], own_z = own[Z];
    float count = 0, push_x = 0, push_y = 0, push_z = 0;
#pragma omp simd reduction(+ : count, push_x, push_y, push_z)
    for (size_t other = 0; other < length; other++) {
        const float dx = x[other] - own_x, dy = y[other] - own_y, dz = z[other] - own_z;
        const float square = dx * dx + dy * dy + dz * dz;
        const float near = square < radius * radius && square > 0 ? 1.0F : 0.0F;
        const float factor =
            near * push_factor(fmaxf(fminf(square, radius * radius), 1e-30F), CIRCLES_TURN / radius);
        count += near;
        push_x += factor * dx;
        push_y += factor * dy;
        push_z += factor * dz;
    }
    sums[X] += push_x;
    sums[Y] += push_y;
    sums[Z] += push_z;
    sums[COLUMN_COUNT] += count;
}

/* Pads the run to whole vectors with points that are out of reach. Leaves it empty if the rows overfill it.
 */
static void gather(const grid *space, const grid_range *rows, candidates *run)
{
    run->count = 0;
    for (const grid_range *row = rows; row < rows + GRID_ROWS; row++) {
        const size_t length = row->end - row->first;
        if (run->count + length > RUN_ROOM) {
            run->count = 0;
            return;
        }
        for (int axis = 0; axis < 3; axis++)
            memcpy(run->at[axis] + run->count, space->sorted[axis] + row->first, length * sizeof(float));
        run->count += length;
    }
    for (; run->count % VECTOR_FLOATS; run->count++)
        run->at[X][run->count] = run->at[Y][run->count] = run->at[Z][run->count] = 1e15F;
}

static void circles_simd(const grid *space, const void *settings, uint32_t index, const grid_range *rows)
{
    static _Thread_local candidates run;
    if (index == rows[GRID_OWN_CELL].first)
        gather(space, rows, &run);
    float *const *sorted = space->sorted;
    const float radius = ((const circles_settings *)settings)->radius;
    const float own[] = {sorted[X][index], sorted[Y][index], sorted[Z][index]};
    float sums[COLUMN_COUNT + 1] = {0};
    add_pushes(run.at[X], run.at[Y], run.at[Z], run.count, own, radius, sums);
    for (const grid_range *row = rows; run.count == 0 && row < rows + GRID_ROWS; row++)
        add_pushes(sorted[X] + row->first, sorted[Y] + row->first, sorted[Z] + row->first,
                   row->end - row->first, own, radius, sums);
    move(space, settings, index, sums, sums[COLUMN_COUNT]);
}

int main(void)
{
    static const grid_rule rules[] = {{"branching loop", circles_branching}, {"omp simd loop", circles_simd}};
    peer_task task;
    circles_settings knobs;
    receive(&task, sizeof task);
    receive(&knobs, sizeof knobs);
    grid_run(&task, COLUMN_COUNT, knobs.radius, &knobs, rules, sizeof rules / sizeof *rules);
    return 0;
}
