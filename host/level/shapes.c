/* Boxes, spheres, cylinders and the seeded city. Their bits are the same on every host. */
#include "level/shapes.h"

#include <math.h>

#include "base/angles.h"
#include "base/random.h"

/* A city has a tower on each square plot. */
#define PLOT_SIDE 20.0
#define LEAST_TOWER_RADIUS 4.0
#define MOST_TOWER_RADIUS 7.0
#define LEAST_TOWER_SHARE 0.15 /* of the city's height */
enum { LEAST_TOWER_SIDES = 4, MOST_TOWER_SIDES = 32 };

/* A level ring of points, which runs anticlockwise as seen from above. */
typedef struct ring {
    double centre[3];
    double radius_x;
    double radius_z;
    double first_degrees;
    uint32_t sides;
} ring;

static uint32_t add_ring(triangle_mesh *self, const ring *shape)
{
    const uint32_t first = self->vertex_count;
    for (uint32_t i = 0; i < shape->sides; i++) {
        const double degrees = shape->first_degrees + 360.0 * i / shape->sides;
        mesh_add_vertex(self, shape->centre[0] + shape->radius_x * cosine_of_degrees(degrees),
                        shape->centre[1], shape->centre[2] - shape->radius_z * sine_of_degrees(degrees));
    }
    return first;
}

static uint32_t add_rectangle(triangle_mesh *self, const double extent[3], double height)
{
    const uint32_t first = mesh_add_vertex(self, extent[0] / 2, height, extent[2] / 2);
    mesh_add_vertex(self, extent[0] / 2, height, -extent[2] / 2);
    mesh_add_vertex(self, -extent[0] / 2, height, -extent[2] / 2);
    mesh_add_vertex(self, -extent[0] / 2, height, extent[2] / 2);
    return first;
}

static void add_wall(triangle_mesh *self, uint32_t lower, uint32_t upper, uint32_t sides)
{
    for (uint32_t i = 0; i < sides; i++) {
        const uint32_t next = (i + 1) % sides;
        mesh_add_triangle(self, lower + i, lower + next, upper + next);
        mesh_add_triangle(self, lower + i, upper + next, upper + i);
    }
}

/* Triangles from `hub` to each side of a ring, but for those that it lies on. */
static void add_fan(triangle_mesh *self, uint32_t hub, uint32_t first, uint32_t sides, bool faces_up)
{
    for (uint32_t i = 0; i < sides; i++) {
        const uint32_t from = first + i;
        const uint32_t to = first + (i + 1) % sides;
        if (from != hub && to != hub)
            mesh_add_triangle(self, hub, faces_up ? from : to, faces_up ? to : from);
    }
}

static void add_prism(triangle_mesh *self, uint32_t lower, uint32_t upper, uint32_t sides)
{
    add_wall(self, lower, upper, sides);
    add_fan(self, upper, upper, sides, true);
    add_fan(self, lower, lower, sides, false);
}

static throng_status create_box(triangle_mesh *self, const double extent[3], throng_error *error)
{
    TRY(mesh_reserve(self, 8, 12, error));
    const uint32_t lower = add_rectangle(self, extent, -extent[1] / 2);
    add_prism(self, lower, add_rectangle(self, extent, extent[1] / 2), 4);
    return THRONG_OK;
}

static throng_status create_cylinder(triangle_mesh *self, const double extent[3], uint32_t sides,
                                     throng_error *error)
{
    TRY(mesh_reserve(self, 2 * sides, 4 * sides - 4, error));
    ring end = {{0, -extent[1] / 2, 0}, extent[0] / 2, extent[2] / 2, 0, sides};
    const uint32_t lower = add_ring(self, &end);
    end.centre[1] = extent[1] / 2;
    add_prism(self, lower, add_ring(self, &end), sides);
    return THRONG_OK;
}

static throng_status create_sphere(triangle_mesh *self, const double extent[3], uint32_t sides,
                                   throng_error *error)
{
    const uint32_t rings = (sides - 1) / 2 | 1; /* odd, so that one is the equator */
    TRY(mesh_reserve(self, rings * sides + 2, 2 * rings * sides, error));
    for (uint32_t i = 0; i < rings; i++) {
        const double degrees = 180.0 * (i + 1) / (rings + 1);
        const double width = sine_of_degrees(degrees) / 2;
        const double height = -cosine_of_degrees(degrees) / 2;
        add_ring(self, &(ring){{0, extent[1] * height, 0}, extent[0] * width, extent[2] * width, 0, sides});
        if (i > 0)
            add_wall(self, (i - 1) * sides, i * sides, sides);
    }
    add_fan(self, mesh_add_vertex(self, 0, -extent[1] / 2, 0), 0, sides, false);
    add_fan(self, mesh_add_vertex(self, 0, extent[1] / 2, 0), (rings - 1) * sides, sides, true);
    return THRONG_OK;
}

static double random_within(random_stream *stream, double least, double most)
{
    return least + (most - least) * random_fraction(stream);
}

/* It keeps a metre from its plot's edge, so that every street is open. */
static void add_tower(triangle_mesh *self, random_stream *stream, double x, double z, double tallest)
{
    const double radius = random_within(stream, LEAST_TOWER_RADIUS, MOST_TOWER_RADIUS);
    const double play = PLOT_SIDE / 2 - 1 - radius;
    ring end = {.radius_x = radius, .radius_z = radius};
    const double roundness = random_fraction(stream);
    end.sides =
        LEAST_TOWER_SIDES + (uint32_t)(roundness * roundness * (MOST_TOWER_SIDES + 1 - LEAST_TOWER_SIDES));
    end.first_degrees = random_within(stream, 0, 360);
    end.centre[0] = x + random_within(stream, -play, play);
    end.centre[2] = z + random_within(stream, -play, play);
    const uint32_t lower = add_ring(self, &end);
    end.centre[1] = tallest * random_within(stream, LEAST_TOWER_SHARE, 1);
    const uint32_t upper = add_ring(self, &end);
    add_wall(self, lower, upper, end.sides);
    add_fan(self, upper, upper, end.sides, true);
}

static throng_status create_city(triangle_mesh *self, const double extent[3], uint32_t seed,
                                 throng_error *error)
{
    const uint32_t columns = (uint32_t)(extent[0] / PLOT_SIDE);
    const uint32_t rows = (uint32_t)(extent[2] / PLOT_SIDE);
    const uint64_t towers = (uint64_t)columns * rows;
    TRY(mesh_reserve(self, 4 + towers * 2 * MOST_TOWER_SIDES, 2 + towers * 3 * MOST_TOWER_SIDES, error));
    add_fan(self, 0, add_rectangle(self, extent, 0), 4, true);
    for (uint32_t row = 0; row < rows; row++)
        for (uint32_t column = 0; column < columns; column++) {
            random_stream stream = random_keyed(seed, RANDOM_CITY, (uint64_t)row << 32 | column);
            add_tower(self, &stream, (column + 0.5 - columns / 2.0) * PLOT_SIDE,
                      (row + 0.5 - rows / 2.0) * PLOT_SIDE, extent[1]);
        }
    return THRONG_OK;
}

throng_status shape_create(triangle_mesh *self, const throng_part_def *def, throng_error *error)
{
    for (uint32_t axis = 0; axis < 3; axis++)
        if (!(def->extent[axis] >= 1e-6 && def->extent[axis] <= FURTHEST_COORDINATE))
            return fail(error, THRONG_BAD_INPUT, "extent: %g is not from 1e-06 to %g", def->extent[axis],
                        FURTHEST_COORDINATE);
    if (def->sides < LEAST_SIDES || def->sides > MOST_SIDES)
        return fail(error, THRONG_BAD_INPUT, "sides: %u is not from %d to %d", def->sides, LEAST_SIDES,
                    MOST_SIDES);
    switch (def->shape) {
    case THRONG_SHAPE_BOX:
        return create_box(self, def->extent, error);
    case THRONG_SHAPE_SPHERE:
        return create_sphere(self, def->extent, def->sides, error);
    case THRONG_SHAPE_CYLINDER:
        return create_cylinder(self, def->extent, def->sides, error);
    case THRONG_SHAPE_CITY:
        return create_city(self, def->extent, def->seed, error);
    default:
        return fail(error, THRONG_BAD_INPUT, "shape: %u is no THRONG_SHAPE_...", def->shape);
    }
}
