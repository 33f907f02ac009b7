/* The directions that docs/levels.md defines, each tried against every triangle in reach. */
#include "ways.h"

#include <math.h>

static void direction_of(const double velocity[3], uint32_t choice, double direction[3])
{
    const double speed = length_of(velocity);
    const double x = velocity[0] / speed;
    const double y = velocity[1] / speed;
    const double z = velocity[2] / speed;
    const double side = z < 0 ? -1 : 1;
    const double heading[3] = {x, y, z};
    const double across[3] = {1 - side * x * x / (side + z), -side * x * y / (side + z), -side * x};
    const double up[3] = {-x * y / (side + z), side - y * y / (side + z), -y};
    const double ahead = choice == 0 ? 1 : 1 - (2.0 * choice - 1) / DIRECTIONS;
    const double turn = (choice - 1.0) * M_PI * (3 - sqrt(5));
    for (int axis = 0; axis < 3; axis++)
        direction[axis] = ahead * heading[axis] +
                          sqrt(1 - ahead * ahead) * (cos(turn) * across[axis] + sin(turn) * up[axis]);
}

/* The caller frees the items. */
static triangle_list triangles_within(const triangle_list *list, const double point[3], double reach)
{
    triangle_list near = {malloc((list->count + 1) * sizeof *near.items), 0};
    ck_assert(near.items);
    for (uint32_t i = 0; i < list->count; i++)
        if (distance_to_triangle(&list->items[i], point) <= reach)
            near.items[near.count++] = list->items[i];
    return near;
}

throng_way expected_way(const triangle_list *list, const agent *looker, double distance, double margin)
{
    const triangle_list near = triangles_within(list, looker->position, 1.1 * distance);
    throng_way best = {.distance = -1};
    for (uint32_t choice = 0; choice <= DIRECTIONS && best.distance < distance; choice++) {
        double direction[3];
        direction_of(looker->velocity, choice, direction);
        const double clear =
            fmin(first_crossing(&near, looker->position, direction, margin).distance, distance);
        if (clear > best.distance && (choice > 0 || clear == distance))
            best = (throng_way){
                choice, (float)clear, {(float)direction[0], (float)direction[1], (float)direction[2]}};
    }
    free(near.items);
    return best;
}
