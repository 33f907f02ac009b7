/* Levels for tests, and the slow, obvious geometry that they are checked against. */
#include "levels.h"

#include <math.h>

throng_part_def define_part(uint32_t shape)
{
    throng_part_def def;
    throng_part_def_init(&def, sizeof def);
    def.shape = shape;
    return def;
}

throng_part_id add_part(throng_world *world, const throng_part_def *def)
{
    throng_part_id id = 0;
    ASSERT_WORLD_OK(world, throng_part_add(world, def, &id));
    return id;
}

void move_part(throng_world *world, throng_part_id id, const double position[3])
{
    const throng_pose pose = {{position[0], position[1], position[2]}, {0, 0, 0, 1}};
    ASSERT_WORLD_OK(world, throng_part_move(world, id, &pose));
}

throng_part_info part_at(const throng_world *world, uint32_t index)
{
    throng_part_info info;
    ASSERT_OK(throng_part_at(world, index, &info, sizeof info), "there is no such part");
    return info;
}

void remove_parts(throng_world *world)
{
    while (throng_part_count(world) > 0)
        ASSERT_WORLD_OK(world, throng_part_remove(world, part_at(world, 0).id));
}

void random_unit_vector(generator *random, double vector[3])
{
    const double turn = random_between(random, 0, 2 * M_PI);
    vector[1] = random_between(random, -1, 1);
    vector[0] = sqrt(1 - vector[1] * vector[1]) * cos(turn);
    vector[2] = sqrt(1 - vector[1] * vector[1]) * sin(turn);
}

throng_part_def random_triangles(generator *random, uint32_t count, double reach)
{
    float(*corners)[3][3] = test_memory(count * sizeof *corners);
    for (uint32_t i = 0; i < count; i++) {
        const double size = reach * pow(0.5, random_between(random, 1, 5));
        const bool joined = i > 0 && random_below(random, 2);
        for (int axis = 0; axis < 3; axis++) {
            const double centre = joined ? corners[i - 1][1][axis] : random_between(random, -reach, reach);
            for (int corner = 0; corner < 3; corner++)
                corners[i][corner][axis] = (float)(centre + random_between(random, -size, size));
        }
        if (joined)
            memcpy(corners[i][random_below(random, 2)], corners[i - 1][random_below(random, 2)],
                   2 * sizeof(float[3]));
    }
    throng_part_def def = define_part(THRONG_SHAPE_TRIANGLES);
    def.vertices = corners[0][0];
    def.vertex_count = 3 * count;
    def.triangle_count = count;
    return def;
}

throng_pose random_pose(generator *random, const double centre[3], double reach)
{
    throng_pose pose;
    for (int axis = 0; axis < 3; axis++)
        pose.position[axis] = centre[axis] + random_between(random, -reach, reach);
    for (int i = 0; i < 4; i++)
        pose.rotation[i] = random_between(random, -1, 1);
    return pose;
}

double inner_product(const double one[3], const double other[3])
{
    return one[0] * other[0] + one[1] * other[1] + one[2] * other[2];
}

static void cross(const double one[3], const double other[3], double product[3])
{
    for (int i = 0; i < 3; i++)
        product[i] = one[(i + 1) % 3] * other[(i + 2) % 3] - one[(i + 2) % 3] * other[(i + 1) % 3];
}

static void subtract(const double one[3], const double other[3], double difference[3])
{
    for (int i = 0; i < 3; i++)
        difference[i] = one[i] - other[i];
}

static void place_point(const throng_pose *pose, const float *vertex, double placed[3])
{
    const double point[3] = {vertex[0], vertex[1], vertex[2]};
    double once[3];
    double twice[3];
    cross(pose->rotation, point, once);
    cross(pose->rotation, once, twice);
    for (int i = 0; i < 3; i++)
        placed[i] = pose->position[i] + point[i] + 2 * (pose->rotation[3] * once[i] + twice[i]);
}

static placed_triangle place_triangle(const throng_part_info *part, uint32_t number)
{
    placed_triangle placed = {.part = part->id, .number = number};
    for (uint32_t corner = 0; corner < 3; corner++)
        place_point(&part->pose, part->vertices + 3 * part->indices[3 * number + corner],
                    placed.corners[corner]);
    double edges[2][3];
    subtract(placed.corners[1], placed.corners[0], edges[0]);
    subtract(placed.corners[2], placed.corners[0], edges[1]);
    cross(edges[0], edges[1], placed.normal);
    placed.area = length_of(placed.normal) / 2;
    for (int i = 0; i < 3 && placed.area > 0; i++)
        placed.normal[i] /= 2 * placed.area;
    return placed;
}

triangle_list level_triangles(const throng_world *world)
{
    size_t total = 0;
    for (uint32_t i = 0; i < throng_part_count(world); i++)
        total += part_at(world, i).triangle_count;
    triangle_list list = {test_memory((total + 1) * sizeof *list.items), 0};
    for (uint32_t i = 0; i < throng_part_count(world); i++) {
        const throng_part_info part = part_at(world, i);
        for (uint32_t number = 0; number < part.triangle_count; number++)
            list.items[list.count++] = place_triangle(&part, number);
    }
    return list;
}

/* Whether a point lies over the triangle, grown by `margin`. */
static bool is_over(const placed_triangle *triangle, const double point[3], double margin)
{
    for (int i = 0; i < 3; i++) {
        double edge[3];
        double inwards[3];
        double offset[3];
        subtract(triangle->corners[(i + 1) % 3], triangle->corners[i], edge);
        subtract(point, triangle->corners[i], offset);
        cross(triangle->normal, edge, inwards);
        if (inner_product(offset, inwards) < -margin * sqrt(inner_product(edge, edge)))
            return false;
    }
    return triangle->area > 0;
}

crossing first_crossing(const triangle_list *list, const double origin[3], const double direction[3],
                        double margin)
{
    crossing first = {INFINITY, NULL};
    for (const placed_triangle *next = list->items; next < list->items + list->count; next++) {
        double point[3];
        subtract(next->corners[0], origin, point);
        const double distance = inner_product(point, next->normal) / inner_product(direction, next->normal);
        if (!(distance >= 0 && distance < first.distance))
            continue;
        for (int axis = 0; axis < 3; axis++)
            point[axis] = origin[axis] + distance * direction[axis];
        if (is_over(next, point, margin))
            first = (crossing){distance, next};
    }
    return first;
}

double distance_to_triangle(const placed_triangle *triangle, const double point[3])
{
    double offset[3];
    subtract(point, triangle->corners[0], offset);
    if (is_over(triangle, point, 0))
        return fabs(inner_product(offset, triangle->normal));
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        double edge[3];
        subtract(triangle->corners[(i + 1) % 3], triangle->corners[i], edge);
        subtract(point, triangle->corners[i], offset);
        const double share = fmin(fmax(inner_product(offset, edge) / inner_product(edge, edge), 0), 1);
        for (int axis = 0; axis < 3; axis++)
            offset[axis] -= share * edge[axis];
        least = fmin(least, length_of(offset));
    }
    return least;
}

throng_status replace_with_file(throng_world *world, const char *path, const char *text)
{
    if (text)
        write_text(path, text);
    remove_parts(world);
    throng_part_def def = define_part(THRONG_SHAPE_FILE);
    def.file = path;
    return throng_part_add(world, &def, NULL);
}

void check_floor(const throng_world *world, double area)
{
    const triangle_list list = level_triangles(world);
    double sums[2] = {0};
    for (const placed_triangle *next = list.items; next < list.items + list.count; next++) {
        sums[0] += next->area;
        sums[1] += next->area * next->normal[1];
    }
    ck_assert_double_eq_tol(sums[0], area, 1e-5 * area);
    ck_assert_double_eq_tol(sums[1], area, 1e-5 * area);
}
