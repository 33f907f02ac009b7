/* Ten thousand boids, flown for ten seconds. */
#include <stdio.h>
#include <throng/throng.h>

enum { BOIDS = 10000 };
static float positions[BOIDS][3];

int main(void)
{
    for (int i = 0; i < BOIDS; i++) /* on a lattice, 2 m apart */
        for (int axis = 0, place = i; axis < 3; axis++, place /= 22)
            positions[i][axis] = 2.0F * (float)(place % 22);
    const throng_input start = {"position", positions, sizeof *positions, THRONG_F32};
    const throng_output end = {"position", positions, sizeof *positions, THRONG_F32};

    throng_world *world = NULL;
    throng_error error;
    int failed = throng_world_create(NULL, &world, &error) || throng_spawn(world, BOIDS, &start, 1, NULL);
    for (int step = 0; step < 600 && !failed; step++)
        failed = throng_step(world);
    failed = failed || throng_read(world, NULL, BOIDS, &end, 1);

    if (failed)
        fprintf(stderr, "%s\n", world ? throng_world_error(world) : error.message);
    else
        printf("The first boid is at %g %g %g\n", positions[0][0], positions[0][1], positions[0][2]);
    throng_world_destroy(world);
    return failed;
}
