/* The circles model in C with OpenMP. */
#include <math.h>

#include "gather.h"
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

static void circles_simd(const grid *space, const void *settings, uint32_t index, const grid_range *rows)
{
    const float radius = ((const circles_settings *)settings)->radius;
    const candidates all = candidates_of(space, index, rows);
    const float *x = all.columns[X], *y = all.columns[Y], *z = all.columns[Z];
    const float own_x = space->sorted[X][index], own_y = space->sorted[Y][index],
                own_z = space->sorted[Z][index];
    float count = 0, push_x = 0, push_y = 0, push_z = 0;
    for (const grid_range *row = all.rows; row < all.end; row++) {
#pragma omp simd reduction(+ : count, push_x, push_y, push_z)
        for (size_t other = row->first; other < row->end; other++) {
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
    }
    move(space, settings, index, (const float[]){push_x, push_y, push_z}, count);
}

int main(void)
{
    static const grid_rule rules[] = {{"branching loop", circles_branching}, {SIMD_METHOD, circles_simd}};
    peer_task task;
    circles_settings knobs;
    receive(&task, sizeof task);
    receive(&knobs, sizeof knobs);
    grid_run(&task, COLUMN_COUNT, knobs.radius, &knobs, rules, sizeof rules / sizeof *rules);
    return 0;
}
