/* Ten thousand boids, flown for ten seconds. */
#include <stdio.h>
#include <throng/throng.h>

enum { BOIDS = 10000 };
static float positions[BOIDS][3];

int main(void)
{
    throng_world *world;
    throng_error error;
    if (throng_world_create(NULL, &world, &error) != THRONG_OK)
        return fprintf(stderr, "%s\n", error.message), 1;
    for (int i = 0; i < BOIDS; i++)
        for (int axis = 0, place = i; axis < 3; axis++, place /= 22)
            positions[i][axis] = 2.0F * (float)(place % 22);

    const throng_input start = {"position", positions, sizeof *positions, THRONG_F32};
    const throng_output end = {"position", positions, sizeof *positions, THRONG_F32};
    throng_status status = throng_spawn(world, BOIDS, &start, 1, NULL);
    for (int step = 0; step < 600 && status == THRONG_OK; step++)
        status = throng_step(world);
    if (status == THRONG_OK && throng_read(world, NULL, BOIDS, &end, 1) == THRONG_OK)
        printf("The first boid is at %g %g %g\n", positions[0][0], positions[0][1], positions[0][2]);
    else
        fprintf(stderr, "%s\n", throng_world_error(world)), status = THRONG_BAD_INPUT;
    throng_world_destroy(world);
    return status != THRONG_OK;
}
